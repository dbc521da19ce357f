"""Scores predicted spans against gold documents. All measures are micro-averaged shares of 1."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import accumulate
from operator import itemgetter
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from medline_mm.annotate.documents import annotate_documents
from medline_mm.evaluation.ner_labels import keep_scored_labels
from medline_mm.support.progress import note
from medline_mm.text.document import Document, Span

if TYPE_CHECKING:
    from medline_mm.text.tagger import Mention, Tagger

MEASURES = ("exact", "left", "right", "shared", "overlap", "cdi")
RESAMPLES = 1000


class Counts(NamedTuple):
    """Under a loose match, the right predictions and the gold spans that were found can differ in number."""

    gold: int = 0
    predicted: int = 0
    right: int = 0
    found: int = 0

    @property
    def precision(self) -> float:
        return self.right / max(1, self.predicted)

    @property
    def recall(self) -> float:
        return self.found / max(1, self.gold)

    @property
    def f(self) -> float:
        return 2 * self.precision * self.recall / (self.precision + self.recall or 1)


class Mistake(NamedTuple):
    kind: str  # "spurious", "missed", "boundary" or "label"
    label: str
    gold: str
    predicted: str


@dataclass
class Scores:
    """`scores["exact"].f` is the usual figure. Labels, classes and mistakes are judged by exact spans."""

    per_document: np.ndarray  # document, measure, field of Counts
    by_label: dict[str, Counts]
    by_class: dict[str, Counts]
    mistakes: Counter[Mistake] = field(repr=False)

    def __getitem__(self, measure: str) -> Counts:
        return Counts(*self.per_document[:, MEASURES.index(measure)].sum(axis=0).tolist())

    def interval(self, measure: str = "exact") -> tuple[float, float]:
        """The 95% percentile interval of F, from resampling whole documents with a fixed seed."""
        rows, generator = self.per_document[:, MEASURES.index(measure)], np.random.default_rng(0)
        draws = (generator.integers(max(1, len(rows)), size=len(rows)) for _ in range(RESAMPLES))
        totals = (np.bincount(draw, minlength=len(rows)) @ rows for draw in draws)
        low, high = np.quantile([Counts(*total.tolist()).f for total in totals], [0.025, 0.975])
        return float(low), float(high)


def predictions(tagger: "Tagger", documents: Iterable[Document]) -> Iterator[Sequence[Span]]:
    """A title and its abstract are read as one text, as in the published figures."""
    return (found.spans for found in annotate_documents(map(Document.as_one_passage, documents), tagger))


def evaluate(tagger: "Tagger", documents: Sequence[Document], gold_labels: Collection[str] = ()) -> Scores:
    """Tags the documents and scores the labels that the model and the corpus share."""
    documents = keep_scored_labels(documents, tagger.labels, gold_labels)
    marked = {span.label for document in documents for span in document.spans} or set(tagger.labels)
    if unmarked := [label for label in tagger.labels if label not in marked]:
        note(f"Predictions left out, as the gold never has their label: {', '.join(unmarked)}")
    return score(documents, predictions(tagger, documents), marked)


def score(
    documents: Sequence[Document],
    predicted: "Iterable[Iterable[Span | Mention]]",
    labels: Collection[str] | None = None,
) -> Scores:
    """Typed spans, one list for each document. Given `labels`, other labels count on neither side."""
    rows = []
    label_tally: Counter[tuple[str, str]] = Counter()
    class_tally: Counter[tuple[str, str]] = Counter()
    mistakes: Counter[Mistake] = Counter()
    for document, predictions in zip(documents, predicted, strict=True):
        gold, guesses = _distinct(document.spans, labels), _distinct(predictions, labels)
        rows.append(_document_counts(document, gold, guesses))
        for key, span in gold.items():
            for count in ("gold", "right", "found") if key in guesses else ("gold",):
                label_tally[span.label, count] += 1
                class_tally[span.subclass, count] += 1
        label_tally.update((span.label, "predicted") for span in guesses.values())
        missed = [span for key, span in gold.items() if key not in guesses]
        mistakes.update(
            _mistakes(document, missed, [span for key, span in guesses.items() if key not in gold])
        )
    per_document = np.array(rows, np.int64).reshape(len(rows), len(MEASURES), len(Counts._fields))
    return Scores(per_document, _grouped(label_tally), _grouped(class_tally), mistakes)


def _distinct(spans: "Iterable[Span | Mention]", labels: Collection[str] | None) -> dict[object, Span]:
    plain = (span if isinstance(span, Span) else Span(span.start, span.end, span.label) for span in spans)
    return {(span.label, span.ranges): span for span in plain if labels is None or span.label in labels}


def _grouped(tally: Counter[tuple[str, str]]) -> dict[str, Counts]:
    names = sorted({name for name, _ in tally if name}, key=lambda name: (-tally[name, "gold"], name))
    return {name: Counts(*(tally[name, count] for count in Counts._fields)) for name in names}


def _document_counts(
    document: Document, gold: dict[object, Span], guesses: dict[object, Span]
) -> list[Counts]:
    exact = len(gold.keys() & guesses.keys())
    right = _loose_matches(guesses.values(), gold.values())
    found = _loose_matches(gold.values(), guesses.values())
    gold_names, names = (
        {(span.label, document.text_of(span)) for span in side.values()} for side in (gold, guesses)
    )
    indexed = len(gold_names & names)
    return [
        *(
            Counts(len(gold), len(guesses), *pair)
            for pair in zip([exact, *right], [exact, *found], strict=True)
        ),
        Counts(len(gold_names), len(names), indexed, indexed),
    ]


def _loose_matches(spans: Collection[Span], others: Collection[Span]) -> list[int]:
    """How many spans have a partner of their label: on the left, on the right, on either side, anywhere."""
    starts, ends = {(span.label, span.start) for span in others}, {(span.label, span.end) for span in others}
    by_label = defaultdict(list)
    for other in others:
        by_label[other.label].append(other)
    covers = {label: _Cover(members) for label, members in by_label.items()}
    left = [(span.label, span.start) in starts for span in spans]
    right = [(span.label, span.end) in ends for span in spans]
    overlaps = sum(
        span.label in covers and covers[span.label].overlapping(span) is not None for span in spans
    )
    return [sum(left), sum(right), sum(map(max, left, right)), overlaps]


class _Cover:
    """Finds a span that overlaps another, in logarithmic time."""

    def __init__(self, spans: Iterable[Span]) -> None:
        pieces = sorted(
            ((*piece, span) for span in spans for piece in span.ranges), key=lambda piece: piece[:2]
        )
        self.starts = [start for start, _, _ in pieces]
        self.furthest: list[tuple[int, int, Span]] = list(accumulate(pieces, partial(max, key=itemgetter(1))))

    def overlapping(self, span: Span) -> Span | None:
        for start, end in span.ranges:
            before = bisect_left(self.starts, end)
            if before and self.furthest[before - 1][1] > start:
                return self.furthest[before - 1][2]
        return None


def _mistakes(document: Document, missed: list[Span], wrong: list[Span]) -> Iterator[Mistake]:
    """A wrong prediction that overlaps a missed span makes one mistake with it."""
    cover, by_place, explained = _Cover(missed), {span.ranges: span for span in missed}, set()
    for guess in wrong:
        text = document.text_of(guess)
        if gold := by_place.get(guess.ranges):
            yield Mistake("label", f"{gold.label} as {guess.label}", text, text)
        elif gold := cover.overlapping(guess):
            yield Mistake("boundary", gold.label, document.text_of(gold), text)
        else:
            yield Mistake("spurious", guess.label, "", text)
        explained.add(gold)
    yield from (
        Mistake("missed", span.label, document.text_of(span), "") for span in missed if span not in explained
    )
