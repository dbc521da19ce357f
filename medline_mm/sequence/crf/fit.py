"""Fitting CRF weights: the penalised likelihood and its gradient are ours, and L-BFGS is SciPy's."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize

from medline_mm.sequence.crf.chains import Crf, as_rows, first_columns, padded_weights
from medline_mm.sequence.crf.lattice import expectations
from medline_mm.sequence.crf.scores import add_gradient, aligned_zeros, emission_scores
from medline_mm.sequence.crf.states import Chain
from medline_mm.sequence.features.extraction import Channels, Features, Observed
from medline_mm.sequence.hashing.table import KeyTable
from medline_mm.support.errors import InputError
from medline_mm.support.progress import progress

# A feature seen this often has a weight for every state. A rarer one, only for the states it was seen with.
COMMON = 6
# Weights this small are dropped from the model.
NEGLIGIBLE = 0.02


@dataclass(frozen=True)
class Fitting:
    penalty: float = 1.0  # on half the sum of squared weights
    iterations: int = 80

    def __post_init__(self) -> None:
        if not 0 < self.penalty < np.inf or self.iterations < 1:
            raise InputError("--penalty and --iterations must be above 0")


class Example(NamedTuple):
    """Some sentences, and the first token, end and label of each of their spans."""

    channels: Channels
    spans: tuple[np.ndarray, np.ndarray, np.ndarray]
    unknown: np.ndarray = np.empty(
        0, np.int64
    )  # tokens that nobody has annotated, which only `descend` allows


def train_crf(
    features: Features[Crf],
    chains: tuple[Chain, ...],
    examples: Sequence[Example],
    fitting: Fitting,
    title: str = "Training",
) -> Crf:
    observations = [features.observe(example.channels) for example in examples]
    keys = _recurring_keys(observations)
    table = KeyTable.of(keys, np.arange(1, len(keys) + 1))
    paths = [[chain.path(spans, channels.sentences) for chain in chains] for channels, spans, _ in examples]
    objective = _Objective(
        [as_rows(observed, table) for observed in observations], paths, chains, len(keys), fitting.penalty
    )
    del observations
    with progress(title, total=fitting.iterations) as bar:
        result = minimize(
            objective,
            np.zeros(len(objective.scales)),
            jac=True,
            method="L-BFGS-B",
            callback=lambda _: bar.update(),
            options={"maxiter": fitting.iterations, "maxcor": 5, "ftol": 1e-6},
        )
    transitions = objective.set_weights(result.x * objective.scales)
    weights = objective.weights[1:, : first_columns(chains)[-1]]
    kept = np.abs(weights).max(axis=1) >= NEGLIGIBLE
    return Crf(features, chains, keys[kept], weights[kept], tuple(transitions))


def _recurring_keys(observations: Sequence[Observed]) -> np.ndarray:
    """The features of single tokens, and those of several that occur more than once."""
    keys = [
        np.unique(np.concatenate([observed.single.ravel(), observed.ngrams])) for observed in observations
    ]
    for template in range(len(observations[0].joint)):
        ordered = np.sort(np.concatenate([observed.joint[template] for observed in observations]))
        repeated = ordered[1:][ordered[1:] == ordered[:-1]]
        keys.append(repeated[np.diff(repeated, prepend=-1) != 0])
    return np.unique(np.concatenate(keys))


class _Objective:
    """The chains' losses, summed. They share no weight, so each ends as it would alone."""

    def __init__(
        self,
        observations: list[Observed],
        paths: list[list[np.ndarray]],
        chains: tuple[Chain, ...],
        features: int,
        penalty: float,
    ) -> None:
        self.observations, self.chains, self.penalty = observations, chains, penalty
        self.columns = first_columns(chains)
        self.weights, self.gradient = (padded_weights(features, self.columns[-1]) for _ in range(2))
        width = self.weights.shape[1]
        # Where the right states lie among each run's scores.
        self.right = [
            np.concatenate(
                [
                    np.arange(len(path)) * width + column + path
                    for path, column in zip(run, self.columns, strict=False)
                ]
            )
            for run in paths
        ]
        self.right_steps = [
            self._count_steps(chain, [run[index] for run in paths]) for index, chain in enumerate(chains)
        ]
        for observed, right in zip(observations, self.right, strict=True):
            indicators = aligned_zeros(len(observed.types), width)
            indicators.reshape(-1)[right] = 1
            add_gradient(observed, indicators, self.gradient)
        self.free, counts = self._free_weights(self.gradient[:, : self.columns[-1]], width)
        # Scaling each weight by a guess at its curvature cuts the iterations needed several times over.
        self.scales = 1 / np.sqrt(penalty + 0.05 * np.concatenate([counts, *self.right_steps]) ** 0.8)

    def _count_steps(self, chain: Chain, paths: list[np.ndarray]) -> np.ndarray:
        counts = np.zeros(len(chain.states) ** 2)
        for observed, path in zip(self.observations, paths, strict=True):
            steps = np.delete(path[:-1] * len(chain.states) + path[1:], observed.sentences[1:-1] - 1)
            counts += np.bincount(steps, minlength=len(counts))
        return counts[chain.edges[0] * len(chain.states) + chain.edges[1]]

    def _free_weights(self, counts: np.ndarray, width: int) -> tuple[np.ndarray, np.ndarray]:
        first_chain = counts[:, : self.columns[1]]
        total = first_chain.sum(axis=1)
        in_spans = total - first_chain[:, 0]
        worth_having = (in_spans > 0) | (total >= 3)
        worth_having[0] = False
        rows, columns = np.nonzero(
            worth_having[:, None] & ((counts > 0) | ((total >= COMMON) & (in_spans > 0))[:, None])
        )
        seen = counts[rows, columns]
        return rows * width + columns, np.minimum(seen, total[rows] - seen) + 0.02 * total[rows]

    def set_weights(self, values: np.ndarray) -> list[np.ndarray]:
        """Take the states' weights from the start of `values`, and give back each chain's transitions."""
        self.weights.reshape(-1)[self.free] = values[: len(self.free)]
        return np.split(values[len(self.free) :], np.cumsum([len(steps) for steps in self.right_steps])[:-1])

    def __call__(self, scaled: np.ndarray) -> tuple[float, np.ndarray]:
        values = scaled * self.scales
        transitions = self.set_weights(values)
        step_gradients = [-steps for steps in self.right_steps]
        loss = self.penalty * (values @ values) / 2 - values[len(self.free) :] @ np.concatenate(
            self.right_steps
        )
        self.gradient.fill(0)
        for observed, right in zip(self.observations, self.right, strict=True):
            scores = emission_scores(observed, self.weights)
            loss -= scores.reshape(-1)[right].sum(dtype=np.float64)
            np.exp(scores, out=scores)
            for chain, column, steps, counts in zip(
                self.chains, self.columns, transitions, step_gradients, strict=False
            ):
                loss += expectations(
                    scores, observed.sentences, column, chain.edges, np.exp(steps), chain.limits, counts
                )
            scores.reshape(-1)[right] -= 1
            add_gradient(observed, scores, self.gradient)
        gradient = np.concatenate([self.gradient.reshape(-1)[self.free], *step_gradients])
        return loss, (gradient + self.penalty * values) * self.scales
