"""A curator's week. The citations, and the compounds' codes and effects, are made up."""

import csv
import json
import shutil

import pytest
from playwright.sync_api import expect
from rdkit import Chem

from medline_mm import load_pipeline
from medline_mm.cli.main import execute
from medline_mm.web.explore.served_run import ServedRun
from medline_mm.web.service import Service
from medline_mm.web.tagging.taggers import Models
from tests.made_up import Record, write_xml
from tests.web.servers import serving

NEW, ASPIRINS_KEY = "5-bromo-3-nitropyridine-2-carbonitrile", "BSYNRYMUTXBXSQ-UHFFFAOYSA-N"
RECORDS = [
    Record(
        1,
        f"We synthesised {NEW} (ZQ-4711), a novel ABL1 inhibitor.",
        "ZQ-4711 reduced pain in rats.",
        year=2021,
    ),
    Record(2, "Levels of 5-bromo-2-cyano-3-nitropyridine were measured.", year=2022),
    Record(3, "Rats took 2-acetoxybenzoic acid, flavonoids, Fe3O4, 99mTc and phenolic compounds.", year=2021),
    Record(4, "The new compound madeupolide B (1) was isolated and inhibited ABL1.", year=1990),
    Record(5, "Patients were treated with fakotinib, an oral kinase inhibitor.", year=2020),
]


def call(*words):
    assert execute(list(map(str, words))) == 0


def queue(cli, run, *words):
    outcome = cli("discover", run, "--format=json", *words)
    assert outcome.status == 0, outcome.err
    return json.loads(outcome.out)


@pytest.fixture(scope="module")
def folder(spark, vocabulary, tmp_path_factory):
    folder = tmp_path_factory.mktemp("discovery")
    shutil.copy(vocabulary.with_name("made-up.tsv"), folder)
    (folder / "keys.csv").write_text(f"id,name,inchikey\nMESH:D001241,Aspirin,{ASPIRINS_KEY}\n")
    call(
        "vocabulary", "build", folder / "made-up.tsv", folder / "keys.csv", "--output", folder / "vocabulary"
    )
    call(
        "run",
        write_xml(folder / "a.xml", RECORDS),
        "--model=biomed",
        "--vocabulary",
        folder / "vocabulary",
        "--output",
        folder / "run",
    )
    call("discover", folder / "run", "--output", folder / "week")
    return folder


def test_a_row_is_a_substance_that_the_vocabulary_lacks(cli, folder):
    rows = queue(cli, folder / "run")
    first = rows[0]

    assert {row["name"] for row in rows} == {"ZQ-4711", "madeupolide B", "fakotinib"}
    assert first["synonyms"] == ["5-bromo-2-cyano-3-nitropyridine", NEW]
    assert (first["formula"], first["citations"], first["first_year"]) == ("C6H2BrN3O2", 2, 2021)
    assert first["said"][0] == "a novel ABL1 inhibitor" and "We synthesised" in first["sentences"][0]
    assert [row["name"] for row in queue(cli, folder / "run", "--since=2021")] == ["ZQ-4711"]


def test_decisions_outlast_an_update_and_reach_the_next_vocabulary(cli, folder, tmp_path):
    run, sheet = shutil.copytree(folder / "run", tmp_path / "run"), tmp_path / "decided.csv"
    answers = {
        "ZQ-4711": {"decision": "Accept "},
        "madeupolide B": {"decision": "r"},
        "fakotinib": {"maps_to": "Gleevec"},
    }
    rows = list(csv.DictReader((folder / "week/queue.csv").read_text("utf-8-sig").splitlines()))
    with sheet.open("w", newline="") as stream:
        stream.write("Week 1\n\n")
        writer = csv.DictWriter(stream, rows[0], delimiter=";")
        writer.writeheader()
        writer.writerows(row | answers[row["name"]] for row in rows)
    assert "1 to accept, 1 to map, 1 to reject" in cli("discover", run, "--record", sheet).out
    update = [
        Record(
            6,
            "The new compounds madeupolide B (1) and madeupolide C (2) were isolated and inhibited ABL1.",
            year=2023,
        ),
        Record(2, "Nothing."),
    ]
    call("run", write_xml(tmp_path / "b.xml", update), "--model=biomed", "--output", run)
    cli("verify", run)

    assert (
        [row["name"] for row in queue(cli, run, "--latest")]
        == [row["name"] for row in queue(cli, run)]
        == ["madeupolide C"]
    )
    (tmp_path / "new.sdf").write_text(cli("discover", run, "--accepted", "--format=sdf").out)
    [molecule] = Chem.SDMolSupplier(str(tmp_path / "new.sdf"))
    assert Chem.MolToInchiKey(molecule) == molecule.GetProp("inchikey")
    call(
        "vocabulary",
        "build",
        run / "decisions.csv",
        folder / "made-up.tsv",
        folder / "keys.csv",
        run,
        "--output",
        tmp_path / "next",
    )
    found = load_pipeline("biomed", tmp_path / "next")(
        f"Rats took {NEW}, fakotinib and 2-acetoxybenzoic acid."
    )
    assert [one.identifiers for one in found.mentions if one.label == "chemical"] == [
        (molecule.GetProp("identifier"),),
        ("MESH:D000068877",),
        ("MESH:D001241",),
    ]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("a,perhaps,", "cannot read 'perhaps'"),
        ("a,map,nothing", "maps_to must hold"),
        ("a,reject,Aspirin", "clear one"),
        ("a,,", "no row is decided"),
    ],
)
def test_a_bad_decision_is_named_and_none_is_kept(cli, folder, tmp_path, row, cause):
    (tmp_path / "sheet.csv").write_text(f"name,decision,maps_to\n{row}\n")

    assert cause in cli("discover", folder / "run", "--record", tmp_path / "sheet.csv").err
    assert not (folder / "run/decisions.csv").exists()


def test_a_curator_decides_on_the_page(cli, folder, browser, tmp_path):
    with browser.new_page() as page:
        page.goto((folder / "week/queue.html").as_uri())
        assert (
            page.locator("#facts img").evaluate("image => image.decode().then(() => image.naturalWidth)") > 0
        )
        page.keyboard.press("a")
        page.keyboard.press("m")
        page.keyboard.type("aspirin\n")
        page.keyboard.press("r")
        with page.expect_download() as download:
            page.keyboard.press("s")
        outcome = cli(
            "discover",
            folder / "run",
            "--record",
            download.value.path(),
            "--decisions",
            tmp_path / "mine.csv",
        )

    assert "1 to accept, 1 to map, 1 to reject" in outcome.out
    assert queue(cli, folder / "run", "--decisions", tmp_path / "mine.csv") == []


def test_a_names_page_draws_its_structure(folder, browser):
    with (
        serving(Service(Models(["markov"]), ServedRun(str(folder / "run")))) as client,
        browser.new_page() as page,
    ):
        page.goto(f"{client.base_url}names/{NEW}")
        expect(page.locator(".structure")).to_contain_text("C6H2BrN3O2", timeout=30_000)
        expect(page.locator(".structure img")).to_be_visible()
