"""The lattice against a list of every path."""

from collections import Counter
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from medline_mm.sequence.crf import lattice
from medline_mm.sequence.crf.states import Chain

CHAINS = [
    Chain("BIOES", 1, 1),
    Chain("BIOES", 1, 2),
    Chain("BIO", 2, 1),
    Chain("BIO", 2, 2),
    Chain("S", 1, 3),
]
COLUMN = 2


class Case:
    def __init__(self, chain, sizes, seed, outside):
        generator = np.random.default_rng(seed)
        self.chain, self.sentences = chain, np.cumsum([0, *sizes])
        self.scores = generator.normal(0, 2, (sum(sizes), COLUMN + len(chain.states) + 1)).astype(np.float32)
        self.scores[:, COLUMN] += outside
        self.steps = generator.normal(0, 1, chain.edges.shape[1])
        self.edges = {edge: number for number, edge in enumerate(zip(*chain.edges.tolist(), strict=True))}
        self.graph = self.sentences, COLUMN, chain.edges, np.exp(self.steps), chain.limits

    def paths(self):
        """For each sentence: its first token, each path's probability, and the total that they share."""
        opening, closing = self.chain.limits
        for first, end in pairwise(self.sentences):
            paths = [(state,) for state in np.flatnonzero(opening).tolist()]
            for _ in range(first + 1, end):
                paths = [(*path, to) for path in paths for source, to in self.edges if source == path[-1]]
            masses = {path: np.exp(self._score(first, path)) for path in paths if closing[path[-1]]}
            total = sum(masses.values())
            yield first, {path: mass / total for path, mass in masses.items()}, total

    def _score(self, first, path):
        own = sum(float(self.scores[at, COLUMN + state]) for at, state in enumerate(path, first))
        return own + sum(self.steps[self.edges[edge]] for edge in pairwise(path))

    def spans(self, first, path):
        spans = []
        for at, state in enumerate(path, first):
            mark, label = self.chain.states[state][-1]
            if mark in "BS":
                spans.append((at, at + 1, label))
            elif mark in "IE":
                spans[-1] = (spans[-1][0], at + 1, label)
        return spans


CASES = st.builds(
    Case,
    st.sampled_from(CHAINS),
    st.lists(st.integers(1, 4), min_size=1, max_size=3),
    st.integers(0, 1000),
    st.sampled_from([0, 4, 9]),
)


@settings(max_examples=60)
@given(CASES)
def test_the_best_path_is_the_likeliest(case):
    found = lattice.best_path(
        case.scores, case.sentences, COLUMN, case.chain.edges, case.steps, case.chain.limits
    )
    assert found.tolist() == [state for _, paths, _ in case.paths() for state in max(paths, key=paths.get)]


@settings(max_examples=60)
@given(CASES)
def test_a_spans_probability_is_that_of_the_paths_that_hold_it(case):
    expected = Counter()
    for first, paths, _ in case.paths():
        for path, probability in paths.items():
            expected.update(dict.fromkeys(case.spans(first, path), probability))
    rows = lattice.likely_spans(np.exp(case.scores), *case.graph, case.chain.roles, case.chain.label_count)
    likely = {span: share for span, share in expected.items() if share >= lattice.MIN_PROBABILITY}
    assert len(rows) == len(likely)
    assert {tuple(row[:3]): row[3] for row in rows.tolist()} == pytest.approx(likely, abs=1e-5)


@settings(max_examples=60)
@given(CASES)
def test_expectations_are_sums_over_paths(case):
    states, edges, log_total = (
        np.zeros((len(case.scores), len(case.chain.states))),
        np.zeros(len(case.steps)),
        0,
    )
    for first, paths, total in case.paths():
        log_total += np.log(total)
        for path, probability in paths.items():
            states[first + np.arange(len(path)), path] += probability
            for edge in pairwise(path):
                edges[case.edges[edge]] += probability
    factors, counts = np.exp(case.scores), np.zeros(len(case.steps))
    assert lattice.expectations(factors, *case.graph, counts) == pytest.approx(log_total, abs=1e-4)
    assert factors[:, COLUMN:-1] == pytest.approx(states, abs=1e-5)
    assert counts == pytest.approx(edges, abs=1e-5)
