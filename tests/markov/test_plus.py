import math
from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from medline_mm import load_model
from medline_mm.markov import loading
from medline_mm.markov.plus.smoothing import ALPHABET_SIZE, RESERVE_PER_SYMBOL, CharacterModel
from medline_mm.markov.plus.training import train_plus
from medline_mm.markov.transitions import count_transitions
from medline_mm.markov.words import find_words
from medline_mm.models import SHIPPED
from medline_mm.support.errors import InputError
from medline_mm.support.model_file import ModelFile
from medline_mm.text.batch import TextBatch
from medline_mm.text.characters import Characters

WORDS = st.lists(st.text("abcX1", min_size=1, max_size=9), min_size=1, max_size=12)
FRAGMENTS = ["vitamin", "D", "acid", "Glucose", "based", "ml", "2", "β", "𝛼", " ", " ", *"-‐/()[],.\n"]


@pytest.fixture(scope="module")
def shipped():
    return load_model("markov-plus")


def reference_log_probability(training, word, order):
    def steps(text):
        padded = " " * order + text + " "
        return [padded[at : at + order + 1] for at in range(len(text) + 1)]

    seen, total = [step for known in training for step in steps(known)], 0
    for step in steps(word):
        probability = 1 / ALPHABET_SIZE
        for first in range(order, -1, -1):
            if following := Counter(other[-1] for other in seen if other[first:-1] == step[first:-1]):
                reserve = RESERVE_PER_SYMBOL * len(following)
                probability = (following[step[-1]] + reserve * probability) / (following.total() + reserve)
        total += math.log10(probability)
    return total


@given(WORDS, WORDS, st.integers(1, 7))
def test_the_table_agrees_with_plain_interpolation(training, words, order):
    model = CharacterModel.of(count_transitions(training, order), order)
    codes = Characters.of(TextBatch.of(words)).codes
    expected = [reference_log_probability(training, word, order) for word in words]
    assert model.log_probabilities(codes, find_words(codes, 1)) == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("A doxorubicin-based regimen", ["doxorubicin"]),
        ("A doxorubicin‐based regimen", ["doxorubicin"]),
        ("with 5 mg cisplatin/ml daily", ["cisplatin"]),
        ("5-Fluorouracil-induced damage", ["5-Fluorouracil"]),
        ("anti-doxorubicin antibodies", ["doxorubicin"]),
        ("the (doxorubicin)-treated group", ["doxorubicin"]),
        ("sodium/potassium ratio", ["sodium", "potassium"]),
        ("trans-resveratrol and alpha-tocopherol", ["trans-resveratrol", "alpha-tocopherol"]),
        ("Vitamin D and vitamin B12 intake", ["Vitamin D", "vitamin B12"]),
        ("vitamin D-deficient rats", ["vitamin D"]),
        ("vitamin\n\nD", []),
        ("We made 13-docosynoic acid in a day.", ["13-docosynoic acid"]),
        ("ascorbic acid was given", ["ascorbic acid"]),
        ("The acid was examined in COVID-19 patients.", []),
        ("", []),
    ],
)
def test_boundaries(shipped, text, names):
    assert [mention.text for mention in shipped.tag(text)] == names


@given(st.lists(st.lists(st.sampled_from(FRAGMENTS), max_size=14).map("".join), max_size=5))
def test_mentions_are_ordered_slices_that_do_not_depend_on_the_batch(shipped, texts):
    alone = [(number, *mention) for number, text in enumerate(texts) for mention in shipped.tag(text)]
    assert [tuple(row.values()) for row in shipped.tag_batch(texts).to_pylist()] == alone
    ends = Counter()
    for number, start, end, name, label, score in alone:
        assert ends[number] <= start < end
        assert (name, label) == (texts[number][start:end], "chemical")
        assert score > shipped.cutoff
        ends[number] = end


def test_only_a_users_own_false_words_apply():
    file = ModelFile.from_bytes(SHIPPED["markov-plus"].read_bytes(), "shipped")
    assert not loading.uses_false_words(file)
    tagger = load_model("markov-plus", false_words=["Cisplatin"])
    assert [mention.text for mention in tagger.tag("cisplatin-based, doxorubicin")] == ["doxorubicin"]


def test_listed_names_are_not_learnt_from_abstracts():
    classes = {"chemical": ["glucose", "phenol"]}
    with_names = train_plus(classes, [], ["Glucose and glucose-induced phenols"])
    assert with_names.to_file().to_bytes() == train_plus(classes, [], ["and induced"]).to_file().to_bytes()


@pytest.mark.parametrize(
    ("settings", "arrays"),
    [
        ({"order": 9}, {}),
        ({"order": 2}, {}),
        ({"classes": ["background"]}, {}),
        ({"classes": ["a", "b", "background"]}, {}),
        ({"classes": None}, {}),
        ({}, {"links": np.zeros(2)}),
        ({}, {"1.counts": np.ones(1, np.int64)}),
    ],
)
def test_a_damaged_file_is_refused(settings, arrays):
    sound = train_plus({"chemical": ["phenol"]}, ["some text"]).to_file()
    with pytest.raises(InputError, match="damaged"):
        loading.default_cutoff(ModelFile(sound.kind, sound.settings | settings, sound.arrays | arrays))
