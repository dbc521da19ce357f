"""Boosted trees as plain arrays. scikit-learn fits them, and only NumPy is needed to store and use them."""

from typing import Any, NamedTuple

import numpy as np

from medline_mm.support.compiled import lean_kernel
from medline_mm.support.odds import softmax


class Trees(NamedTuple):
    """A class's score is the sum of one leaf from each of its trees."""

    nodes: np.ndarray  # [node, 3]: its feature, or -1 for a leaf, and its two children
    values: np.ndarray  # [node]: a leaf's value, or the highest that goes to the first child
    roots: np.ndarray  # [round, class]; -1 where a class has no tree
    baseline: np.ndarray  # [class]

    def __call__(self, features: np.ndarray) -> np.ndarray:
        """[row, class]: probabilities."""
        scores = np.tile(self.baseline, (len(features), 1))
        _add_leaves(np.ascontiguousarray(features, np.float32), self.nodes, self.values, self.roots, scores)
        return softmax(scores)

    def fits(self, feature_count: int) -> bool:
        """Whether no walk can leave the arrays or go round in a circle."""
        inner = np.flatnonzero(self.nodes[:, 0] >= 0)
        children = self.nodes[inner, 1:]
        return bool(
            len(self.values) == len(self.nodes)
            and self.roots.shape[1] == len(self.baseline)
            and (self.nodes[:, 0] < feature_count).all()
            and (self.roots < len(self.nodes)).all()
            and ((children > inner[:, None]) & (children < len(self.nodes))).all()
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


@lean_kernel
def _add_leaves(
    features: np.ndarray, nodes: np.ndarray, values: np.ndarray, roots: np.ndarray, scores: np.ndarray
) -> None:
    """`features` is [row, feature], `scores` is [row, class], and the rest are the fields of `Trees`."""
    for first in range(0, len(features), 64):  # a few rows through each tree, so that their walks overlap
        for one_round in range(len(roots)):
            for own in range(roots.shape[1]):
                for row in range(
                    first, min(first + 64, len(features)) if roots[one_round, own] >= 0 else first
                ):
                    node = np.uintp(roots[one_round, own])
                    while nodes[node, 0] >= 0:
                        is_higher = features[np.uintp(row), np.uintp(nodes[node, 0])] > values[node]
                        node = np.uintp(nodes[node, np.uintp(1 + is_higher)])
                    scores[row, own] += values[node]
