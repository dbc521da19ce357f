"""P(state | the two states before). A state is a tag and, if that tag is split, a word class."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from medline_mm.sequence.crf.states import Chain
from medline_mm.sequence.hashing.table import KeyTable, find, key_of, keys_of, mix
from medline_mm.sequence.hmm.smoothing import witten_bell
from medline_mm.support.compiled import lean_kernel

NOVELTY = 12.0
PRIOR = 0.1  # added to each count of the coarsest estimates, so that whatever is allowed is possible
# Classes that were rare with a tag share one state. Memory grows with the square of the states.
MIN_SPLIT_COUNT, MAX_SPLIT_STATES = 3, 1500


class TransitionTables(NamedTuple):
    """The probabilities, as the decoder reads them. The last state stands before a sentence."""

    states: np.ndarray  # [class, tag]
    emitted: np.ndarray  # [class, tag]: a state that classes share emits the class along with the word
    pairs: np.ndarray  # [previous, next]: the estimate from one state
    left_over: np.ndarray  # [earlier, previous]: the share that goes to `pairs`
    slots: np.ndarray  # from the key of three states to their place in `triples`
    triples: np.ndarray


@lean_kernel
def transition_probability(
    pairs: np.ndarray,
    left_over: np.ndarray,
    slots: np.ndarray,
    triples: np.ndarray,
    earlier: int,
    previous: int,
    state: int,
) -> float:
    """The arrays are fields of `TransitionTables`, and the three numbers are states in text order."""
    share = left_over[earlier, previous]
    if share == 1:
        return pairs[previous, state]
    key = key_of(mix(0, (earlier * len(pairs) + previous) * len(pairs) + state))
    return share * pairs[previous, state] + triples[find(slots, key)]


@dataclass(frozen=True)
class Transitions:
    chain: Chain  # of the first order: its states are the tags
    split: np.ndarray  # for each tag, whether word classes split it
    classes: np.ndarray  # [class, tag]: how often they came together
    rows: np.ndarray  # four of them: three states in a row, and their count

    @classmethod
    def of(
        cls,
        chain: Chain,
        split: np.ndarray,
        class_count: int,
        classes: np.ndarray,
        tags: np.ndarray,
        opens: np.ndarray,
    ) -> "Transitions":
        """From each token's class and tag, and whether it opens a sentence."""
        together = np.zeros((class_count, len(split)), np.int64)
        np.add.at(together, (classes, tags), 1)
        states = number_states(split, together)
        start = states.max() + 1
        current = states[classes, tags]
        previous = np.where(opens, start, np.roll(current, 1))
        earlier = np.where(opens, start, np.roll(previous, 1))
        shape = (start + 1,) * 3
        codes, counts = np.unique(
            np.ravel_multi_index((earlier, previous, current), shape), return_counts=True
        )
        return cls(chain, split, together, np.array([*np.unravel_index(codes, shape), counts], np.uint32))

    @property
    def seen_states(self) -> int:
        return len(np.unique(self.rows[2]))

    @cached_property
    def tables(self) -> TransitionTables:
        states = number_states(self.split, self.classes)
        size = states.max() + 2
        tag_of = np.zeros(size, np.int64)  # a sentence opens as if after O
        tag_of[states] = np.arange(len(self.split))
        weights = np.bincount(states.ravel(), self.classes.ravel() + PRIOR, size)
        earlier, previous, current, counts = self.rows.astype(np.int64)
        pairs = _interpolated(self._by_way_of_tags(tag_of, weights), previous, current, counts)

        own, left = witten_bell(earlier * size + previous, counts, NOVELTY)
        left_over = np.ones((size, size))
        left_over[earlier, previous] = left
        keys, firsts = np.unique(keys_of((earlier * size + previous) * size + current), return_index=True)
        emitted, slots = (self.classes + PRIOR) / weights[states], KeyTable.of(keys, firsts + 1).slots
        return TransitionTables(states, emitted, pairs, left_over, slots, np.append(0.0, own))

    def _by_way_of_tags(self, tag_of: np.ndarray, weights: np.ndarray) -> np.ndarray:
        """P(tag | the state before) times P(state | its tag, the tag before)."""
        tags, (_, previous, current, counts) = len(self.split), self.rows
        next_tags = np.zeros((tags, tags))
        next_tags[tuple(self.chain.edges)] = PRIOR
        np.add.at(next_tags, (tag_of[previous], tag_of[current]), counts)
        next_tags /= next_tags.sum(axis=1, keepdims=True)
        next_tags = _interpolated(next_tags[tag_of], previous, tag_of[current], counts)

        shares = weights / np.bincount(tag_of, weights)[tag_of]
        within = np.empty((tags, len(tag_of)))
        for tag in range(tags):
            own, seen = np.flatnonzero(tag_of == tag), tag_of[current] == tag
            within[:, own] = _interpolated(
                np.tile(shares[own], (tags, 1)),
                tag_of[previous[seen]],
                own.searchsorted(current[seen]),
                counts[seen],
            )
        return next_tags[:, tag_of] * within[tag_of]


def _interpolated(
    coarser: np.ndarray, contexts: np.ndarray, events: np.ndarray, counts: np.ndarray
) -> np.ndarray:
    """P(event | context), written over coarser estimates: a row a context, a column an event."""
    codes, groups = np.unique(np.ravel_multi_index((contexts, events), coarser.shape), return_inverse=True)
    rows, columns = np.unravel_index(codes, coarser.shape)
    own, left = witten_bell(rows, np.bincount(groups, counts), NOVELTY)
    shares = np.ones((len(coarser), 1))
    shares[rows, 0] = left
    coarser *= shares
    coarser[rows, columns] += own
    return coarser


def number_states(split: np.ndarray, together: np.ndarray) -> np.ndarray:
    """The state of each class with each tag. Those that classes share come first, numbered as their tags."""
    counts = together * split
    crowded_out = np.sort(counts, axis=None)[:-MAX_SPLIT_STATES].max(initial=0)
    own = (counts >= MIN_SPLIT_COUNT) & (counts > crowded_out)
    return np.where(own, len(split) + np.cumsum(own).reshape(own.shape) - 1, np.arange(len(split)))
