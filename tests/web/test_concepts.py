"""Exploring by concept, through the API and in Chromium."""

import csv
import io

import pytest
from playwright.sync_api import expect

from medline_mm.formats.references import write_csv, write_ris
from medline_mm.store.postgres.load import load
from medline_mm.store.querying.database import open_database
from medline_mm.store.run_folder import RunFolder
from medline_mm.web.explore.rows import as_rows
from medline_mm.web.explore.served_run import ServedRun
from medline_mm.web.service import Service
from tests.postgres_fixtures import new_database
from tests.web.pages import settle
from tests.web.servers import answer, refused, serving

REVIEW = {"concept": ["NSAIDs", "MESH:D058186"]}


def selection(client, section, **values):
    return answer(client.get(f"/api/selection/{section}", params=values))


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("paracetamol", "Acetaminophen"),
        ("Motrin", "Ibuprofen"),
        ("d007052", "Ibuprofen"),
        ("Co", "Cobalt"),
        ("CO", "Carbon Monoxide"),
        ("ibuprophen", "Ibuprofen"),
    ],
)
def test_search_finds_a_concept_by_any_name(with_concepts, typed, name):
    first = answer(with_concepts.get("/api/concepts", params={"q": typed}))["items"][0]

    assert (first["name"], first["label"]) == (name, "chemical")


def test_a_selection_equals_the_ready_queries(with_concepts, concept_run):
    with open_database(concept_run) as database:
        trend, together = (
            as_rows(database.ask(query, {"concept": "NSAIDs"})) for query in ("trend", "together")
        )

    assert selection(with_concepts, "trend", concept="NSAIDs")["years"] == trend
    assert selection(with_concepts, "together", concept="NSAIDs")["items"] == together


def test_concepts_combine_with_and_and_or(with_concepts):
    def pmids(**values):
        return [item["pmid"] for item in selection(with_concepts, "citations", **values)["items"]]

    assert pmids(**REVIEW) == [2, 1]
    assert pmids(concept=["NSAIDs|cisplatin", "Kidney Diseases"]) == [7, 2, 1]
    assert pmids(concept="NSAIDs", below=False) == [3]
    assert pmids(concept=["cobalt", "pain"]) == []
    refused(with_concepts.get("/api/selection/trend?concept=MDA"), 422, "2 meanings")
    refused(with_concepts.get("/api/concepts/nothing"), 404, "no concept")


def test_the_strategy_equals_expands(with_concepts, concept_run, cli):
    built = selection(with_concepts, "strategy", **REVIEW, syntax="ovid", drop="Advil")
    words = ["NSAIDs", "--and", "MESH:D058186", "--syntax", "ovid", "--drop", "Advil"]

    assert built["query"] == cli("expand", concept_run, *words).out.strip()
    assert built["lines"][-1]["hits"] == 2


def test_postgres_gives_the_folders_answers(with_concepts, concept_run, models, postgres):
    url = new_database(postgres)
    load(RunFolder(concept_run), url, "mine")
    with serving(Service(models, ServedRun(url, "mine"))) as other:
        for section in ("trend", "citations", "spellings", "together", "relations"):
            assert selection(other, section, **REVIEW) == selection(with_concepts, section, **REVIEW)
        for address in ("/api/concepts/ibuprofen", "/api/concepts?q=a"):
            assert answer(other.get(address)) == answer(with_concepts.get(address))
        assert '"Motrin"[tiab]' in selection(other, "strategy", **REVIEW)["query"]


def test_downloads(with_concepts):
    table, ris, pmids = (
        with_concepts.get("/api/selection/download", params=REVIEW | {"format": form}).content.decode(
            "utf-8-sig"
        )
        for form in ("csv", "ris", "pmids")
    )

    assert [row["pmid"] for row in csv.DictReader(io.StringIO(table))] == pmids.split() == ["2", "1"]
    assert ris.count("ER  - ") == 2 and "TI  - Acute renal failure induced by Advil.\r\n" in ris


def test_a_downloads_text_stays_text():
    citation = dict.fromkeys(["year", "journal", "doi"]) | {
        "pmid": 1,
        "title": "=1+1",
        "abstract": "A.\nER  - ",
    }
    table, ris = io.StringIO(), io.StringIO()
    write_csv([citation], table)
    write_ris([citation], ris)

    assert "'=1+1" in table.getvalue() and ris.getvalue().count("\nER  -") == 1


def test_a_reviews_strategy_is_built_on_the_page(page, with_concepts):
    page.goto(f"{with_concepts.base_url}names?q=NSAIDs")
    page.locator("#concepts td a").first.click()
    expect(page.locator(".facts")).to_contain_text("Ibuprofen")
    page.fill("#other", "acute renal failure")
    page.locator("#candidates").get_by_role("link", name="AND Acute Kidney Injury").click()
    expect(page.locator("#citations mark")).to_contain_text(["Acute renal failure", "Advil", "Ibuprofen"])
    page.get_by_role("button", name="Build it").click()
    query = page.locator("textarea")
    expect(query).to_contain_text('"Motrin"[tiab]')

    page.locator("#strategy summary").first.click()
    page.get_by_role("checkbox", name="Motrin").click()
    expect(query).not_to_contain_text("Motrin")
    expect(page.get_by_role("checkbox", name="Motrin")).to_be_focused()
    page.reload()
    expect(query).to_contain_text("Advil")
    expect(query).not_to_contain_text("Motrin")
    with page.expect_download() as download:
        page.get_by_role("link", name="PMIDs").click()
    assert download.value.path().read_text() == "2\n1\n"
    page.set_viewport_size({"width": 320, "height": 640})
    settle(page)
    assert page.evaluate("document.documentElement.scrollWidth") <= 320


def test_links_keep_the_case_of_short_names(page, with_concepts):
    page.goto(f"{with_concepts.base_url}names/copper")
    page.locator("#together").get_by_role("link", name="CO", exact=True).click()
    expect(page.locator(".facts")).to_contain_text("Carbon Monoxide")
    page.goto(f"{with_concepts.base_url}names?q=Co")
    page.locator("#found td a").first.click()
    expect(page.locator(".facts")).to_contain_text("Cobalt")


def test_back_returns_to_each_search(page, with_concepts):
    page.goto(f"{with_concepts.base_url}names")
    for name in ("aspirin", "dopamine"):
        page.fill("#q", name)
        expect(page.locator("#found")).to_contain_text(f"like “{name}”")
    page.go_back()

    expect(page.locator("#q")).to_have_value("aspirin")


def test_a_relation_opens_its_sentences_with_both_ends_marked(page, with_concepts):
    page.goto(f"{with_concepts.base_url}concepts/MESH:D058186")
    page.get_by_label("Verb").select_option("treats")
    expect(page.locator(".claim summary")).to_have_text(
        ["Curcumin treats Acute Kidney Injury 1 citation · 2004"]
    )
    expect(page.locator("#relations")).to_contain_text("machine has read")
    page.locator(".claim summary").click()

    expect(page.locator(".claim mark")).to_have_text(["acute kidney injury", "curcumin"])


def test_annotate_shows_a_texts_relations(page, with_concepts):
    page.goto(f"{with_concepts.base_url}?pmids=7&model=biomed")
    page.get_by_role("button", name="Cisplatin causes acute kidney injury").click()

    expect(page.locator("mark.chosen")).to_have_text(["Cisplatin", "acute kidney injury"])
