"""Trained chains that share their features. Each has its own columns of one matrix of weights."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate

import numpy as np

from medline_mm.sequence.crf import lattice
from medline_mm.sequence.crf.scores import aligned_zeros, emission_scores
from medline_mm.sequence.crf.states import Chain
from medline_mm.sequence.features.extraction import Channels, Features, Observed
from medline_mm.sequence.hashing.table import KeyTable
from medline_mm.support.vectors import LANES


def first_columns(chains: tuple[Chain, ...]) -> list[int]:
    """Where each chain's states start and, last, how many there are in all."""
    return [0, *accumulate(len(chain.states) for chain in chains)]


def padded_weights(features: int, states: int, dtype: type = np.float32) -> np.ndarray:
    return aligned_zeros(features + 1, -(-states // LANES) * LANES, dtype)


def as_rows(observed: Observed, table: KeyTable) -> Observed:
    return observed._replace(
        **{part: table.get(getattr(observed, part)) for part in ("single", "ngrams", "joint")}
    )


@dataclass(frozen=True)
class Crf:
    features: "Features[Crf]"
    chains: tuple[Chain, ...]
    keys: np.ndarray  # sorted
    weights: np.ndarray  # a row for each key
    transitions: tuple[np.ndarray, ...]  # for each chain, a score for each of its edges
    step: float = 1.0  # the unit of `weights`, which are bytes in a stored model

    @cached_property
    def _tables(self) -> tuple[KeyTable, np.ndarray]:
        weights = padded_weights(len(self.keys), self.weights.shape[1], self.weights.dtype.type)
        weights[1:, : self.weights.shape[1]] = self.weights
        return KeyTable.of(self.keys, np.arange(1, len(self.keys) + 1)), weights

    def scores(self, channels: Channels) -> np.ndarray:
        table, weights = self._tables
        return emission_scores(as_rows(self.features.observe(channels), table), weights, self.step)

    def likely_spans(self, channels: Channels) -> Iterator[np.ndarray]:
        """For each chain, rows of first token, end, label and probability."""
        scores = self.scores(channels)
        factors = np.exp(scores, out=scores)
        for chain, column, steps in zip(
            self.chains, first_columns(self.chains), self.transitions, strict=False
        ):
            graph = chain.edges, np.exp(steps), chain.limits, chain.roles
            yield lattice.likely_spans(factors, channels.sentences, column, *graph, chain.label_count)

    def best_path(self, channels: Channels, chain_index: int = 0) -> np.ndarray:
        """Each token's state on one chain's likeliest path."""
        chain, column = self.chains[chain_index], first_columns(self.chains)[chain_index]
        graph = chain.edges, self.transitions[chain_index], chain.limits
        return lattice.best_path(self.scores(channels), channels.sentences, column, *graph)
