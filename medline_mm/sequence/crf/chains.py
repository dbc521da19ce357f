"""Trained chains that share their features. Each has its own columns of one matrix of weights."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate

import numpy as np

from medline_mm.sequence.crf import lattice
from medline_mm.sequence.crf.scores import aligned_zeros, token_scores, type_sums
from medline_mm.sequence.crf.states import Chain
from medline_mm.sequence.features.extraction import Channels, Features, Observed
from medline_mm.sequence.hashing.table import KeyTable
from medline_mm.support.vectors import LANES
from medline_mm.text.batch import groups_within

# Sentences are scored in blocks of about this many tokens, whose arrays stay in the processor's cache.
BLOCK_TOKENS = 16_384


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

    def _blocks(self, channels: Channels) -> Iterator[tuple[int, np.ndarray, np.ndarray]]:
        """Each block's first token, its sentences counted from there, and its emission scores."""
        table, weights = self._tables
        of_types = as_rows(self.features.observe_types(channels), table)
        sums = type_sums(of_types, weights)
        for first, end in groups_within(channels.sentences, BLOCK_TOKENS):
            sentences = channels.sentences[first : end + 1]
            block = of_types._replace(
                sentences=sentences - sentences[0],
                types=channels.types[sentences[0] : sentences[-1]],
                joint=table.get(self.features.joint_keys(channels, sentences)),
            )
            yield sentences[0], block.sentences, token_scores(block, sums, weights, self.step)

    def likely_spans(self, channels: Channels) -> Iterator[np.ndarray]:
        """For each chain, rows of first token, end, label and probability."""
        graphs = [
            (column, chain.edges, np.exp(steps), chain.limits, chain.roles, chain.label_count)
            for chain, column, steps in zip(
                self.chains, first_columns(self.chains), self.transitions, strict=False
            )
        ]
        found = [[np.empty((0, 4))] for _ in graphs]
        for first, sentences, scores in self._blocks(channels):
            factors = np.exp(scores, out=scores)
            for graph, own in zip(graphs, found, strict=True):
                own.append(lattice.likely_spans(factors, sentences, *graph))
                own[-1][:, :2] += first
        return map(np.concatenate, found)

    def best_path(self, channels: Channels, chain_index: int = 0) -> np.ndarray:
        """Each token's state on one chain's likeliest path."""
        chain, column = self.chains[chain_index], first_columns(self.chains)[chain_index]
        graph = column, chain.edges, self.transitions[chain_index], chain.limits
        paths = (
            lattice.best_path(scores, sentences, *graph) for _, sentences, scores in self._blocks(channels)
        )
        return np.concatenate([np.empty(0, np.int32), *paths])
