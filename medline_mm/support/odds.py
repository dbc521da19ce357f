"""Between probabilities and log-odds.

SciPy has these too, but takes longer to import than a small job to run.
"""

import numpy as np


def expit(logits: np.ndarray) -> np.ndarray:
    return 1 / (1 + np.exp(-np.maximum(logits, -80)))


def logit(probabilities: np.ndarray) -> np.ndarray:
    with np.errstate(divide="ignore"):
        return np.log(probabilities / (1 - probabilities))


def softmax(scores: np.ndarray) -> np.ndarray:
    """Of each row."""
    factors = np.exp(scores - scores.max(axis=1, keepdims=True))
    return factors / factors.sum(axis=1, keepdims=True)
