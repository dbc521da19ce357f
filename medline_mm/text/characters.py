"""A batch as one byte per character, so that compiled loops need not decode UTF-8.

ASCII stands for itself. Any other character becomes the code of its kind, every space becomes " " and
every line break "\n". A "\n" follows each text, so nothing found in the codes can span two texts.

The kernels' arrays:

    data, bounds                  as in a `TextBatch`
    known            [code point] its code, or `_UNKNOWN`
    codes, byte_offsets           as in `Characters`; they are filled
"""

import sys
import unicodedata
from functools import cache
from typing import NamedTuple

import numpy as np

from medline_mm.support.compiled import lean_kernel
from medline_mm.support.vectors import LANES, OCTETS, integers, octets, store, trailing_zeros
from medline_mm.text.batch import TextBatch, code_point_at, once_per_batch
from medline_mm.text.plain import HYPHENS, SPACES

LINE_BREAKS = "\n\v\f\r\x1c\x1d\x1e\x85\u2028\u2029"
APOSTROPHES = "'’"
QUOTES = APOSTROPHES + '"`‘‚‛“”„‟«»‹›'
STOPS = ".!?"
PUNCTUATION = STOPS + ",;:…"
OPENERS = "([{"
CLOSERS = ")]}"

BLANK, NEWLINE = ord(" "), ord("\n")
WIDE_OTHER, WIDE_LOWER, WIDE_LETTER, WIDE_HYPHEN, WIDE_APOSTROPHE, WIDE_QUOTE, WIDE_ELLIPSIS = range(128, 135)
IS_SPACE, IS_LETTER, IS_LOWER, IS_HYPHEN, IS_QUOTE, IS_STOP, IS_PUNCTUATION, IS_OPENER, IS_CLOSER = (
    1 << bit for bit in range(9)
)
_UNKNOWN = 255
_STEPS = np.arange(OCTETS, dtype=np.int32)


def code_of(character: str) -> int:
    if character in SPACES:
        return NEWLINE if character in LINE_BREAKS else BLANK
    if character.isascii():
        return ord(character)
    for members, code in (
        (HYPHENS, WIDE_HYPHEN),
        (APOSTROPHES, WIDE_APOSTROPHE),
        (QUOTES, WIDE_QUOTE),
        (PUNCTUATION, WIDE_ELLIPSIS),
    ):
        if character in members:
            return code
    if unicodedata.category(character) == "Ll" or unicodedata.combining(character):  # an accent is in a word
        return WIDE_LOWER
    return WIDE_LETTER if character.isalpha() else WIDE_OTHER


def _traits() -> np.ndarray:
    lower = "abcdefghijklmnopqrstuvwxyzα"
    traits = np.zeros(256, np.int32)
    for members, trait in (
        (SPACES, IS_SPACE),
        (lower + lower.upper(), IS_LETTER),
        (lower, IS_LOWER),
        ("-" + HYPHENS, IS_HYPHEN),
        (QUOTES, IS_QUOTE),
        (STOPS, IS_STOP),
        (PUNCTUATION, IS_PUNCTUATION),
        (OPENERS, IS_OPENER),
        (CLOSERS, IS_CLOSER),
    ):
        traits[[code_of(member) for member in members]] |= trait
    return traits


# The IS_ bits of each code.
TRAITS = _traits()
# Each code in lower case, with look-alike hyphens and apostrophes made plain.
FOLDED = np.frombuffer(bytes(range(256)).lower(), np.uint8).copy()
FOLDED[[WIDE_HYPHEN, WIDE_APOSTROPHE]] = ord("-"), ord("'")


class Characters(NamedTuple):
    """`byte_offsets[i]` is where the character `codes[i]` starts in the batch's data."""

    codes: np.ndarray
    byte_offsets: np.ndarray

    @classmethod
    def of(cls, batch: TextBatch) -> "Characters":
        """The caller may change `codes`, which are a copy."""
        codes, byte_offsets = _characters(batch)
        return cls(codes.copy(), byte_offsets)


@once_per_batch
def _characters(batch: TextBatch) -> Characters:
    room = len(batch.data) + len(batch.bounds)
    codes, byte_offsets = np.empty(room, np.uint8), np.empty(room, np.uint32)
    known = _known_codes()
    size = _transcode(batch.data, batch.bounds, known, codes, byte_offsets)
    for at in np.flatnonzero(codes[:size] == _UNKNOWN).tolist():
        code_point, _ = code_point_at(batch.data, int(byte_offsets[at]))
        if known[code_point] == _UNKNOWN:
            known[code_point] = code_of(chr(code_point))
        codes[at] = known[code_point]
    return Characters(codes[:size], byte_offsets[:size])


@cache
def _known_codes() -> np.ndarray:
    """Filled in as characters turn up: classifying all of Unicode would take a second."""
    known = np.full(sys.maxunicode + 1, _UNKNOWN, np.uint8)
    known[:128] = [code_of(chr(code_point)) for code_point in range(128)]
    return known


@lean_kernel
def _transcode(
    data: np.ndarray, bounds: np.ndarray, known: np.ndarray, codes: np.ndarray, byte_offsets: np.ndarray
) -> int:
    size = 0
    for text in range(len(bounds) - 1):
        at, end = bounds[text], bounds[text + 1]
        while at < end:
            while at + OCTETS < end:  # printable ASCII stands for itself
                store(codes, size, octets(data, at))
                for lane in range(0, OCTETS, LANES):
                    store(byte_offsets, size + lane, integers(_STEPS, lane) + at)
                plain = trailing_zeros(~(octets(data, at) - BLANK < 0x80 - BLANK))
                size, at = size + plain, at + plain
                if plain < OCTETS:
                    break
            code_point, width = int(data[np.uint64(at)]), 1
            if code_point >= 0x80:
                code_point, width = code_point_at(data, at)
            place = np.uint64(size)  # unsigned, which spares numba a test for negative indexes
            codes[place], byte_offsets[place] = known[np.uint64(code_point)], at
            size += 1
            at += width
        codes[size], byte_offsets[size] = NEWLINE, end
        size += 1
    return size
