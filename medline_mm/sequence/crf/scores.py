"""Summing weights into each token's state scores, and the reverse for gradients.

Most features depend on one token, so their weights are summed once for each distinct token and each place in
the window. Row 0 of the weights is all zeros, and stands for any feature that the model lacks.

The kernels' arrays:

    weights   [feature, state]       padded to whole `LANES`; in reverse, the gradient
    sums      [type × place, state]  what a distinct token adds to the token at each place of the window
    scores    [token, state]         the emission scores; in reverse, their gradient

The others are the fields of `Observed`.
"""

import numpy as np

from medline_mm.sequence.features.extraction import REACH, Observed
from medline_mm.sequence.hashing.vectors import LANES, add_lanes, aligned
from medline_mm.support.compiled import lean_kernel

PLACES = 2 * REACH + 1
# A state this far below the best still has a factor that float32 can hold.
LOWEST_SCORE = -80.0
_BLOCK = 256  # tokens whose scores stay in the nearest cache


def aligned_zeros(rows: int, width: int) -> np.ndarray:
    return aligned(rows * width, np.float32).reshape(rows, width)


def emission_scores(observed: Observed, weights: np.ndarray) -> np.ndarray:
    """A row for each token, shifted so that its highest score is 0."""
    sums = aligned_zeros(observed.single.shape[1] * PLACES, weights.shape[1])
    scores = aligned_zeros(len(observed.types), weights.shape[1])
    _sum_by_type(*observed[2:6], weights, sums, False)
    _sum_by_token(observed.sentences, observed.types, observed.joint, weights, sums, scores, False)
    _shift(scores)
    return scores


def add_gradient(observed: Observed, of_scores: np.ndarray, gradient: np.ndarray) -> None:
    sums = aligned_zeros(observed.single.shape[1] * PLACES, gradient.shape[1])
    _sum_by_token(observed.sentences, observed.types, observed.joint, gradient, sums, of_scores, True)
    _sum_by_type(*observed[2:6], gradient, sums, True)


@lean_kernel
def _sum_by_type(
    single: np.ndarray,
    places: np.ndarray,
    ngrams: np.ndarray,
    ngram_bounds: np.ndarray,
    weights: np.ndarray,
    sums: np.ndarray,
    reverse: bool,
) -> None:
    width = weights.shape[1]
    for lane in range(0, width, LANES):
        for token_type in range(single.shape[1]):
            start = ngram_bounds[token_type] - len(places)
            for entry in range(ngram_bounds[token_type + 1] - start):
                if entry < len(places):
                    row, place = single[entry, token_type], places[entry]
                else:
                    row, place = ngrams[np.uintp(start + entry)], REACH
                in_weights, in_sums = row * width + lane, (token_type * PLACES + place) * width + lane
                if reverse:
                    add_lanes(weights, in_weights, sums, in_sums)
                else:
                    add_lanes(sums, in_sums, weights, in_weights)


@lean_kernel
def _sum_by_token(
    sentences: np.ndarray,
    types: np.ndarray,
    joint: np.ndarray,
    weights: np.ndarray,
    sums: np.ndarray,
    scores: np.ndarray,
    reverse: bool,
) -> None:
    width, edge = weights.shape[1], len(sums) // PLACES - 1
    for lane in range(0, width, LANES):
        for sentence in range(len(sentences) - 1):
            first, end = sentences[sentence], sentences[sentence + 1]
            for place in range(PLACES):
                for token in range(first, end):
                    other = token + place - REACH
                    token_type = types[np.uintp(other)] if first <= other < end else edge
                    if reverse:
                        add_lanes(
                            sums, (token_type * PLACES + place) * width + lane, scores, token * width + lane
                        )
                    else:
                        add_lanes(
                            scores, token * width + lane, sums, (token_type * PLACES + place) * width + lane
                        )
        for first in range(0, len(types), _BLOCK):
            for template in range(len(joint)):
                for token in range(first, min(first + _BLOCK, len(types))):
                    in_weights = joint[template, np.uintp(token)] * width + lane
                    if reverse:
                        add_lanes(weights, in_weights, scores, token * width + lane)
                    else:
                        add_lanes(scores, token * width + lane, weights, in_weights)


@lean_kernel
def _shift(scores: np.ndarray) -> None:
    for token in range(len(scores)):
        highest = scores[token, 0]
        for state in range(1, scores.shape[1]):
            highest = max(highest, scores[token, state])
        for state in range(scores.shape[1]):
            scores[token, state] = max(scores[token, state] - highest, np.float32(LOWEST_SCORE))
