"""What users stored with the release opens, whole, and can be added to."""

import json

import pytest

from medline_mm.models import SHIPPED
from medline_mm.store.layout import MODEL
from medline_mm.web.explore.served_run import ServedRun
from medline_mm.web.service import Service
from medline_mm.web.tagging.taggers import Models
from tests.made_up import Record, rounded, rows, tables, write_xml
from tests.postgres_fixtures import execute, holds
from tests.web.servers import answer, serving


def within(recorded, current):
    """`current` less the fields that are new since `recorded`."""
    if isinstance(recorded, dict) and isinstance(current, dict):
        return {key: within(value, current[key]) for key, value in recorded.items() if key in current}
    if isinstance(recorded, list) and isinstance(current, list) and len(recorded) == len(current):
        return list(map(within, recorded, current))
    return recorded if isinstance(recorded, float) and current == pytest.approx(recorded) else current


@pytest.fixture(params=["folder", "postgres"])
def source(request):
    if request.param == "folder":
        return str(request.getfixturevalue("released_run")), None
    return request.getfixturevalue("released_database"), "released"


def test_ready_queries_answer_as_they_did(cli, answers, source):
    location, schema = source
    for query, recorded in answers["queries"].items():
        printed = cli(
            "query", location, *query.split(), "--format=json", *[f"--schema={schema}"] * bool(schema)
        )
        assert within(recorded, json.loads(printed.out)) == recorded, query


def test_the_server_answers_as_it_did(answers, source):
    with serving(Service(Models(["markov"]), ServedRun(*source))) as client:
        for route, recorded in answers["routes"].items():
            assert within(recorded, answer(client.get(route))) == recorded, route
        for page in ("/", "/names", "/names/chloroquine", "/docs"):
            assert client.get(page).status_code == 200


def test_reading_a_run_changes_nothing_in_it(cli, released_run, tmp_path):
    def stored():
        return {path: path.read_bytes() for path in released_run.rglob("*") if path.is_file()}

    before = stored()

    assert "X:1" in cli("export", released_run, "--format", "pubtator").out
    assert cli("sample", released_run, "--output", tmp_path / "review").status == 0
    assert "chloroquine" in cli("expand", released_run, "chloroquine").out
    assert stored() == before


def test_adding_to_a_run_and_its_schema_ends_as_a_new_run_does(
    cli, spark, v1, released_run, released_database, tmp_path
):
    added = Record(6, "Tryptophan again.", "We gave 5-hydroxytryptamine (5-HT).")
    third = write_xml(tmp_path / "third.xml", [added], deletions=[(3, 2), 1])
    inputs = v1 / "first.xml", v1 / "second.xml", third

    outcome = cli("extract", third, "--output", released_run, "--db", released_database, "--schema=released")
    cli("run", *inputs, "--lexicon", v1 / "lexicon.tsv", "--output", tmp_path / "new")

    assert outcome.status == 0, outcome.err
    assert (3, "An early draft on phenylalanine.") in rows(released_run, "citations", "pmid", "title")
    assert rounded(tables(released_run)) == rounded(tables(tmp_path / "new"))
    assert holds(f"{released_database}?options=-csearch_path%3Dreleased", released_run)
    assert execute(released_database, "SELECT count(*) FROM released.citations") == [(4,)]


def test_a_judged_sheet_gives_the_precision_that_it_gave(cli, v1, answers):
    printed = json.loads(cli("precision", v1 / "sheet.csv", "--format", "json").out)

    assert within(answers["precision"], printed) == answers["precision"]


def test_a_run_gains_headings_when_its_inputs_are_read_again(cli, spark, v1, released_run, vocabulary):
    assert cli("link", released_run, "--vocabulary", vocabulary).status == 0

    outcome = cli("extract", v1 / "first.xml", v1 / "second.xml", "--output", released_run)

    assert "Reading 2 file(s) again" in outcome.err and len(list((released_run / "headings").iterdir())) == 2
    assert "again" not in cli("extract", v1 / "first.xml", "--output", released_run).err
    assert cli("verify", released_run).status == 0


def test_a_run_keeps_its_shipped_model_when_a_release_trains_that_anew(cli, spark, v1, tmp_path, monkeypatch):
    first, second, earlier = v1 / "first.xml", v1 / "second.xml", v1 / "models/crf.model"
    with monkeypatch.context() as then:
        then.setitem(SHIPPED, "crf", earlier)
        cli("extract", first, "--model", "crf", "--output", tmp_path / "run")
        cli("extract", first, second, "--model", "crf", "--output", tmp_path / "earlier")

    assert cli("extract", second, "--model", "crf", "--output", tmp_path / "run").status == 0
    assert tables(tmp_path / "run") == tables(tmp_path / "earlier")

    assert cli("extract", second, "--model", "crf", "--output", tmp_path / "run", "--retag").status == 0
    assert (tmp_path / "run" / MODEL).read_bytes() == SHIPPED["crf"].read_bytes()
    assert tables(tmp_path / "run") != tables(tmp_path / "earlier")
