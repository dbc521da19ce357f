"""Forward-backward and Viterbi over sentences.

The kernels' arrays:

    factors       [token, column]  exp of the emission scores; this chain's states start at `column`
    sentences     [sentence + 1]   each one's first token
    edges         [2, edge]        the allowed transitions: the state from, and the state to
    steps         [edge]           exp of each transition's score
    limits        [2, state]       1 if the state may open a sentence; 1 if it may close one
    roles         [2, state]       the label that the state begins; the label that it continues; or -1
    alpha, beta   [token, state]   the forward and backward sums of one sentence, scaled
    weighted      [token, state]   the factors under the same scaling, and in one more column the scale
"""

import numpy as np

from medline_mm.support.compiled import kernel, lean_kernel

# Spans less likely than this are not reported.
MIN_PROBABILITY = 0.01


@lean_kernel
def _forward(
    factors: np.ndarray,
    first: int,
    size: int,
    column: int,
    edges: np.ndarray,
    steps: np.ndarray,
    limits: np.ndarray,
    alpha: np.ndarray,
    weighted: np.ndarray,
) -> None:
    """Fill `alpha`, whose rows sum to 1, and `weighted`: the factors, scaled to make that so."""
    states = limits.shape[1]
    for at in range(size):
        for state in range(states):
            alpha[at, state] = 0.0 if at else limits[0, state]
        if at:
            for edge in range(len(steps)):
                alpha[at, edges[1, edge]] += alpha[np.uintp(at - 1), edges[0, edge]] * steps[edge]
        total = 0.0
        for state in range(states):
            weighted[at, state] = factors[np.uintp(first + at), np.uintp(column + state)] * (
                limits[1, state] if at == size - 1 else 1.0
            )
            total += alpha[at, state] * weighted[at, state]
        scale = weighted[at, states] = 1 / total
        for state in range(states):
            weighted[at, state] *= scale
            alpha[at, state] *= weighted[at, state]


@lean_kernel
def _backward(
    size: int, edges: np.ndarray, steps: np.ndarray, weighted: np.ndarray, beta: np.ndarray
) -> None:
    for step in range(size):
        at, following = np.uintp(size - 1 - step), np.uintp(size - step)
        for state in range(beta.shape[1]):
            beta[at, state] = 0.0 if step else 1.0
        for edge in range(len(steps) if step else 0):
            target = edges[1, edge]
            beta[at, edges[0, edge]] += steps[edge] * weighted[following, target] * beta[following, target]


@kernel
def _workspace(sentences: np.ndarray, states: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    longest = 0
    for sentence in range(len(sentences) - 1):
        longest = max(longest, sentences[sentence + 1] - sentences[sentence])
    return np.empty((longest, states)), np.empty((longest, states)), np.empty((longest, states + 1))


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
    alpha, beta, weighted = _workspace(sentences, limits.shape[1])
    log_total = 0.0
    for sentence in range(len(sentences) - 1):
        first, size = sentences[sentence], sentences[sentence + 1] - sentences[sentence]
        _forward(factors, first, size, column, edges, steps, limits, alpha, weighted)
        _backward(size, edges, steps, weighted, beta)
        for at in range(size):
            log_total -= np.log(weighted[at, limits.shape[1]])
            for state in range(limits.shape[1]):
                factors[first + at, column + state] = alpha[at, state] * beta[at, state]
            for edge in range(len(steps) if at else 0):
                target = edges[1, edge]
                edge_counts[edge] += (
                    alpha[at - 1, edges[0, edge]] * steps[edge] * weighted[at, target] * beta[at, target]
                )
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
    alpha, beta, weighted = _workspace(sentences, states)
    inside, following, begun = np.empty(states), np.empty(states), np.empty(label_count + 1)
    spans = [(0, 0, 0, 0.0)][:0]
    for sentence in range(len(sentences) - 1):
        first, size = sentences[sentence], sentences[sentence + 1] - sentences[sentence]
        _forward(factors, first, size, column, edges, steps, limits, alpha, weighted)
        nothing = weighted[0, 0]
        for at in range(1, size):
            nothing *= steps[0] * weighted[at, 0]
        if nothing > 1 - MIN_PROBABILITY:  # true of most sentences, and it spares the backward pass
            continue
        _backward(size, edges, steps, weighted, beta)
        for start in range(size):
            if alpha[start, 0] * beta[start, 0] > 1 - MIN_PROBABILITY:
                continue
            begun[:] = 0.0
            for state in range(states):
                begun[roles[0, state]] += alpha[start, state] * beta[start, state]
            for label in range(label_count):
                # `alive` is the probability that a span of this label runs from `start` at least to `end`.
                alive, end = begun[label], start + 1
                for state in range(states):
                    inside[state] = alpha[start, state] if roles[0, state] == label else 0.0
                while alive >= MIN_PROBABILITY:
                    longer = 0.0
                    following[:] = 0.0
                    for edge in range(len(steps) if end < size else 0):
                        target = edges[1, edge]
                        if roles[1, target] == label:
                            mass = inside[edges[0, edge]] * steps[edge] * weighted[end, target]
                            following[target] += mass
                            longer += mass * beta[end, target]
                    if alive - longer >= MIN_PROBABILITY:
                        spans.append((first + start, first + end, label, alive - longer))
                    inside, following = following, inside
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
    best, sources, _ = _workspace(sentences, states)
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
