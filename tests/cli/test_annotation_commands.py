"""`tag`, `export` and `evaluate ner`, on made-up texts."""

import json

import pytest

from medline_mm.formats.annotated.corpus import read_corpus
from tests.made_up import SAMPLE, rows


def mentions(outcome):
    assert outcome.status == 0, outcome.err
    return [json.loads(line) for line in outcome.out.splitlines()]


@pytest.fixture
def text(tmp_path):
    (tmp_path / "note.txt").write_bytes("𝛼 was given.\r\nAdd chloroquine.".encode())
    return tmp_path / "note.txt"


def test_plain_text_keeps_its_offsets(cli, text):
    [mention] = mentions(cli("tag", text))
    assert list(mention) == ["document", "start", "end", "text", "label", "score"]
    assert (mention["document"], mention["start"], mention["end"]) == (str(text), 18, 29)


@pytest.mark.parametrize("form", ["pubtator", "bioc", "brat", "conll"])
def test_what_tag_writes_can_be_scored_and_tagged(cli, text, tmp_path, form):
    output = tmp_path / "out"
    assert cli("tag", text, "--format", form, "--output", output).status == 0
    report = json.loads(cli("evaluate", "ner", output, "--model", "markov", "--format", "json").out)
    assert {(row["gold"], row["f"]) for row in report["measures"]} == {(1, 100)}
    assert [mention["text"] for mention in mentions(cli("tag", output))] == ["chloroquine"]


def test_abstracts_alone_are_tagged(cli, tmp_path):
    (tmp_path / "a.tsv").write_text("7\tA title.\tAdd chloroquine.\n")
    assert (
        cli("tag", tmp_path / "a.tsv", "--format", "chemdner").out == "7\tA\t4\t15\tchloroquine\tchemical\n"
    )
    assert mentions(cli("tag", tmp_path / "a.tsv", "--plain"))[0]["start"] == 15


def test_refusals_lose_nothing(cli, text, tmp_path):
    before = text.read_bytes()
    assert "--output FOLDER" in cli("tag", text, SAMPLE, "--format", "brat").err
    assert "also an input" in cli("tag", text, "--output", text).err
    assert "no such file" in cli("tag", SAMPLE, tmp_path / "none", "--output", text).err
    assert cli("tag", tmp_path / "none", "--format", "bioc").out == ""
    assert (list(tmp_path.iterdir()), text.read_bytes()) == ([text], before)


def test_the_table_leaves_diseases_out(cli, tmp_path):
    gold = "1|t|chloroquine or tin for flu\n1|a|\n1\t0\t11\tchloroquine\tChemical\n1\t15\t18\ttin\tChemical\n"
    (tmp_path / "gold").write_text(gold + "1\t23\t26\tflu\tDisease\n")
    _, out, err = cli("evaluate", "ner", tmp_path / "gold", "--model", "markov")
    assert "exact 2 1 1 1 100.00 50.00 66.67" in " ".join(out.split())
    assert "missed 1 chemical tin" in " ".join(out.split())
    assert "Disease (1)" in err


def test_export_holds_the_runs_rows(cli, spark, tmp_path):
    run = tmp_path / "run"
    assert cli("extract", SAMPLE, "--output", run).status == 0
    stored = sorted((str(row[0]), *row[1:5]) for row in rows(run, "mentions"))
    fields = ("document", "section", "start_offset", "end_offset", "text")
    for command in (("export", run), ("tag", SAMPLE, "--model", "markov")):
        assert stored == sorted(tuple(map(mention.get, fields)) for mention in mentions(cli(*command)))

    (tmp_path / "own.tsv").write_text(f"id\tname\nX:1\t{stored[0][4]}\n")
    assert cli("link", run, "--lexicon", tmp_path / "own.tsv").status == 0
    for form in ("pubtator", "bioc", "brat"):
        assert cli("export", run, "--format", form, "--output", tmp_path / form).status == 0
        documents = read_corpus([tmp_path / form])
        spans = [
            (document.text_of(span), span.identifier) for document in documents for span in document.spans
        ]
        assert (len(documents), len(spans)) == (len(rows(run, "citations")), len(stored))
        assert (stored[0][4], "X:1") in spans
