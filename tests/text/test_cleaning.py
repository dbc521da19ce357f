"""Text as it is pasted gives the names of the clean text, at offsets into the text as given."""

import json
import random
import re
import textwrap
from itertools import islice
from unittest.mock import patch

import pyarrow as pa
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from medline_mm import load_model
from medline_mm.annotate.documents import annotate_documents
from medline_mm.formats.annotated.corpus import read_corpus
from medline_mm.text.cleaning.subscripts import SUBSCRIPTS
from medline_mm.text.cleaning.texts import BARE_RULES, FEW_BYTES, STRUCTURED_RULES, CleanColumn, CleanText
from medline_mm.text.document import Document

UNDONE = {
    "ciproﬂoxacin and sulﬁnic acid": "ciprofloxacin and sulfinic acid",
    "meth\xadotre\u200bxate\ufeff and metho\xad\ntrexate": "methotrexate and methotrexate",
    "acetylsalicylic\nacid, then sodium \r\n  chloride": "acetylsalicylic acid, then sodium chloride",
    "cyclophos-\nphamide and n-\ntridecanal": "cyclophosphamide and n-tridecanal",
    "cisplatin-\ninduced, 5-\nHT and anti-\r\nTNF": "cisplatin-induced, 5-HT and anti-TNF",
    "3-\nand 4-nitrophenol, pre-\nand post-dose": "3- and 4-nitrophenol, pre- and post-dose",
    "a lig-\nand": "a ligand",
    "<h4>Aim</h4>H<sub>2</sub>O<SUB>2</SUB>": "\n\nAim\n\nH2O2",
    '<i class="x">N</i>-acetyl, &#945;-, &beta;- and &amp;gamma;-': "N-acetyl, α-, β- and γ-",
    "CO&lt;sub&gt;2&lt;/sub&gt; <jats:italic>in vivo</jats:italic>": "CO2 in vivo",
    "H 2 O 2 and 18 F-FDG rose": "H2O2 and 18F-FDG rose",
    "Fe 3 O 4 , TiO 2 -coated": "Fe3O4, TiO2-coated",
    "Ca(OH) 2 and (NH 4 ) 2 SO 4 were": "Ca(OH)2 and (NH4)2SO4 were",
    "Ca 2+, Na + and SO 4 2- ions": "Ca2+, Na+ and SO42- ions",
    "[ 11 C]raclopride, 99m Tc and vitamin B 12 levels": "[11C]raclopride, 99mTc and vitamin B12 levels",
    "H 2\nO 2 rose": "H2O2 rose",
}
LEFT_ALONE = [
    "p<0.05 and n>3, a<b and c>d, R&D; AT&T",
    "One.\n\nTwo.\r\n \r\nThree.\fFour",
    "NaCl 5 mM, HCl 1 N, NO 3 days later, CO 2.5% and KCl 2 to 4 g",
    "In 2 patients at 37 C, 18 F and 12 M had HIV 1 or (Na + K)-ATPase",
    "vitamin D 3 times a week, CSF 5-HIAA and CIN 3",
]
PIECES = st.lists(
    st.sampled_from([*UNDONE, *LEFT_ALONE, *"<>&;- \n\r2OH", "𝛼", "&#0;", "&#xD800;"]), max_size=8
)
LIGATURES = {"ffi": "ﬃ", "fi": "ﬁ", "fl": "ﬂ", "ff": "ﬀ"}


@pytest.fixture(scope="module", params=["markov", "markov-plus", "crf"])
def model(request):
    return load_model(request.param)


def names(model, *texts):
    documents = annotate_documents([Document.plain("", text) for text in texts], model)
    return [[span.name for span in document.spans] for document in documents]


@pytest.mark.parametrize(("pasted", "clean"), [*UNDONE.items(), *zip(LEFT_ALONE, LEFT_ALONE, strict=True)])
def test_what_is_undone(pasted, clean):
    assert CleanText(pasted, BARE_RULES).text == clean


def test_a_mention_is_a_slice_of_the_text_as_given(model):
    text = "𝛼: <b>They</b> got cyclophos-\nphamide, ciproﬂoxacin and <i>sodium\r\nchloride</i>."
    expected = ["cyclophos-\nphamide", "ciproﬂoxacin", "sodium\r\nchloride"]

    assert [mention.text for mention in model.tag(text)] == expected
    rows = model.tag_batch([None, text]).to_pylist()
    assert [row["text"] for row in rows] == [text[row["start"] : row["end"]] for row in rows] == expected
    assert names(model, text) == [["cyclophosphamide", "ciprofloxacin", "sodium chloride"]]


