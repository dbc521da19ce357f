"""What the Annotate page shows follows from what was submitted, whatever else the user has done."""

import json

import pytest
from playwright.sync_api import expect

from tests.made_up import Record, write_xml
from tests.web.pages import annotate, settle, submit

FRENCH = {"languages": ["fre"], "vernacular": "Le traitement du cancer par la morphine."}


def choose_files(page, *files):
    page.goto("/")
    page.get_by_role("radio", name="File").check()
    page.set_input_files("#file", files)


def downloaded(page):
    with page.expect_download() as download:
        page.click("#download")
    return [json.loads(line) for line in download.value.path().read_text().splitlines()]


@pytest.fixture
def citations(tmp_path):
    records = [Record(pmid, **(FRENCH if pmid == 3 else {})) for pmid in range(1, 26)]
    return write_xml(tmp_path / "citations.xml", records)


@pytest.mark.parametrize("between", [",", ";", "|", ""])
def test_links_joined_with_no_space(page, between):
    page.goto("/")
    links = ["https://pubmed.ncbi.nlm.nih.gov/24/", "https://www.ncbi.nlm.nih.gov/pubmed/26?dopt=Abstract"]

    submit(page, "pmids", f"23{between or ' '}{between.join(links)}")

    expect(page.locator(".document h2")).to_have_text(["PMID 23", "PMID 24", "PMID 26"])


def test_every_file_is_annotated_or_named_as_unreadable(page, tmp_path):
    contents = {"one.txt": "Urea rose.", "ids.txt": "33157907\n33157908\n", "two.txt": "Zinc fell."}
    for name, content in contents.items():
        (tmp_path / name).write_text(content)

    choose_files(page, *(tmp_path / name for name in contents))

    expect(page.locator(".document h2")).to_have_text(["one", "two"])
    expect(page.locator("#notes")).to_contain_text("ids.txt: a list of PMIDs")


def test_a_change_of_model_tags_what_was_submitted(page):
    annotate(page, "We gave chloroquine.")
    page.fill("#text", "An edit about methotrexate.")
    page.get_by_role("radio", name="PMIDs").check()
    page.fill("#pmids", "24")

    page.select_option("#model", "markov")

    expect(page.locator(".ranked th").nth(2)).to_have_text("Score")
    expect(page.locator(".passage")).to_have_text("We gave chloroquine.")
    expect(page.locator("#about")).to_contain_text("by their letters alone")


def test_after_a_reload_another_model_reads_its_own_sections_of_the_file(page, citations):
    choose_files(page, citations)
    expect(page.locator(".overview")).to_contain_text("on this page, which has 10 of the 25 documents")
    page.reload()

    page.select_option("#model", "quaero")

    expect(page.locator(".passage")).to_have_text([FRENCH["vernacular"]])
    expect(page.locator("#notes")).to_contain_text("24 of its 25 citations are left out")
    expect(page.locator(".overview")).to_contain_text("DISO 1 (disorders)")


def test_a_change_of_model_keeps_the_page_and_back_still_works(page, citations):
    choose_files(page, citations)
    page.get_by_text("Next").click()
    page.select_option("#model", "markov")

    expect(page.locator(".ranked th").nth(2)).to_have_text("Score")
    expect(page.locator(".document h2").first).to_have_text("PMID 11")
    page.go_back()
    expect(page.locator(".document h2").first).to_have_text("PMID 1")


def test_back_after_the_skip_link(page):
    page.goto("/?pmids=24")
    page.locator(".skip").press("Enter")
    expect(page.locator("main")).to_be_focused()
    submit(page, "pmids", "26")
    expect(page.locator(".document h2")).to_have_text("PMID 26")

    page.go_back()

    expect(page.locator(".document h2")).to_have_text("PMID 24")
    expect(page.locator("#pmids")).to_have_value("24")


def test_the_cutoff_may_move_while_a_file_is_read(page, citations):
    held = []
    page.route("**/api/documents/read*", lambda route: held.append(route))
    with page.expect_request("**/api/documents/read*"):
        choose_files(page, citations)

    page.locator("#cutoff").fill("0.6")
    page.wait_for_url("**/?cutoff=0.6")
    held.pop().continue_()

    expect(page.locator(".document")).to_have_count(10)
    assert not held


def test_a_download_has_only_the_ticked_labels_and_clears_an_old_error(page):
    annotate(page, "The IL-2 gene promoter in human T cells requires NF-kappa B.")
    page.select_option("#model", "jnlpba-hmm")
    page.get_by_role("checkbox", name="protein").uncheck()
    page.route("**/api/documents/export*", lambda route: route.abort(), times=1)
    page.click("#download")
    expect(page.locator("#notes")).to_contain_text("does not answer")

    assert {mention["label"] for mention in downloaded(page)} == {"DNA", "cell_type"}
    expect(page.locator("#notes")).to_be_empty()


def test_the_details_open_again_after_escape_and_stay_on_the_screen(page):
    annotate(page, "Nothing here.\n\n" * 30 + "We gave dopamine." + "\n\nNothing here." * 30)
    settle(page)
    mark, details = page.locator("mark"), page.locator(".details")
    mark.evaluate("mark => scrollBy(0, mark.getBoundingClientRect().bottom - innerHeight + 2)")
    box = mark.bounding_box()

    for reopen in (
        lambda: page.mouse.click(box["x"] + 5, box["y"] + 5),
        lambda: page.keyboard.press("Enter"),
    ) * 2:
        reopen()
        expect(details).to_be_in_viewport(ratio=1)
        page.keyboard.press("Escape")
        expect(details).to_be_hidden()


@pytest.mark.parametrize(
    ("identifier", "address"),
    [
        ("MESH:D004298", "https://meshb.nlm.nih.gov/record/ui?ui=D004298"),
        ("C000589393", "https://meshb.nlm.nih.gov/record/ui?ui=C000589393"),
        ("chebi:15365", "https://www.ebi.ac.uk/chebi/CHEBI:15365"),
        ("javascript:alert(1)", None),
    ],
)
def test_an_identifier_links_to_its_database(page, identifier, address):
    page.goto("/?pmids=24")
    expect(page.locator(".document h2 a")).to_have_attribute("href", "https://pubmed.ncbi.nlm.nih.gov/24/")
    script = """async (identifier) =>
        (await import("/static/identifiers.js")).identifier({ identifier }).querySelector("a")?.href"""

    assert page.evaluate(script, identifier) == address
