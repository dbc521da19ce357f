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

from typing import NamedTuple

import numpy as np

from medline_mm.support.compiled import kernel, lean_kernel
from medline_mm.support.vectors import LANES, mix_rows

# Spans less likely than this are not reported.
MIN_PROBABILITY = 0.01


class _Workspace(NamedTuple):
    """For one sentence at a time. Rows of states are padded to whole `LANES`."""

    onward: np.ndarray  # [state from, state to]: `steps`, and 0 where there is no edge
    back: np.ndarray  # its transpose
    alpha: np.ndarray  # [token, state]: the forward sums, scaled so that each row adds up to 1
    beta: np.ndarray  # [token, state]: the backward sums
    weighted: np.ndarray  # [token, state]: the factors under the same scaling
    ahead: np.ndarray  # [token, state]: `weighted` times `beta`
    scales: np.ndarray  # [token]


@kernel
def _workspace(sentences: np.ndarray, edges: np.ndarray, steps: np.ndarray, states: int) -> _Workspace:
    longest, width = _longest(sentences), -(-states // LANES) * LANES
    onward, back = np.zeros((states, width)), np.zeros((states, width))
    for edge in range(len(steps)):
        onward[edges[0, edge], edges[1, edge]] = back[edges[1, edge], edges[0, edge]] = steps[edge]
    sums = np.empty((4, longest, width))
    return _Workspace(onward, back, sums[0], sums[1], sums[2], sums[3], np.empty(longest))


@lean_kernel
def _longest(sentences: np.ndarray) -> int:
    longest = 0
    for sentence in range(len(sentences) - 1):
        longest = max(longest, sentences[sentence + 1] - sentences[sentence])
    return longest


@lean_kernel
def _forward(
    factors: np.ndarray, first: int, size: int, column: int, limits: np.ndarray, work: _Workspace
) -> None:
    (states, width), alpha, weighted = work.onward.shape, work.alpha, work.weighted
    for at in range(size):
        for lane in range(0, width if at else 0, LANES):
            mix_rows(alpha, at * width + lane, alpha, (at - 1) * width, work.onward, lane)
        for state in range(0 if at else states):
            alpha[0, state] = limits[0, state]
        for state in range(states):
            weighted[at, state] = factors[np.uintp(first + at), np.uintp(column + state)]
        for state in range(states if at == size - 1 else 0):
            weighted[at, state] *= limits[1, state]
        total = 0.0
        for state in range(states):
            total += alpha[at, state] * weighted[at, state]
        scale = work.scales[at] = 1 / total
        for state in range(states):
            weighted[at, state] *= scale
            alpha[at, state] *= weighted[at, state]


@lean_kernel
def _backward(size: int, work: _Workspace) -> None:
    (states, width), beta, ahead = work.back.shape, work.beta, work.ahead
    for state in range(states):
        beta[size - 1, state] = 1.0
    for step in range(size):
        at = np.uintp(size - 1 - step)
        for lane in range(0, width if step else 0, LANES):
            mix_rows(beta, (size - 1 - step) * width + lane, ahead, (size - step) * width, work.back, lane)
        for state in range(states):
            ahead[at, state] = work.weighted[at, state] * beta[at, state]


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
    work, pairs = _workspace(sentences, edges, steps, states), np.zeros((states, states))
    alpha, beta, ahead = work.alpha, work.beta, work.ahead
    log_total = 0.0
    for sentence in range(len(sentences) - 1):
        first, size = sentences[sentence], sentences[sentence + 1] - sentences[sentence]
        _forward(factors, first, size, column, limits, work)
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
    states = limits.shape[1]
    work = _workspace(sentences, edges, steps, states)
    alpha, beta, weighted, width = work.alpha, work.beta, work.weighted, work.onward.shape[1]
    inside, following, begun = np.empty(width), np.empty(width), np.empty(label_count + 1)
    spans = [(0, 0, 0, 0.0)][:0]
    for sentence in range(len(sentences) - 1):
        first, size = sentences[sentence], sentences[sentence + 1] - sentences[sentence]
        _forward(factors, first, size, column, limits, work)
        nothing = weighted[0, 0]
        for at in range(1, size):
            nothing *= steps[0] * weighted[at, 0]
        if nothing > 1 - MIN_PROBABILITY:  # true of many sentences, and it spares the backward pass
            continue
        _backward(size, work)
        for start in range(size):
            if alpha[start, 0] * beta[start, 0] > 1 - MIN_PROBABILITY:
                continue
            begun[:] = 0.0
            for state in range(states):
                begun[roles[0, state]] += alpha[start, state] * beta[start, state]
            for label in range(label_count):
                # `alive` is the probability that a span of this label runs from `start` at least to `end`.
                alive, end = begun[label], start + 1
                for state in range(states if alive >= MIN_PROBABILITY else 0):
                    inside[state] = alpha[start, state] if roles[0, state] == label else 0.0
                while alive >= MIN_PROBABILITY:
                    longer = 0.0
                    for lane in range(0, width, LANES):
                        mix_rows(following, lane, inside, 0, work.onward, lane)
                    for state in range(states if end < size else 0):
                        inside[state] = following[state] * weighted[end, state] * (roles[1, state] == label)
                        longer += inside[state] * beta[end, state]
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
