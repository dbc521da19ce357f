"""The model's alphabet, and counting the transitions in training text.

A transition is a context of `order` symbols and the symbol that follows, packed into one integer with the
last symbol lowest. A word has `order` spaces before it and one after.
"""

from collections.abc import Iterable
from itertools import islice
from typing import NamedTuple

import numpy as np

from medline_mm.markov.words import Words, find_words
from medline_mm.support.compiled import kernel
from medline_mm.text.batch import TextBatch
from medline_mm.text.characters import BLANK, Characters

SYMBOL_BITS = 7
MAX_ORDER = 5
WILDCARD = 0
UNSEEN_PROBABILITY = 0.001
TEXTS_AT_ONCE = 50_000

# The symbol for each character code: ASCII 32 to 125 is itself, and square brackets are round ones.
SYMBOLS = np.array([code if 32 <= code <= 125 else WILDCARD for code in range(256)], np.int64)
SYMBOLS[[ord("["), ord("]")]] = ord("("), ord(")")


class Counts(NamedTuple):
    """How often each transition was seen in one class of text. `transitions` is in ascending order."""

    transitions: np.ndarray
    counts: np.ndarray

    def log_probabilities(self, transitions: np.ndarray) -> np.ndarray:
        """log10 P(symbol | context) for each of these transitions."""
        _, contexts = np.unique(self.transitions >> SYMBOL_BITS, return_inverse=True)
        probabilities = self.counts / np.bincount(contexts, self.counts)[contexts]
        rows = np.searchsorted(self.transitions, transitions).clip(max=len(self.transitions) - 1)
        seen = self.transitions[rows] == transitions
        return np.log10(np.where(seen, probabilities[rows], UNSEEN_PROBABILITY))


def count_transitions(texts: Iterable[str], order: int) -> Counts:
    total = Counts(np.empty(0, np.int64), np.empty(0, np.int64))
    texts = iter(texts)
    while some := list(islice(texts, TEXTS_AT_ONCE)):
        for _, batch in TextBatch.split(some):
            codes = Characters.of(batch).codes
            transitions = word_transitions(codes, find_words(codes, min_length=1), order)
            total = _add(total, Counts(*np.unique(transitions, return_counts=True)))
    return total


def word_transitions(codes: np.ndarray, words: Words, order: int) -> np.ndarray:
    """Every transition of every word, in order: one more for each word than it has characters."""
    transitions = np.empty(int((words.ends - words.starts + 1).sum()), np.int64)
    _fill_transitions(codes, words.starts, words.ends, *padding_and_mask(order), transitions)
    return transitions


def padding_and_mask(order: int) -> tuple[int, int]:
    """The context before a word, and the bits that a transition takes up."""
    padding = sum(BLANK << SYMBOL_BITS * place for place in range(order))
    return padding, (1 << SYMBOL_BITS * (order + 1)) - 1


def _add(first: Counts, second: Counts) -> Counts:
    transitions = np.union1d(first.transitions, second.transitions)
    counts = np.zeros(len(transitions), np.int64)
    for part in (first, second):
        counts[np.searchsorted(transitions, part.transitions)] += part.counts
    return Counts(transitions, counts)


@kernel
def _fill_transitions(
    codes: np.ndarray, starts: np.ndarray, ends: np.ndarray, padding: int, mask: int, transitions: np.ndarray
) -> None:
    """`starts` and `ends` are words in `codes`. `transitions` gets one for each letter and each word's
    end.
    """
    count = 0
    for word in range(len(starts)):
        transition = padding
        for at in range(starts[word], ends[word] + 1):
            symbol = SYMBOLS[codes[at]] if at < ends[word] else BLANK
            transition = (transition << SYMBOL_BITS | symbol) & mask
            transitions[count] = transition
            count += 1
