"""Forward-backward and Viterbi over sentences.

The kernels' arrays:

    factors       [token, column]  exp of the emission scores; this chain's states start at `column`
    sentences     [sentence + 1]   each one's first token
    edges         [2, edge]        the allowed transitions: the state from, and the state to
    steps         [edge]           exp of each transition's score
    limits        [2, state]       1 if the state may open a sentence; 1 if it may close one
    roles         [2, state]       the label that the state begins; the label that it continues; or -1

The others are the fields of `_Workspace`.
"""

from typing import Any, NamedTuple

import numpy as np

from medline_mm.support.compiled import kernel, lean_kernel
from medline_mm.support.vectors import LANES, doubles, first_doubles, store, total_of

# Spans less likely than this are not reported.
MIN_PROBABILITY = 0.01


class _Workspace(NamedTuple):
    """For one sentence at a time. Rows of states are padded to whole `LANES`."""

    onward: np.ndarray  # [state from, state to]: `steps`, and 0 where there is no edge
    back: np.ndarray  # its transpose
    limits: np.ndarray
    alpha: np.ndarray  # [token, state]: the forward sums, scaled so that the last row adds up to 1
    beta: np.ndarray  # [token, state]: the backward sums
    weighted: np.ndarray  # [token, state]: the factors under the same scaling
    ahead: np.ndarray  # [token, state]: `weighted` times `beta`
    scales: np.ndarray  # [token]


