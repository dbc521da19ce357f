"""Relations in a run: its queries, updates, exports and samples. The citations are made up."""

import csv
import json
import shutil

import pytest

from medline_mm.store.postgres.load import load
from medline_mm.store.querying.database import open_database
from medline_mm.store.run_folder import RunFolder
from tests.made_up import Record, rows, write_xml
from tests.made_up_citations import CITATIONS
from tests.postgres_fixtures import new_database

LATER = [
    Record(2, "Advil was weighed."),
    Record(20, "Cisplatin causes acute kidney injury.", year=2010),
    Record(21, "Cisplatin prevents acute kidney injury.", year=2011),
    Record(22, "Cisplatin induces acute kidney injury.", year=2012),
]


def asked(cli, source, *words):
    outcome = cli("query", source, *words, "--format=json")
    assert outcome.status == 0, outcome.err
    return json.loads(outcome.out)


@pytest.fixture(scope="module")
def updated(concept_run, tmp_path_factory):
    from medline_mm.cli.main import execute

    folder = tmp_path_factory.mktemp("related")
    source = write_xml(folder / "later.xml", LATER)
    head, _, tail = source.read_text().rpartition("</Article>")
    retracted = (
        "<PublicationTypeList><PublicationType>Retracted Publication</PublicationType></PublicationTypeList>"
    )
    source.write_text(f"{head}{retracted}</Article>{tail}")
    run = shutil.copytree(concept_run, folder / "run")
    assert execute(["extract", str(source), "--model=biomed", "--output", str(run)]) == 0
    return run


def test_the_drugs_that_cause_a_disease_are_ranked_with_their_evidence(cli, updated):
    first, *others = asked(cli, updated, "relations", "concept=acute kidney injury", "type=causes")
    counted = ["subject_name", "documents", "opposite", "retracted", "first_year", "last_year"]

    assert [first[name] for name in counted] == ["Cisplatin", 3, 1, 1, 2004, 2012]
    assert "acute kidney injury" in first["sentence"] and "Curcumin" not in [
        row["subject_name"] for row in others
    ]
    evidence = asked(cli, updated, "evidence", "cisplatin", "Kidney Diseases", "type=Positive_Correlation")
    assert {row["pmid"]: row["is_retracted"] for row in evidence} == {7: False, 20: False, 22: True}
    assert "machine has read" in cli("query", updated, "relations").err


def test_a_class_includes_its_members_unless_told_not_to(cli, concept_run):
    def subjects(*words):
        return {row["subject_name"] for row in asked(cli, concept_run, "relations", "concept=NSAIDs", *words)}

    assert "Ibuprofen" in subjects("type=cause") and "Ibuprofen" not in subjects("below=no")
    assert "give one of causes" in cli("query", concept_run, "relations", "type=heals").err
    assert "Did you mean" in cli("query", concept_run, "relations", "pain", "other=asprin").err


def test_an_update_ends_in_a_clean_runs_relations_in_postgres_too(
    cli, concept_run, updated, vocabulary, postgres, tmp_path
):
    url, inputs = (
        new_database(postgres),
        [write_xml(tmp_path / "first.xml", CITATIONS), updated.parent / "later.xml"],
    )
    cli("extract", *inputs, "--model=biomed", "--output", tmp_path / "run")
    assert "no concepts to relate" in cli("relate", tmp_path / "run").err
    cli("link", tmp_path / "run", "--vocabulary", vocabulary)
    assert "relate RUN" in cli("query", tmp_path / "run", "relations").err
    assert cli("relate", tmp_path / "run").status == 0
    assert rows(tmp_path / "run", "relations") == rows(updated, "relations")

    for run in (concept_run, updated):
        load(RunFolder(run), url)
    with open_database(url) as server, open_database(updated) as folder:
        for query, values in (
            ("relations", {"limit": 99}),
            ("relations", {"concept": "NSAIDs"}),
            ("evidence", {"concept": "AKI"}),
        ):
            assert list(server.ask(query, values).rows) == list(folder.ask(query, values).rows) != []


def test_an_own_model_is_kept_for_updates(cli, concept_run, tmp_path):
    from medline_mm.models.readers import shipped_relations

    run, model = shutil.copytree(concept_run, tmp_path / "run"), tmp_path / "model"
    renamed = shipped_relations()._replace(types=[f"own_{name}" for name in shipped_relations().types])
    model.write_bytes(renamed.to_file().to_bytes())
    assert cli("relate", run, "--model", model).status == 0
    model.unlink()
    assert cli("run", write_xml(tmp_path / "later.xml", LATER), "--model=biomed", "--output", run).status == 0

    assert 20 in {
        row["pmid"] for row in asked(cli, run, "evidence", "cisplatin", "type=own_positive_correlation")
    }


def test_exports(cli, concept_run, tmp_path):
    assert (
        "7\tPositive_Correlation\tMESH:D002945\tMESH:D058186\n"
        in cli("export", concept_run, "--format=pubtator").out
    )
    assert cli("export", concept_run, "--format=kgx", "--output", tmp_path).status == 0
    nodes, edges = (
        list(csv.DictReader((tmp_path / f"{name}.tsv").read_text().splitlines(), delimiter="\t"))
        for name in ("nodes", "edges")
    )

    assert {node["id"] for node in nodes} == {edge[end] for edge in edges for end in ("subject", "object")}
    assert ("MESH:D007052", "biolink:causes", "PMID:1|PMID:2") in {
        (edge["subject"], edge["predicate"], edge["publications"]) for edge in edges
    }


def test_relations_are_judged_as_names_are(cli, concept_run, tmp_path):
    assert cli("sample", concept_run, "--of=relations", "--label=causes", "--output", tmp_path).status == 0
    sheet = tmp_path / "sheet.csv"
    drawn = list(csv.DictReader(sheet.read_text("utf-8-sig").splitlines()))
    with sheet.open("w", newline="") as stream:
        writer = csv.DictWriter(stream, drawn[0])
        writer.writeheader()
        writer.writerows(row | {"verdict": "yes"} for row in drawn)

    assert "Cisplatin causes Acute Kidney Injury" in {row["name"] for row in drawn}
    assert "100.0%" in cli("precision", sheet).out
