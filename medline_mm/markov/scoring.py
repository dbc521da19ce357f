"""Scoring words: log10 of how much likelier each is as a chemical than as background text.

The kernels' arrays:

    codes            [character]  `Characters.codes`
    starts, ends     [word]       offsets into `codes`
    scores           [word]       filled with each word's score
    transitions      [slot]       a hash table of packed transitions; at order 1 a transition is its own slot
    ratios           [slot]       the log10 ratio of that transition's two probabilities
    seen, values     [transition] what goes into those two
"""

import numpy as np

from medline_mm.markov.model import MarkovModel
from medline_mm.markov.transitions import SYMBOL_BITS, SYMBOLS, padding_and_mask
from medline_mm.markov.words import Words
from medline_mm.support.compiled import kernel, lean_kernel
from medline_mm.support.vectors import prefetch
from medline_mm.text.characters import BLANK

_EMPTY = -1
_SCATTER = 0x61C8864680B583EB  # 2**64 over the golden ratio squared
_MIN_SLOTS = 1 << 2 * SYMBOL_BITS
_AHEAD = 2  # how many words early their slots are fetched from memory


class Scorer:
    """Each transition's log ratio, in a hash table. One that neither class has seen scores 0."""

    def __init__(self, model: MarkovModel) -> None:
        seen = np.union1d(model.chemical.transitions, model.background.transitions)
        ratios = model.chemical.log_probabilities(seen) - model.background.log_probabilities(seen)
        slots = _MIN_SLOTS if model.order == 1 else 1 << (3 * len(seen)).bit_length()
        self._order = model.order
        self._transitions = np.full(slots, _EMPTY, np.int64)
        self._ratios = np.zeros(slots)
        if model.order == 1:  # small enough for each transition to be its own slot
            self._ratios[seen] = ratios
        else:
            _fill_table(seen, ratios, self._transitions, self._ratios)

    def score(self, codes: np.ndarray, words: Words) -> np.ndarray:
        scores = np.empty(len(words.starts))
        if self._order == 1:
            _score_pairs(codes, *words, self._ratios, scores)
        else:
            padding, mask = padding_and_mask(self._order)
            _score_hashed(codes, *words, padding, mask, self._transitions, self._ratios, scores)
        return scores


@kernel
def _score_pairs(
    codes: np.ndarray, starts: np.ndarray, ends: np.ndarray, ratios: np.ndarray, scores: np.ndarray
) -> None:
    # Unsigned indexes spare numba a test for negative ones at every character.
    for word in range(len(starts)):
        score, previous = 0.0, BLANK
        for at in range(np.uint64(starts[word]), np.uint64(ends[word])):
            symbol = SYMBOLS[codes[at]]
            score += ratios[np.uint64(previous << SYMBOL_BITS | symbol)]
            previous = symbol
        scores[word] = score + ratios[previous << SYMBOL_BITS | BLANK]


@lean_kernel
def _first_slot(transitions: np.ndarray, transition: int) -> int:
    return (transition * _SCATTER >> 36) & (len(transitions) - 1)


@lean_kernel
def _slot(transitions: np.ndarray, transition: int) -> int:
    """Where a transition is, or the empty slot where it would go."""
    slot = _first_slot(transitions, transition)
    while transitions[np.uintp(slot)] != transition and transitions[np.uintp(slot)] != _EMPTY:
        slot = (slot + 1) & (len(transitions) - 1)
    return slot


@kernel
def _fill_table(seen: np.ndarray, values: np.ndarray, transitions: np.ndarray, ratios: np.ndarray) -> None:
    for index in range(len(seen)):
        slot = _slot(transitions, seen[index])
        transitions[slot], ratios[slot] = seen[index], values[index]


@lean_kernel
def _score_hashed(
    codes: np.ndarray,
    starts: np.ndarray,
    ends: np.ndarray,
    padding: int,
    mask: int,
    transitions: np.ndarray,
    ratios: np.ndarray,
    scores: np.ndarray,
) -> None:
    for word in range(len(starts)):
        later, transition = min(word + _AHEAD, len(starts) - 1), padding
        for at in range(starts[later], ends[later] + 1):
            symbol = SYMBOLS[codes[at]] if at < ends[later] else BLANK
            transition = (transition << SYMBOL_BITS | symbol) & mask
            prefetch(transitions, _first_slot(transitions, transition))
            prefetch(ratios, _first_slot(transitions, transition))
        score, transition = 0.0, padding
        for at in range(starts[word], ends[word] + 1):
            symbol = SYMBOLS[codes[at]] if at < ends[word] else BLANK
            transition = (transition << SYMBOL_BITS | symbol) & mask
            score += ratios[_slot(transitions, transition)]
        scores[word] = score