def test_a_blank_line_or_a_section_ends_a_name(model):
    [citation] = annotate_documents([Document.citation("1", "", "We gave chloroquine\nsulfate too.")], model)

    assert "chloroquine" in [span.name for span in citation.spans]
    assert "chloroquine" in names(model, "We gave chloroquine\n\nsulfate too.")[0]
    assert names(model, "We gave chloroquine\nsulfate too.") == [["chloroquine sulfate"]]


def test_an_acronym_keeps_its_wrapped_definition():
    text = "We gave acetyl<i>salicylic</i>\nacid (ASA). ASA cut pain."
    [document] = annotate_documents([Document.plain("", text)], load_model("crf"))

    assert document.spans[-1].definition == "acetylsalicylic acid"
    assert [acronym.long for acronym in document.acronyms] == ["acetyl<i>salicylic</i>\nacid"]


def test_as_published_reads_the_text_as_it_is():
    model = load_model("markov", as_published=True)

    assert [mention.text for mention in model.tag("chloroquine\nsulfate")] == ["chloroquine", "sulfate"]


def test_markup_in_a_table_of_abstracts(cli, tmp_path):
    abstract = (
        "<h4>Results</h4>H<sub>2</sub>O<sub>2</sub>, <i>N</i>-acetylcysteine and &#945;-tocopherol fell."
    )
    (tmp_path / "own.tsv").write_text(f"PMID\tTitle\tAbstract\n1\tA study.\t{abstract}\n")

    found = [json.loads(line) for line in cli("tag", tmp_path / "own.tsv").out.splitlines()]

    assert [row.get("name", row["text"]) for row in found] == ["H2O2", "N-acetylcysteine", "α-tocopherol"]


@pytest.mark.parametrize("few_bytes", [0, FEW_BYTES], ids=["by Arrow", "by Python"])
@given(st.lists(st.tuples(PIECES.map("".join), st.booleans()), max_size=4))
def test_a_column_is_cleaned_as_each_text_would_be_with_no_search_for_signs(few_bytes, rows):
    texts = pa.array([text for text, _ in rows], pa.large_string())
    with patch("medline_mm.text.cleaning.texts.FEW_BYTES", few_bytes):
        column = CleanColumn(texts, [bare for _, bare in rows])

    for (text, bare), cleaned in zip(rows, column.texts.to_pylist(), strict=True):
        for rule in BARE_RULES if bare else STRUCTURED_RULES:
            text = rule.pattern.sub(rule.replacement, text)
        assert cleaned == text


@given(
    st.lists(st.sampled_from([*"CHON126 .,+-()%", " 2", " 12", " ", "Ca", "(OH)", "Cl", "CI"]), max_size=12)
)
@settings(max_examples=2000)
def test_every_spaced_formula_has_the_sign_of_one(pieces):
    text = "".join(pieces)

    assert SUBSCRIPTS.sign.search(text) or SUBSCRIPTS.pattern.sub(SUBSCRIPTS.replacement, text) == text


@given(PIECES.map("".join))
def test_each_character_leads_back_to_its_source_in_order(text):
    clean = CleanText(text, BARE_RULES)
    ranges = [clean.given_range(at, at + 1) for at in range(len(clean.text))]

    assert ranges == sorted(ranges)
    for character, (start, end) in zip(clean.text, ranges, strict=True):
        assert character == text[start:end] or character.isspace() or text[start] in "&ﬁﬂ"


def test_rewrapping_or_retypesetting_leaves_the_names_the_same(model, data):
    choose = random.Random(0)
    abstracts = [
        " ".join(document.text.split())
        for document in islice(read_corpus(data / "corpora/chemdner/development"), 200)
    ]

    def retypeset(text):
        lines = textwrap.wrap(text, choose.randint(30, 100), break_long_words=False, break_on_hyphens=False)
        text = choose.choice(["\n", "\r\n", " \n  "]).join(lines)
        text = re.sub("|".join(LIGATURES), lambda letters: LIGATURES[letters[0]], text)
        return re.sub("(?<=[a-z]{2})(?=[a-z]{2})", lambda _: "\xad" * (choose.random() < 0.1), text)

    # A hyphen before a line break is ambiguous where it stood before a space.
    abstracts = [text for text in abstracts if not re.search(r"\S[-\u2010-\u2013] ", text)]
    assert len(abstracts) > 150
    assert names(model, *map(retypeset, abstracts)) == names(model, *abstracts)


def test_breaks_at_hyphens_change_few_names(data):
    abstracts = [one.text for one in islice(read_corpus(data / "corpora/chemdner/development"), 300)]
    model = load_model("crf")

    wrapped = names(model, *(textwrap.fill(text, 40, break_long_words=False) for text in abstracts))

    assert (
        sum(
            one != other
            for one, other in zip(
                wrapped, names(model, *(" ".join(text.split()) for text in abstracts)), strict=True
            )
        )
        <= 15
    )
