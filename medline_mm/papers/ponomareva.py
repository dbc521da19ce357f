"""The experiments of Ponomareva, Rosso, Pla and Molina (2007): HMMs against CRFs on JNLPBA."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from medline_mm.evaluation.ner import Counts, Scores, evaluate
from medline_mm.evaluation.ner_labels import keep_scored_labels
from medline_mm.sequence.crf.chains import Crf
from medline_mm.sequence.crf.fit import Fitting, train_crf
from medline_mm.sequence.crf.states import Chain
from medline_mm.sequence.features.extraction import Channels, Features
from medline_mm.sequence.features.resources import LexicalResources
from medline_mm.sequence.hmm.core import train_hmm
from medline_mm.sequence.hmm.splits import SPLITS
from medline_mm.sequence.taggers.chain_tagger import ChainTagger
from medline_mm.sequence.taggers.hmm_model import CUTOFF
from medline_mm.sequence.training.corpus import Corpus, annotated
from medline_mm.sequence.training.recipe import labels_of
from medline_mm.support.errors import InputError
from medline_mm.text.document import Document

# The paper says only "a window of 5 words". These are single items in that window, and runs of them.
WORD_TEMPLATES = (
    "bias[0]",
    *(f"word[{at}]" for at in range(-2, 3)),
    *(f"word[{at}] word[{at + 1}]" for at in (-1, 0)),
)
POS_TEMPLATES = (
    *(f"pos[{at}]" for at in range(-2, 3)),
    *(f"pos[{at}] pos[{at + 1}]" for at in range(-2, 2)),
    *(f"pos[{at}] pos[{at + 1}] pos[{at + 2}]" for at in range(-2, 1)),
)
CRF_CUTOFF = 0.3  # the best on held-out training texts; a CRF spreads its probability wider than an HMM
# The paper's name for each model, its number of tags, and its recall, precision and F.
PAPER_HMMS = {
    "none": ("Baseline", 21, (63.7, 60.2, 61.9)),
    "outside": ("Model 1", 40, (68.4, 61.4, 64.7)),
    "common": ("Model 2", 95, (69.1, 62.5, 65.6)),
    "all": ("Model 3", 135, (69.4, 62.4, 65.7)),
}
PAPER_CRFS = {"Baseline": (61.9, 72.2, 66.7), "Model 1": (66.4, 71.1, 68.7)}
COMPARED_LABELS = ("protein", "cell_type")
PAPER_BY_LABEL = {
    "recall": {"HMM": (73.4, 67.5), "CRF": (69.8, 60.9)},
    "precision": {"HMM": (65.2, 65.9), "CRF": (70.2, 79.2)},
}
_MEASURES = ("recall", "paper", "precision", "paper", "F", "paper")


class Table(NamedTuple):
    title: str
    columns: Sequence[str]
    rows: list[list[object]]


def unseen(training: Sequence[Document], test: Sequence[Document]) -> list[Document]:
    """Each training text once, less those that the test set repeats, however it is punctuated."""
    by_letters = {_letters(document): document for document in training}
    for document in test:
        by_letters.pop(_letters(document), None)
    return list(by_letters.values())


def _letters(document: Document) -> str:
    return "".join(filter(str.isalnum, document.text))


def paper_tables(
    training: Sequence[Document], test: Sequence[Document], pos: Crf, fitting: Fitting
) -> Iterator[Table]:
    labels = labels_of(annotated(training))
    if missing := [label for label in COMPARED_LABELS if label not in labels]:
        raise InputError(f"the paper's tables need JNLPBA's labels, and the corpus has no {missing[0]}")
    test = keep_scored_labels(test, labels)
    examples = Corpus.of(annotated(training), labels).examples(LexicalResources())

    def scores_of(likely_spans: Callable[[Channels], np.ndarray], cutoff: float) -> Scores:
        return evaluate(ChainTagger(labels, likely_spans, cutoff), test)

    def crf_scores(name: str, features: Features) -> Scores:
        crf = train_crf(
            features, (Chain("BIO", 1, len(labels)),), examples, fitting, f"Training the CRF {name}"
        )
        return scores_of(lambda channels: next(crf.likely_spans(channels)), CRF_CUTOFF)

    last: dict[str, Scores] = {}
    rows: list[list[object]] = []
    for split in SPLITS:
        name, tags, figures = PAPER_HMMS.get(split, ("Not in the paper", None, (None,) * 3))
        hmm = train_hmm(examples, len(labels), pos, split)
        scores = scores_of(hmm.likely_spans, CUTOFF)
        rows.append([name, split, hmm.transitions.seen_states, tags, *_overall(scores, figures)])
        if split in PAPER_HMMS:
            last["HMM"] = scores
    yield Table("Table 3: HMMs", ["model", "--split", "states", "paper", *_MEASURES], rows)

    rows = []
    feature_sets: tuple[Features[Crf], ...] = (
        Features(WORD_TEMPLATES),
        Features(WORD_TEMPLATES + POS_TEMPLATES, {"pos": pos}),
    )
    for (name, figures), features in zip(PAPER_CRFS.items(), feature_sets, strict=True):
        last["CRF"] = crf_scores(name, features)
        rows.append([name, *_overall(last["CRF"], figures)])
    yield Table("Table 4: CRFs, with words and then parts of speech too", ["model", *_MEASURES], rows)

    columns = ["method", *(column for label in COMPARED_LABELS for column in (label, "paper"))]
    for number, (measure, papers) in enumerate(PAPER_BY_LABEL.items(), 5):
        rows = []
        for method, scores in last.items():
            ours = [getattr(scores.by_label.get(label, Counts()), measure) for label in COMPARED_LABELS]
            rows.append([method, *_side_by_side(ours, papers[method])])
        yield Table(f"Table {number}: {measure} of HMM Model 3 and CRF Model 1", columns, rows)


def _overall(scores: Scores, papers: Sequence[float | None]) -> list[float | None]:
    exact = scores["exact"]
    return _side_by_side([exact.recall, exact.precision, exact.f], papers)


def _side_by_side(shares: Sequence[float], papers: Sequence[float | None]) -> list[float | None]:
    return [figure for share, paper in zip(shares, papers, strict=True) for figure in (100 * share, paper)]
