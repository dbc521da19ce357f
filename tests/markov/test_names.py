from collections import Counter

import pytest

from medline_mm.markov.false_words import AnnotatedText, Evidence, derive_false_words
from medline_mm.markov.model import MarkovModel
from medline_mm.markov.tagger import MarkovTagger

CHEMICALS = """chloroquine sulfate methotrexate Methotrexate glycine glutamine hydrochloride benzo[a]pyrene
(R)-2-chlorobutane poly(ethylene) ethylene glycol 2,4-dinitrophenol phenylalanine 0.001 transl"""
MODEL = MarkovModel.train([CHEMICALS], ["We gave and water It bound did not salt author"], order=3)


def names(text, **options):
    return [mention.text for mention in MarkovTagger(MODEL, 6, **options).tag(text)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("We gave chloroquine sulfate, methotrexate and water.", ["chloroquine sulfate", "methotrexate"]),
        ("It bound glycine. Methotrexate did not.", ["glycine", "Methotrexate"]),
        ("A glutamine-rich, non-hydrochloride salt", ["glutamine", "hydrochloride"]),
        ('("benzo[a]pyrene")', ["benzo[a]pyrene"]),
        ("(R)-2-chlorobutane and poly(ethylene)", ["(R)-2-chlorobutane", "poly(ethylene)"]),
        ("2,4-dinitrophenol,\xa0phenylalanine", ["2,4-dinitrophenol", "phenylalanine"]),
        ("chloroquine\u2009sulfate\n\nglycine", ["chloroquine\u2009sulfate", "glycine"]),
        ("(poly(ethylene glycol) sulfate)", ["poly(ethylene glycol) sulfate"]),
        ("glycine (glutamine) sulfate", ["glycine", "glutamine", "sulfate"]),
        ("", []),
        pytest.param("(" * 200_000 + "glycine" + ")" * 200_000, ["glycine"], id="deep brackets"),
    ],
)
def test_names(text, expected):
    assert names(text) == names(text, as_published=True) == expected


def test_names_over_255_characters_are_counted_and_left_out():
    longest = " ".join(["glycine"] * 32)
    dropped = Counter()
    found = MarkovTagger(MODEL).tag_batch([longest, longest.replace(" ", "  ", 1)], dropped)
    assert (len(longest), found["text"].to_pylist(), dropped) == (255, [longest], {"too_long": 1})


def test_only_the_published_method_keeps_numbers_notes_and_false_words():
    text = "glycine, 0.001, sulfate (author's transl)"
    assert names(text, false_words=["SULFATE"]) == ["glycine"]
    assert names(text, as_published=True) == ["glycine", "0.001", "sulfate", "transl"]


def test_a_false_word_is_one_that_neither_annotations_nor_lists_call_a_chemical():
    tagger, text = MarkovTagger(MODEL), "glycine transl glycol"
    evidence = Evidence(tagger, [AnnotatedText(text, [(0, 7)])] * 3, ["sulfate"], protected=["Glycols"])
    assert derive_false_words(tagger, [[text, "sulfate ethylene 0.001"]], evidence) == ["ethylene", "transl"]
