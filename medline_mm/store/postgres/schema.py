"""The schema that holds one run: finding it, checking it and making it."""

import re
from collections.abc import Iterable
from typing import NamedTuple

import duckdb
import pyarrow as pa
from psycopg2.extensions import cursor as Cursor
from psycopg2.sql import SQL, Identifier, Literal

from medline_mm.store.querying.sql_files import read_sql
from medline_mm.store.tables import TABLES
from medline_mm.support.errors import InputError
from medline_mm.support.progress import note
from medline_mm.support.versions import Format

_FIRST_TABLES = ("citations", "mentions", "names", "definitions", "acronyms", "variants", "links")
DEFAULT_SCHEMA = "public"
_LAST_CASED_PLANE_END = 0x20000
_TYPES = {
    pa.bool_(): "boolean",
    pa.int32(): "integer",
    pa.int64(): "bigint",
    pa.float64(): "double precision",
    pa.string(): "text",
    pa.list_(pa.string()): "text[]",
}


def _add_concept_tables(cursor: Cursor) -> Cursor:
    added = [table for table in TABLES if table not in _FIRST_TABLES]
    cursor.execute("SELECT current_schema()")
    _check_room(cursor, cursor.fetchone()[0], _table_definitions(added))
    cursor.execute(_table_definitions(added) + read_sql("concept-indexes"))
    return cursor


# A step alters the schema in the transaction of the load that finds it old.
FORMAT: Format[Cursor] = Format(_add_concept_tables)


class LoadedRun(NamedTuple):
    run_id: str
    location: str
    version: int


def schema_name(typed: str | None) -> str:
    """In lower case, as Postgres reads a name without quotes."""
    name = DEFAULT_SCHEMA if typed is None else typed.lower()
    if not re.fullmatch(r"(?!pg_)[\w -]+", name) or len(name.encode()) > 63:
        raise InputError(f"--schema {typed!r}: use up to 63 letters, digits, _ and -, not starting with pg_")
    return name


def take_turn(cursor: Cursor, subject: str) -> None:
    """Wait for other loads to finish with `subject`, and keep it until the transaction ends."""
    key = [f"medline-mm {subject}"]
    cursor.execute("SELECT pg_try_advisory_xact_lock(hashtextextended(%s, 0))", key)
    if not cursor.fetchone()[0]:
        note(f"Waiting for another load to finish with {subject}")
        cursor.execute("SELECT pg_advisory_xact_lock(hashtextextended(%s, 0))", key)


def enter(cursor: Cursor, schema: str) -> None:
    path = [Identifier(name) for name in (schema, _trigram_schema(cursor)) if name]
    cursor.execute(SQL("SET LOCAL search_path = {}").format(SQL(", ").join(path)))


def loaded_run(cursor: Cursor, schema: str) -> LoadedRun | None:
    if schema not in schemas_with_runs(cursor):
        return None
    table = Identifier(schema, "medline_mm_run")
    cursor.execute(SQL("SELECT schema_version, run_id, location FROM {}").format(table))
    version, run_id, location = cursor.fetchone() or (FORMAT.version, "", "an unknown folder")
    return LoadedRun(run_id, location, FORMAT.check(version, f"schema {schema}"))


def schemas_with_runs(cursor: Cursor) -> list[str]:
    cursor.execute("SELECT schemaname FROM pg_tables WHERE tablename = 'medline_mm_run' ORDER BY 1")
    return [name for (name,) in cursor]


def create_tables(cursor: Cursor, schema: str) -> None:
    definitions = _table_definitions(TABLES) + read_sql("bookkeeping")
    _check_room(cursor, schema, definitions)
    cursor.execute("SELECT to_regnamespace(quote_ident(%s))", [schema])
    if cursor.fetchone()[0] is None:  # IF NOT EXISTS would need the right to create one even if it does
        cursor.execute(SQL("CREATE SCHEMA {}").format(Identifier(schema)))
    trigrams = _trigram_schema(cursor) or _install_trigrams(cursor, schema)
    enter(cursor, schema)
    cased, uncased = _case_pairs()
    functions = SQL(read_sql("functions.postgres")).format(
        schema=Identifier(schema),
        trigrams=Identifier(trigrams),
        cased=Literal(cased),
        uncased=Literal(uncased),
    )
    cursor.execute(functions)
    cursor.execute(definitions)


def _table_definitions(tables: Iterable[str]) -> str:
    """Keys and indexes follow the first rows."""
    return "".join(
        f"CREATE TABLE {table} ({', '.join(_column(table, field) for field in TABLES[table])});\n"
        for table in tables
    )


def _column(table: str, field: pa.Field) -> str:
    # Names compare and sort by code point, as in DuckDB, whatever the server's locale. Prose follows that.
    is_name = field.type == pa.string() and table != "citations"
    return f"{field.name} {_TYPES[field.type]}" + (' COLLATE "C"' if is_name else "")


def create_indexes(cursor: Cursor) -> None:
    cursor.execute(read_sql("indexes") + read_sql("concept-indexes"))


def _check_room(cursor: Cursor, schema: str, definitions: str) -> None:
    encoding = cursor.connection.get_parameter_status("server_encoding")
    if encoding != "UTF8":
        raise InputError(
            f"the database's encoding is {encoding}; make one with `createdb -E UTF8 -T template0`"
        )
    cursor.execute(
        "SELECT min(relname) FROM pg_class WHERE relnamespace = to_regnamespace(quote_ident(%s))"
        " AND relname = ANY(%s)",
        [schema, re.findall(r"CREATE TABLE (\w+)", definitions)],
    )
    if taken := cursor.fetchone()[0]:
        raise InputError(
            f"schema {schema}: its table {taken} is not medline-mm's; rename it, or choose another --schema"
        )


def _trigram_schema(cursor: Cursor) -> str | None:
    cursor.execute(
        "SELECT min(nspname) FROM pg_extension JOIN pg_namespace AS space ON space.oid = extnamespace"
        " WHERE extname = 'pg_trgm'"
    )
    return cursor.fetchone()[0]


def _install_trigrams(cursor: Cursor, schema: str) -> str | None:
    """Into public if there is one, so that dropping one run's schema leaves the other runs' indexes."""
    take_turn(cursor, "the extension pg_trgm")
    cursor.execute("SELECT to_regnamespace('public')")
    home = "public" if cursor.fetchone()[0] else schema
    cursor.execute(SQL("CREATE EXTENSION IF NOT EXISTS pg_trgm SCHEMA {}").format(Identifier(home)))
    return _trigram_schema(cursor)


def _case_pairs() -> tuple[str, str]:
    """Each letter that DuckDB's `folded` changes, and what it becomes."""
    with duckdb.connect() as connection:
        pairs = connection.execute(
            "SELECT chr(point::INTEGER) AS letter, lower(upper(letter)) AS plain FROM range(1, ?) AS t(point)"
            " WHERE CASE WHEN point BETWEEN 55296 AND 57343 THEN false ELSE letter <> plain END",
            [_LAST_CASED_PLANE_END],
        ).fetchall()
    return "".join(letter for letter, _ in pairs), "".join(plain for _, plain in pairs)
