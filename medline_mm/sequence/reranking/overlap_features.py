"""What the candidates that start or end where another does say about it."""

import numpy as np

from medline_mm.sequence.reranking.candidates import Candidates
from medline_mm.support.compiled import lean_kernel

# For each shared edge, and for a shorter, an equal and a longer rival: with this label, and with another.
COLUMNS = 2 * 3 * 2


def best_overlaps(found: Candidates) -> np.ndarray:
    """The highest verdict among each kind of rival."""
    best = np.zeros((len(found.firsts), 2, 3, 2), np.float32)
    about = found.ends - found.firsts, np.ascontiguousarray(found.labels), found.base_probabilities.copy()
    for side, edges in enumerate((found.firsts, found.ends)):
        order = edges.argsort(kind="stable")
        _compare(order, edges[order], *about, side, best)
    return best.reshape(-1, COLUMNS)


@lean_kernel
def _compare(
    order: np.ndarray,
    edges: np.ndarray,
    lengths: np.ndarray,
    labels: np.ndarray,
    base_probabilities: np.ndarray,
    side: int,
    best: np.ndarray,
) -> None:
    """Fills `best`, which is [candidate, edge, shorter or equal or longer, same label or other].

    `order` sorts the candidates by one edge, whose values are then `edges`. The other arrays are by
    candidate.
    """
    first = 0
    for at in range(len(order)):
        first = first if edges[at] == edges[first] else at
        for earlier in range(first, at):
            for span, other in ((order[at], order[earlier]), (order[earlier], order[at])):
                size, differs = (
                    1 + np.sign(lengths[other] - lengths[span]),
                    int(labels[other] != labels[span]),
                )
                best[span, side, size, differs] = max(
                    best[span, side, size, differs], base_probabilities[other]
                )
