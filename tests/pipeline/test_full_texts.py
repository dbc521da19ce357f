"""Full texts in a run. The articles and citations are made up."""

import json
import shutil

import pytest

from medline_mm import open_run
from medline_mm.cli.main import execute
from medline_mm.store.postgres.load import load
from medline_mm.store.run_folder import RunFolder
from medline_mm.store.tables import TABLES
from medline_mm.web.explore.served_run import ServedRun
from medline_mm.web.service import Service
from medline_mm.web.tagging.taggers import Models
from tests.made_up import Record, rows, write_xml
from tests.made_up_articles import write_article
from tests.made_up_citations import AKI
from tests.postgres_fixtures import new_database
from tests.web.servers import answer, serving

CITATION = Record(70, "Aspirin in rats.", "MEDLINE says cisplatin.", year=2021, headings=[AKI])


def add(run, vocabulary, *inputs):
    words = ["run", *inputs, "--model=biomed", "--vocabulary", vocabulary, "--output", run]
    assert execute(list(map(str, words))) == 0
    return run


def tables(run):
    return {table: rows(run, table) for table in TABLES if RunFolder(run).parts(table)}


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    folder = tmp_path_factory.mktemp("full-texts")
    write_article(folder / "pmc/PMC7.1/PMC7.1.xml", 7, 70)
    write_article(folder / "pmc/PMC8.1/PMC8.1.xml", 8, title="With no PMID.")
    write_xml(folder / "medline.xml", [Record(1, "Urea."), CITATION])
    return folder


@pytest.fixture(scope="module")
def joined(spark, vocabulary, files):
    return add(files / "run", vocabulary, files / "medline.xml", files / "pmc")


def test_a_full_text_joins_its_citation_and_counts_once(joined):
    run = open_run(joined)
    sliced = """
        SELECT count(*) AS total, count_if(substr(passages.text, start_offset + 1, end_offset - start_offset)
        = mentions.text) AS right
        FROM mentions LEFT JOIN passages USING (pmid, section) WHERE section NOT IN ('title', 'abstract')"""
    [counts] = run.sql(sliced).to_pylist()

    assert run.sql("SELECT pmid, year, version FROM citations ORDER BY 1").to_pydict() == {
        "pmid": [-8, 1, 70],
        "year": [2020, 2000, 2021],
        "version": [1, 1, 1],
    }
    assert run.sql("SELECT mentions, documents FROM names WHERE name = 'cisplatin'").to_pylist() == [
        {"mentions": 4, "documents": 2}
    ]
    assert run.table("headings")["pmid"].to_pylist() == [70] and counts["total"] == counts["right"] > 20


def test_either_order_of_arrival_gives_the_same_tables_in_postgres_too(
    cli, joined, files, vocabulary, postgres, tmp_path
):
    run, url = add(tmp_path / "run", vocabulary, files / "pmc"), new_database(postgres)
    load(RunFolder(run), url)
    add(run, vocabulary, files / "medline.xml")
    load(RunFolder(run), url)

    assert tables(run) == tables(joined) and cli("verify", run).status == 0
    for query, values in (
        ("citations", {"name": "cisplatin"}),
        ("evidence", {"concept": "piroxicam"}),
        ("top-concepts", {"section": "Methods"}),
        ("top-names", {}),
    ):
        assert open_run(url).query(query, **values) == open_run(run).query(query, **values), query


def test_revisions_later_versions_and_deletions(joined, files, vocabulary, tmp_path):
    run = shutil.copytree(joined, tmp_path / "run")
    later = write_article(tmp_path / "PMC7.3.xml", 7, 70, body="<p>Only amoxicillin.</p>")
    earlier = write_article(tmp_path / "PMC7.2.xml", 7, 70, body="<p>Only metformin.</p>")
    add(run, vocabulary, later, earlier, write_xml(tmp_path / "revised.xml", [Record(70, "Dopamine.")]))

    def names(run):
        return set(open_run(run).sql("SELECT name FROM mentions WHERE pmid = 70")["name"].to_pylist())

    assert {"Dopamine", "amoxicillin", "cisplatin"} <= names(run) and not names(run) & {
        "metformin",
        "Aspirin",
    }
    assert tables(add(tmp_path / "again", vocabulary, run)) == tables(run)
    add(run, vocabulary, write_xml(tmp_path / "deleted.xml", [], [70]))
    assert {"Aspirin", "amoxicillin"} <= names(run) and "Dopamine" not in names(run)


def test_queries_samples_and_exports_keep_to_a_kind_of_section(cli, joined, tmp_path):
    found = json.loads(cli("query", joined, "citations", "cisplatin", "section=methods", "--format=json").out)
    exported = list(map(json.loads, cli("export", joined, "--section=results").out.splitlines()))
    cli("sample", joined, "--section=results", "--output", tmp_path)
    sheet = (tmp_path / "sheet.csv").read_text()

    assert [(row["pmid"], row["sentence"][:18]) for row in found] == [
        (70, "Rats got cisplatin"),
        ("PMC8", "Rats got cisplatin"),
    ]
    assert {(one["document"], one["start"]) for one in exported if one["text"] == "Piroxicam"} == {
        ("70", 0),
        ("PMC8", 0),
    }
    assert "Piroxicam caused" in sheet and "Rats got" not in sheet and '"-8"' not in sheet
    assert "no kind of section" in cli("query", joined, "top-names", "section=middle").err


def test_pages_show_passages(joined, browser):
    from playwright.sync_api import expect

    with serving(Service(Models(["biomed"]), ServedRun(str(joined)))) as client, browser.new_page() as page:
        assert (
            answer(client.get("/api/sentences/Piroxicam"))["items"][0]["after"]
            == " caused acute kidney injury."
        )
        page.goto(f"{client.base_url}concepts/MESH:D002945")
        page.get_by_label("Section", exact=True).select_option("methods")
        expect(page.locator("#citations li .hint")).to_contain_text(["methods (Dosing results)", "PMC8"])
        page.goto(f"{client.base_url}?pmids=70")
        expect(page.locator("h3.kind")).to_contain_text(["methods", "results"], timeout=40_000)
