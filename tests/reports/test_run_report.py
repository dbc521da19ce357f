from tests.made_up import Record, write_xml


def opened(browser, path):
    page = browser.new_page()
    events = []
    page.on("request", lambda request: events.append(request.url))
    page.on("dialog", lambda dialog: events.append(dialog.message))
    page.goto(path.as_uri())
    assert events == [path.as_uri()]
    return page


def test_the_bulk_report_has_every_part_and_fetches_nothing(browser, bulk_run):
    page = opened(browser, bulk_run / "report.html")

    assert "50,783 citations" in " ".join(page.locator(".totals").inner_text().split())
    assert "chemical names" in page.locator(".totals").inner_text()
    for term in ("A mention is", "log10", "differs only in its capitals", "acronym definitions in all"):
        assert term in page.locator("#terms").inner_text()
    assert page.locator("svg").count() == 3
    assert page.locator("#names td").first.inner_text() == "glucose"
    assert page.locator("#variants tr").count() > 10
    assert "1.26" in page.locator("#statistics").inner_text()
    page.set_viewport_size({"width": 375, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth") <= 375


def test_markup_in_a_name_stays_text(spark, cli, browser, tmp_path):
    name = "chloro<img/src=x>$\\methyl$phenylhydrazine"
    cli(
        "run",
        write_xml(tmp_path / "a.xml", [Record(1, f"We gave {name} to rats.")]),
        "--output",
        tmp_path / "run",
    )

    page = opened(browser, tmp_path / "run/report.html")

    assert page.locator("#names td").first.inner_text() == name
    assert page.locator("img").count() == 0


def test_a_run_with_no_names_and_no_variants(spark, cli, browser, tmp_path):
    cli(
        "extract",
        write_xml(tmp_path / "a.xml", [Record(1, "It was so.", year=None)]),
        "--output",
        tmp_path / "run",
    )

    assert cli("report", tmp_path / "run", "--output", tmp_path / "page.html").status == 0

    text = opened(browser, tmp_path / "page.html").inner_text("body")
    assert "found no names" in text
    assert "medline-mm variants" in text
