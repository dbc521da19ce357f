import csv
import io
import json

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

ROWS = [
    {"id": "a", "text": "We gave urea, then zinc."},
    {"id": "b", "text": None},
    {"id": "c", "text": "Dopamine."},
]
FOUND = [("a", "urea"), ("a", "zinc"), ("c", "Dopamine")]


def tagged(cli, *words):
    outcome = cli("tag", *words)
    assert outcome.status == 0, outcome.err
    return [(row["document"], row["text"]) for row in map(json.loads, outcome.out.splitlines())]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", 'id,text\na,"We gave urea, then zinc."\nb,\nc,Dopamine.\n'),
        (
            "a.txt",
            "\ufeffMy notes\r\n\r\nText;ID\r\nWe gave urea, then zinc.;a\r\n;\r\nNA;b\r\nDopamine.;c\r\n",
        ),
        ("a.tsv", "key\tyear\tabstract\na\t1\tWe gave urea, then zinc.\nc\t2\tDopamine.\n"),
        (
            "pasted.ris",
            "TY  – JOUR\nID  - a\nTI\xa0 – We gave urea, then zinc.\nER  -\n"
            "TY  — JOUR\nID  - c\nAB  -\xa0Dopamine.\nER  -",
        ),
        ("a.jsonl", "\n\n".join(map(json.dumps, ROWS))),
        (
            "a.ris",
            "Provider: made up\n\nTY  - JOUR\nID  - a\nTI  - We gave urea,\n  then\nAB  - zinc.\nER  - \n\n"
            "TY  - JOUR\nAN  - c\nT1  - Dopamine.\nER  -\n",
        ),
    ],
)
def test_each_form_gives_a_document_for_each_row(cli, tmp_path, name, content):
    (tmp_path / name).write_text(content, newline="")

    assert tagged(cli, tmp_path / name) == FOUND


def test_parquet_in_and_tables_out(cli, tmp_path):
    pq.write_table(pa.Table.from_pylist(ROWS), tmp_path / "in.parquet")
    cli("tag", tmp_path / "in.parquet", "--format=parquet", "--output", tmp_path / "out.parquet")
    table = csv.DictReader(io.StringIO(cli("tag", tmp_path / "in.parquet", "--format=csv").out))

    for rows in (pq.read_table(tmp_path / "out.parquet").to_pylist(), table):
        assert [(row["document"], row["text"]) for row in rows] == FOUND


def test_columns_that_are_not_obvious_are_asked_for(cli, tmp_path):
    file = tmp_path / "a.csv"
    file.write_text("Case,Notes,Plan\n=1,We gave urea.,Then zinc.\n")

    assert "Its columns are Case, Notes, Plan" in cli("tag", file).err
    assert (
        "has no column 'Plans'" in cli("tag", file, "--id-column=case", "--text-column", "Notes", "Plans").err
    )
    assert tagged(cli, file, "--id-column=case", "--text-column", "Notes", "plan") == [
        ("=1", "urea"),
        ("=1", "zinc"),
    ]
    assert (
        "\n'=1,plan,5,9,zinc,"
        in cli("tag", file, "--id-column=case", "--text-column", "Notes", "plan", "--format=csv").out
    )


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ('{"id": 1, "text": 5}', "line 1: text holds 5"),
        ('{"id": 1, "text": "a"}\n{"id', "line 2"),
        ("id,text\n,a", "no id"),
    ],
)
def test_a_bad_row_is_named(cli, tmp_path, content, cause):
    (tmp_path / "a").write_text(content)

    assert cause in cli("tag", tmp_path / "a").err


@pytest.mark.parametrize(
    "content", [json.dumps(ROWS), json.dumps(ROWS, indent=1), "\n".join(["# Notes", *map(json.dumps, ROWS)])]
)
def test_other_json_is_not_taken_for_prose(cli, tmp_path, content):
    (tmp_path / "a.json").write_text(content)

    outcome = cli("tag", tmp_path / "a.json")

    assert outcome.status == 1 and "line 1" in outcome.err and "JSON Lines" in outcome.err
