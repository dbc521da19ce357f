"""A small network from a candidate's evidence to the probability that it is exactly right.

It is fitted by log loss on texts that the CRFs had not seen, which is what calibrates it.
"""

from typing import NamedTuple

import numpy as np

from medline_mm.support.compiled import kernel, lean_kernel
from medline_mm.support.errors import InputError
from medline_mm.support.odds import expit
from medline_mm.support.vectors import LANES, doubles, store

HIDDEN_UNITS = 16
PENALTY = 10.0
ITERATIONS = 150
LOGIT_SCALE = 4  # log-odds are divided by this, to be about as large as the other evidence


class Reranker(NamedTuple):
    """Column 0 of `inner` is a direct path to the output. Its last row holds the biases."""

    inner: np.ndarray
    outer: np.ndarray

    def __call__(self, features: np.ndarray) -> np.ndarray:
        if features.shape[1] + 1 != len(self.inner):
            raise InputError("the CRF model is damaged; train it again")
        # Not matrix products, whose last digits can depend on how many rows there are.
        inner = np.zeros((len(self.inner), max(-(-len(self.outer) // LANES), 1) * LANES))
        inner[:, : len(self.outer)] = self.inner[:, 1:]
        logits, hidden = _first_layer(
            np.ascontiguousarray(features, np.float32), self.inner[:, 0].copy(), inner
        )
        _add_hidden(np.tanh(hidden, out=hidden), self.outer, logits)
        return expit(logits)

    @classmethod
    def fit(cls, features: np.ndarray, right: np.ndarray) -> "Reranker":
        from scipy.optimize import minimize  # slow to import, and only training needs it

        inputs = np.c_[features, np.ones(len(features))].astype(np.float32)
        shape = inputs.shape[1], HIDDEN_UNITS + 1

        # The penalty pulls toward believing the first column, which is all that a tiny corpus can support.
        prior = np.zeros(HIDDEN_UNITS + shape[0] * shape[1])
        prior[HIDDEN_UNITS] = LOGIT_SCALE

        def unpacked(values: np.ndarray) -> "Reranker":
            return cls(values[HIDDEN_UNITS:].reshape(shape), values[:HIDDEN_UNITS])

        def loss(values: np.ndarray) -> tuple[float, np.ndarray]:
            inner, outer = unpacked(values.astype(np.float32))
            sums = inputs @ inner
            hidden = np.tanh(sums[:, 1:])
            logits = (sums[:, 0] + hidden @ outer).astype(np.float64)
            errors = (expit(logits) - right).astype(np.float32)
            of_sums = np.c_[errors, np.outer(errors, outer) * (1 - hidden**2)]
            gradient = np.r_[errors @ hidden, (inputs.T @ of_sums).ravel()]
            total = (
                np.logaddexp(0, logits).sum() - logits @ right + PENALTY * np.sum((values - prior) ** 2) / 2
            )
            return total, gradient + PENALTY * (values - prior)

        start = np.random.default_rng(0).normal(prior, 0.2)
        return unpacked(minimize(loss, start, jac=True, method="L-BFGS-B", options={"maxiter": ITERATIONS}).x)


@kernel
def _first_layer(
    features: np.ndarray, direct: np.ndarray, inner: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Gives [candidate] from `direct`, [feature + 1], and [candidate, unit] from `inner`."""
    (count, columns), width = features.shape, inner.shape[1]
    logits, hidden = np.empty(count), np.empty((count, width))
    for row in range(count):
        for lane in range(0, width, LANES):
            sums, logit = doubles(inner, columns * width + lane), direct[columns]
            for column in range(columns):
                sums = sums + doubles(inner, column * width + lane) * features[row, column]
                logit += features[row, column] * direct[column]
            store(hidden, row * width + lane, sums)
            logits[row] = logit
    return logits, hidden


@lean_kernel
def _add_hidden(hidden: np.ndarray, outer: np.ndarray, logits: np.ndarray) -> None:
    for row in range(len(logits)):
        logit = logits[row]
        for unit in range(len(outer)):
            logit += outer[unit] * hidden[row, unit]
        logits[row] = logit
