"""Boosted trees as plain arrays. scikit-learn fits them, and only NumPy is needed to store and use them."""

from typing import Any, NamedTuple

import numpy as np

from medline_mm.support.compiled import kernel, lean_kernel
from medline_mm.support.odds import softmax
from medline_mm.support.vectors import LANES, all_lanes, doubles, floats, store, where_above

_ROWS = 128  # that go through the trees together


class Trees(NamedTuple):
    """A class's score is the sum of one leaf from each of its trees, whose nodes stand end to end."""

    nodes: np.ndarray  # [node, 3]: its feature, or -1 for a leaf, and its two children
    values: np.ndarray  # [node]: a leaf's value, or the highest that goes to the first child
    roots: np.ndarray  # [round, class]; -1 where a class has no tree
    baseline: np.ndarray  # [class]

    def __call__(self, features: np.ndarray) -> np.ndarray:
        """[row, class]: probabilities."""
        values = self.values.astype(np.float32)
        is_rounded_up = (self.nodes[:, 0] >= 0) & (values > self.values)
        values[is_rounded_up] = np.nextafter(values[is_rounded_up], np.float32(-np.inf))
        scores = _scores(np.ascontiguousarray(features, np.float32), self.nodes, values, self.roots)
        return softmax(scores + self.baseline)

    def fits(self, feature_count: int) -> bool:
        """Whether every node lies within the arrays, and before its children in its own tree."""
        inner = np.flatnonzero(self.nodes[:, 0] >= 0)
        children, firsts = self.nodes[inner, 1:], self.roots[self.roots >= 0]
        ends = np.r_[firsts, len(self.nodes)][np.sort(firsts).searchsorted(inner, "right")]
        return bool(
            len(self.values) == len(self.nodes)
            and self.roots.shape[1] == len(self.baseline)
            and (self.nodes[:, 0] < feature_count).all()
            and (np.diff(firsts, append=len(self.nodes)) > 0).all()
            and ((children > inner[:, None]) & (children < ends[:, None])).all()
        )

    @classmethod
    def fit(
        cls, features: np.ndarray, classes: np.ndarray, weights: np.ndarray | None, **settings: Any
    ) -> "Trees":
        """`classes` count from 0, and each must occur."""
        from sklearn.ensemble import HistGradientBoostingClassifier

        if not classes.any():
            return cls(np.empty((0, 3), np.int32), np.empty(0), np.empty((0, 1), np.int32), np.zeros(1))
        learner = HistGradientBoostingClassifier(
            early_stopping=False, random_state=0, max_bins=63, **settings
        )
        return cls.of(learner.fit(features, classes, weights))

    @classmethod
    def of(cls, learner: Any) -> "Trees":
        trees = [tree.nodes for one_round in learner._predictors for tree in one_round]
        sizes = np.array(list(map(len, trees)))
        firsts, all_nodes = sizes.cumsum() - sizes, np.concatenate(trees)
        is_leaf = all_nodes["is_leaf"].astype(bool)
        children = [all_nodes[side] + np.repeat(firsts, sizes) for side in ("left", "right")]
        nodes = np.column_stack([np.where(is_leaf, -1, all_nodes["feature_idx"]), *children])
        roots, baseline = firsts.reshape(len(learner._predictors), -1), learner._baseline_prediction.ravel()
        if len(baseline) == 1:  # two classes, of which the first always scores 0
            roots, baseline = np.c_[np.full(len(roots), -1), roots], np.r_[0, baseline]
        values = np.where(is_leaf, all_nodes["value"], all_nodes["num_threshold"])
        return cls(nodes.astype(np.int32), values, roots.astype(np.int32), baseline)


@kernel
def _scores(features: np.ndarray, nodes: np.ndarray, values: np.ndarray, roots: np.ndarray) -> np.ndarray:
    """From [row, feature] to [row, class]. The other arrays are the fields of `Trees`.

    Every node is worked out for every row, from the leaves up. In vectors, that is quicker than one walk
    each.
    """
    count, classes = len(features), roots.shape[1]
    columns, sums = np.zeros((features.shape[1], _ROWS), np.float32), np.empty((classes, _ROWS))
    bounds, flat = np.empty(roots.size, np.int64), roots.reshape(-1)
    end, largest = len(nodes), 1
    for tree in range(roots.size - 1, -1, -1):
        bounds[tree] = end
        if flat[tree] >= 0:
            end, largest = flat[tree], max(largest, end - flat[tree])
    outcomes, scores = np.empty((largest, _ROWS), np.float32), np.empty((count, classes))
    for first in range(0, count, _ROWS):
        size = min(_ROWS, count - first)
        for row in range(size):
            for feature in range(len(columns)):
                columns[feature, row] = features[first + row, feature]
        sums.fill(0)
        for tree in range(roots.size):
            if flat[tree] >= 0:
                _work_out(columns, nodes, values, flat[tree], bounds[tree], outcomes)
                for row in range(0, _ROWS, LANES):
                    at = tree % classes * _ROWS + row
                    store(sums, at, doubles(sums, at) + doubles(outcomes, row))
        for row in range(size):
            for own in range(classes):
                scores[first + row, own] = sums[own, row]
    return scores


@lean_kernel
def _work_out(
    columns: np.ndarray, nodes: np.ndarray, values: np.ndarray, root: int, end: int, outcomes: np.ndarray
) -> None:
    """Fills `outcomes`, [node - root, row], with the value of the leaf to which each node leads."""
    for node in range(end - 1, root - 1, -1):
        at, value = (node - root) * _ROWS, values[node]
        feature, lower, higher = (
            nodes[node, 0],
            (nodes[node, 1] - root) * _ROWS,
            (nodes[node, 2] - root) * _ROWS,
        )
        for row in range(0, _ROWS if feature < 0 else 0, LANES):
            store(outcomes, at + row, all_lanes(value))
        for row in range(0, _ROWS if feature >= 0 else 0, LANES):
            choices = floats(outcomes, higher + row), floats(outcomes, lower + row)
            store(outcomes, at + row, where_above(floats(columns, feature * _ROWS + row), value, choices))
