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
from medline_mm.support.vectors import LANES, aligned, at_least, floats, highest_of, prefetch, store

PLACES = 2 * REACH + 1
# A state this far below the best still has a factor that float32 can hold.
LOWEST_SCORE = -80.0
_TILE = 64  # tokens whose scores stay in the nearest cache while each template is added to them
_AHEAD = 16  # how many tokens early their sums are fetched from memory


def aligned_zeros(rows: int, width: int, dtype: type = np.float32) -> np.ndarray:
    return aligned(rows * width, dtype).reshape(rows, width)


def emission_scores(observed: Observed, weights: np.ndarray, step: float = 1.0) -> np.ndarray:
    """A row for each token, shifted so that its highest score is 0. The weights are in units of `step`."""
    return token_scores(observed, type_sums(observed, weights), weights, step)


def type_sums(observed: Observed, weights: np.ndarray) -> np.ndarray:
    sums = aligned_zeros(observed.single.shape[1] * PLACES, weights.shape[1])
    _sum_by_type(*observed[2:6], weights, sums)
    return sums


def token_scores(observed: Observed, sums: np.ndarray, weights: np.ndarray, step: float) -> np.ndarray:
    scores = np.empty((len(observed.types), weights.shape[1]), np.float32)
    _sum_windows(observed.sentences, observed.types, sums, scores)
    _add_joint(observed.joint, weights, np.float32(step), scores)
    return scores


def add_gradient(observed: Observed, of_scores: np.ndarray, gradient: np.ndarray) -> None:
    sums = aligned_zeros(observed.single.shape[1] * PLACES, gradient.shape[1])
    _spread_by_token(observed.sentences, observed.types, observed.joint, of_scores, sums, gradient)
    _spread_by_type(*observed[2:6], sums, gradient)


@lean_kernel
def _add_row(target: np.ndarray, target_row: int, source: np.ndarray, source_row: int) -> None:
    width = target.shape[1]
    for lane in range(0, width, LANES):
        at = target_row * width + lane
        store(target, at, floats(target, at) + floats(source, source_row * width + lane))


@lean_kernel
def _sum_by_type(
    single: np.ndarray,
    places: np.ndarray,
    ngrams: np.ndarray,
    ngram_bounds: np.ndarray,
    weights: np.ndarray,
    sums: np.ndarray,
) -> None:
    count, width = single.shape[1], sums.shape[1]
    for first in range(0, count, _TILE):
        end = min(first + _TILE, count)
        for lane in range(0, width, LANES):
            for template in range(len(places)):
                for token_type in range(first, end):
                    at = (token_type * PLACES + places[template]) * width + lane
                    row = single[template, np.uintp(token_type)]
                    store(sums, at, floats(sums, at) + floats(weights, row * width + lane))
            for token_type in range(first, end):
                at = (token_type * PLACES + REACH) * width + lane
                own = floats(sums, at)
                for entry in range(ngram_bounds[token_type], ngram_bounds[token_type + 1]):
                    own = own + floats(weights, ngrams[np.uintp(entry)] * width + lane)
                store(sums, at, own)


@lean_kernel
def _sum_windows(sentences: np.ndarray, types: np.ndarray, sums: np.ndarray, scores: np.ndarray) -> None:
    width, edge = scores.shape[1], len(sums) - PLACES
    for sentence in range(len(sentences) - 1):
        first, end = sentences[sentence], sentences[sentence + 1]
        for lane in range(0, width, LANES):
            for token in range(first, end):
                later = types[np.uintp(min(token + _AHEAD, len(types) - 1))]
                for place in range(PLACES):
                    prefetch(sums, (later * PLACES + place) * width + lane)
                own = floats(sums, (types[np.uintp(token)] * PLACES + REACH) * width + lane)
                for place in range(PLACES):
                    other = token + place - REACH
                    row = types[np.uintp(other)] * PLACES if first <= other < end else edge
                    own = own if place == REACH else own + floats(sums, (row + place) * width + lane)
                store(scores, token * width + lane, own)


@lean_kernel
def _add_joint(joint: np.ndarray, weights: np.ndarray, step: float, scores: np.ndarray) -> None:
    """Then it shifts and scales the scores. A loop this short keeps many fetches from memory under way."""
    count, width = scores.shape
    for first in range(0, count, _TILE):
        end = min(first + _TILE, count)
        for lane in range(0, width, LANES):
            for template in range(len(joint)):
                for token in range(first, end):
                    prefetch(weights, joint[template, np.uintp(min(token + _TILE, count - 1))] * width)
                    at, row = token * width + lane, joint[template, np.uintp(token)]
                    store(scores, at, floats(scores, at) + floats(weights, row * width + lane))
        for start in range(first * width, end * width, width):
            best = floats(scores, start)
            for at in range(start + LANES, start + width, LANES):
                best = at_least(best, floats(scores, at))
            highest = highest_of(best)
            for at in range(start, start + width, LANES):
                store(scores, at, at_least((floats(scores, at) - highest) * step, LOWEST_SCORE))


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
