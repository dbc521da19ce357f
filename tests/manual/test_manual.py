"""The manual's links lead somewhere, its commands exist, and its examples give what it says."""

import doctest
import json
import re
import shlex
from importlib import import_module

import pytest

from medline_mm.cli.main import COMMANDS, _parser
from tests.made_up import REPOSITORY

PAGES = [REPOSITORY / "README.md", *sorted(REPOSITORY.glob("docs/**/*.md"))]
WITH_EXAMPLES = [
    ".".join(file.relative_to(REPOSITORY).with_suffix("").parts).removesuffix(".__init__")
    for file in sorted(REPOSITORY.glob("medline_mm/**/*.py"))
    if ">>> " in file.read_text()
]


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def options_of(command):
    parser = _parser(command.split())
    for word in command.split():
        parser = parser._subparsers._group_actions[0].choices[word]
    return {option for option in parser._option_string_actions if option.startswith("--")}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_a_pages_links_and_commands_exist(page):
    text = page.read_text().replace("\\\n", "")
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", text):
        file = page.parent / target if target else page
        assert file.exists() and (not anchor or anchor in anchors(file)), f"{target}#{anchor}"
    for line in re.findall(r"^ +(?:\$ )?medline-mm ([a-z].*)", text, re.MULTILINE):
        [command] = [command for command in COMMANDS if f"{line} ".startswith(f"{command} ")]
        assert set(re.findall(r"--[a-z-]+", line)) <= options_of(command), line
    assert "../shared" not in text


def test_the_readme_lists_every_page():
    listed = PAGES[0].read_text()

    assert [page.name for page in PAGES[1:] if f"({page.relative_to(REPOSITORY)})" not in listed] == []


def test_the_reference_has_every_command_and_option():
    reference = (REPOSITORY / "docs/reference/commands.md").read_text()

    for command in COMMANDS:
        assert f"### {command}\n" in reference
        assert {option for option in options_of(command) if option not in reference} == set(), command


def test_the_tutorial(cli, spark, tmp_path, monkeypatch):
    (tmp_path / "examples").symlink_to(REPOSITORY / "examples")
    monkeypatch.chdir(tmp_path)
    tutorial = (REPOSITORY / "docs/tutorial.md").read_text()
    steps = re.findall(r"^    \$ medline-mm (.*)\n((?:    [^$].*\n)*)", tutorial, re.MULTILINE)

    assert len(steps) > 8
    for line, shown in steps:
        outcome = cli(*shlex.split(line))
        assert outcome.status == 0, (line, outcome.err)
        assert outcome.out.count("\n") >= 2 or shown or line.startswith("verify"), line
        assert all(row.strip() in outcome.out for row in shown.splitlines()), outcome.out
    assert (tmp_path / "out/tour/report.html").exists() and (tmp_path / "out/judging/review.html").exists()

    monkeypatch.chdir(tmp_path / "out")  # as good as examples/, for the notebook's path to the run
    namespace = {}
    for cell in json.loads((REPOSITORY / "examples/notebook.ipynb").read_text())["cells"]:
        exec("".join(cell["source"]) if cell["cell_type"] == "code" else "", namespace)
    assert namespace["trend"]["documents"].sum() == 4 and list(namespace["tables"].relations["verb"]) == [
        "treats",
        "inhibits",
    ]


@pytest.mark.parametrize("module", WITH_EXAMPLES)
def test_the_examples_in_docstrings(module, monkeypatch):
    monkeypatch.chdir(REPOSITORY)

    assert doctest.testmod(import_module(module)).failed == 0


def test_the_examples_on_the_python_page(monkeypatch):
    monkeypatch.chdir(REPOSITORY)
    page = (REPOSITORY / "docs/reference/python.md").read_text().replace("```", "\n")

    result = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(page, {}, "python.md", None, 0))

    assert result.failed == 0 and result.attempted > 5
