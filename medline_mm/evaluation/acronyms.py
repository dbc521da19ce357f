"""Scores acronym pairs against a gold corpus."""

from collections import Counter
from collections.abc import Callable, Iterable
from typing import NamedTuple

from medline_mm.formats.annotated.abbreviation_corpora import GoldDocument
from medline_mm.names.acronyms.finder import find_acronyms

Pair = tuple[str, str]


class Mistake(NamedTuple):
    document: str
    kind: str  # "wrong" or "missed"
    short: str
    long: str


class Score(NamedTuple):
    gold: int
    found: int
    right: int
    mistakes: list[Mistake]

    @property
    def precision(self) -> float:
        return self.right / max(1, self.found)

    @property
    def recall(self) -> float:
        return self.right / max(1, self.gold)

    @property
    def f(self) -> float:
        return 2 * self.right / max(1, self.gold + self.found)


def acronym_pairs(text: str) -> list[Pair]:
    return [(acronym.short, acronym.long) for acronym in find_acronyms(text)]


def score_acronyms(
    documents: Iterable[GoldDocument], find: Callable[[str], Iterable[Pair]] = acronym_pairs
) -> Score:
    """A pair is right if its document has the same two strings. Each gold pair can be claimed once."""
    gold_count = found_count = right = 0
    mistakes = []
    for document in documents:
        gold = _counted(document.pairs)
        found = _counted(pair for passage in document.passages for pair in find(passage))
        gold_count += gold.total()
        found_count += found.total()
        right += (gold & found).total()
        for kind, pairs in (("wrong", found - gold), ("missed", gold - found)):
            mistakes += [Mistake(document.identifier, kind, *pair) for pair in pairs.elements()]
    return Score(gold_count, found_count, right, mistakes)


def _counted(pairs: Iterable[Pair]) -> Counter[Pair]:
    return Counter((" ".join(short.split()), " ".join(long.split())) for short, long in pairs)
