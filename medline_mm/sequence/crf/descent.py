"""Fitting CRF weights by AdaGrad, a few texts at a time, for corpora on which L-BFGS would take hours.

It can go on from another model's weights, and it can learn from texts of which only a part is annotated: the
likelihood is then that of all the paths which agree with the known tokens.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from medline_mm.sequence.crf.chains import Crf, as_rows, first_columns, padded_weights
from medline_mm.sequence.crf.fit import Example
from medline_mm.sequence.crf.lattice import expectations
from medline_mm.sequence.crf.scores import add_gradient, aligned_zeros, emission_scores
from medline_mm.sequence.crf.states import Chain
from medline_mm.sequence.features.extraction import Features, Observed
from medline_mm.sequence.hashing.table import KeyTable
from medline_mm.support.compiled import lean_kernel
from medline_mm.support.progress import progress

_KEYED = ("single", "ngrams", "joint")


@dataclass(frozen=True)
class Descent:
    epochs: int = 6
    rate: float = 0.15
    damping: float = (
        0.1  # added to a weight's sum of squared gradients, so that tiny gradients move it little
    )
    dropout: float = 0.3  # the share of features hidden at each step, so that no few of them decide alone
    min_batches: int = 1  # a new feature must occur in this many
    negligible: float = 0.02  # a feature with no larger weight is dropped


class _Batch(NamedTuple):
    observed: Observed
    paths: list[np.ndarray]  # for each chain, each token's state
    known: np.ndarray  # the tokens whose states are known


def descend(
    features: Features[Crf],
    chains: tuple[Chain, ...],
    examples: Iterable[Example],
    descent: Descent,
    start: Crf | None = None,
    title: str = "Training",
) -> Crf:
    """Each example is one step's batch. The result is the mean of the weights after the later epochs."""
    batches = [
        _Batch(
            features.observe(channels),
            [chain.path(spans, channels.sentences) for chain in chains],
            np.setdiff1d(np.arange(len(channels.types), dtype=np.int32), unknown),
        )
        for channels, spans, unknown in examples
    ]
    keys = _recurring_keys(batches, descent.min_batches)
    keys = keys if start is None else np.union1d(keys, start.keys)
    table = KeyTable.of(keys, np.arange(1, len(keys) + 1))
    for at, batch in enumerate(batches):
        batches[at] = batch._replace(observed=as_rows(batch.observed, table))

    learner, states = _Learner(chains, len(keys), descent), first_columns(chains)[-1]
    if start is not None:
        learner.weights[table.get(start.keys), :states] = start.weights * start.step / (1 - descent.dropout)
        learner.transitions = [steps.copy() for steps in start.transitions]
    mean, averaged = np.zeros((len(keys), states), np.float32), (descent.epochs + 1) // 2
    for epoch in progress(title, range(descent.epochs)):
        for at in learner.random.permutation(len(batches)):
            learner.step(batches[at])
        if epoch >= descent.epochs - averaged:
            mean += learner.weights[1:, :states]
    mean *= (1 - descent.dropout) / averaged
    kept = np.abs(mean).max(axis=1) >= descent.negligible
    return Crf(features, chains, keys[kept], mean[kept], tuple(learner.transitions))


def _recurring_keys(batches: Sequence[_Batch], min_batches: int) -> np.ndarray:
    def distinct(keys: np.ndarray, times: int = 1) -> np.ndarray:
        keys.sort()
        keys = keys[times - 1 :][keys[times - 1 :] == keys[: len(keys) - times + 1]]
        return keys[np.r_[True, keys[1:] != keys[:-1]][: len(keys)]]

    of_batches = [
        distinct(np.concatenate([getattr(batch.observed, part).ravel() for part in _KEYED]))
        for batch in batches
    ]
    return distinct(np.concatenate(of_batches), min_batches)


class _Learner:
    def __init__(self, chains: tuple[Chain, ...], feature_count: int, descent: Descent) -> None:
        self.chains, self.columns, self.descent = chains, first_columns(chains), descent
        self.weights, self.gradient, self.squares = (
            padded_weights(feature_count, self.columns[-1]) for _ in range(3)
        )
        self.transitions = [np.zeros(chain.edges.shape[1]) for chain in chains]
        self.transition_squares = [np.ones_like(steps) for steps in self.transitions]
        self.last_steps, self.steps_taken = np.zeros(feature_count + 1, np.int32), 0
        self.random = np.random.default_rng(0)

    def step(self, batch: _Batch) -> None:
        """The gradient is the states' probabilities, less their probabilities given the known tokens."""
        observed = batch.observed._replace(**{part: self._thinned(batch.observed, part) for part in _KEYED})
        free = emission_scores(observed, self.weights)
        np.exp(free, out=free)
        bound = aligned_zeros(*free.shape)
        bound[:] = free
        bound[batch.known] = 0
        for chain, column, path, steps, squares in zip(
            self.chains, self.columns, batch.paths, self.transitions, self.transition_squares, strict=False
        ):
            bound[batch.known, column + path[batch.known]] = 1
            counts, graph = np.zeros((2, len(steps))), (column, chain.edges, np.exp(steps), chain.limits)
            for factors, own in zip((free, bound), counts, strict=True):
                expectations(factors, observed.sentences, *graph, own)
            squares += (counts[0] - counts[1]) ** 2
            steps -= self.descent.rate * (counts[0] - counts[1]) / np.sqrt(squares)
        free -= bound
        free[:, self.columns[-1] :] = 0
        add_gradient(observed, free, self.gradient)
        self.steps_taken += 1
        arrays = self.weights, self.gradient, self.squares, self.last_steps
        settings = np.float32(self.descent.rate), np.float32(self.descent.damping)
        for part in _KEYED:
            _update(getattr(observed, part).reshape(-1), *arrays, self.steps_taken, *settings)

    def _thinned(self, observed: Observed, part: str) -> np.ndarray:
        rows = getattr(observed, part)
        return rows * (
            self.random.integers(256, size=rows.shape, dtype=np.uint8) >= 256 * self.descent.dropout
        )


@lean_kernel
def _update(
    rows: np.ndarray,
    weights: np.ndarray,
    gradient: np.ndarray,
    squares: np.ndarray,
    last_steps: np.ndarray,
    step: int,
    rate: float,
    damping: float,
) -> None:
    """Moves these rows of `weights`, and clears them in `gradient`. The matrices are [feature, state].

    `last_steps` has the step at which each row last moved, so that a row which is listed twice moves once.
    """
    for row in rows:
        if row and last_steps[row] != step:
            last_steps[row] = step
            own, slopes, sums = weights[row], gradient[row], squares[row]
            for state in range(len(own)):
                sums[state] += slopes[state] * slopes[state]
                own[state] -= np.divide(rate * slopes[state], np.sqrt(sums[state] + damping))
                slopes[state] = 0
