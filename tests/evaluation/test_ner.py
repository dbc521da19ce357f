import pytest
from hypothesis import given
from hypothesis import strategies as st

from medline_mm.evaluation.ner import Counts, Mistake, score
from medline_mm.evaluation.ner_labels import keep_scored_labels
from medline_mm.support.errors import InputError
from medline_mm.text.document import Document, Span

PLAIN_MATCHES = {
    "exact": lambda a, b: (a.start, a.end) == (b.start, b.end),
    "left": lambda a, b: a.start == b.start,
    "right": lambda a, b: a.end == b.end,
    "shared": lambda a, b: a.start == b.start or a.end == b.end,
    "overlap": lambda a, b: a.start < b.end and b.start < a.end,
}
SPANS = st.sets(
    st.builds(
        lambda start, size, label: Span(start, start + size, label),
        st.integers(0, 9),
        st.integers(1, 5),
        st.sampled_from("ab"),
    ),
    max_size=6,
)


def gold(text, *spans):
    return Document.plain("1", text).with_spans(spans)


@given(SPANS, SPANS)
def test_measures_equal_a_plain_reference(truth, guesses):
    scores = score([gold("x" * 20, *truth)], [guesses])
    for measure, matches in PLAIN_MATCHES.items():
        pairs = [(a, b) for a in guesses for b in truth if a.label == b.label and matches(a, b)]
        right, found = len({a for a, _ in pairs}), len({b for _, b in pairs})
        assert scores[measure] == (len(truth), len(guesses), right, found)


def test_indexing_counts_distinct_case_sensitive_strings_in_each_document():
    spans = [
        Span(start, start + 4, "chemical", subclass=kind) for start, kind in [(0, "A"), (5, "A"), (10, "B")]
    ]
    scores = score([gold("urea urea Urea", *spans)] * 2, [spans[:1], spans[1:]])
    assert scores["cdi"] == Counts(gold=4, predicted=3, right=3, found=3)
    assert (scores["exact"].precision, scores["exact"].recall) == (1, 0.5)
    assert scores["exact"].f == pytest.approx(2 / 3)
    assert {name: counts[::3] for name, counts in scores.by_class.items()} == {"A": (4, 2), "B": (2, 1)}


def test_a_discontinuous_span_is_gold_that_its_extent_does_not_match():
    document = gold("hépatite B ou C", Span(0, 15, "DISO", fragments=((0, 8), (14, 15))), Span(0, 10, "DISO"))
    assert score([document], [[Span(0, 15, "DISO"), Span(0, 10, "DISO")]]).by_label == {"DISO": (2, 2, 1, 1)}


def test_kinds_of_mistake():
    document = gold("aa bb cc dd", Span(0, 2, "x"), Span(3, 5, "x"), Span(6, 8, "x"))
    assert set(score([document], [[Span(0, 1, "x"), Span(3, 5, "y"), Span(9, 11, "x")]]).mistakes) == {
        Mistake("boundary", "x", "aa", "a"),
        Mistake("label", "x as y", "bb", "bb"),
        Mistake("missed", "x", "cc", ""),
        Mistake("spurious", "x", "", "dd"),
    }


def test_the_interval_has_the_binomial_width():
    span = Span(0, 1, "x")
    scores = score([gold("ab", span)] * 400, [[span], [Span(1, 2, "x")]] * 200)
    assert scores.interval() == pytest.approx((0.451, 0.549), abs=0.008)


def test_only_the_models_labels_count(capsys):
    documents = [gold("a b", Span(0, 1, "CHEM"), Span(2, 3, "Disease"))]
    assert [span[:3] for span in keep_scored_labels(documents, ["chemical"])[0].spans] == [(0, 1, "chemical")]
    assert "Disease (1)" in capsys.readouterr().err
    assert keep_scored_labels(documents, ["chemical"], ["disease"])[0].spans[0][:3] == (2, 3, "chemical")
    with pytest.raises(InputError, match="the gold has CHEM"):
        keep_scored_labels(documents, ["protein", "DNA"])
