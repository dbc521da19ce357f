"""The pages, in Chromium."""

import json
import random
import zipfile

from playwright.sync_api import expect

from medline_mm import load_model
from tests.made_up import SAMPLE
from tests.web.made_up_run import HTML, ODD_NAMES
from tests.web.pages import annotate, settle

TEXT = f"𝛼-tocopherol or zinc levels 😀 {HTML} &amp; N-acetylcysteine (NAC) raised dopamine. NAC fell."


def test_highlights_stay_in_place_and_html_stays_text(page):
    annotate(page, TEXT)

    assert page.locator(".passage").text_content() == TEXT
    assert page.locator(".passage mark").all_text_contents() == [m.text for m in load_model("crf").tag(TEXT)]
    assert page.locator("main img").count() == 0
    page.locator("mark", has_text="zinc").click()
    expect(page.locator(".details")).to_contain_text("16–20")


def test_nested_and_crossing_mentions_each_cover_their_own_characters(page):
    chance, text = random.Random(1), "a𝛼 <b>😀 cdefg"
    cases = [[sorted(chance.sample(range(len(text) + 1), 2)) for _ in range(5)] for _ in range(200)]
    cases = [sorted(spans, key=lambda span: (span[0], -span[1])) for spans in cases]
    page.goto("/names")
    script = """async ([text, cases]) => {
        const { highlighted } = await import("/static/highlights.js");
        return cases.map((spans) => {
            const mentions = spans.map(([start, end]) => ({ start: start + 7, end: end + 7, marks: [] }));
            const mark = ({ marks }) => marks[marks.push(document.createElement("mark")) - 1];
            const root = highlighted(Array.from(text), 7, mentions, mark);
            const covered = ({ marks }) => marks.map((mark) => mark.textContent).join("");
            return [root.textContent, ...mentions.map(covered)];
        });
    }"""

    assert page.evaluate(script, [text, cases]) == [[text, *(text[a:b] for a, b in spans)] for spans in cases]


def test_annotating_by_keyboard_alone(page):
    annotate(page, "We gave N-acetylcysteine (NAC) and dopamine.")
    for _ in range(6):  # Annotate, model, cutoff, format, Download, the text
        page.keyboard.press("Tab")
    page.keyboard.press("ArrowRight")

    expect(page.locator(":focus")).to_have_text("NAC")
    for words in ("Defined as N-acetylcysteine", "D000111", "Confidence 0."):
        expect(page.locator(".details")).to_contain_text(words)
    page.keyboard.press("Escape")
    expect(page.locator(".details")).to_be_hidden()
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.locator("mark.chosen")).to_have_count(1)


def test_model_and_cutoff_change_the_marks_and_the_download_and_outlast_a_reload(page):
    annotate(page, TEXT)
    page.select_option("#model", "markov")
    expect(page.locator("#cutoff")).to_have_attribute("max", "10")
    page.locator("#cutoff").fill("4")
    page.wait_for_url("**/?model=markov&cutoff=4")
    page.reload()
    expected = [mention.text for mention in load_model("markov", cutoff=4).tag(TEXT)]

    expect(page.locator(".passage mark")).to_have_text(expected)
    with page.expect_download() as download:
        page.click("#download")
    assert download.value.suggested_filename == "text.jsonl"
    assert [json.loads(line)["text"] for line in download.value.path().read_text().splitlines()] == expected


def test_labels_are_written_out_and_the_legend_hides_them(page):
    annotate(page, "The IL-2 gene promoter in human T cells requires NF-kappa B.")
    page.select_option("#model", "jnlpba-hmm")
    proteins = page.locator("mark[data-label=protein]")
    expect(proteins).to_have_text(["NF-kappa B"])
    assert proteins.evaluate("mark => getComputedStyle(mark, '::after').content") == '"protein"'

    page.get_by_role("checkbox", name="protein").press("Space")
    expect(proteins).to_have_count(0)
    expect(page.locator("mark[data-label=DNA]")).to_have_count(1)
    expect(page.get_by_role("checkbox", name="protein")).to_be_focused()


