"""A run's concepts: making them, asking for them, and keeping them current."""

import json
import shutil

import pytest

from medline_mm.pipeline import layers
from tests import made_up_vocabulary
from tests.made_up import Record, rows, tables, write_xml
from tests.made_up_citations import CITATIONS
from tests.postgres_fixtures import holds


@pytest.fixture
def run(concept_run, tmp_path):
    return shutil.copytree(concept_run, tmp_path / "run")


def asked(cli, source, *words):
    outcome = cli("query", source, *words, "--format=json")
    assert outcome.status == 0, outcome.err
    return json.loads(outcome.out)


def pmids(cli, source, *words):
    return [row["pmid"] for row in asked(cli, source, "citations", *words)]


def test_queries_by_concept_in_both_engines(cli, concept_run, database):
    cli("load", concept_run, "--db", database)

    for source in (concept_run, database):
        assert pmids(cli, source, "concept=NSAIDs") == [3, 2, 1]
        assert pmids(cli, source, "concept=nsaid", "below=no") == [3]
        assert pmids(cli, source, "concept=paracetamol") == pmids(cli, source, "concept=D000082") == [5, 4]
        assert pmids(cli, source, "concept=AKI") == pmids(cli, source, "concept=kidney diseases") == [7, 2, 1]
        assert [row["documents"] for row in asked(cli, source, "trend", "concept=NSAIDs")] == [1, 2, 0, 0, 0]
        assert [row["name"] for row in asked(cli, source, "members", "NSAIDs")] == ["Aspirin", "Ibuprofen"]
        assert (
            asked(cli, source, "together", "concept=NSAIDs", "label=disease")[0]["name"]
            == "Acute Kidney Injury"
        )
        assert {row["name"] for row in asked(cli, source, "variants", "concept=aspirin")} == {
            "Aspirin",
            "aspirin",
            "ASA",
        }
        assert asked(cli, source, "similar", "concept=D000658")[1]["name"] == "amoxycillin"
        assert [row["name"] for row in asked(cli, source, "top-concepts", "label=mutation")] == [
            "DNMT3A p.R882H"
        ]
        assert "Advil" not in [row["name"] for row in asked(cli, source, "unlinked-names", "100")]
        assert "MESH:D008315 Malondialdehyde" in cli("query", source, "trend", "concept=MDA").err
        for typed in ("asprin", "concept=asprin"):
            outcome = cli("query", source, "trend", typed)
            assert outcome.status == 0 and "did you mean 'aspirin'" in outcome.err.lower()


def test_tag_gives_the_links_of_the_job(cli, concept_run):
    tagged = cli("tag", concept_run.parent / "first.xml", "--model=biomed", "--vocabulary", concept_run).out

    assert tagged == cli("export", concept_run).out
    assert sum(len(json.loads(line)["identifiers"]) for line in tagged.splitlines()) == len(
        rows(concept_run, "mention_concepts")
    )
    exported = cli("export", concept_run, "--format=pubtator").out
    assert "ASA\tChemical\tMESH:D001241" in exported and "DNMT3A\tGene\t1788" in exported


def test_updates_and_a_new_vocabulary_end_as_a_clean_run_does(
    cli, spark, run, concept_run, database, tmp_path, monkeypatch
):
    other = made_up_vocabulary.build(tmp_path / "other", without=["MESH:D001241"])
    later = [
        Record(1, "Piroxicam causes pain.", version=2),
        Record(4, "Cisplatin causes pain."),
        Record(11, "Advil."),
    ]
    updates = write_xml(tmp_path / "second.xml", later, [2]), write_xml(tmp_path / "third.xml", [], [(1, 2)])
    cli("load", run, "--db", database)

    cli("extract", updates[0], "--model=biomed", "--output", run, "--db", database)
    assert holds(database, run) and pmids(cli, run, "concept=piroxicam") == [1]
    with monkeypatch.context() as patch:
        patch.setattr(layers, "_tag", None)
        assert cli("link", run, "--vocabulary", other).status == 0
    cli("extract", updates[1], "--model=biomed", "--output", run, "--db", database)

    inputs = concept_run.parent / "first.xml", *updates
    cli("run", *inputs, "--model=biomed", "--vocabulary", other, "--output", tmp_path / "clean")
    assert tables(run) == tables(tmp_path / "clean") and holds(database, run)
    assert len(list((run / "_state/vocabulary").iterdir())) == 1
    assert pmids(cli, run, "concept=NSAIDs") == [11, 3, 1]


def test_lost_parts_and_a_lost_vocabulary_are_named_and_mended(cli, spark, run, concept_run, vocabulary):
    next((run / "mention_concepts").iterdir()).unlink()

    assert "mention_concepts" in cli("query", run, "top-concepts").err
    assert cli("verify", run, "--repair").status == 0
    shutil.rmtree(run / "_state/vocabulary")
    assert "--vocabulary" in cli("verify", run).err
    assert cli("link", run, "--vocabulary", vocabulary).status == cli("verify", run).status == 0
    assert tables(run) == tables(concept_run)


def test_with_no_vocabulary_the_headings_are_one(cli, spark, concept_run, tmp_path):
    outcome = cli("run", concept_run, "--model=biomed", "--output", tmp_path / "run")

    assert "own 3 MeSH headings" in outcome.err and "vocabulary download" in outcome.err
    assert pmids(cli, tmp_path / "run", "concept=acute kidney injury") == [7, 2, 1]
    assert (1, "heading", "MESH:D058186", "Acute Kidney Injury", True, ["chemically induced"], 1) in rows(
        tmp_path / "run", "headings"
    )
    assert len(rows(tmp_path / "run", "headings")) == sum(len(record.headings) for record in CITATIONS)


def test_the_report_and_a_sample_of_links(cli, concept_run, tmp_path):
    cli("sample", concept_run, "--of=links", "--label=chemical", "--output", tmp_path)

    assert "ASA → Aspirin (MESH:D001241)" in (tmp_path / "sheet.csv").read_text()
    assert "Is this the concept that is meant?" in (tmp_path / "review.html").read_text()
    assert '<table id="concepts">' in (concept_run / "report.html").read_text()


def test_evaluating_links(cli, vocabulary, tmp_path):
    spans = ["1\t0\t7\tAspirin\tChemical\tD001241", "1\t12\t16\tpain\tDisease\tD000140"]
    (tmp_path / "gold.txt").write_text("\n".join(["1|t|Aspirin cut pain.", "1|a|", *spans]))

    lines = [
        line.split()
        for line in cli(
            "evaluate", "links", tmp_path / "gold.txt", "--vocabulary", vocabulary
        ).out.splitlines()
    ]

    assert ["chemical", "1", "100.00", "0.00", "0.00"] in lines and [
        "all",
        "2",
        "50.00",
        "50.00",
        "50.00",
    ] in lines
