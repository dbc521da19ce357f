import duckdb
import pyarrow as pa
from hypothesis import example, given
from hypothesis import strategies as st

from medline_mm.annotate.definitions import definition_scores
from tests.made_up import Record, rows, write_xml


def defining(*spellings):
    return [Record(pmid, f"Cells lay in {spelling} (DMSO).") for pmid, spelling in enumerate(spellings, 1)]


def test_variants_follow_later_revisions(spark, cli, tmp_path):
    run = tmp_path / "run"
    records = defining(
        *["dimethyl sulfoxide"] * 3, *["dimethylsulfoxide"] * 2, *["dark, moist summer oaks"] * 2
    )
    cli("extract", write_xml(tmp_path / "a.xml", records), "--output", run)

    outcome = cli("variants", run, "--min-count", "1")

    assert "Variants per name" in outcome.out
    assert rows(run, "variants", "canonical", "variant", "definitions") == [
        ("dimethyl sulfoxide", "dimethyl sulfoxide", 3),
        ("dimethyl sulfoxide", "dimethylsulfoxide", 2),
    ]
    cli("extract", write_xml(tmp_path / "b.xml", [], [1, 2]), "--output", run)
    assert rows(run, "variants", "canonical", "variant", "definitions") == [
        ("dimethylsulfoxide", "dimethyl sulfoxide", 1),
        ("dimethylsulfoxide", "dimethylsulfoxide", 2),
    ]


def test_stereoisomers_that_share_an_acronym_are_counted(spark, cli, tmp_path):
    titles = [
        "We gave D-chlorophenylalanine (CPA).",
        "We gave L-chlorophenylalanine (CPA).",
        "We gave L-hydroxyproline (HP).",
    ] * 2
    cli(
        "extract",
        write_xml(tmp_path / "a.xml", map(Record, range(1, 7), titles)),
        "--output",
        tmp_path / "run",
    )

    [line] = [line for line in cli("variants", tmp_path / "run").out.splitlines() if "D and L" in line]

    assert "1 of 2 " in line


def test_acronyms_are_the_count_of_definitions_that_lie_where_they_say(bulk_run):
    sql = duckdb.connect()
    for table in ("citations", "definitions", "acronyms"):
        sql.execute(f"CREATE VIEW {table} AS FROM '{bulk_run}/{table}/*.parquet'")
    counted = "SELECT acronym, definition, max(score), count(*) FROM definitions GROUP BY ALL ORDER BY ALL"
    assert sql.sql(counted).fetchall() == sql.sql("FROM acronyms ORDER BY ALL").fetchall()
    slices = """SELECT DISTINCT if(section = 'title', title, abstract)[start_offset + 1:end_offset]
        FROM definitions JOIN citations USING (pmid) WHERE definition = 'dopamine'"""
    assert sql.sql(slices).fetchall() == [("dopamine",)]


spans = st.lists(st.tuples(st.integers(0, 2), st.integers(0, 20), st.integers(1, 8)), max_size=8).map(sorted)


@given(spans, spans)
@example([(0, 0, 3)], [(0, 0, 1), (0, 0, 1)])
def test_definition_scores_match_a_plain_reading(definitions, mentions):
    def table(items):
        columns = {
            "document": [d for d, _, _ in items],
            "start": [s for _, s, _ in items],
            "end": [s + n for _, s, n in items],
        }
        return pa.table({name: pa.array(values, pa.int32()) for name, values in columns.items()})

    expected = []
    for document, start, length in definitions:
        overlaps = {
            float(index): set(range(start, start + length)) & set(range(s, s + n))
            for index, (d, s, n) in enumerate(mentions)
            if d == document
        }
        inside = [score for score, overlap in overlaps.items() if overlap]
        expected.append(max(inside) if 2 * len(set().union(*overlaps.values())) >= length else None)

    scored = table(mentions).append_column("score", pa.array(range(len(mentions)), pa.float64()))
    assert definition_scores(table(definitions), scored, ["x"]).to_pylist() == expected


def test_run_links_and_loads_and_an_update_reaches_both(spark, cli, tmp_path, database):
    (tmp_path / "own.tsv").write_text("id\tname\nX1\tchloroquine\nX2\tmethotrexate\n")
    options = ["--output", tmp_path / "run", "--db", database]
    cli("run", write_xml(tmp_path / "a.xml", [Record(1)]), *options, "--lexicon", tmp_path / "own.tsv")

    assert cli("extract", write_xml(tmp_path / "b.xml", [Record(1, "Methotrexate.")]), *options).status == 0

    assert cli("query", database, "SELECT name, identifier FROM links", "--format", "csv").out.split() == [
        "name,identifier",
        "Methotrexate,X2",
    ]
