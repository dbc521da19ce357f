"""The paper's columns of features, its CRF, and the way from BRAT's spans to BIO and back."""

from bisect import bisect_right
from collections.abc import Collection, Iterator, Sequence
from itertools import pairwise

import numpy as np

from medline_mm.papers.litl.affixes import prefix_of, suffix_of
from medline_mm.papers.litl.patterns import Entity, Token, entities_of, rebuilt
from medline_mm.papers.litl.repair import Repaired, repair
from medline_mm.papers.litl.resources import Resources, plain_word
from medline_mm.sequence.crf.chains import Crf
from medline_mm.sequence.crf.fit import Fitting, train_crf
from medline_mm.sequence.crf.states import Chain
from medline_mm.sequence.features.extraction import Channels, Features, runs_of
from medline_mm.sequence.features.resources import LexicalResources
from medline_mm.sequence.hashing.table import text_hash
from medline_mm.sequence.training.corpus import Corpus, annotated
from medline_mm.text.document import Document, Span
from medline_mm.text.tokens import Tokens, plain_character

WINDOW = range(-2, 3)
FEATURES = {
    "word forms": [f"word[{offset}]" for offset in WINDOW],
    "parts of speech": [f"pos[{offset}]" for offset in WINDOW],
    "lemma": ["dictionary_form[0]"],
    "word lists": ["word_list[0]"],
    "length": ["length_class[0]"],
    "prefix": ["medical_prefix[0]"],
    "suffix": ["medical_suffix[0]"],
    "relation": ["relation[0]"],
}
MEDIUM_AND_LONG_FROM = (6, 10)
FITTING = Fitting(penalty=0.1)


class Prepared:
    """Documents with every column of features, to train on or to tag."""

    def __init__(
        self, documents: Sequence[Document], labels: Sequence[str], resources: Resources, repairs: bool = True
    ) -> None:
        self.labels = labels
        self._texts = [(repair if repairs else Repaired.untouched)(document.text) for document in documents]
        moved = [
            (text.text, [(*text.from_original(*span[:2]), span[2]) for span in spans if span[2] in labels])
            for text, (_, spans) in zip(self._texts, annotated(documents), strict=True)
        ]
        corpus = Corpus.of(moved, labels)
        self._batch = corpus.texts.batch
        self.examples = corpus.examples(LexicalResources(), nested=True)
        self._runs = [
            (run, self._fill(example.channels, run, resources))
            for example, (_, run) in zip(self.examples, runs_of(corpus.texts.tokens), strict=True)
        ]

    def _fill(self, channels: Channels, run: Tokens, resources: Resources) -> list[Token]:
        forms = self._batch.slices(run.starts, run.ends).to_pylist()
        words = [plain_character(form) if len(form) == 1 else form for form in map(plain_word, forms)]
        channels.by_token["pos"] = resources.syntax.taggers["pos"].best_path(channels).astype(np.int64)
        tags = [("", *resources.syntax.tags)[state] for state in channels.by_token["pos"]]
        lemmas = list(map(resources.lemma_of, words, tags))
        columns = {
            "dictionary_form": map(text_hash, lemmas),
            "word_list": map(resources.list_of, lemmas, words),
            "length_class": (bisect_right(MEDIUM_AND_LONG_FROM, len(word)) for word in words),
            "medical_prefix": map(text_hash, map(prefix_of, words)),
            "medical_suffix": map(text_hash, map(suffix_of, words)),
        }
        channels.by_token |= {name: np.fromiter(values, np.int64) for name, values in columns.items()}
        if resources.relations:
            channels.by_token["relation"] = resources.relations.best_path(channels).astype(np.int64)
        return list(map(Token, words, tags, [False, *(run.starts[1:] == run.ends[:-1])]))

    def train(self, features: Collection[str], title: str) -> Crf:
        templates = ("bias[0]", *(template for name in features for template in FEATURES[name]))
        chain = Chain("BIO", 1, len(self.labels), "inner")
        return train_crf(Features(templates), (chain,), self.examples, FITTING, title)

    def tag(self, crf: Crf, patterns: bool = True) -> list[list[Span]]:
        """Each document's entities, at their offsets in its text as it was given."""
        spans: list[list[Span]] = [[] for _ in self._texts]
        for example, (run, tokens) in zip(self.examples, self._runs, strict=True):
            roles = crf.chains[0].roles[:, crf.best_path(example.channels)]
            found = sorted(_entities(roles, tokens, run.sentences.tolist(), patterns))
            firsts, ends, labels = np.array(found, np.int64).reshape(-1, 3).T
            places = self._batch.locate(run.starts[firsts], run.ends[ends - 1])
            for document, start, end, label in zip(*places, labels, strict=True):
                start, end = self._texts[document].to_original(start, end)
                spans[document].append(Span(start, end, self.labels[label]))
        return spans


def _entities(
    roles: np.ndarray, tokens: list[Token], sentences: list[int], patterns: bool
) -> Iterator[Entity]:
    for first, end in pairwise(sentences):
        shortest = entities_of(*roles[:, first:end].tolist())
        longer = rebuilt(tokens[first:end], shortest) if patterns else ()
        yield from ((first + start, first + stop, label) for start, stop, label in (*shortest, *longer))
