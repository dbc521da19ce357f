import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import medline_mm
from medline_mm.evaluation.ner import evaluate
from scripts.cognates import as_french
from scripts.quaero_models import quaero

WORDS = """
    cancer du foie de l'œsophage hépatite aiguë chez l'enfant Étude d'une leucémie traitée par l'héparine
    À (É) rénale fièvre IRM - , . insuffisance épithélium ménopause paracétamol d'urée (AE) (l'IRM) l'
    (HA)
"""
WRITTEN = st.lists(st.sampled_from(WORDS.split()), max_size=20).map(" ".join)


@pytest.fixture(scope="module")
def model():
    return medline_mm.load_model("quaero")


def test_entities_nest(model):
    found = [(mention.text, mention.label) for mention in model.tag("Un cancer du foie chez l'enfant.")]

    assert found == [("cancer", "DISO"), ("cancer du foie", "DISO"), ("foie", "ANAT"), ("enfant", "LIVB")]


@settings(max_examples=200)
@given(WRITTEN)
def test_decomposed_accents_and_curly_apostrophes_give_the_same_entities(model, text):
    def typeset(plain):
        return unicodedata.normalize("NFD", plain).replace("'", "’")

    assert [(typeset(one.text), one.label, one.score) for one in model.tag(text)] == [
        (one.text, one.label, one.score) for one in model.tag(typeset(text))
    ]


@settings(max_examples=30)
@given(st.lists(WRITTEN, max_size=4))
def test_spans_never_depend_on_the_batch(model, texts):
    rows = model.tag_batch(texts).to_pylist()

    assert [(row["document"], row["start"], row["end"], row["label"]) for row in rows] == [
        (at, one.start, one.end, one.label) for at, text in enumerate(texts) for one in model.tag(text)
    ]


def test_it_passes_the_campaigns_winner(model, data):
    exact = {name: evaluate(model, documents)["exact"] for name, documents in quaero(data, "test").items()}

    assert (exact["EMEA"].gold, exact["MEDLINE"].gold) == (2200, 3099)
    assert exact["EMEA"].f > 0.702 and exact["MEDLINE"].f > 0.651


def test_english_words_are_respelled_as_french_ones():
    assert as_french("chronic leukemia, hepatitis and DNA") == "chronique leucemie, hepatite and DNA"