def test_pmids_as_people_paste_them_and_files(page):
    page.goto("/")
    page.get_by_role("radio", name="PMIDs").check()
    page.fill("#pmids", "PMID: 24; https://pubmed.ncbi.nlm.nih.gov/26/?from=x\n777. 24")
    page.keyboard.press("Enter")
    page.wait_for_url("**/?pmids=24+26+777")
    expect(page.locator(".document h2")).to_have_text(["PMID 24", "PMID 26"])
    expect(page.locator("#notes")).to_contain_text("PMID 777: not in this run")

    page.fill("#pmids", "PMC123")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("“PMC123” is not a PMID")

    page.get_by_role("radio", name="File").check()
    page.set_input_files("#file", SAMPLE)
    expect(page.locator("mark", has_text="methotrexate").first).to_be_visible()


def test_searching_and_paging_by_keyboard_with_an_address_for_each_view(page):
    page.goto("/names")
    expect(page.locator("#q")).to_be_focused()
    page.keyboard.type("acetylcystein")
    expect(page.locator("#found")).to_contain_text("like “acetylcystein”")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(page.locator("#variants ins")).to_have_text(["-L-", " "])
    links = page.locator("#sentences a[href*=pubmed]")
    expect(links.first).to_have_attribute("href", "https://pubmed.ncbi.nlm.nih.gov/23/")

    page.locator("#sentences").get_by_text("Next").press("Enter")
    expect(links.first).to_have_text("PMID 13")
    expect(page.locator(":focus")).to_have_text("Next →")
    page.reload()
    expect(links.first).to_have_text("PMID 13")
    page.go_back()
    expect(links.first).to_have_text("PMID 23")

    page.get_by_role("button", name="Copy").click()
    expect(page.locator("#query")).to_contain_text("Copied")
    assert page.evaluate("navigator.clipboard.readText()").startswith('("N-acetylcysteine"[tiab:~0]')
    page.get_by_text("What each spelling adds").click()
    expect(page.locator("#query tbody tr").first).to_have_text("N-acetylcysteine2323")


def test_awkward_names_survive_in_links(page):
    page.goto("/names/urea")
    links = page.locator("#together td a")
    expect(links).to_have_count(len(ODD_NAMES))
    addresses = {link.text_content(): link.get_attribute("href") for link in links.all()}
    page.route("**/api/{query,variants,acronyms,together}/**", lambda route: route.abort())  # to save time
    for name in ODD_NAMES:
        page.goto(addresses[name])
        expect(page.locator("#sentences mark")).to_have_text(name)
        assert page.locator("h1").text_content() == name and page.locator("main img, main b").count() == 0


def test_empty_and_error_states_say_what_to_do(page, bare):
    page.goto("/names/dopamien")
    expect(page.locator("#summary li")).to_have_text(["dopamine"])
    page.goto("/names?q=zzzzzz")
    expect(page.locator("#found")).to_contain_text("Try a part of it")

    page.route("**/api/trend/**", lambda route: route.abort(), times=1)
    page.goto("/names/insulin")
    expect(page.locator("#trend")).to_contain_text("does not answer")
    expect(page.locator("#sentences mark")).to_have_count(2)
    page.get_by_role("button", name="Try again").click()
    expect(page.locator("#trend")).to_contain_text("In 2 citations")

    page.goto(f"{bare.base_url}names")
    expect(page.locator("main")).to_contain_text("medline-mm serve out/run")


def test_nothing_overflows_a_phone(page):
    page.set_viewport_size({"width": 320, "height": 640})
    for view in ["/?pmids=1+27", "/names", "/names/N-acetylcysteine"]:
        page.goto(view)
        expect(page.locator("table:visible").first).to_be_visible()
        settle(page)
        assert page.evaluate("document.documentElement.scrollWidth") <= 320, view


def test_the_api_docs_work_with_no_network(page, on_folder):
    page.goto("/docs#/Annotate/annotate")
    page.get_by_role("button", name="Execute").click()

    expect(page.locator(".live-responses-table")).to_contain_text('"text": "methotrexate"')
    assert page.locator(".opblock").count() == len(on_folder.get("/openapi.json").json()["paths"])


def test_the_api_docs_save_a_zip(page):
    page.goto("/docs#/Annotate/export_documents")
    page.locator(".parameters select").select_option("brat")
    page.get_by_role("button", name="Execute").click()

    with page.expect_download() as download:
        page.get_by_role("link", name="Download file").click()
    assert zipfile.ZipFile(download.value.path()).namelist() == ["text.ann", "text.txt"]
