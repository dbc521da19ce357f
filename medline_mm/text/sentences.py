"""Where sentences end.

A line break always ends one. So does ".", "!" or "?", with any closing brackets and quotes, before a space,
unless a word of lower-case letters comes next or the full stop belongs to a known abbreviation.

The kernels' arrays:

    codes            [character]  `Characters.codes`
    starts, ends     [sentence]   offsets into `codes`; they are filled
"""

import numpy as np

from medline_mm.support.compiled import lean_kernel
from medline_mm.support.vectors import OCTETS, octets, trailing_zeros
from medline_mm.text.batch import TextBatch
from medline_mm.text.characters import (
    BLANK,
    FOLDED,
    IS_CLOSER,
    IS_LETTER,
    IS_LOWER,
    IS_OPENER,
    IS_PUNCTUATION,
    IS_QUOTE,
    IS_SPACE,
    IS_STOP,
    NEWLINE,
    TRAITS,
    Characters,
)

# In any letter case. None of them commonly ends a sentence, as "no.", "ca.", "min." and "etc." can.
ABBREVIATIONS = (
    *("al.", "approx.", "cf.", "dr.", "e.g.", "eq.", "fig.", "figs.", "i.e.", "mr.", "mrs.", "prof."),
    *("ref.", "refs.", "st.", "viz.", "vs."),
)
_LONGEST = max(map(len, ABBREVIATIONS))
_PACKED = np.array([int.from_bytes(word.encode(), "little") for word in ABBREVIATIONS], np.int64)


def sentence_spans(text: str) -> list[tuple[int, int]]:
    """The start and end of each sentence, in code points, without the white space around it."""
    starts, ends = find_sentences(Characters.of(TextBatch.of([text])).codes)
    return list(zip(starts.tolist(), ends.tolist(), strict=True))


def find_sentences(codes: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The starts and ends of the sentences in `Characters.codes`."""
    starts, ends = np.empty((2, len(codes) // 2 + 1), np.int64)
    count = _find_sentences(codes, starts, ends)
    return starts[:count], ends[:count]


@lean_kernel
def ends_sentence(codes: np.ndarray, gap_start: int, gap_end: int) -> bool:
    """Whether a sentence ends at the run of white space `codes[gap_start:gap_end]`."""
    for at in range(gap_start, gap_end):
        if codes[at] == NEWLINE:
            return True
    last = gap_start - 1
    while last > 0 and TRAITS[codes[last]] & (IS_CLOSER | IS_QUOTE):
        last -= 1
    if not TRAITS[codes[last]] & IS_STOP:
        return False
    if last == gap_start - 1 and _is_abbreviation(codes, last):
        return False
    return not _is_lower_case_word(codes, gap_end)


@lean_kernel
def _is_abbreviation(codes: np.ndarray, last: int) -> bool:
    packed, at = 0, last
    while at >= 0 and not TRAITS[codes[at]] & (IS_SPACE | IS_OPENER):
        if last - at == _LONGEST:
            return False
        packed = packed << 8 | FOLDED[codes[at]]
        at -= 1
    known = False
    for index in range(len(_PACKED)):
        known |= _PACKED[index] == packed
    return known


@lean_kernel
def _is_lower_case_word(codes: np.ndarray, start: int) -> bool:
    """True of "coli," and "coli-like", but not of "p53", "mRNA" or "p-Cresol", which open sentences."""
    at = start
    while TRAITS[codes[at]] & IS_LOWER:
        at += 1
    if at == start or TRAITS[codes[at]] & IS_LETTER or ord("0") <= codes[at] <= ord("9"):
        return False
    if FOLDED[codes[at]] == ord("-"):
        return at - start > 1 and TRAITS[codes[at + 1]] & IS_LOWER != 0
    return at - start > 1 or TRAITS[codes[at]] & (IS_SPACE | IS_PUNCTUATION) != 0


@lean_kernel
def _find_sentences(codes: np.ndarray, starts: np.ndarray, ends: np.ndarray) -> int:
    count = at = 0
    while True:
        while at < len(codes) and TRAITS[codes[at]] & IS_SPACE:
            at += 1
        if at == len(codes):
            return count
        starts[count] = at
        while True:
            ends[count] = at = _next_gap(codes, at)
            while at < len(codes) and TRAITS[codes[at]] & IS_SPACE:
                at += 1
            if ends_sentence(codes, ends[count], at):
                break
        count += 1


@lean_kernel
def _next_gap(codes: np.ndarray, at: int) -> int:
    """The start of the next white space, passing over most single blanks that stand between two letters."""
    while at + OCTETS + 2 < len(codes):
        blanks, breaks = octets(codes, at + 1) == BLANK, octets(codes, at + 1) == NEWLINE
        after_letter = (octets(codes, at) & 0xDF) - ord("A") < 26
        before_space = octets(codes, at + 2) < BLANK + 1
        gaps = breaks | blanks & (~after_letter | before_space)
        if gaps:
            return at + 1 + trailing_zeros(gaps)
        at += OCTETS
    while not TRAITS[codes[at]] & IS_SPACE:
        at += 1
    return at
