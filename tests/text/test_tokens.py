from itertools import pairwise

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from medline_mm.sequence.hashing.table import text_hash
from medline_mm.text.batch import TextBatch
from medline_mm.text.tokens import MAX_SENTENCE_TOKENS, tokenize
from tests.text.plain_tokens import loose_form, plain_form, plain_sentences

TEXTS = st.text("abseNCOH0129 \n.,-()αβΔéÉś\u0301\xad\xa0‐₂𝛼中😀", max_size=40) | st.text(max_size=20)


def read(texts):
    """For each sentence, each token's text and its two hashes."""
    batch = TextBatch.of(texts)
    tokens = tokenize(batch)
    words = batch.slices(tokens.starts, tokens.ends).to_pylist()
    rows = list(zip(words, tokens.hashes.tolist(), tokens.loose_hashes.tolist(), strict=True))
    return [rows[first:end] for first, end in pairwise(tokens.sentences)]


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("NaCl", "Na Cl"),
        ("H2O2", "H 2 O 2"),
        ("PCBs", "PCBs"),
        ("TNFα", "TNF α"),
        ("(S)-2,3-diol", "( S ) - 2 , 3 - diol"),
        ("cafe\u0301ine...", "cafe\u0301ine . . ."),
    ],
)
def test_where_tokens_end(text, tokens):
    assert [word for sentence in read([text]) for word, *_ in sentence] == tokens.split()


@given(st.lists(TEXTS | st.none(), max_size=4))
@example(["a-" * (MAX_SENTENCE_TOKENS + 1), "b"])
def test_tokens_are_those_of_the_regular_expression(texts):
    assert read(texts) == [
        [(word, text_hash(plain_form(word)), text_hash(loose_form(word))) for *_, word in sentence]
        for text in texts
        for sentence in plain_sentences(text or "")
    ]


@pytest.mark.parametrize(
    ("pair", "same"), [("Urea urea", True), ("PCB PCBs", True), ("NO no", False), ("CAT cat", False)]
)
def test_which_tokens_are_one_term(pair, same):
    batch = TextBatch.of([pair])
    one, other = tokenize(batch).terms
    assert (one == other) == same
