from itertools import pairwise

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from medline_mm.sequence.hashing.phrases import find_phrases, phrase_entries
from medline_mm.sequence.hashing.table import KeyTable

RUNS = st.lists(st.lists(st.integers(1, 3), min_size=1, max_size=6), max_size=6)


def end_to_end(runs):
    return np.array([token for run in runs for token in run], np.int64), np.cumsum([0, *map(len, runs)])


@given(RUNS, RUNS)
def test_phrases_are_found_as_by_trying_every_run_of_every_sentence(phrases, sentences):
    (listed, bounds), (tokens, firsts) = end_to_end(phrases), end_to_end(sentences)
    table = KeyTable.of(*phrase_entries(listed, bounds[:-1], bounds[1:], np.zeros(len(phrases), np.int64), 2))

    found = find_phrases(table.slots, tokens, firsts)

    assert list(zip(*found, strict=True)) == [
        (first, end, 2)
        for start, limit in pairwise(firsts)
        for first in range(start, limit)
        for end in range(first + 1, limit + 1)
        if tokens[first:end].tolist() in phrases
    ]
