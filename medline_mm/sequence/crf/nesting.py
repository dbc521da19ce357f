"""Names within names. A chain can mark only spans that do not overlap, so each learns one layer of them.

The kernels' arrays:

    firsts, ends   [span]  the first token of each span, and the token after its last
    order          [span]  indexes of spans, the most preferred first
"""

import numpy as np

from medline_mm.support.compiled import kernel

Spans = tuple[np.ndarray, np.ndarray, np.ndarray]  # first tokens, ends and labels

FLAT, NESTED = ("outer",), ("outer", "inner")


def layer_of(spans: Spans, layer: str) -> Spans:
    """Of spans that overlap, "outer" keeps the longest and "inner" the shortest."""
    firsts, ends, labels = spans
    order = np.argsort(ends - firsts if layer == "inner" else firsts - ends, kind="stable")
    kept = best_disjoint(firsts, ends, order, int(ends.max(initial=0)))
    return firsts[kept], ends[kept], labels[kept]


@kernel
def best_disjoint(firsts: np.ndarray, ends: np.ndarray, order: np.ndarray, token_count: int) -> np.ndarray:
    """Which spans remain when each, taken in this order, gives way to any earlier one that it overlaps."""
    taken, kept = np.zeros(token_count, np.bool_), np.zeros(len(firsts), np.bool_)
    for span in order:
        kept[span] = True
        for token in range(firsts[span], ends[span]):
            kept[span] &= not taken[token]
        for token in range(firsts[span], ends[span] if kept[span] else 0):
            taken[token] = True
    return kept


@kernel
def best_nested(firsts: np.ndarray, ends: np.ndarray, order: np.ndarray, token_count: int) -> np.ndarray:
    """As `best_disjoint`, but a span may hold another. Spans with the same tokens must stand together."""
    furthest_end = np.zeros(token_count + 1, np.int32)  # of the kept spans that start at a token
    earliest_first = np.full(token_count + 1, token_count, np.int32)  # of those that end there
    kept, places = np.zeros(len(firsts), np.bool_), np.arange(len(firsts))
    for span in range(1, len(firsts)):
        if firsts[span] == firsts[span - 1] and ends[span] == ends[span - 1]:
            places[span] = places[span - 1]
    taken = np.zeros(len(firsts), np.bool_)
    for span in order:
        first, end = firsts[span], ends[span]
        kept[span] = not taken[places[span]]
        for token in range(first + 1, end):
            kept[span] &= furthest_end[token] <= end and earliest_first[token] >= first
        if kept[span]:
            taken[places[span]] = True
            furthest_end[first] = max(furthest_end[first], end)
            earliest_first[end] = min(earliest_first[end], first)
    return kept
