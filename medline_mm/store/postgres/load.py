"""Bringing a schema up to date with a run, in one transaction that never blocks a reader."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

import pyarrow as pa
from psycopg2.extensions import cursor as Cursor

from medline_mm.store.layout import MANIFEST, PLAN
from medline_mm.store.postgres import rows, schema
from medline_mm.store.postgres.changes import Changes
from medline_mm.store.postgres.connection import connected
from medline_mm.store.querying import duck
from medline_mm.store.run_folder import RunFolder
from medline_mm.store.tables import CITATION_TABLES, READING_TABLES, TABLES
from medline_mm.support.errors import InputError

YEARS = "medline_mm_years"
_COLUMNS = {table: fields.names for table, fields in TABLES.items()} | {YEARS: ["year", "citations"]}
_BY_CITATION = (*CITATION_TABLES, *READING_TABLES)
_SETTINGS = (
    "SET LOCAL statement_timeout = 0; SET LOCAL idle_in_transaction_session_timeout = 0; SET LOCAL jit = off;"
    " SET LOCAL maintenance_work_mem = '256MB'; SET LOCAL work_mem = '64MB';"
    # Where the server has it, LZ4 packs long abstracts several times quicker than its default does.
    " SELECT set_config(name, 'lz4', true) FROM pg_settings"
    " WHERE name = 'default_toast_compression' AND 'lz4' = ANY(enumvals)"
)


def check(run: RunFolder, url: str, typed_schema: str | None = None, replace: bool = False) -> None:
    """Fail now if loading would be refused. The run need not exist yet, and nothing is changed."""
    with _turn(url, schema.schema_name(typed_schema)) as cursor:
        _claim(cursor, schema.schema_name(typed_schema), run, replace)


def load(run: RunFolder, url: str, typed_schema: str | None = None, replace: bool = False) -> dict[str, int]:
    """The number of rows added, changed or removed in each table."""
    name = schema.schema_name(typed_schema)
    run.finished_manifest()
    with _turn(url, name) as cursor:
        with _unchanged(run):
            new = _claim(cursor, name, run, replace)
            changed = _send(cursor, run, new, everything=new or replace)
        if new:
            schema.create_indexes(cursor)
        for table in filter(changed.get, changed):
            cursor.execute(f"ANALYZE {table}")
        cursor.connection.commit()
    return {table: changed.get(table, 0) for table in TABLES}


@contextmanager
def _turn(url: str, name: str) -> Iterator[Cursor]:
    with connected(url) as connection:
        # Whatever the server's default, a load that waited must see what the one before it did.
        connection.set_session(isolation_level="READ COMMITTED")
        cursor = connection.cursor()
        cursor.execute(_SETTINGS)
        schema.take_turn(cursor, f"schema {name}")
        yield cursor


def _claim(cursor: Cursor, name: str, run: RunFolder, replace: bool) -> bool:
    """Mark the schema as this run's, and say whether its tables are new."""
    run_id = run.manifest().run_id if run.exists(MANIFEST) else "not made yet"
    held = schema.loaded_run(cursor, name)
    if held is None:
        schema.create_tables(cursor, name)
    elif held.run_id != run_id and not replace:
        raise InputError(
            f"schema {name}: holds a different run, loaded from {held.location}; "
            "give another --schema, or --replace"
        )
    schema.enter(cursor, name)
    if held:
        schema.FORMAT.migrated(cursor, held.version, f"schema {name}")
    cursor.execute(
        "DELETE FROM medline_mm_run; INSERT INTO medline_mm_run VALUES (%s, %s, %s, now())",
        [schema.FORMAT.version, run_id, str(run.location)],
    )
    return held is None


def _send(cursor: Cursor, run: RunFolder, new: bool, everything: bool) -> dict[str, int]:
    def put(table: str, content: Iterable[pa.Table], scope: str = "true") -> int:
        if new:
            return rows.copy(cursor, table, _COLUMNS[table], content, new=True)
        return rows.merge(cursor, table, _COLUMNS[table], content, scope)

    changes = Changes(cursor, run, everything)
    changed = {}
    if changes.touches_citations:
        scope = "true" if everything else "pmid IN (SELECT pmid FROM touched)"
        for table in _BY_CITATION:
            changed[table] = put(table, changes.citation_rows(table), scope)
        with duck.connect(run) as connection:
            changed[YEARS] = put(YEARS, [pa.table(connection.table(YEARS))])
    for table in TABLES:
        if table not in _BY_CITATION and changes.record_table(table):
            paths = run.parts(table).values()
            changed[table] = put(
                table, (group for path in paths for group in run.row_groups(path, _COLUMNS[table]))
            )
    return changed


@contextmanager
def _unchanged(run: RunFolder) -> Iterator[None]:
    """Notices a publication without the run's lock, so that a run that is read-only can be loaded too."""
    before = _files(run)
    run.finished_manifest()
    try:
        yield
    except pa.ArrowException as error:
        raise InputError(f"{run.location}: a table cannot be read ({error}); nothing was loaded") from error
    finally:
        if run.exists(PLAN) or _files(run) != before:
            raise InputError(
                f"{run.location}: another job changed it meanwhile, so nothing was loaded; load again"
            )


def _files(run: RunFolder) -> list[tuple[str, int, int]]:
    paths = [MANIFEST, *(path for table in TABLES for path in run.parts(table).values())]
    return [
        (file.path, file.size, file.mtime_ns)
        for file in run.filesystem.get_file_info(list(map(run.path, paths)))
    ]
