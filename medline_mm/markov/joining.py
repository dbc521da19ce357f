"""Joining adjacent chemical words into names."""

import numpy as np

from medline_mm.markov.words import Words
from medline_mm.support.compiled import kernel
from medline_mm.text.characters import IS_CLOSER, IS_OPENER, IS_SPACE, TRAITS
from medline_mm.text.sentences import ends_sentence


def join_words(codes: np.ndarray, words: Words, scores: np.ndarray) -> tuple[Words, np.ndarray]:
    """The names, and for each the sum of its words' scores.

    Words join across white space alone, so whatever was stripped between them (a comma, a bracket, a suffix)
    separates names. A stripped bracket comes back if its partner is in the name: "poly(ethylene glycol)".
    """
    starts, ends = np.empty((2, len(scores)), np.int64)
    totals = np.empty(len(scores))
    count = _join(codes, *words, scores, starts, ends, totals)
    return Words(starts[:count], ends[:count]), totals[:count]


@kernel
def _join(
    codes: np.ndarray,
    word_starts: np.ndarray,
    word_ends: np.ndarray,
    scores: np.ndarray,
    starts: np.ndarray,
    ends: np.ndarray,
    totals: np.ndarray,
) -> int:
    """Gives the number of names.

    `word_starts`, `word_ends` and `scores` have an entry for each word, with offsets into `codes`. This
    fills `starts`, `ends` and `totals`, which have one for each name.
    """
    name, open_brackets = -1, 0
    for word in range(len(scores)):
        start, end = word_starts[word], word_ends[word]
        if name < 0 or not _continues(codes, ends[name], start):
            name += 1
            starts[name], totals[name], open_brackets = start, 0.0, 0
        for at in range(start, end):
            traits = TRAITS[codes[at]]
            if traits & IS_OPENER:
                open_brackets += 1
            elif traits & IS_CLOSER and open_brackets:
                open_brackets -= 1
            elif traits & IS_CLOSER and starts[name] and TRAITS[codes[starts[name] - 1]] & IS_OPENER:
                starts[name] -= 1
        while open_brackets and TRAITS[codes[end]] & IS_CLOSER:
            open_brackets -= 1
            end += 1
        ends[name] = end
        totals[name] += scores[word]
    return name + 1


@kernel
def _continues(codes: np.ndarray, name_end: int, word_start: int) -> bool:
    at = name_end
    while at < word_start and TRAITS[codes[at]] & IS_SPACE:
        at += 1
    return at == word_start and not ends_sentence(codes, name_end, word_start)
