"""The letters and words that acronyms are matched on."""

import unicodedata
from functools import cache

import numpy as np

from medline_mm.support.compiled import lean_kernel
from medline_mm.text.batch import TextBatch, code_point_at
from medline_mm.text.characters import (
    FOLDED,
    IS_CLOSER,
    IS_LETTER,
    IS_LOWER,
    IS_OPENER,
    TRAITS,
    WIDE_OTHER,
    Characters,
)

# Latin, Greek, and raised and lowered digits all come before this code point.
_LAST_PLAIN = 0x2100
_LONGEST_PACKED = 7
ACCENT = 254  # the code of an accent that is typed apart from its letter

_CODES = np.arange(256)
DIGIT = (ord("0") <= _CODES) & (ord("9") >= _CODES)
LETTER = TRAITS & IS_LETTER != 0
CAPITAL = LETTER & (TRAITS & IS_LOWER == 0)
IN_WORD = LETTER | DIGIT
# What each code does to the depth of brackets.
NESTING = (TRAITS & IS_OPENER != 0).astype(np.int64) - (TRAITS & IS_CLOSER != 0)


def plain_characters(batch: TextBatch) -> Characters:
    """The batch's characters, with "é" as "e", "₂" as "2", and "γ" as the "g" of "gamma"."""
    characters = Characters.of(batch)
    wide = np.flatnonzero(characters.codes >= WIDE_OTHER)
    _make_plain(batch.data, characters.codes, characters.byte_offsets, wide, _plain_codes())
    return characters


@cache
def _plain_codes() -> np.ndarray:
    return np.array([_plain_code(chr(code_point)) for code_point in range(_LAST_PLAIN)], np.uint8)


def _plain_code(character: str) -> int:
    """0 for a character that has no plain form."""
    if unicodedata.combining(character):
        return ACCENT
    base = unicodedata.normalize("NFKD", character)[0]
    name = unicodedata.name(base, "")
    if name.startswith("GREEK") and base.isalpha():
        initial = name.split()[-1][0]
        base = initial.lower() if base.islower() else initial
    return ord(base) if base.isascii() and base.isalnum() else 0


@lean_kernel
def _make_plain(
    data: np.ndarray, codes: np.ndarray, byte_offsets: np.ndarray, wide: np.ndarray, plain: np.ndarray
) -> None:
    """`wide` indexes the `codes` that are not ASCII. `plain` has an ASCII stand-in, or 0, by code point."""
    for index in range(len(wide)):
        code_point, _ = code_point_at(data, np.int64(byte_offsets[wide[index]]))
        if code_point < _LAST_PLAIN and plain[code_point]:
            codes[wide[index]] = plain[code_point]


def packed(words: str) -> np.ndarray:
    """Words of up to seven letters as numbers, for `place_among`."""
    return np.array([int.from_bytes(word.encode()) for word in words.split()], np.int64)


@lean_kernel
def place_among(codes: np.ndarray, start: int, end: int, words: np.ndarray) -> int:
    """Which of the `packed` words `codes[start:end]` is in lower case, counting from 1; 0 for none."""
    if end - start > _LONGEST_PACKED:
        return 0
    word = place = 0
    for at in range(start, end):
        word = word << 8 | FOLDED[codes[at]]
    for index in range(len(words)):
        place += (index + 1) * (words[index] == word)
    return place
