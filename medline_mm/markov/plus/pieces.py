"""Cutting words at slashes and hyphens, so that tag-alongs such as "-based" and "/ml" come off."""

from collections.abc import Callable

import numpy as np

from medline_mm.markov.words import Words, stripped
from medline_mm.support.compiled import kernel
from medline_mm.text.characters import FOLDED, IS_CLOSER, IS_HYPHEN, IS_LOWER, IS_OPENER, TRAITS

MIN_TAG_ALONG_LENGTH = 4
MAX_TAG_ALONG_SCORE = -2.0
# Parts of names that are also common in prose.
DESCRIPTORS = ("alpha", "beta", "gamma", "delta", "omega", "trans", "tert", "ortho", "meta", "para")
_DESCRIPTORS = np.array([int.from_bytes(word.encode()) for word in DESCRIPTORS], np.int64)


def fold_capitals(codes: np.ndarray, words: Words) -> None:
    """Make "Glucose" read as "glucose" in `codes`. "Ca", "NaCl" and "ATP" stay as they are."""
    starts = words.starts[words.ends - words.starts > 2]
    starts = starts[codes[starts] != FOLDED[codes[starts]]]
    starts = starts[TRAITS[codes[starts + 1]] & TRAITS[codes[starts + 2]] & IS_LOWER != 0]
    starts = starts[codes[starts] < 128]
    codes[starts] = FOLDED[codes[starts]]


def without_tag_alongs(
    codes: np.ndarray, words: Words, score: Callable[[Words], np.ndarray]
) -> tuple[Words, np.ndarray]:
    """What is left of the words, in order, and the index of the word that each part comes from.

    A slash always cuts. A hyphenated piece is a tag-along if it is a plain word that scores as background.
    Nothing is cut inside brackets.
    """
    starts, ends, owners = np.empty((3, int((words.ends - words.starts).sum()) // 2 + len(words.starts)), int)
    plain = np.empty(len(starts), np.bool_)
    count = _cut(codes, *words, starts, ends, owners, plain)
    pieces, owners = Words(starts[:count], ends[:count]), owners[:count]
    kept, doubtful = np.ones(count, bool), np.flatnonzero(plain[:count])
    kept[doubtful] = score(pieces.take(doubtful)) > MAX_TAG_ALONG_SCORE
    pieces, owners = pieces.take(kept), owners[kept]
    hyphenated = (pieces.starts[1:] == pieces.ends[:-1] + 1) & (owners[1:] == owners[:-1])
    hyphenated &= TRAITS[codes[pieces.ends[:-1]]] & IS_HYPHEN != 0
    opens, closes = np.ones((2, len(owners)), bool)
    opens[1:] = closes[:-1] = ~hyphenated
    return stripped(codes, Words(pieces.starts[opens], pieces.ends[closes])), owners[opens]


@kernel
def _cut(
    codes: np.ndarray,
    word_starts: np.ndarray,
    word_ends: np.ndarray,
    starts: np.ndarray,
    ends: np.ndarray,
    owners: np.ndarray,
    plain: np.ndarray,
) -> int:
    """Gives the number of pieces.

    `word_starts` and `word_ends` are offsets into `codes`. For each piece this fills its span
    (`starts`, `ends`), the index of its word (`owners`), and whether it could be a tag-along (`plain`).
    """
    count = 0
    for word in range(len(word_starts)):
        start, end, depth = word_starts[word], word_ends[word], 0
        for at in range(start, end + 1):
            traits = TRAITS[codes[at]]
            if at == end or (not depth and (traits & IS_HYPHEN or codes[at] == ord("/"))):
                if at > start:
                    starts[count], ends[count], owners[count] = start, at, word
                    plain[count] = at - start < end - word_starts[word] and _is_plain(codes, start, at)
                    count += 1
                start = at + 1
            elif traits & IS_OPENER:
                depth += 1
            elif traits & IS_CLOSER and depth:
                depth -= 1
    return count


@kernel
def _is_plain(codes: np.ndarray, start: int, end: int) -> bool:
    packed = 0
    for at in range(start, end):
        code = FOLDED[codes[at]] if at == start else codes[at]
        if not ord("a") <= code <= ord("z"):
            return False
        packed = packed << 8 | code
    for descriptor in _DESCRIPTORS:
        if packed == descriptor:
            return False
    return end - start >= MIN_TAG_ALONG_LENGTH
