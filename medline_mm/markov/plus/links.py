"""Links: a word's ending and the short word after it, such as "min D" or "oic acid", as one integer."""

from collections import Counter

import numpy as np

from medline_mm.markov.transitions import SYMBOL_BITS, SYMBOLS
from medline_mm.markov.words import Words
from medline_mm.support.compiled import kernel
from medline_mm.text.characters import BLANK

ENDING_LENGTH = 3
MAX_SHORT_LENGTH = 5
NO_LINK = 0
MIN_ENDINGS_OF_DEPENDENT = 10


def links_after(codes: np.ndarray, words: Words, following: Words) -> np.ndarray:
    """Each word's link to its follower, or `NO_LINK` unless that is short and one space away."""
    links = np.full(len(words.starts), NO_LINK, np.int64)
    _pack(codes, *words, *following, links)
    return links


def dependent_words(links: np.ndarray) -> list[str]:
    """Short words such as "acid" and "salt", which follow so many endings that they are no name alone."""
    endings = Counter(_unpack(link).rpartition(" ")[2] for link in links.tolist())
    return [word for word, count in endings.items() if count >= MIN_ENDINGS_OF_DEPENDENT and word.islower()]


def _unpack(link: int) -> str:
    shifts = reversed(range(0, link.bit_length(), SYMBOL_BITS))
    return "".join(chr(link >> shift & (1 << SYMBOL_BITS) - 1) for shift in shifts)


@kernel
def _pack(
    codes: np.ndarray,
    starts: np.ndarray,
    ends: np.ndarray,
    next_starts: np.ndarray,
    next_ends: np.ndarray,
    links: np.ndarray,
) -> None:
    """Each array but `codes` has an entry for each word: its span, the next word's, and the link to fill."""
    for word in range(len(starts)):
        end, next_end = ends[word], next_ends[word]
        if next_starts[word] == end + 1 and codes[end] == BLANK and next_end - end - 1 <= MAX_SHORT_LENGTH:
            for at in range(max(starts[word], end - ENDING_LENGTH), next_end):
                links[word] = links[word] << SYMBOL_BITS | SYMBOLS[codes[at]]
