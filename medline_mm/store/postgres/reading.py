"""Queries on a loaded run, in a transaction that cannot write."""

import re
import uuid
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from psycopg2.extensions import connection as Connection
from psycopg2.extensions import cursor as Cursor

from medline_mm.store.postgres import schema
from medline_mm.store.postgres.connection import connected
from medline_mm.support.errors import InputError

# Compiling a ready query takes longer than running it, and a cursor's rows are all wanted.
_SETTINGS = (
    "SET LOCAL jit = off; SET LOCAL cursor_tuple_fraction = 1; SET LOCAL pg_trgm.similarity_threshold = 0.3"
)
_NO_CURSOR = re.compile(r"\s*(explain|show)\b", re.IGNORECASE)


@contextmanager
def connect(url: str, typed_schema: str | None) -> Iterator[Connection]:
    name = schema.schema_name(typed_schema)
    with connected(url) as connection:
        # One snapshot, so that several questions agree even if a load ends between them.
        connection.set_session(readonly=True, isolation_level="REPEATABLE READ")
        cursor = connection.cursor()
        if schema.loaded_run(cursor, name) is None:
            others = " or ".join(schema.schemas_with_runs(cursor))
            advice = f"give --schema {others}" if others else "`medline-mm load` puts one there"
            raise InputError(f"schema {name}: holds no run; {advice}")
        schema.enter(cursor, name)
        cursor.execute(_SETTINGS)
        yield connection


def execute(connection: Connection, text: str, values: Mapping[str, object] | None) -> Cursor:
    # A named cursor leaves the rows on the server until they are fetched.
    cursor = connection.cursor(None if _NO_CURSOR.match(text) else f"answer_{uuid.uuid4().hex}")
    if values:
        text = re.sub(rf"\$({'|'.join(map(re.escape, values))})\b", r"%(\1)s", text.replace("%", "%%"))
    cursor.execute(text, values or None)
    return cursor
