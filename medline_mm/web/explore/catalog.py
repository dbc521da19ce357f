"""A run's tables of counts in memory, with a key to search names by.

Whichever engine holds the run, names are then found in one way, and with no index there.
"""

import re
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial

import duckdb
import pyarrow as pa

from medline_mm.names.spelling import respelled, spelled_out
from medline_mm.search.texts import Texts, sample_texts
from medline_mm.sources.medline.sections import ENGLISH, Sections
from medline_mm.store.querying import duck
from medline_mm.store.querying.database import Database
from medline_mm.store.querying.sql_files import read_sql
from medline_mm.store.tables import CONCEPT_TABLES, TABLES
from medline_mm.web.explore.citation_index import CitationIndex
from medline_mm.web.explore.rows import ask
from medline_mm.web.explore.sources import Snapshot

COPIED = ("names", "acronyms", "variants", "links")
NAMES_AT_ONCE = 5000  # other threads wait for each regular expression to end
_NOT_IN_KEY = re.compile(r"[^\w\n]+|_")


def search_keys(names: Sequence[str]) -> list[str]:
    """Letters and digits only, so coarser than `spelling_key`. Many at once is quicker."""
    lines = "\n".join([spelled_out(name).replace("\n", "") for name in names])
    return respelled(_NOT_IN_KEY.sub("", lines)).split("\n")


def _sections(snapshot: Snapshot) -> Sequence[str]:
    """Those that were tagged. Postgres has no manifest to say so."""
    if snapshot.folder:
        return snapshot.folder.manifest().sections.names
    sql = """
        SELECT DISTINCT section FROM (SELECT section FROM mentions LIMIT 200000) AS sample
        WHERE NOT starts_with(section, 'body.')"""
    return Sections.of(ENGLISH, [section for (section,) in snapshot.database.sql(sql).rows]).names


class Catalog:
    def __init__(self, snapshot: Snapshot) -> None:
        self.edition = snapshot.edition
        self.citations = CitationIndex(snapshot.columns("citations", ["pmid", "year"]))
        self.sections = _sections(snapshot)
        self._memory = duckdb.connect(config={"temp_directory": "", "autoinstall_known_extensions": False})
        self._memory.execute("SET enable_progress_bar = false")
        for table in COPIED:
            self._store(table, snapshot.columns(table, TABLES[table].names))
        has_concepts = snapshot.database.has_rows("concepts")
        for table in CONCEPT_TABLES:
            schema = TABLES[table]
            self._store(
                table, snapshot.columns(table, schema.names) if has_concepts else schema.empty_table()
            )
        self._store("citations", TABLES["citations"].empty_table())  # which the functions refer to
        self._memory.execute(read_sql("functions.duckdb"))
        self._store("keys", self._keys())
        self._memory.execute(read_sql("web/catalog"))
        pa.default_memory_pool().release_unused()
        with self.open() as (database, _):
            self.labels = ask(database, "labels")
            [totals] = ask(database, "totals")
        self.totals = {"citations": len(self.citations), **totals}
        self.totals["has_relations"] = snapshot.database.has_rows("relations")
        self.totals["has_full_texts"] = snapshot.database.has_rows("passages")
        self.has_structures = snapshot.database.has_rows("structures")
        self._texts: Texts | None = None
        self._indexing = threading.Lock()

    def texts(self, database: Database) -> Texts:
        """What strategies learn from and are checked against. It is made when the first one is asked for."""
        with self._indexing:
            if self._texts is None:
                self._texts = sample_texts(database)
            return self._texts

    @contextmanager
    def open(self) -> Iterator[tuple[Database, duckdb.DuckDBPyConnection]]:
        """A connection for one thread."""
        with self._memory.cursor() as connection:
            yield Database(partial(duck.execute, connection)), connection

    def _store(self, table: str, content: pa.Table) -> None:
        self._memory.from_arrow(content).create(table)

    def _keys(self) -> pa.Table:
        spellings = """
            SELECT name FROM names UNION SELECT definition FROM acronyms WHERE score IS NOT NULL
            UNION SELECT name FROM concept_names"""
        names = pa.table(self._memory.sql(spellings))
        batches = names.to_batches(NAMES_AT_ONCE)
        keys = [pa.array(search_keys(batch["name"].to_pylist())) for batch in batches]
        return names.append_column("key", pa.chunked_array(keys, pa.string()))
