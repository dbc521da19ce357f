"""A run folder and Postgres, behind one interface."""

import tempfile
import threading
import weakref
from collections.abc import Callable, Hashable, Iterator
from contextlib import ExitStack, contextmanager
from functools import cache, partial
from typing import NamedTuple

import duckdb
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv
from psycopg2.extensions import connection as Connection

from medline_mm.store.layout import MANIFEST, PLAN
from medline_mm.store.postgres import reading
from medline_mm.store.querying import duck
from medline_mm.store.querying.database import Database
from medline_mm.store.run_folder import RunFolder
from medline_mm.store.tables import TABLES

_FROM_COPY = {"strings_can_be_null": True, "quoted_strings_can_be_null": False, "null_values": [""]}


class Snapshot(NamedTuple):
    edition: Hashable  # changes whenever the run does
    database: Database
    columns: Callable[[str, list[str]], pa.Table]  # reads these columns of a whole table
    folder: RunFolder | None


class Changing(Exception):
    """The run's tables are being replaced, so what was just read may be half of each edition."""


class _Connection:
    """It is closed when the last request that reads its edition lets go of it."""

    def __init__(self, run: RunFolder, edition: Hashable) -> None:
        self.edition, stack = edition, ExitStack()
        self.database = stack.enter_context(duck.connect(run))
        weakref.finalize(self, stack.close)


class FolderSnapshots:
    """Requests share one DuckDB for each edition, as opening a large run takes longer than a question."""

    def __init__(self, run: RunFolder) -> None:
        self._run = run
        self._connection: _Connection | None = None
        self._connecting = threading.Lock()

    @contextmanager
    def __call__(self) -> Iterator[Snapshot]:
        """Files give no snapshot, so the edition is compared afterwards, even if the reading failed."""
        before = self._edition()
        try:
            with ExitStack() as stack:
                cursor = cache(lambda: stack.enter_context(self._cursor(before)))  # many questions need none
                database = Database(lambda *query: duck.execute(cursor(), *query))
                yield Snapshot(before, database, self._columns, self._run)
        finally:
            if self._edition() != before:
                raise Changing

    def _edition(self) -> Hashable:
        if self._run.exists(PLAN):
            raise Changing
        manifest = self._run.filesystem.get_file_info(self._run.path(MANIFEST))
        return manifest.mtime_ns, manifest.size

    @contextmanager
    def _cursor(self, edition: Hashable) -> Iterator[duckdb.DuckDBPyConnection]:
        with self._connecting:
            if self._connection is None or self._connection.edition != edition:
                self._connection = _Connection(self._run, edition)
            connection = self._connection
        with connection.database.cursor() as cursor:
            cursor.execute("SET enable_progress_bar = false")
            yield cursor

    def _columns(self, table: str, names: list[str]) -> pa.Table:
        self._run.finished_manifest([table])
        parts = (self._run.read_table(path, names) for path in self._run.parts(table).values())
        return pa.concat_tables([TABLES[table].empty_table().select(names), *parts])


@contextmanager
def postgres_snapshot(url: str, schema: str | None) -> Iterator[Snapshot]:
    with reading.connect(url, schema) as connection:
        database = Database(partial(reading.execute, connection))
        edition = tuple(database.sql("SELECT run_id, loaded_at FROM medline_mm_run").rows)
        yield Snapshot(edition, database, partial(_copied, connection), None)


def _copied(connection: Connection, table: str, names: list[str]) -> pa.Table:
    """COPY is several times quicker than fetching rows. A list's items must hold no tab."""
    lists = [name for name in names if pa.types.is_list(TABLES[table].field(name).type)]
    selected = (f"array_to_string({name}, chr(9)) AS {name}" if name in lists else name for name in names)
    types = {name: pa.string() if name in lists else TABLES[table].field(name).type for name in names}
    with tempfile.TemporaryFile() as file:
        command = f"COPY (SELECT {', '.join(selected)} FROM {table}) TO STDOUT (FORMAT csv, HEADER)"
        connection.cursor().copy_expert(command, file)
        file.seek(0)
        copied = pyarrow.csv.read_csv(
            file,
            parse_options=pyarrow.csv.ParseOptions(newlines_in_values=True),
            convert_options=pyarrow.csv.ConvertOptions(
                column_types=types, true_values=["t"], false_values=["f"], **_FROM_COPY
            ),
        )
    split = {name: pc.split_pattern(copied[name], "\t") for name in lists}
    return pa.table({name: split.get(name, copied[name]) for name in names})
