"""Summing weights into each token's state scores, and the reverse for gradients.

Most features depend on one token, so their weights are summed once for each distinct token and each place in
the window. Row 0 of the weights is all zeros, and stands for any feature that the model lacks.

The kernels' arrays:

    weights   [feature, state]       padded to whole `LANES`; `gradient` has the same shape
    sums      [type × place, state]  what a distinct token adds to the token at each place of the window
    scores    [token, state]         the emission scores; in reverse, their gradient

The others are the fields of `Observed`.
"""

import numpy as np

from medline_mm.sequence.features.extraction import REACH, Observed
from medline_mm.support.compiled import lean_kernel
from medline_mm.support.vectors import LANES, add_lanes, aligned, gather_lanes, highest_lane

PLACES = 2 * REACH + 1
# A state this far below the best still has a factor that float32 can hold.
LOWEST_SCORE = -80.0


def aligned_zeros(rows: int, width: int, dtype: type = np.float32) -> np.ndarray:
    return aligned(rows * width, dtype).reshape(rows, width)


def emission_scores(observed: Observed, weights: np.ndarray, step: float = 1.0) -> np.ndarray:
    """A row for each token, shifted so that its highest score is 0. The weights are in units of `step`."""
    sums = aligned_zeros(observed.single.shape[1] * PLACES, weights.shape[1])
    scores = aligned_zeros(len(observed.types), weights.shape[1])
    _sum_by_type(*observed[2:6], weights, sums)
    _sum_by_token(observed.sentences, observed.types, observed.joint, weights, sums, np.float32(step), scores)
    return scores


def add_gradient(observed: Observed, of_scores: np.ndarray, gradient: np.ndarray) -> None:
    sums = aligned_zeros(observed.single.shape[1] * PLACES, gradient.shape[1])
    _spread_by_token(observed.sentences, observed.types, observed.joint, of_scores, sums, gradient)
    _spread_by_type(*observed[2:6], sums, gradient)


@lean_kernel
def _add_row(target: np.ndarray, target_row: int, source: np.ndarray, source_row: int) -> None:
    width = target.shape[1]
    for lane in range(0, width, LANES):
        add_lanes(target, target_row * width + lane, source, source_row * width + lane)


@lean_kernel
def _sum_by_type(
    single: np.ndarray,
    places: np.ndarray,
    ngrams: np.ndarray,
    ngram_bounds: np.ndarray,
    weights: np.ndarray,
    sums: np.ndarray,
) -> None:
    """Templates that follow each other and read the same place are summed in one go."""
    count, width = single.shape[1], sums.shape[1]
    first = 0
    for end in range(1, len(places) + 1):
        if end == len(places) or places[end] != places[first]:
            for token_type in range(count):
                at = (token_type * PLACES + places[first]) * width
                for lane in range(0, width, LANES):
                    gather_lanes(
                        sums,
                        at + lane,
                        weights,
                        lane,
                        single,
                        (first * count + token_type, end - first, count),
                    )
            first = end
    for token_type in range(count):
        start, at = ngram_bounds[token_type], (token_type * PLACES + REACH) * width
        for lane in range(0, width, LANES):
            gather_lanes(
                sums, at + lane, weights, lane, ngrams, (start, ngram_bounds[token_type + 1] - start, 1)
            )


@lean_kernel
def _sum_by_token(
    sentences: np.ndarray,
    types: np.ndarray,
    joint: np.ndarray,
    weights: np.ndarray,
    sums: np.ndarray,
    step: float,
    scores: np.ndarray,
) -> None:
    width, edge = scores.shape[1], len(sums) - PLACES
    for sentence in range(len(sentences) - 1):
        first, end = sentences[sentence], sentences[sentence + 1]
        for token in range(first, end):
            highest = np.float32(-np.inf)
            for lane in range(0, width, LANES):
                at = token * width + lane
                gather_lanes(scores, at, weights, lane, joint, (token, len(joint), len(types)))
                for place in range(PLACES):
                    other = token + place - REACH
                    row = types[np.uintp(other)] * PLACES if first <= other < end else edge
                    add_lanes(scores, at, sums, (row + place) * width + lane)
                highest = max(highest, highest_lane(scores, at))
            for state in range(width):
                shifted = (scores[np.uintp(token), state] - highest) * step
                scores[np.uintp(token), state] = max(shifted, np.float32(LOWEST_SCORE))


@lean_kernel
def _spread_by_token(
    sentences: np.ndarray,
    types: np.ndarray,
    joint: np.ndarray,
    scores: np.ndarray,
    sums: np.ndarray,
    gradient: np.ndarray,
) -> None:
    for sentence in range(len(sentences) - 1):
        first, end = sentences[sentence], sentences[sentence + 1]
        for place in range(PLACES):
            for token in range(first, end):
                other = token + place - REACH
                row = types[np.uintp(other)] * PLACES if first <= other < end else len(sums) - PLACES
                _add_row(sums, row + place, scores, token)
        for template in range(len(joint)):
            for token in range(first, end):
                _add_row(gradient, joint[template, np.uintp(token)], scores, token)


@lean_kernel
def _spread_by_type(
    single: np.ndarray,
    places: np.ndarray,
    ngrams: np.ndarray,
    ngram_bounds: np.ndarray,
    sums: np.ndarray,
    gradient: np.ndarray,
) -> None:
    for token_type in range(single.shape[1]):
        for template in range(len(places)):
            _add_row(gradient, single[template, token_type], sums, token_type * PLACES + places[template])
        for entry in range(ngram_bounds[token_type], ngram_bounds[token_type + 1]):
            _add_row(gradient, ngrams[np.uintp(entry)], sums, token_type * PLACES + REACH)
