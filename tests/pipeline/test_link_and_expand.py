import json
import shutil

import pytest

from medline_mm.cli.main import execute
from medline_mm.pipeline import link
from medline_mm.store.publish import drafting
from medline_mm.store.run_folder import RunFolder
from tests.made_up import Record, rows, write_xml

TITLES = [
    *["Rats had 5-hydroxytryptamine (5-HT)."] * 3,
    *["Rats had 5-hydroxytrytpamine (5-HT)."] * 2,
    *["Rats had 5-hydroxytryptamide (5-HT)."] * 2,
    "Rats had 5-hydroxy-tryptamine.",
    "Rats had 5-hydroxytryptamine and hydroxyaminoethylindole.",
    "Rats had hydroxyaminoethylindole.",
    *["Rats had chlorpromazine (CPZ)."] * 2,
    "Rats had cyclopropylpiperazine (CPZ).",
]
LEXICON = "id,name\nX1,Serotonin\nX1,5-hydroxytryptamine\nX1,hydroxyaminoethylindole\nX2,Chlorpromazine\n"


@pytest.fixture(scope="module")
def run(spark, tmp_path_factory):
    folder = tmp_path_factory.mktemp("linked")
    source = write_xml(folder / "a.xml", [Record(pmid, title) for pmid, title in enumerate(TITLES, 1)])
    (folder / "own.csv").write_text(LEXICON)
    assert execute(["extract", str(source), "--output", str(folder / "run")]) == 0
    assert execute(["variants", str(folder / "run")]) == 0
    assert execute(["link", str(folder / "run"), "--lexicon", str(folder / "own.csv")]) == 0
    (folder / "own.csv").unlink()
    return folder / "run"


def test_links_and_their_lexicons_are_recorded(run):
    links = rows(run, "links")
    assert ("5-hydroxy-tryptamine", "X1", "Serotonin", "own.csv", "spelling", False) in links
    assert "5-hydroxytryptamide" not in {name for name, *_ in links}
    assert [(entry["lexicon"], entry["names"]) for entry in RunFolder(run).manifest().lexicons] == [
        ("own.csv", 4)
    ]


def test_many_tasks_give_the_same_links_from_the_stored_lexicon(spark, run, tmp_path, monkeypatch):
    copy = RunFolder(shutil.copytree(run, tmp_path / "run"))
    monkeypatch.setattr(link, "bucket_count", lambda rows: 3)
    with drafting(copy) as draft:
        link.stage_links(spark, draft, draft.run.manifest())
        draft.publish(copy.manifest())
    assert len(copy.parts("links")) == 3
    assert rows(tmp_path / "run", "links") == rows(run, "links")


def test_a_bad_lexicon_leaves_the_links(cli, run, tmp_path):
    before = rows(run, "links")
    assert "no such file" in cli("link", run, "--lexicon", tmp_path / "none.tsv").err
    assert rows(run, "links") == before


def test_expansion_joins_spellings_variants_and_synonyms(cli, run):
    counts = json.loads(cli("expand", run, "5-Hydroxytryptamine", "--counts", "json").out)
    assert {row["spelling"]: (row["citations"], row["added"]) for row in counts if not row["caution"]} == {
        "5-Hydroxytryptamine": (4, 4),
        "5-hydroxytrytpamine": (2, 2),
        "hydroxyaminoethylindole": (2, 1),
        "5-hydroxy-tryptamine": (1, 1),
        "Serotonin": (0, 0),
    }
    assert "tryptamide" not in cli("expand", run, "5-HT").out
    assert '"5-hydroxytryptamide"[tiab:~0]' in cli("expand", run, "5-HT", "--cautioned").out


def test_a_name_that_only_the_lexicon_has_is_expanded_with_keys_of_any_age(cli, run, monkeypatch):
    query = cli("expand", run, "serotonin").out
    assert '"5-hydroxytryptamine"[tiab:~0]' in query
    monkeypatch.setattr("medline_mm.store.lexicon.KEYS_METADATA", {b"key_version": b"later"})
    assert cli("expand", run, "serotonin").out == query


def test_an_acronyms_meanings_stay_apart(cli, run):
    first = cli("expand", run, "cpz")
    assert first.out == '("chlorpromazine"[tiab])\n'
    assert "2. cyclopropylpiperazine" in first.err
    assert (
        cli("expand", run, "CPZ", "--meaning", 2, "--syntax", "ovid").out
        == '("cyclopropylpiperazine").ti,ab.\n'
    )


@pytest.mark.parametrize(
    ("words", "cause"), [(["urea'"], "no name"), (["*"], "letters"), (["CPZ", "--meaning", 3], "has 2")]
)
def test_mistakes_print_no_query(cli, run, words, cause):
    status, out, err = cli("expand", run, *words)
    assert (status, out) == (1, "")
    assert cause in err
