from hypothesis import given
from hypothesis import strategies as st

from medline_mm.search.syntax import phrase, text_words
from medline_mm.search.terms import Term


@given(st.text(), st.sampled_from(["pubmed", "ovid"]))
def test_no_phrase_holds_a_character_with_a_meaning(name, syntax):
    assert not set(phrase(name, syntax)) & set('"()[]&|/:#*$?.\n')


def test_text_words_in_each_syntax():
    terms = [Term(name, "") for name in ('β-x[a]y" OR z*', "2,4-D", "2,4 d")]
    assert text_words(terms, "pubmed") == '("β-x a y or z"[tiab:~0] OR "2,4-D"[tiab:~0])'
    assert text_words(terms, "ovid") == '("beta-x a y or z" or "2,4-D").ti,ab.'
