"""A run without concepts must not take a symbol for a stray definition of it. The texts are made up."""

import pytest

from medline_mm.cli.main import execute
from tests.made_up import Record, write_xml

TITLES = [
    *["Levels of Cu, K+ and MgO were measured, with copper and potassium."] * 12,
    "We measured Cadmium Cd copper (Cu).",
    "Rats had ketorolac (K+).",
    *["Rats had methylglyoxal (MGO)."] * 2,
    *["Rats had thyrotropin-releasing hormone (TRH)."] * 4,
    "Rats had thyrotrophin releasing hormone (TRH).",
]


@pytest.fixture(scope="module")
def run(spark, tmp_path_factory):
    folder = tmp_path_factory.mktemp("symbols")
    source = write_xml(folder / "a.xml", [Record(pmid, title) for pmid, title in enumerate(TITLES, 1)])
    assert execute(["run", str(source), "--model=crf", "--output", str(folder / "run")]) == 0
    return folder / "run"


@pytest.mark.parametrize(
    ("name", "wanted", "unwanted"),
    [
        ("Cu", ['"copper"'], "cadmium"),
        ("K+", ['"potassium"'], "ketorolac"),
        ("MgO", ['"mgo"'], "methylglyoxal"),
        ("TRH", ['"trh"', '"thyrotropin-releasing hormone"'], "copper"),
    ],
)
def test_a_symbol_keeps_its_substance(cli, run, name, wanted, unwanted):
    query = cli("expand", run, name).out.lower()

    assert all(term in query for term in wanted) and unwanted not in query, query