@kernel
def _workspace(sentences: np.ndarray, edges: np.ndarray, steps: np.ndarray, limits: np.ndarray) -> _Workspace:
    longest, states = _longest(sentences), limits.shape[1]
    width = -(-states // LANES) * LANES
    onward, back = np.zeros((states, width)), np.zeros((states, width))
    for edge in range(len(steps)):
        onward[edges[0, edge], edges[1, edge]] = back[edges[1, edge], edges[0, edge]] = steps[edge]
    sums, padded = np.empty((4, longest, width)), np.zeros((2, width))
    for state in range(states):
        padded[0, state], padded[1, state] = limits[0, state], limits[1, state]
    return _Workspace(onward, back, padded, sums[0], sums[1], sums[2], sums[3], np.empty(longest))


@lean_kernel
def _longest(sentences: np.ndarray) -> int:
    longest = 0
    for sentence in range(len(sentences) - 1):
        longest = max(longest, sentences[sentence + 1] - sentences[sentence])
    return longest


@lean_kernel
def _product(shares: np.ndarray, row: int, matrix: np.ndarray, lane: int) -> Any:
    """Some lanes of a row's product with a matrix.

    Two sums take turns, so that neither waits for the other.
    """
    states, width = matrix.shape
    even = doubles(matrix, lane) * shares[np.uintp(row), 0]
    odd = even * 0
    for state in range(2, states, 2):
        odd = odd + doubles(matrix, (state - 1) * width + lane) * shares[np.uintp(row), np.uintp(state - 1)]
        even = even + doubles(matrix, state * width + lane) * shares[np.uintp(row), np.uintp(state)]
    if states % 2 == 0:
        odd = odd + doubles(matrix, (states - 1) * width + lane) * shares[np.uintp(row), np.uintp(states - 1)]
    return even + odd


@lean_kernel
def _forward(factors: np.ndarray, first: int, size: int, column: int, work: _Workspace) -> None:
    """Each row is scaled by the sum of the one before it, so that no step waits for its own division."""
    (states, width), alpha, weighted = work.onward.shape, work.alpha, work.weighted
    scale = 1.0
    for at in range(size):
        total, source = 0.0, (first + at) * factors.shape[1] + column
        for lane in range(0, width, LANES):
            own = first_doubles(factors, source + lane, states - lane) * scale
            if at == size - 1:
                own = own * doubles(work.limits, width + lane)
            reached = (_product(alpha, at - 1, work.onward, lane) if at else doubles(work.limits, lane)) * own
            store(weighted, at * width + lane, own)
            store(alpha, at * width + lane, reached)
            total += total_of(reached)
        work.scales[at], scale = scale, 1 / total
    work.scales[size - 1] *= scale
    for place in range((size - 1) * width, size * width, LANES):
        store(weighted, place, doubles(weighted, place) * scale)
        store(alpha, place, doubles(alpha, place) * scale)


@lean_kernel
def _backward(size: int, work: _Workspace) -> None:
    width = work.back.shape[1]
    for at in range(size - 1, -1, -1):
        for lane in range(0, width, LANES):
            own = doubles(work.weighted, at * width + lane)
            rest = _product(work.ahead, at + 1, work.back, lane) if at < size - 1 else own * 0 + 1
            store(work.beta, at * width + lane, rest)
            store(work.ahead, at * width + lane, own * rest)


@lean_kernel
def _share(forward: np.ndarray, row: int, beta: np.ndarray, at: int) -> float:
    """The probability of the paths that a row of forward sums stands for, at a token."""
    total, width = 0.0, beta.shape[1]
    for lane in range(0, width, LANES):
        total += total_of(doubles(forward, row * width + lane) * doubles(beta, at * width + lane))
    return total


@kernel
def expectations(
    factors: np.ndarray,
    sentences: np.ndarray,
    column: int,
    edges: np.ndarray,
    steps: np.ndarray,
    limits: np.ndarray,
    edge_counts: np.ndarray,
) -> float:
    """Replace the factors by the states' probabilities, add up each edge's, and give the sum of log Z."""
    states = limits.shape[1]
    work, pairs = _workspace(sentences, edges, steps, limits), np.zeros((states, states))
    alpha, beta, ahead = work.alpha, work.beta, work.ahead
    log_total = 0.0
    for sentence in range(len(sentences) - 1):
        first, size = sentences[sentence], sentences[sentence + 1] - sentences[sentence]
        _forward(factors, first, size, column, work)
        _backward(size, work)
        for at in range(size):
            log_total -= np.log(work.scales[at])
            for state in range(states):
                factors[np.uintp(first + at), np.uintp(column + state)] = alpha[at, state] * beta[at, state]
            for source in range(states if at else 0):
                share = alpha[np.uintp(at - 1), source]
                for target in range(states):
                    pairs[source, target] += share * ahead[at, target]
    for edge in range(len(steps)):
        edge_counts[edge] += pairs[edges[0, edge], edges[1, edge]] * steps[edge]
    return log_total


@kernel
def likely_spans(
    factors: np.ndarray,
    sentences: np.ndarray,
    column: int,
    edges: np.ndarray,
    steps: np.ndarray,
    limits: np.ndarray,
    roles: np.ndarray,
    label_count: int,
) -> np.ndarray:
    """The first token, end, label and probability of each span that is at all likely."""
    work = _workspace(sentences, edges, steps, limits)
    alpha, beta, weighted, width = work.alpha, work.beta, work.weighted, work.onward.shape[1]
    begins, continues = np.zeros((label_count + 1, width)), np.zeros((label_count + 1, width))
    for state in range(limits.shape[1]):
        begins[roles[0, state], state] = continues[roles[1, state], state] = 1
    inside = np.empty((2, width))  # the forward sums of one span's paths, at even and at odd ends
    spans = [(0, 0, 0, 0.0)][:0]
    for sentence in range(len(sentences) - 1):
        first, size = sentences[sentence], sentences[sentence + 1] - sentences[sentence]
        _forward(factors, first, size, column, work)
        nothing = weighted[0, 0]
        for at in range(1, size):
            nothing *= steps[0] * weighted[at, 0]
        if nothing > 1 - MIN_PROBABILITY:  # true of many sentences, and it spares the backward pass
            continue
        _backward(size, work)
        for start in range(size):
            if alpha[start, 0] * beta[start, 0] > 1 - MIN_PROBABILITY:
                continue
            for label in range(label_count):
                # `alive` is the probability that a span of this label runs from `start` at least to `end`.
                end = start + 1
                for lane in range(0, width, LANES):
                    begun = doubles(alpha, start * width + lane) * doubles(begins, label * width + lane)
                    store(inside, end % 2 * width + lane, begun)
                alive = _share(inside, end % 2, beta, start)
                while alive >= MIN_PROBABILITY:
                    for lane in range(0, width if end < size else 0, LANES):
                        own = doubles(weighted, end * width + lane) * doubles(continues, label * width + lane)
                        reached = _product(inside, end % 2, work.onward, lane) * own
                        store(inside, (end + 1) % 2 * width + lane, reached)
                    longer = _share(inside, (end + 1) % 2, beta, end) if end < size else 0.0
                    if alive - longer >= MIN_PROBABILITY:
                        spans.append((first + start, first + end, label, alive - longer))
                    alive, end = longer, end + 1
    rows = np.empty((len(spans), 4))
    for row, span in enumerate(spans):
        rows[row, 0], rows[row, 1], rows[row, 2], rows[row, 3] = span
    return rows


@kernel
def best_path(
    scores: np.ndarray,
    sentences: np.ndarray,
    column: int,
    edges: np.ndarray,
    steps: np.ndarray,
    limits: np.ndarray,
) -> np.ndarray:
    """Viterbi: each token's state. Here `scores` and `steps` are scores, not their exponentials."""
    states = limits.shape[1]
    best, sources = np.empty((_longest(sentences), states)), np.empty((_longest(sentences), states), np.int32)
    path = np.empty(sentences[-1], np.int32)
    for sentence in range(len(sentences) - 1):
        first, size = sentences[sentence], sentences[sentence + 1] - sentences[sentence]
        for at in range(size):
            for state in range(states):
                best[at, state] = 0.0 if at == 0 and limits[0, state] else -np.inf
            for edge in range(len(steps) if at else 0):
                score = best[at - 1, edges[0, edge]] + steps[edge]
                if score > best[at, edges[1, edge]]:
                    best[at, edges[1, edge]], sources[at, edges[1, edge]] = score, edges[0, edge]
            for state in range(states):
                best[at, state] += (
                    scores[first + at, column + state] if at < size - 1 or limits[1, state] else -np.inf
                )
        path[first + size - 1] = np.argmax(best[size - 1])
        for at in range(size - 1, 0, -1):
            path[first + at - 1] = sources[at, path[first + at]]
    return path
