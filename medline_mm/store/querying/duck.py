"""DuckDB over a run folder: each table is a view of the same name."""

import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from glob import escape
from typing import Any

import duckdb

from medline_mm.store.querying.sql_files import read_sql
from medline_mm.store.run_folder import RunFolder
from medline_mm.store.tables import TABLES
from medline_mm.support.errors import InputError

# Each file's index stays in memory for the next question, but none of its content does.
_SETTINGS = (
    "SET enable_progress_bar = false;"
    " SET GLOBAL parquet_metadata_cache = true; SET GLOBAL enable_external_file_cache = false"
)


@contextmanager
def connect(run: RunFolder) -> Iterator[duckdb.DuckDBPyConnection]:
    run.finished_manifest()
    with tempfile.TemporaryDirectory(prefix="medline-mm-") as spill:
        settings: dict[str, Any] = {"temp_directory": spill, "autoinstall_known_extensions": False}
        with duckdb.connect(config=settings) as connection:
            try:
                connection.execute(_SETTINGS)
                for table in TABLES:
                    _attach(connection, run, table)
                connection.execute(read_sql("functions.duckdb"))
                yield connection
            except duckdb.Error as error:
                raise InputError(f"{run.location}: {_without_excerpt(str(error))}") from error


def execute(
    connection: duckdb.DuckDBPyConnection, text: str, values: Mapping[str, object] | None
) -> duckdb.DuckDBPyConnection:
    if not connection.extract_statements(text):
        raise InputError("the query is empty")
    return connection.execute(text, values)


def _attach(connection: duckdb.DuckDBPyConnection, run: RunFolder, table: str) -> None:
    parts = run.parts(table)
    if not parts:  # its job has not run yet
        connection.from_arrow(TABLES[table].empty_table()).create(table)
    elif run.is_local:
        # DuckDB takes each path for a pattern.
        files = [escape(run.path(path)) for path in parts.values()]
        connection.read_parquet(files, hive_partitioning=False).create_view(table)
    else:  # DuckDB would have to download an extension to reach an object store by itself
        import pyarrow.dataset  # slow to import

        paths = list(map(run.path, parts.values()))
        dataset = pyarrow.dataset.dataset(paths, TABLES[table], filesystem=run.filesystem)
        connection.from_arrow(dataset).create_view(table)


def _without_excerpt(message: str) -> str:
    return " ".join(message.split("\nLINE ")[0].split())
