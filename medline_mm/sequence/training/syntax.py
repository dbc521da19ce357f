"""Part-of-speech and chunk taggers: CRFs like any other, whose tags are features of the name tagger."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from medline_mm.formats.treebanks.treebank import Parsed
from medline_mm.sequence.crf.chains import Crf
from medline_mm.sequence.crf.fit import Fitting, train_crf
from medline_mm.sequence.crf.states import Chain
from medline_mm.sequence.features.extraction import Features
from medline_mm.sequence.features.resources import LexicalResources
from medline_mm.sequence.training.corpus import Annotated, Corpus

# Rarer tags are merged: decoding takes time by the square of their number.
MAX_TAGS = 20
FITTING = Fitting(penalty=1.0, iterations=40)
POS_TEMPLATES = (
    *("bias[0]", "word[0]", "lemma[0]", "shape[0]", "prefix3[0]", "suffix2[0]", "suffix3[0]", "suffix5[0]"),
    *(f"{channel}[{offset}]" for channel in ("lower", "cluster1") for offset in (-2, -1, 0, 1, 2)),
    *("suffix2[-1]", "suffix2[1]", "gap[0] outline[0]", "word_ending[0] gap[0]"),
)
CHUNK_TEMPLATES = (
    *("bias[0]", "lower[-1]", "lower[0]", "lower[1]", "gap[0] pos[0]", "pos[-2] pos[-1] pos[0]"),
    *("pos[-1] pos[0]", "pos[0] pos[1]", "pos[0] pos[1] pos[2]"),
)


@dataclass(frozen=True)
class Syntax:
    taggers: Mapping[str, Crf]  # by the name of the channel that each fills
    tags: tuple[str, ...]  # state s of the part-of-speech tagger is `tags[s - 1]`


def train_syntax(treebank: Sequence[Parsed], resources: LexicalResources, with_chunks: bool = True) -> Syntax:
    tags, documents = _commonest([(document.text, document.tags) for document in treebank])
    examples = Corpus.of(documents, tags).examples(resources)
    pos = train_crf(
        Features(POS_TEMPLATES), (Chain("S", 1, len(tags)),), examples, FITTING, "Training parts of speech"
    )
    if not with_chunks or not any(document.chunks for document in treebank):
        return Syntax({"pos": pos}, tags)
    chunk_labels, documents = _commonest([(document.text, document.chunks) for document in treebank])
    examples = Corpus.of(documents, chunk_labels).examples(resources)
    features = Features(CHUNK_TEMPLATES, {"pos": pos})
    chunk = train_crf(features, (Chain("BIO", 1, len(chunk_labels)),), examples, FITTING, "Training chunks")
    return Syntax({"pos": pos, "chunk": chunk}, tags)


def _commonest(documents: Sequence[Annotated]) -> tuple[tuple[str, ...], list[Annotated]]:
    """Tokens of the other tags are left outside any span, which is a state too."""
    counts = Counter(tag for _, spans in documents for _, _, tag in spans)
    tags = tuple(tag for tag, _ in counts.most_common(MAX_TAGS))
    return tags, [(text, [span for span in spans if span[2] in tags]) for text, spans in documents]
