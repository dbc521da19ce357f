import pytest

from tests.evaluation.made_up_runs import read_csv, write_run

NAMES = ["(+)-catechin", "-OH", "17β-estradiol", '</script><img src=x onerror="document.title=1">', "1-2"]


@pytest.fixture
def folder(cli, tmp_path):
    run = write_run(tmp_path / "run", [(name, "chemical", 3.14159, 1) for name in NAMES])
    assert cli("sample", run, "--output", tmp_path / "sample").status == 0
    return tmp_path / "sample"


@pytest.fixture
def page(browser, folder):
    context = browser.new_context(offline=True)
    page, errors = context.new_page(), []
    page.on("pageerror", lambda error: errors.append(error))
    page.goto((folder / "review.html").as_uri())
    yield page
    context.close()
    assert not errors


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def saved(page):
    with page.expect_download() as download:
        press(page, "s")
    return download.value.path()


def test_names_are_shown_as_text_with_the_rubric_and_no_score(page):
    shown = set()
    for _ in NAMES:
        name, text = page.inner_text("#name"), page.inner_text("body")
        assert page.inner_text("mark") == name
        assert "side chain" in text and "3.14" not in text and "2 to 5" not in text
        shown.add(name)
        press(page, "ArrowRight")
    assert shown == set(NAMES)
    assert page.locator("img").count() == 0


def test_the_page_saves_the_same_csv(page, folder):
    assert saved(page).read_bytes() == (folder / "sheet.csv").read_bytes()


def test_judging_by_keyboard_ends_in_a_figure(cli, page):
    press(page, "y", "y", "ArrowLeft", "n", "c")
    page.keyboard.type('=any "note", yes')
    press(page, "Enter", "Y", "u", "Control+y", "1", "n", "Delete")
    assert "Every row is judged" in page.inner_text("#notice")
    sheet = saved(page)
    assert [row["verdict"] for row in read_csv(sheet)] == ["yes", "no", "yes", "unsure", "yes"]
    assert read_csv(sheet)[2]["note"] == '\'=any "note", yes'
    assert "Per name     75.0%" in cli("precision", sheet).out


def test_progress_outlives_the_page_until_started_again(page):
    press(page, "y", "n", "y", "ArrowLeft", "Delete")
    page.reload()
    assert (page.inner_text("#count"), page.inner_text("#position")) == ("2 of 5 judged", "Row 3 of 5")
    page.once("dialog", lambda dialog: dialog.accept())
    page.click("#reset")
    assert page.inner_text("#count") == "0 of 5 judged"


def test_a_browser_that_keeps_nothing_says_so_and_still_saves(page):
    page.evaluate("() => { Storage.prototype.setItem = () => { throw new Error('full'); }; }")
    press(page, "n")
    assert "does not keep your progress" in page.inner_text("#notice")
    assert read_csv(saved(page))[0]["verdict"] == "no"


def test_one_persons_saves_count_once_and_the_later_prevails(cli, page):
    press(page, "y", "n", "y")
    first = saved(page)
    press(page, "ArrowLeft", "n", "n")
    second = saved(page)

    printed = cli("precision", second, first).out

    assert "kappa" not in printed and printed == cli("precision", second).out
    page.once("dialog", lambda dialog: dialog.accept())
    page.click("#reset")
    page.fill("#judge", "=Second judge")
    press(page, "Enter", "y", "y", "n", "n")
    other = saved(page)
    assert read_csv(other)[0]["judge"] == "'=Second judge"
    assert cli("precision", first, second, other).out.count("kappa") == 1
