"""A French model with nested names and several labels, through every job. The citations are made up."""

import json
import re
import shutil
from collections import Counter

import numpy as np
import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st

from medline_mm.annotate.definitions import definition_scores
from medline_mm.formats.annotated.corpus import read_corpus
from medline_mm.models import ModelRecipe, kinds
from medline_mm.pipeline.extract import extract
from medline_mm.pipeline.sources import find_sources
from medline_mm.store.querying.database import open_database
from medline_mm.store.run_folder import RunFolder
from medline_mm.support.errors import InputError
from medline_mm.support.model_file import ModelFile
from medline_mm.text.tagger import Found, Tagger
from tests.made_up import Record, rows, write_xml
from tests.postgres_fixtures import holds

NAMES = [
    ("cancer du foie", "DISO", 0.9),
    ("cancer", "DISO", 0.8),
    ("foie", "ANAT", 0.7),
    ("injection", "CHEM", 0.6),
    ("injection", "PROC", 0.95),
]
FIRST = [
    Record(
        1, "[Liver cancer].", "An injection.", languages=["fre"], vernacular="Été. Un cancer du foie (CF)."
    ),
    Record(2, "[Shots].", languages=["eng", "fre"], vernacular="Une injection, une injection et le foie."),
    Record(3, "[German].", languages=["ger"], vernacular="Ein cancer."),
    Record(4, "No title in French.", languages=["fre"]),
    Record(5, "[Liver].", languages=["fre"], vernacular="Le foie.", year=2001),
]
UPDATE = [Record(5, "[Shot].", languages=["fre"], vernacular="Une injection.")]
IN_FRENCH = [
    (1, "cancer du foie", "DISO"),
    (1, "cancer", "DISO"),
    (1, "foie", "ANAT"),
    *2 * [(2, "injection", "CHEM"), (2, "injection", "PROC")],
    (2, "foie", "ANAT"),
    (5, "foie", "ANAT"),
]


class Listed(Tagger):
    labels, cutoff = ("ANAT", "CHEM", "DISO", "PROC"), 0.5

    def _find(self, batch):
        spans = sorted(
            (*match.span(), self.labels.index(label), score)
            for name, label, score in NAMES
            for match in re.finditer(name.encode(), batch.data.tobytes())
        )
        table = np.array(spans).reshape(-1, 4).T
        return Found(*table[:3].astype(np.int64), table[3], Counter())


class InProcess(ModelRecipe):
    """Spark's workers do not know the made-up kind of model."""

    def build(self):
        return Listed()


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("french")
    (folder / "model").write_bytes(ModelFile("listed", {"language": "fre"}, {}).to_bytes())
    write_xml(folder / "first.xml", FIRST)
    write_xml(folder / "update.xml", UPDATE, [1])
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(
            kinds._READERS, "listed", lambda *_: kinds.Kind(0.5, [0.5], True, False, lambda *_: Listed())
        )
        yield folder


def add(spark, folder, file, run):
    extract(spark, find_sources([str(folder / file)]), RunFolder(run), InProcess.resolve(folder / "model"))
    return run


@pytest.fixture(scope="module")
def run(spark, folder):
    return add(spark, folder, "first.xml", folder / "run")


def test_only_titles_in_the_models_language_are_tagged(run):
    assert Counter(rows(run, "mentions", "pmid", "text", "label")) == Counter(IN_FRENCH)
    assert set(rows(run, "mentions", "section")) == {("vernacular_title",)}
    assert ("injection", "PROC", 2, 1) in rows(run, "names", "name", "label", "mentions", "documents")
    assert rows(run, "definitions", "definition", "score") == [("cancer du foie", 0.9)]
    assert json.loads((run / "run.json").read_text())["options"]["sections"] == ["vernacular_title"]


