import json

import pytest

from medline_mm.concepts.lexicon.context import link_mentions
from medline_mm.concepts.lexicon.index import lexicon_table
from medline_mm.concepts.lexicon.linker import Linker
from medline_mm.formats.lexicons.terms import Term
from medline_mm.names.acronyms.finder import find_acronyms

MADE_UP = [
    *("Iron(III) citrate", "Potassium Oxide"),
    *("Estradiol|E2", "Glutamic Acid", "Glutamates", "Gentamicins", "Contraceptives, Oral", "Bupropion"),
    *("Raloxifene Hydrochloride", "Cobalt|Co", "Carbon Monoxide", "Sodium Chloride", "Dopamine|intropin|DA"),
    *("Intropin", "Domoic acid|DA", "Doxorubicin", "Midazolam", "Phosphate", "Arginine", "Sodium Oxide"),
]
TERMS = [
    Term("own", entry.split("|")[0], name, place == 0)
    for entry in MADE_UP
    for place, name in enumerate(entry.split("|"))
]


@pytest.fixture(scope="module")
def linker():
    return Linker(lexicon_table(TERMS))


def brief(links):
    return [f"{link.identifier}/{link.method}{'?' * link.ambiguous}" for link in links]


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("intropin", ["Intropin/exact"]),
        ("DA", ["Domoic acid/exact?", "Dopamine/exact?"]),
        ("oestradiol", ["Estradiol/spelling"]),
        ("oral contraceptive", ["Contraceptives, Oral/plural"]),
        ("gentamicin", ["Gentamicins/plural"]),
        ("glutamate", ["Glutamic Acid/acid"]),
        ("bupropion HCl", ["Bupropion/salt"]),
        ("raloxifene", ["Raloxifene Hydrochloride/salt"]),
        ("CO", ["Carbon Monoxide/formula"]),
        ("NaCl", ["Sodium Chloride/formula"]),
        ("[3H]arginine", ["Arginine/isotope"]),
        ("sodium phosphate", []),
        ("Na2O2", []),
        ("KO", []),
        ("iron(III)", []),
        ("D-arginine", []),
        ("", []),
    ],
)
def test_a_name_is_linked_by_the_closest_method(linker, name, expected):
    assert brief(linker.link(name)) == expected


@pytest.mark.parametrize(
    ("definitions", "expected"),
    [
        ({"dopamine": 30, "dopamin": 5, "domoic acid": 1}, ["Dopamine/exact"]),
        ({"dopamine": 3, "domoic acid": 2}, ["Dopamine/exact?", "Domoic acid/exact?"]),
        ({"dopamine": 3, "ductus arteriosus": 2}, ["Dopamine/exact?"]),
    ],
)
def test_a_corpus_settles_an_acronym_or_leaves_it_ambiguous(linker, definitions, expected):
    assert brief(linker.link_acronym("DA", definitions)) == expected


def test_a_text_says_what_its_own_names_mean(linker):
    acronyms = find_acronyms("Domoic acid (DA) was given.")
    links = link_mentions(
        linker, ["DA", "midazolam", "midazolan", "MDZ", "XYZ"], [pair[:2] for pair in acronyms]
    )
    assert list(map(brief, links)) == [
        *(["Domoic acid/acronym"], ["Midazolam/exact"], ["Midazolam/context"], ["Midazolam/context"], [])
    ]


def test_one_lexicon_lends_another_its_synonyms():
    other = [Term("b", "7", "doxorubicin", True), Term("b", "7", "Adriamycin", False)]
    links = Linker(lexicon_table(TERMS + other)).link("adriamycin")
    assert brief(links) == ["7/exact", "Doxorubicin/other lexicon"]


def test_tag_and_evaluate_take_a_lexicon(cli, tmp_path):
    lexicon, text, corpus = (tmp_path / name for name in ("own.csv", "text.txt", "gold.txt"))
    lexicon.write_text("id,name\nX1,Chloroquine\nX2,Urea\n")
    text.write_text("Rats were given chloroquine.")
    [link] = json.loads(cli("tag", text, "--lexicon", lexicon).out)["links"]
    assert (link["identifier"], link["lexicon"]) == ("X1", "own.csv")

    rows = ["1|t|Chloro-quine, urea.", "1|a|", "1\t0\t12\tChloro-quine\tChemical\tX1"]
    rows += ["1\t14\t18\turea\tChemical\tX1", "1\t14\t18\turea\tChemical", "1\tCID\tX1\tD1"]
    corpus.write_text("\n".join(rows))
    report = " ".join(cli("evaluate", "links", corpus, "--lexicon", lexicon).out.split())
    assert "plain look-up 2 0.00 0.00 50.00 50.00 medline-mm 2 50.00 0.00 50.00 0.00" in report
    assert "urea exact Urea Chloroquine 1" in report

    corpus.write_text("1|t|Urea.\n1\tx\t4\tUrea\tChemical\tX2\n")
    assert "gold.txt, line 2" in cli("evaluate", "links", corpus, "--lexicon", lexicon).err


def test_one_stray_definition_is_not_every_mentions_meaning(tmp_path):
    (tmp_path / "lexicon.tsv").write_text("id\tname\nX1\trhein\n")
    linker = Linker.from_files([tmp_path / "lexicon.tsv"])

    links = [linker.link_acronym("Rh", {"rhein": 1}, documents) for documents in (1, 4, 100)]

    assert [[link.ambiguous for link in found] for found in links] == [[False], [True], []]
