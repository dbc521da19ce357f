"""Splitting text into words, and stripping from each what is not part of a name.

The kernels' arrays:

    codes            [character]  `Characters.codes`
    starts, ends     [word]       offsets into `codes`
    partners         [character]  where a bracket's partner is, or `_UNPAIRED`
    stack            [character]  scratch space for the brackets that are open
"""

from typing import NamedTuple

import numpy as np

from medline_mm.support.compiled import lean_kernel
from medline_mm.support.vectors import OCTETS, octets, trailing_zeros
from medline_mm.text.characters import (
    FOLDED,
    IS_CLOSER,
    IS_HYPHEN,
    IS_OPENER,
    IS_PUNCTUATION,
    IS_QUOTE,
    IS_SPACE,
    TRAITS,
)

MIN_SCORED_LENGTH = 4
PREFIX = "non-"
SUFFIXES = ("'t", "'s", "(s)", "-or", "-to", "-and", "-the", "-old", "-rich", "-specific")

_PREFIX = np.frombuffer(PREFIX.encode(), np.uint8)
_SUFFIX_LENGTHS = np.array([len(suffix) for suffix in SUFFIXES])
_SUFFIXES = np.array([list(suffix.encode().ljust(_SUFFIX_LENGTHS.max())) for suffix in SUFFIXES], np.uint8)
_BRACKET = IS_OPENER | IS_CLOSER
_EDGE = IS_QUOTE | IS_PUNCTUATION
_UNPAIRED = -1


class Words(NamedTuple):
    """Spans in `Characters.codes`."""

    starts: np.ndarray
    ends: np.ndarray

    def take(self, chosen: np.ndarray) -> "Words":
        return Words(self.starts[chosen], self.ends[chosen])


def find_words(codes: np.ndarray, min_length: int) -> Words:
    """The words that have at least `min_length` characters once they are stripped."""
    starts, ends = np.empty((2, len(codes) // (min_length + 1) + 1), np.int64)
    partners, stack = np.empty((2, len(codes)), np.int32)
    count = _find_words(codes, min_length, starts, ends, partners, stack)
    return Words(starts[:count], ends[:count])


def stripped(codes: np.ndarray, spans: Words) -> Words:
    """Parts of words, each stripped as a word is."""
    starts, ends = spans.starts.copy(), spans.ends.copy()
    partners, stack = np.empty((2, len(codes)), np.int32)
    _strip_each(codes, starts, ends, partners, stack)
    return Words(starts, ends)


@lean_kernel
def _strip_each(
    codes: np.ndarray, starts: np.ndarray, ends: np.ndarray, partners: np.ndarray, stack: np.ndarray
) -> None:
    for span in range(len(starts)):
        _pair_brackets(codes, starts[span], ends[span], partners, stack)
        starts[span], ends[span] = _strip(codes, starts[span], ends[span], partners)


@lean_kernel
def _find_words(
    codes: np.ndarray,
    min_length: int,
    starts: np.ndarray,
    ends: np.ndarray,
    partners: np.ndarray,
    stack: np.ndarray,
) -> int:
    count = next_start = 0
    while next_start < len(codes):
        at, seen = next_start, 0
        if at + OCTETS <= len(codes):  # ASCII's letters have no trait that matters here
            at += trailing_zeros(~((octets(codes, at) & 0xDF) - ord("A") < 26))
        while at < len(codes) and not TRAITS[codes[np.uintp(at)]] & IS_SPACE:
            seen |= TRAITS[codes[np.uintp(at)]]
            at += 1
        if at == len(codes):
            break
        start, end = next_start, at
        if seen & _BRACKET:
            _pair_brackets(codes, start, end, partners, stack)
        if seen & (_BRACKET | IS_HYPHEN | IS_QUOTE):
            start, end = _strip(codes, start, end, partners)
        elif seen & IS_PUNCTUATION:  # the commonest case by far, spared the call
            while start < end and TRAITS[codes[end - 1]] & IS_PUNCTUATION:
                end -= 1
        starts[count], ends[count] = start, end
        count += end - start >= min_length
        next_start = at + 1
    return count


@lean_kernel
def _pair_brackets(codes: np.ndarray, start: int, end: int, partners: np.ndarray, stack: np.ndarray) -> None:
    depth = 0
    for at in range(start, end):
        partners[at] = _UNPAIRED
        if TRAITS[codes[at]] & IS_OPENER:
            stack[depth] = at
            depth += 1
        elif TRAITS[codes[at]] & IS_CLOSER and depth:
            depth -= 1
            partners[at], partners[stack[depth]] = stack[depth], at


@lean_kernel
def _strip(codes: np.ndarray, start: int, end: int, partners: np.ndarray) -> tuple[int, int]:
    """Peel the word until nothing more comes off. Brackets that pair inside it stay."""
    while start < end:
        first, last = TRAITS[codes[start]], TRAITS[codes[end - 1]]
        if last & _EDGE or (last & _BRACKET and partners[end - 1] == _UNPAIRED):
            end -= 1
        elif first & IS_QUOTE or (first & _BRACKET and partners[start] == _UNPAIRED):
            start += 1
        elif first & IS_OPENER and partners[start] == end - 1:
            start, end = start + 1, end - 1
        else:
            prefix, suffix = _tag_alongs(codes, start, end)
            if suffix:
                end -= suffix
            elif prefix:
                start += prefix
            else:
                break
    return start, end


@lean_kernel
def _tag_alongs(codes: np.ndarray, start: int, end: int) -> tuple[int, int]:
    """The lengths of the listed prefix and suffix that the word has, or 0."""
    matched = 0
    while matched < min(len(_PREFIX), end - start) and FOLDED[codes[start + matched]] == _PREFIX[matched]:
        matched += 1
    prefix = matched if matched == len(_PREFIX) else 0
    if end - start >= 2 and codes[end - 1] == ord(")") and codes[end - 2] == ord("S"):
        return prefix, 0  # a configuration, not a plural
    for row in range(len(_SUFFIXES)):
        length = left = _SUFFIX_LENGTHS[row]
        if length <= end - start:
            while left and FOLDED[codes[end - length + left - 1]] == _SUFFIXES[row, left - 1]:
                left -= 1
            if not left:
                return prefix, length
    return prefix, 0