@pytest.mark.parametrize("form", ["jsonl", "pubtator", "bioc", "brat", "chemdner"])
def test_tag_and_export_write_every_nested_name(cli, run, folder, tmp_path, form):
    tagged, exported = tmp_path / "tagged", tmp_path / "exported"
    cli("tag", folder / "first.xml", "--model", folder / "model", "--format", form, "--output", tagged)
    cli("export", run, "--format", form, "--output", exported)

    for output in (tagged, exported):
        if form == "jsonl":
            lines = map(json.loads, output.read_text().splitlines())
            places = [(int(line["document"]), line["section"], line["start_offset"]) for line in lines]
            assert sorted(places, key=repr) == rows(run, "mentions", "pmid", "section", "start_offset")
            continue
        titles = tmp_path / "titles"
        titles.write_text("".join(f"{one.pmid}\t{one.vernacular}\t\n" for one in FIRST))
        documents = read_corpus([titles, output] if form == "chemdner" else [output])
        found = [(int(one.id), one.text_of(span), span.label) for one in documents for span in one.spans]
        assert Counter(found) == Counter(IN_FRENCH)


@pytest.mark.filterwarnings("default:CoNLL")
def test_conll_keeps_the_outer_span_and_the_surer_label(cli, run):
    outcome = cli("export", run, "--format", "conll")

    assert "cancer\tB-DISO\ndu\tI-DISO\nfoie\tI-DISO" in outcome.out
    assert "injection\tB-PROC" in outcome.out and "CHEM" not in outcome.out
    assert "left out" in outcome.err


def test_sections_can_be_chosen(cli, folder):
    def found(*sections):
        out = cli("tag", folder / "first.xml", "--model", folder / "model", "--sections", *sections).out
        return {
            (line["document"], line["section"], line["start_offset"])
            for line in map(json.loads, out.splitlines())
        }

    assert found("abstract") == {("1", "abstract", 3)}
    assert found("Vernacular-Title,", "title") - found("vernacular_title") == {("1", "title", 7)}
    assert "no section is called 'body'" in cli("tag", "-", "--sections", "body").err


def test_an_english_model_on_chosen_sections(spark, cli, tmp_path):
    record = Record(1, abstract="Dopamine.", languages=["ger"], vernacular="Über Propranolol.")
    file, run = write_xml(tmp_path / "a.xml", [record]), tmp_path / "run"

    summary = cli("extract", file, "--output", run, "--sections", "vernacular_title", "abstract").out

    assert "abstract, vernacular_title of 1 citations" in summary and "crf" not in summary
    lines = map(json.loads, cli("export", run).out.splitlines())
    assert [(line["section"], line["text"]) for line in lines] == [
        ("abstract", "Dopamine"),
        ("vernacular_title", "Propranolol"),
    ]
    assert (
        "sections abstract vernacular_title, not title abstract" in cli("extract", file, "--output", run).err
    )


@pytest.mark.filterwarnings("default:.*nothing was tagged")
def test_no_citation_in_the_language_is_said(spark, cli, folder, tmp_path):
    german = write_xml(tmp_path / "german.xml", FIRST[2:3])
    run = add(spark, folder, german, tmp_path / "run")

    for command in (["tag", german], ["extract", german, "--output", run]):
        assert (
            "no citation has text in vernacular_title (language fre)"
            in cli(*command, "--model", folder / "model").err
        )


def test_the_summary_counts_a_name_once(cli, run, folder):
    summary = cli("extract", folder / "first.xml", "--output", run, "--model", folder / "model").out

    assert "(language fre) of 3 citations" in summary and "crf" not in summary
    assert re.search(r"^Names +4$", summary, re.MULTILINE) and "foie (ANAT, 3)" in summary


