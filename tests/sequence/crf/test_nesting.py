"""Layers, overlap features and the phrase memory, against plain readings."""

from itertools import product

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from medline_mm.sequence.crf.nesting import best_disjoint, best_nested, layer_of
from medline_mm.sequence.reranking.candidates import Candidates
from medline_mm.sequence.reranking.overlap_features import best_overlaps
from medline_mm.sequence.reranking.phrase_memory import build_phrase_memory, memory_spans
from medline_mm.sequence.training.corpus import Corpus, is_nested, is_tokenised

TOKENS = 12
SPANS = st.dictionaries(
    st.tuples(st.integers(0, 7), st.integers(1, 5), st.integers(0, 2)), st.floats(0, 1, width=32), max_size=15
).map(
    lambda scored: [
        (first, first + size, label, score) for (first, size, label), score in sorted(scored.items())
    ]
)


def candidates(spans):
    table = np.array(spans).reshape(-1, 4)
    return Candidates(*table[:, :3].T.astype(np.int64, order="C"), table[:, 3:])


def greedily(spans, clash):
    kept = []
    for span in sorted(spans, key=lambda span: -span[3]):
        if not any(clash(set(range(*span[:2])), set(range(*other[:2]))) for other in kept):
            kept.append(span)
    return [span in kept for span in spans]


@given(SPANS)
def test_the_most_confident_of_clashing_spans_stands(spans):
    found = candidates(spans)
    arguments = found.firsts, found.ends, np.argsort(-found.base_probabilities, kind="stable"), TOKENS

    assert best_disjoint(*arguments).tolist() == greedily(spans, lambda one, other: one & other)
    assert best_nested(*arguments).tolist() == greedily(
        spans, lambda one, other: one & other and not (one < other or other < one)
    )


def test_each_layer_keeps_names_that_stand_alone():
    spans = np.array([0, 0, 2, 5]), np.array([3, 1, 3, 6]), np.arange(4)

    assert layer_of(spans, "outer")[2].tolist() == [0, 3]
    assert layer_of(spans, "inner")[2].tolist() == [1, 2, 3]


@given(SPANS)
def test_overlap_features_are_the_best_of_each_kind(spans):
    def best(span, side, size, differs):
        return max(
            (
                other[3]
                for other in spans
                if other != span
                and other[side] == span[side]
                and np.sign(other[1] - other[0] - (span[1] - span[0])) == size
                and (other[2] != span[2]) == differs
            ),
            default=0,
        )

    kinds = list(product((0, 1), (-1, 0, 1), (False, True)))
    assert best_overlaps(candidates(spans)).tolist() == [
        [best(span, *kind) for kind in kinds] for span in spans
    ]


def test_a_phrase_is_remembered_by_how_often_it_was_a_name():
    made_up = [
        ("grey heron, Grey Heron", [(0, 10, "bird"), (12, 22, "bird"), (0, 4, "colour")]),
        ("a grey heron", []),
    ]
    labels = ("bird", "colour")
    unseen = Corpus.of([("the grey heron flew", [])], labels)
    corpus = Corpus.of(made_up, labels)
    memory = build_phrase_memory(corpus.texts.tokens, corpus.firsts, corpus.ends, corpus.labels)

    rows = memory_spans(memory, unseen.texts.tokens)

    # Three occurrences, and one more is allowed for.
    assert sorted(rows.tolist()) == [[1, 2, 1, 1 / 4], [1, 3, 0, 2 / 4]]


def test_a_corpus_shows_whether_it_nests_and_whether_it_is_cut_into_tokens():
    assert is_nested([("grey heron", [(5, 10, "bird"), (0, 10, "bird")])])
    assert not is_nested([("grey heron", [(0, 10, "bird"), (0, 10, "animal")]), ("tern", [(0, 4, "bird")])])
    assert is_tokenised([("Terns , herons and 2.5 owls .", [])])
    assert not is_tokenised([("Terns, herons and .5 owls.", []), ("", [])])
