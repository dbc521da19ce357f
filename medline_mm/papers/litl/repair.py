"""Undoing the spaces that a tokeniser left around punctuation, without losing the offsets."""

import re
from itertools import compress
from typing import NamedTuple

import numpy as np

_ELIDED = r"\b(?:[cdjlmnst]|\w{0,5}qu|aujourd)"
# In each, the groups are what goes. No line break does, and no space between two words.
_STRAY_SPACES = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"{_ELIDED}( ?)['’]( ?)",
        r"( )(?=[,.)\]])",
        r"[(\[]( )",
        r"\b[0-9]{1,4} [,.]( )(?=[0-9])",
        r"\w( )-( )(?=\w)",
    )
]


class Repaired(NamedTuple):
    text: str
    places: np.ndarray  # where each of its characters stood before

    @classmethod
    def untouched(cls, text: str) -> "Repaired":
        return cls(text, np.arange(len(text)))

    def from_original(self, start: int, end: int) -> tuple[int, int]:
        return int(self.places.searchsorted(start)), int(self.places.searchsorted(end))

    def to_original(self, start: int, end: int) -> tuple[int, int]:
        return int(self.places[start]), int(self.places[end - 1]) + 1


def repair(text: str) -> Repaired:
    kept = np.ones(len(text), bool)
    for pattern in _STRAY_SPACES:
        for match in pattern.finditer(text):
            for group in range(1, pattern.groups + 1):
                kept[slice(*match.span(group))] = False
    return Repaired("".join(compress(text, kept)), np.flatnonzero(kept))
