import duckdb
import pyarrow as pa
from hypothesis import given, settings
from hypothesis import strategies as st

from medline_mm.store.querying.database import Database
from medline_mm.store.querying.sql_files import read_sql
from medline_mm.store.tables import TABLES
from medline_mm.store.tallies import TALLIES
from medline_mm.text.plain import plain_name, plain_names

MENTIONS = st.tuples(st.sampled_from("aAbcd"), st.integers(1, 3), st.integers(0, 1), st.sampled_from("XYZ"))


@settings(max_examples=30)
@given(st.sets(MENTIONS, min_size=5, max_size=40), st.integers(0, 4))
def test_top_names_counts_each_place_once(found, limit):
    rows = [
        {"name": name, "pmid": pmid, "start_offset": 1000 * at + ord(name), "label": label}
        for name, pmid, at, label in found
    ]
    mentions = pa.Table.from_pylist(rows, TABLES["mentions"].append(pa.field("year", pa.int32())))
    [tally] = (tally for tally in TALLIES if tally.table == "names")
    places = {}
    for name, pmid, at, _ in found:
        places.setdefault(name.lower(), set()).add((pmid, name, at))
    expected = [(name, len(own), len({place[0] for place in own})) for name, own in sorted(places.items())]

    with duckdb.connect() as connection:
        connection.register("mentions", mentions)
        connection.register("names", tally.count(mentions))
        connection.register("citations", TABLES["citations"].empty_table())
        connection.execute(read_sql("functions.duckdb"))
        answer = Database(connection.execute).ask("top-names", {"limit": limit})
        assert [(row[0].lower(), *row[1:3]) for row in answer.rows] == sorted(
            expected, key=lambda row: -row[1]
        )[:limit]


def test_a_name_is_the_same_with_decomposed_accents_and_curly_apostrophes():
    texts = ["l’e\u0301tude", "l'étude", None, "rat"]

    assert plain_names(pa.array(texts)).to_pylist() == ["l'étude", "l'étude", None, "rat"]
    assert plain_name(texts[0]) == "l'étude"