def test_queries_in_both_engines(cli, run, database):
    assert cli("load", run, "--db", database).status == 0

    for source in (run, database):
        with open_database(source) as tables:

            def ask(query, columns, **values):
                answer = tables.ask(query, values)
                return [
                    tuple(row[answer.columns.index(name)] for name in columns.split()) for row in answer.rows
                ]

            counts = "name label mentions documents"
            assert ask("top-names", counts, limit=1) == [("foie", "ANAT", 3, 3)]
            assert ask("top-names", counts)[1] == ("injection", "CHEM, PROC", 2, 1)
            for query, values in ("top-names", {}), ("unlinked-names", {}), ("new-names", {"since": 2000}):
                assert ask(query, counts, label="proc", **values) == [("injection", "PROC", 2, 1)]
            assert ask("similar", "label mentions", name="injections") == [("CHEM, PROC", 2)]
            assert ask("similar", "name", name="injections", label="ANAT") == []
            assert ask("citations", "label sentence", name="cancer") == [("DISO", "Un cancer du foie (CF).")]
            assert ask("citations", "pmid label", name="injection") == [(2, "CHEM, PROC")]
            assert ask("citations", "pmid", name="injection", label="DISO") == []
            assert ask("trend", "documents", name="injection") == [(1,), (0,)]
            assert ask("trend", "documents", name="injection", label="DISO") == [(0,), (0,)]
            assert ask("together", "name documents label", name="foie") == [
                ("cancer", 1, "DISO"),
                ("injection", 1, "CHEM, PROC"),
            ]
            assert ask("together", "name", name="foie", label="PROC") == [("injection",)]
            with pytest.raises(InputError, match="has ANAT, CHEM, DISO, PROC"):
                ask("top-names", "name", label="gene")
    assert "in quotes" in cli("query", run, "trend", "cancer", "du").err


def test_an_update_reaches_postgres(spark, cli, run, folder, database, tmp_path):
    later = add(spark, folder, "update.xml", shutil.copytree(run, tmp_path / "run"))

    for state in (run, later):
        assert cli("load", state, "--db", database).status == 0
        assert holds(database, state)
    assert rows(later, "names", "name", "label", "mentions") == [
        ("foie", "ANAT", 1),
        ("injection", "CHEM", 3),
        ("injection", "PROC", 3),
    ]


def test_links_variants_and_expand(spark, cli, run, tmp_path):
    run = shutil.copytree(run, tmp_path / "run")
    (tmp_path / "own.tsv").write_text("id\tname\nX:1\tinjection\n")

    assert cli("link", run, "--lexicon", tmp_path / "own.tsv").status == cli("variants", run).status == 0

    assert rows(run, "links", "name", "identifier") == [("injection", "X:1")]
    assert cli("expand", run, "injection").out == '("injection"[tt])\n'
    assert cli("expand", run, "injection", "--syntax", "ovid").out == '("injection").ot.\n'
    [counts] = json.loads(cli("expand", run, "injection", "--counts", "json").out)
    assert counts["citations"] == 1


def test_the_review_and_the_report_go_by_label(cli, run, browser, tmp_path):
    cli("sample", run, "--output", tmp_path)
    page = browser.new_page()
    page.goto((tmp_path / "review.html").as_uri())

    assert "compound" not in page.inner_text("aside")
    seen = []
    for _ in IN_FRENCH:
        seen.append((page.inner_text("mark"), page.inner_text("#label")))
        page.keyboard.press("n" if "CHEM" in seen[-1][1] else "y")
    assert Counter((name, label[:4]) for name, label in seen) == Counter(row[1:] for row in IN_FRENCH)
    with page.expect_download() as saved:
        page.keyboard.press("s")
    assert "77.8" in cli("precision", saved.value.path()).out

    cli("report", run)
    page.goto((run / "report.html").as_uri())
    assert "DISO (disorders)\t2\t2\tcancer · cancer du foie" in page.inner_text("#labels")
    assert "4\nnames" in page.inner_text(".totals")


_SPANS = st.tuples(st.integers(0, 1), st.integers(0, 15), st.integers(1, 8), st.floats(0, 1))


@given(st.lists(_SPANS, min_size=1, max_size=3), st.lists(_SPANS, min_size=1, max_size=6))
def test_nested_names_cover_a_definition_only_once(definitions, mentions):
    def table(spans):
        columns = zip(
            *((text, start, start + size, score) for text, start, size, score in spans), strict=True
        )
        return pa.table(list(map(list, columns)), ["document", "start", "end", "score"])

    def characters(text, start, size, _):
        return {(text, at) for at in range(start, start + size)}

    expected = []
    for definition in definitions:
        shared = [(characters(*definition) & characters(*mention), mention[3]) for mention in mentions]
        enough = 2 * len(set().union(*(common for common, _ in shared))) >= definition[2]
        expected.append(max(score for common, score in shared if common) if enough else None)

    assert definition_scores(table(definitions), table(sorted(mentions)), ["x"]).to_pylist() == expected
