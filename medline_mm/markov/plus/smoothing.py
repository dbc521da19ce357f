"""Smoothed character probabilities, by Witten-Bell interpolation.

P(symbol | context) = (count + reserve * P(symbol | shorter context)) / (total + reserve), where the reserve
is `RESERVE_PER_SYMBOL` for each different symbol that has followed the context.

The kernels' arrays:

    codes            [character]  `Characters.codes`
    starts, ends     [word]       offsets into `codes`
    totals           [word]       filled with each word's log10 probability
    table            [slot]       a hash table of runs of symbols, with their log probability and backoff
    transitions      [transition] packed as in `markov.transitions`, with their `counts`
"""

from typing import NamedTuple

import numpy as np

from medline_mm.markov.transitions import SYMBOL_BITS, SYMBOLS, Counts, padding_and_mask
from medline_mm.markov.words import Words
from medline_mm.support.compiled import kernel
from medline_mm.text.characters import BLANK

RESERVE_PER_SYMBOL = 24.0
ALPHABET_SIZE = len(set(SYMBOLS.tolist()))
_UNIFORM = float(-np.log10(ALPHABET_SIZE))
_SCATTER = 0x61C8864680B583EB
# A key is a run of symbols under a marker bit that tells its length. 0 is an empty slot.
_SLOT = np.dtype([("key", np.int64), ("probability", np.float32), ("backoff", np.float32)])


class CharacterModel(NamedTuple):
    """One class of words. `table` has log10 probabilities of transitions and log10 reserves of contexts."""

    order: int
    table: np.ndarray

    @classmethod
    def of(cls, counts: Counts, order: int) -> "CharacterModel":
        levels = [counts]
        for length in range(order, 0, -1):
            longer = levels[-1]
            levels.append(summed(longer.transitions & (1 << SYMBOL_BITS * length) - 1, longer.counts))
        keys = sum(len(level.counts) + _count_contexts(level) for level in levels)
        table = np.zeros(1 << (keys + keys // 8).bit_length(), _SLOT)
        for length, level in enumerate(reversed(levels)):
            _add_level(table, *level, length, RESERVE_PER_SYMBOL)
        return cls(order, table)

    def log_probabilities(self, codes: np.ndarray, words: Words) -> np.ndarray:
        totals = np.empty(len(words.starts))
        _score(self.table, self.order, *padding_and_mask(self.order), codes, *words, totals)
        return totals


def summed(transitions: np.ndarray, weights: np.ndarray) -> Counts:
    distinct, rows = np.unique(transitions, return_inverse=True)
    return Counts(distinct, np.bincount(rows, weights, len(distinct)).astype(np.int64))


def _count_contexts(counts: Counts) -> int:
    return int(np.count_nonzero(np.diff(counts.transitions >> SYMBOL_BITS))) + 1


@kernel
def _find(table: np.ndarray, symbols: int, length: int) -> tuple[int, int]:
    """The slot of the last `length` symbols, or the empty one where they would go, and their key."""
    marker = 1 << SYMBOL_BITS * length
    key, last = symbols & marker - 1 | marker, len(table) - 1
    slot = (key * _SCATTER >> 36) & last
    while table[slot].key != key and table[slot].key != 0:
        slot = (slot + 1) & last
    return slot, key


@kernel
def _log_probability(table: np.ndarray, transition: int, context_length: int) -> float:
    total = 0.0
    for length in range(context_length, -1, -1):
        slot, _ = _find(table, transition, length + 1)
        if table[slot].probability < 0:
            return total + table[slot].probability
        slot, _ = _find(table, transition >> SYMBOL_BITS, length)
        total += table[slot].backoff
    return total + _UNIFORM


@kernel
def _add_level(
    table: np.ndarray, transitions: np.ndarray, counts: np.ndarray, length: int, per_symbol: float
) -> None:
    """Add the transitions whose contexts have this length. All shorter ones are in the table."""
    first = 0
    while first < len(transitions):
        context, end, total = transitions[first] >> SYMBOL_BITS, first, 0.0
        while end < len(transitions) and transitions[end] >> SYMBOL_BITS == context:
            total += counts[end]
            end += 1
        reserve = per_symbol * (end - first)
        slot, key = _find(table, context, length)
        table[slot].key, table[slot].backoff = key, np.log10(reserve / (total + reserve))
        for row in range(first, end):
            shorter = 10 ** _log_probability(table, transitions[row], length - 1)
            probability = np.log10((counts[row] + reserve * shorter) / (total + reserve))
            slot, key = _find(table, transitions[row], length + 1)
            table[slot].key, table[slot].probability = key, min(probability, -1e-30)  # 0 means absent
        first = end


@kernel
def _score(
    table: np.ndarray,
    order: int,
    padding: int,
    mask: int,
    codes: np.ndarray,
    starts: np.ndarray,
    ends: np.ndarray,
    totals: np.ndarray,
) -> None:
    for word in range(len(starts)):
        total, transition = 0.0, padding
        for at in range(starts[word], ends[word] + 1):
            symbol = SYMBOLS[codes[at]] if at < ends[word] else BLANK
            transition = (transition << SYMBOL_BITS | symbol) & mask
            total += _log_probability(table, transition, order)
        totals[word] = total
