import re
from itertools import accumulate

import pytest
from hypothesis import given
from hypothesis import strategies as st

from medline_mm.text.batch import TextBatch
from medline_mm.text.characters import Characters, code_of
from medline_mm.text.sentences import ends_sentence, sentence_spans


@pytest.mark.parametrize(
    "sentences",
    [
        ["It bound glycine.", "Urea rose!", "Did it?"],
        ["E. coli grew (Fig. 2), as Li et al. (2004) saw at 0.5 mM."],
        ["𝛼 fell (a lot.)", "p53 rose.", "mRNA fell.", "p-Cresol rose.", "2-Butanol fell."],
        [],
    ],
)
@pytest.mark.parametrize("gap", [" ", "\xa0 ", "\r\n"])
def test_sentences(sentences, gap):
    text = gap + gap.join(sentences) + gap
    assert [text[start:end] for start, end in sentence_spans(text)] == sentences


def test_a_line_break_always_ends_a_sentence():
    assert sentence_spans("see e.g.\nurea\u2028zinc") == [(0, 8), (9, 13), (14, 18)]


@given(
    st.lists(
        st.sampled_from([*"  \n.)!", "word", "Word ", "al.", "é", "0", "a long run of plain words "])
    ).map("".join)
)
def test_no_gap_that_ends_a_sentence_is_passed_over(text):
    codes, spans, start = Characters.of(TextBatch.of([text])).codes, [], len(text) - len(text.lstrip())
    for gap in re.finditer(r"(?<=\S)\s+", text + "\n"):
        if ends_sentence(codes, *gap.span()):
            spans.append((start, gap.start()))
            start = gap.end()
    assert sentence_spans(text) == spans


@given(st.lists(st.text("abcdefghij \t\n\x1c\x7fé–", max_size=120), max_size=3))
def test_each_character_gets_its_code_and_its_offset(texts):
    codes, offsets = Characters.of(TextBatch.of(texts))
    sizes = [size for text in texts for size in (*(len(letter.encode()) for letter in text), 0)]
    assert codes.tolist() == [code_of(letter) for text in texts for letter in text + "\n"]
    assert offsets.tolist() == list(accumulate(sizes, initial=0))[:-1]
