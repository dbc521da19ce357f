import gzip
import io
import json
import tarfile

import pytest

from medline_mm import InputError
from medline_mm.sources.medline.inputs import find_inputs
from medline_mm.sources.pmc import files
from tests.made_up_articles import article, write_article


def read(content, warn=pytest.fail):
    content = content.encode() if isinstance(content, str) else content
    assert files.holds_articles(content)
    return list(files.read_articles(content, io.BytesIO(content), "a.xml", warn))


def package(members):
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w") as archive:
        for name, text in members.items():
            member = tarfile.TarInfo(name)
            member.size = len(text.encode())
            archive.addfile(member, io.BytesIO(text.encode()))
    return packed.getvalue()


def test_an_article_keeps_its_own_words_by_kind():
    [found] = read(article(7, 70))

    assert (found.pmcid, found.licence) == ("PMC7", "https://creativecommons.org/licenses/by/4.0/")
    assert (found.citation.pmid, found.citation.year, found.citation.abstract) == (
        70,
        2020,
        "We gave aspirin and cisplatin.",
    )
    assert [passage[1:] for passage in found.passages] == [
        ("abstract", None, "In short, ibuprofen."),
        ("introduction", None, "We studied malondialdehyde (MDA) and NH4HCO3."),
        (
            "methods",
            "Dosing results",
            "Rats got cisplatin, curcumin 3, metformin and Ca2+. They also got QZX daily.",
        ),
        ("caption", "Figure 1", "Levels of MDA. With α-tocopherol."),
        ("results", "What we saw", "Piroxicam caused acute kidney injury. QZX reduced pain."),
        ("table", "Table 1", "sodium\nchloride a"),
        ("abbreviations", None, "paracetamol (QZX)"),
    ]


def test_replies_and_packages_give_the_same_articles(monkeypatch):
    monkeypatch.setattr(files, "_BLOCK_BYTES", 7)
    alone = read(article(1, 10)) + read(article(2))
    spaced = [
        article(*ids, attributes='xmlns="https://jats.nlm.nih.gov/ns/archiving/1.3/"')
        for ids in ((1, 10), (2,))
    ]
    records = "".join(f"<record><metadata>{one}</metadata></record>" for one in spaced)

    assert alone[1].citation.pmid == -2
    assert (
        read(f'<?xml version="1.0"?><pmc-articleset>{article(1, 10)}{article(2)}</pmc-articleset>') == alone
    )
    assert (
        read(
            f'<OAI-PMH xmlns="http://www.openarchives.org/OAI/2.0/"><ListRecords>{records}</ListRecords></OAI-PMH>'
        )
        == alone
    )
    assert read(package({"PMC1/a.nxml": article(1, 10), "PMC1/a.jpg": "x", "PMC2.xml": article(2)})) == alone


def test_a_packages_bad_member_is_named_and_stops_no_other():
    warnings = []

    assert len(read(package({"PMC1.xml": article(1)[:-30], "PMC2.xml": article(2)}), warnings.append)) == 1
    assert "a.xml/PMC1.xml: corrupt or truncated" in warnings[0]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (article(1)[:-30], "truncated"),
        ('<OAI-PMH><error code="idDoesNotExist">No such id</error></OAI-PMH>', "No such id"),
        ("<article><front/></article>", "not JATS"),
        (article(1, body="<sec>" * 300 + "</sec>" * 300), "depth"),
        ('<!DOCTYPE article [<!ENTITY mine SYSTEM "a.txt">]>' + article(1, body="<p>&mine;</p>"), "mine"),
    ],
)
def test_bad_files_say_why(content, cause):
    with pytest.raises(InputError, match=cause):
        read(content)


def test_abbreviations_in_a_paragraph_are_a_list_too():
    [found] = read(article(1, body="<p>Abbreviations: 5-HT, serotonin; DA: dopamine.</p>"))

    assert found.passages[1][1:] == ("abbreviations", None, "serotonin (5-HT)\ndopamine (DA)")


def test_only_the_article_is_read_from_a_folder_of_the_bucket(tmp_path):
    own = write_article(tmp_path / "PMC5.2/PMC5.2.xml", 5)
    for name in ("PMC5.2.txt", "table-s1.csv", "figure.xml"):
        (own.parent / name).write_text("x")

    assert [file.location for file in find_inputs([str(tmp_path)])] == [str(own)]


def test_tag_reads_an_article_whose_acronyms_hold_throughout(cli, vocabulary, tmp_path):
    outcome = cli("tag", write_article(tmp_path / "a.nxml", 7), "--model=biomed", "--vocabulary", vocabulary)
    mentions = list(map(json.loads, outcome.out.splitlines()))

    assert {mention["document"] for mention in mentions} == {"PMC7"}
    assert {(one["text"], *one["identifiers"]) for one in mentions if one["text"] in ("MDA", "QZX")} == {
        ("MDA", "MESH:D008315"),
        ("QZX", "MESH:D000082"),
    }


def test_the_real_articles(data):
    for file in data.glob("pmc/*.gz"):
        [found] = read(gzip.decompress(file.read_bytes()))
        assert found.citation.abstract and found.licence and len(found.passages) > 10, file
        assert "introduction" in {passage.kind for passage in found.passages}, file
