"""Grouping the definitions of an acronym into spellings of the same name (Wren 2006)."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import cdist

from medline_mm.names.caution import caution
from medline_mm.support.errors import InputError

ROWS_ALIGNED_AT_ONCE = 512


@dataclass(frozen=True)
class VariantOptions:
    min_identity: float = 0.75
    min_count: int = 2
    min_score: float | None = None  # None takes every definition in which the model found a name

    def __post_init__(self) -> None:
        if not 0 < self.min_identity <= 1:
            raise InputError(
                f"--min-identity is a share above 0 and up to 1, such as 0.75, not {self.min_identity}"
            )


class Definition(NamedTuple):
    acronym: str
    definition: str
    score: float | None
    times: int


class Variant(NamedTuple):
    acronym: str
    canonical: str
    variant: str
    identity: float
    definitions: int
    caution: str | None


def group_variants(definitions: Iterable[Definition], options: VariantOptions) -> Iterator[Variant]:
    """A row for each spelling, the canonical one included. The order of `definitions` does not matter."""
    ordered = sorted(
        definitions, key=lambda row: (*_folded(row), -row.times, row.definition.swapcase(), row.acronym)
    )
    for _, of_acronym in groupby(ordered, lambda row: row.acronym.lower()):
        spellings = [_merged(list(casings)) for _, casings in groupby(of_acronym, _folded)]
        spellings = [spelling for spelling in spellings if _qualifies(spelling, options)]
        spellings.sort(key=lambda spelling: -spelling.times)  # ties stay in alphabetical order
        texts = [spelling.definition.lower() for spelling in spellings]
        for members in _cliques(texts, options.min_identity):
            head = spellings[members[0]]
            for member in members:
                _, spelling, _, count = spellings[member]
                identity = Levenshtein.normalized_similarity(texts[members[0]], texts[member])
                warning = caution(head.definition, spelling) if member != members[0] else None
                yield Variant(head.acronym, head.definition, spelling, identity, count, warning)


def _folded(row: Definition) -> tuple[str, str]:
    return row.acronym.lower(), row.definition.lower()


def _merged(casings: Sequence[Definition]) -> Definition:
    """Definitions that differ only in case are one spelling, written the commonest way."""
    score = max((row.score for row in casings if row.score is not None), default=None)
    return casings[0]._replace(score=score, times=sum(row.times for row in casings))


def _qualifies(spelling: Definition, options: VariantOptions) -> bool:
    if spelling.score is None or spelling.times < options.min_count:
        return False
    return options.min_score is None or spelling.score >= options.min_score


def _cliques(texts: Sequence[str], min_identity: float) -> Iterator[list[int]]:
    """Each text joins the first group with all of whose members it aligns, so no chain links unlike names."""
    if len(texts) < 2:
        yield from ([index] for index in range(len(texts)))
        return
    # Sets of texts are the bits of an integer: 10,000 definitions then take 12 MB.
    near = []
    for first in range(0, len(texts), ROWS_ALIGNED_AT_ONCE):
        rows = texts[first : first + ROWS_ALIGNED_AT_ONCE]
        identities = cdist(rows, texts, scorer=Levenshtein.normalized_similarity, dtype=np.float64)
        bits = np.packbits(identities >= min_identity - 1e-9, axis=1, bitorder="little")
        near += [int.from_bytes(row.tobytes(), "little") for row in bits]
    ungrouped = (1 << len(texts)) - 1
    while ungrouped:
        members, candidates = [], ungrouped
        while candidates:
            lowest = candidates & -candidates
            members.append(lowest.bit_length() - 1)
            ungrouped ^= lowest
            candidates &= near[members[-1]] & ungrouped
        yield members
