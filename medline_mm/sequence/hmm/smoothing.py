"""Witten-Bell smoothing: a context leaves more to the estimate below it, the more varied its events were."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from medline_mm.sequence.hashing.table import KeyTable, keys_of
from medline_mm.support.compiled import lean_kernel


def witten_bell(contexts: np.ndarray, counts: np.ndarray, novelty: float) -> tuple[np.ndarray, np.ndarray]:
    """For each count of an event in a context: its own share, and the share that its context leaves over.

    `novelty` is how many unseen events are expected for each distinct one that was seen.
    """
    _, groups, variety = np.unique(contexts, return_inverse=True, return_counts=True)
    unseen = novelty * variety[groups]
    totals = np.bincount(groups, counts)[groups] + unseen
    return counts / totals, unseen / totals


class _ByTag(NamedTuple):
    """For each key, a value for some of the tags."""

    table: KeyTable
    bounds: np.ndarray
    tags: np.ndarray
    values: np.ndarray

    @classmethod
    def of(cls, keys: np.ndarray, tags: np.ndarray, values: np.ndarray) -> "_ByTag":
        _, rows = np.unique(_joined(keys, tags).view(np.uint64), return_index=True)
        distinct, firsts = np.unique(keys[rows], return_index=True)
        table = KeyTable.of(distinct, np.arange(1, len(distinct) + 1))
        return cls(table, np.concatenate([[0], firsts, [len(rows)]]), tags[rows], values[rows])


@dataclass(frozen=True)
class Counts:
    """How often each event came with each context and tag. Contexts and events are keys."""

    rows: np.ndarray  # four of them: context, event, tag, count
    novelty: float

    @classmethod
    def of(cls, contexts: np.ndarray, events: np.ndarray, tags: np.ndarray, novelty: float) -> "Counts":
        codes = _joined(keys_of(_joined(contexts, events)), tags)
        _, firsts, counts = np.unique(codes, return_index=True, return_counts=True)
        rows = np.array([contexts[firsts], events[firsts], tags[firsts], counts], np.uint32)
        return cls(rows[:, np.lexsort(rows[2::-1])], novelty)  # in order, they compress well

    @cached_property
    def _tables(self) -> tuple[_ByTag, _ByTag]:
        contexts, events, tags, counts = self.rows
        own, left = witten_bell(_joined(contexts, tags), counts, self.novelty)
        return _ByTag.of(contexts, tags, left), _ByTag.of(keys_of(_joined(contexts, events)), tags, own)

    def interpolated(self, estimates: np.ndarray, contexts: np.ndarray, events: np.ndarray) -> np.ndarray:
        """P(event | context, tag), written over coarser estimates: a row an event, a column a tag."""
        left, own = self._tables
        _apply(estimates, left.table.get(contexts), *left[1:], True)
        _apply(estimates, own.table.get(keys_of(_joined(contexts, events))), *own[1:], False)
        return estimates


def _joined(high: np.ndarray, low: np.ndarray) -> np.ndarray:
    return high.astype(np.int64) << 32 | low


@lean_kernel
def _apply(
    estimates: np.ndarray,
    rows: np.ndarray,
    bounds: np.ndarray,
    tags: np.ndarray,
    values: np.ndarray,
    as_factors: bool,
) -> None:
    """Multiplies or adds sparse rows into `estimates`, which is [token, tag].

    `rows` gives each token's row. Row `r` has the `tags` and `values` from `bounds[r]` to `bounds[r +
    1]`.
    """
    for at in range(len(rows)):
        for entry in range(bounds[rows[at]], bounds[rows[at] + 1]):
            old, value = estimates[at, tags[np.uintp(entry)]], values[np.uintp(entry)]
            estimates[at, tags[np.uintp(entry)]] = old * value if as_factors else old + value
