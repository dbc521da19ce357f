"""Annotated texts as tokens."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np

from medline_mm.sequence.crf.fit import Example
from medline_mm.sequence.crf.nesting import layer_of
from medline_mm.sequence.features.extraction import Channels, runs_of
from medline_mm.sequence.features.resources import LexicalResources
from medline_mm.sequence.reranking.candidates import Texts, span_codes
from medline_mm.text.batch import TextBatch, groups_within
from medline_mm.text.document import Document
from medline_mm.text.tokens import MAX_SENTENCE_TOKENS, tokenize

# A text, and the start, end and label of each of its names, in code points.
Annotated = tuple[str, Sequence[tuple[int, int, str]]]
NESTED_SHARE = 0.02
BATCH_CHARACTERS = 6000  # of one step of `descend`


def annotated(documents: Iterable[Document]) -> list[Annotated]:
    """Discontinuous spans are left out: a chain cannot mark them."""
    return [
        (document.text, [span[:3] for span in document.spans if not span.fragments]) for document in documents
    ]


def is_nested(documents: Sequence[Annotated]) -> bool:
    """Whether enough names lie within longer ones to be worth a layer of their own."""
    inner = total = 0
    for _, spans in documents:
        furthest = 0
        for _, end in sorted({span[:2] for span in spans}, key=lambda place: (place[0], -place[1])):
            inner, total, furthest = inner + (end <= furthest), total + 1, max(furthest, end)
    return inner > NESTED_SHARE * total


def is_tokenised(documents: Sequence[Annotated]) -> bool:
    """Whether most commas and full stops follow a space, as in texts put together from tokens."""
    before_stops = [before for text, _ in documents for before in re.findall(r"(.)[,.](?!\S)", text)]
    return 2 * before_stops.count(" ") > len(before_stops)


@dataclass(frozen=True)
class Corpus:
    texts: Texts
    firsts: np.ndarray
    ends: np.ndarray
    labels: np.ndarray
    unknown: np.ndarray = field(default_factory=lambda: np.empty(0, np.int64))  # as in `Example`

    @classmethod
    def of(cls, documents: Sequence[Annotated], labels: Sequence[str]) -> "Corpus":
        """A name that starts or ends inside a token takes in the whole of it."""
        batch = TextBatch.of([text for text, _ in documents])
        texts = Texts(batch, tokenize(batch))
        character_bytes = np.append(np.flatnonzero(batch.data & 0xC0 != 0x80), len(batch.data))
        spans = [
            (base + start, base + end, labels.index(label))
            for base, (_, names) in zip(
                np.searchsorted(character_bytes, batch.bounds), documents, strict=False
            )
            for start, end, label in names
        ]
        starts, ends, label_indexes = np.array(sorted(spans), np.int64).reshape(-1, 3).T
        has_text = ends > starts
        firsts, ends = texts.token_spans(character_bytes[starts], character_bytes[ends])
        real = (ends > firsts) & has_text & (ends - firsts < MAX_SENTENCE_TOKENS)
        return cls(texts, firsts[real], ends[real], label_indexes[real])

    @property
    def codes(self) -> np.ndarray:
        return span_codes(self.firsts, self.ends, self.labels)

    def examples(self, resources: LexicalResources, nested: bool = False) -> list[Example]:
        """Without names that run past a sentence's end and, unless `nested`, those within longer ones."""
        tokens = self.texts.tokens
        whole = np.searchsorted(tokens.sentences, self.firsts, "right") == np.searchsorted(
            tokens.sentences, self.ends
        )
        examples = []
        for first, run in runs_of(tokens):
            here = whole & (self.firsts >= first) & (self.firsts < first + len(run.starts))
            spans = self.firsts[here] - first, self.ends[here] - first, self.labels[here]
            unknown = self.unknown[(self.unknown >= first) & (self.unknown < first + len(run.starts))] - first
            channels = Channels(self.texts.batch, run, resources)
            examples.append(Example(channels, spans if nested else layer_of(spans, "outer"), unknown))
        return examples


def small_corpora(documents: Sequence[Annotated], labels: Sequence[str]) -> Iterator[Corpus]:
    bounds = np.cumsum([0, *(len(text) for text, _ in documents)])
    for first, end in groups_within(bounds, BATCH_CHARACTERS):
        yield Corpus.of(documents[first:end], labels)
