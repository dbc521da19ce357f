"""A run that changes while it is served."""

import shutil

import pytest

from medline_mm.store.layout import PLAN
from medline_mm.store.postgres.load import load
from medline_mm.store.run_folder import RunFolder
from medline_mm.web.explore import served_run
from medline_mm.web.explore.name_page import NamePage, Wanted
from medline_mm.web.explore.served_run import ServedRun
from medline_mm.web.service import Service
from tests.postgres_fixtures import execute
from tests.web.made_up_run import write_run
from tests.web.servers import answer, refused, serving

FIRST = [("Of urea.", None, ["urea"])]
SECOND = [*FIRST, ("Of urea and zinc.", None, ["urea", "zinc"])]


@pytest.mark.parametrize("in_postgres", [False, True])
def test_the_next_request_sees_an_update(models, tmp_path, database, in_postgres):
    def publish(texts):
        run = RunFolder(write_run(tmp_path / "run", texts))
        if in_postgres:
            load(run, database, replace=True)
        return database if in_postgres else run.location

    with serving(Service(models, ServedRun(publish(FIRST)))) as client:
        assert answer(client.get("/api/trend/urea"))["documents"] == 1
        publish(SECOND)
        assert answer(client.get("/api/trend/urea"))["documents"] == 2
        assert answer(client.get("/api/names?q=zinc"))["total"] == 1
        if in_postgres:
            execute(database, "DROP SCHEMA public CASCADE")
        else:
            shutil.rmtree(tmp_path / "run")
        refused(client.get("/api/names"), 503, "the run cannot be read")


def test_a_question_that_an_update_cuts_across_is_asked_again(tmp_path):
    run, updates = ServedRun(str(write_run(tmp_path / "run", FIRST))), [SECOND]

    def question(reading):
        page = NamePage(reading, Wanted("urea"))
        if updates:
            write_run(tmp_path / "run", updates.pop())
        return page.summary()["mentions"], page.sentences(10, 0)[1]

    assert run.read(question) == (2, 2)


def test_a_half_published_run_is_not_read_but_texts_are_still_tagged(models, tmp_path, monkeypatch):
    monkeypatch.setattr(served_run, "PATIENCE_SECONDS", 0.05)
    run = write_run(tmp_path / "run", FIRST)
    with serving(Service(models, ServedRun(str(run)))) as client:
        (run / PLAN).write_text("{}")
        refused(client.get("/api/names"), 503, "being updated")
        body = {"documents": [{"passages": [{"text": "We gave dopamine."}]}]}
        tagged = answer(client.post("/api/documents/annotate", json=body))
        (run / PLAN).unlink()

        assert tagged["documents"][0]["mentions"] and "No identifiers" in tagged["warning"]
        assert answer(client.get("/api/names?q=urea"))["total"]
