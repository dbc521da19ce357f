"""A small network from a candidate's evidence to the probability that it is exactly right.

It is fitted by log loss on texts that the CRFs had not seen, which is what calibrates it.
"""

from typing import NamedTuple

import numpy as np

from medline_mm.support.compiled import kernel
from medline_mm.support.errors import InputError
from medline_mm.support.odds import expit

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
        return _confidences(np.ascontiguousarray(features, np.float32), self.inner, self.outer)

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
def _confidences(features: np.ndarray, inner: np.ndarray, outer: np.ndarray) -> np.ndarray:
    """`features` is [candidate, feature], `inner` is [feature + 1, unit + 1], and `outer` is [unit]."""
    # Not a matrix product, whose last digits can depend on how many rows there are.
    confidences, sums = np.empty(len(features)), np.empty(inner.shape[1])
    for row in range(len(features)):
        for unit in range(len(sums)):
            sums[unit] = inner[-1, unit]
        for column in range(features.shape[1]):
            for unit in range(len(sums)):
                sums[unit] += features[row, column] * inner[column, unit]
        logit = sums[0]
        for unit in range(len(outer)):
            logit += outer[unit] * (1 - 2 / (np.exp(2 * sums[unit + 1]) + 1))
        confidences[row] = 1 / (1 + np.exp(-logit))
    return confidences
