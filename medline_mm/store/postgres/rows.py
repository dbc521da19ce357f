"""Getting Arrow rows into a table: by COPY, and by merging them with the rows that it has."""

from collections.abc import Iterable
from concurrent.futures import Executor, ThreadPoolExecutor
from functools import partial

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv
from psycopg2.extensions import cursor as Cursor

ROWS_PER_BLOCK = 5000


class _CsvStream:
    """What COPY reads: one block of rows at a time, made while the server takes the one before."""

    def __init__(self, tables: Iterable[pa.Table], thread: Executor) -> None:
        blocks = (
            as_csv(block) for table in tables for block in table.to_batches(ROWS_PER_BLOCK) if len(block)
        )
        self._start_next = partial(thread.submit, next, blocks, b"")
        self._next = self._start_next()
        self.failure: BaseException | None = None

    def read(self, _size: int) -> bytes:
        try:
            block, self._next = self._next.result(), self._start_next()
            return block
        except BaseException as error:  # psycopg2 would turn it, even Ctrl-C, into an error of its own
            self.failure = error
            return b""


def as_csv(block: pa.RecordBatch) -> bytes:
    """Arrow quotes every string and leaves a null bare, which is how COPY tells them apart."""
    columns = [
        _array_literals(column) if pa.types.is_list(column.type) else column for column in block.columns
    ]
    sink = pa.BufferOutputStream()
    options = pyarrow.csv.WriteOptions(include_header=False)
    pyarrow.csv.write_csv(pa.record_batch(columns, block.schema.names), sink, options)
    # Postgres cannot store a NUL. One character in its place keeps the offsets right.
    return sink.getvalue().to_pybytes().replace(b"\0", "\ufffd".encode())


def _array_literals(lists: pa.ListArray) -> pa.Array:
    escaped = pc.replace_substring(pc.replace_substring(lists.flatten(), "\\", "\\\\"), '"', '\\"')
    items = pc.binary_join_element_wise('"', escaped, '"', "").fill_null("NULL")
    offsets = pc.subtract(lists.offsets, lists.offsets[0])
    quoted = pa.ListArray.from_arrays(offsets, items, mask=lists.is_null())
    return pc.binary_join_element_wise("{", pc.binary_join(quoted, ","), "}", "")


def copy(cursor: Cursor, table: str, columns: list[str], rows: Iterable[pa.Table], new: bool = False) -> int:
    """In a table that is `new` in this transaction, rows are frozen, which saves its first vacuum."""
    with ThreadPoolExecutor(1) as thread:
        stream = _CsvStream(rows, thread)
        cursor.copy_expert(
            f"COPY {table} ({', '.join(columns)}) FROM STDIN (FORMAT csv, FREEZE {new})", stream
        )
    if stream.failure:
        raise stream.failure
    return cursor.rowcount


def merge(cursor: Cursor, table: str, columns: list[str], rows: Iterable[pa.Table], scope: str) -> int:
    """Make `rows` the table's rows within `scope`, and count those that changed.

    A row that keeps its key is updated in place, so that users' foreign keys and own columns hold.
    """
    listed = ", ".join(columns)
    cursor.execute(f"CREATE TEMPORARY TABLE incoming AS SELECT {listed} FROM {table} WITH NO DATA")
    copy(cursor, "incoming", columns, rows, new=True)
    cursor.execute("ANALYZE incoming")
    same_key = " AND ".join(f"held.{key} = incoming.{key}" for key in _primary_key(cursor, table))
    held, incoming = (", ".join(f"{side}.{column}" for column in columns) for side in ("held", "incoming"))
    changed = 0
    for statement in (
        f"DELETE FROM {table} AS held WHERE {scope} AND NOT EXISTS (SELECT FROM incoming WHERE {same_key})",
        f"UPDATE {table} AS held SET ({listed}) = ROW({incoming}) FROM incoming"
        f" WHERE {same_key} AND ROW({held}) IS DISTINCT FROM ROW({incoming})",
        f"INSERT INTO {table} ({listed}) SELECT * FROM incoming"
        f" WHERE NOT EXISTS (SELECT FROM {table} AS held WHERE {same_key})",
    ):
        cursor.execute(statement)
        changed += cursor.rowcount
    cursor.execute("DROP TABLE incoming")
    return changed


def _primary_key(cursor: Cursor, table: str) -> list[str]:
    cursor.execute(
        "SELECT attname FROM pg_constraint JOIN pg_attribute ON attrelid = conrelid AND attnum = ANY(conkey)"
        " WHERE conrelid = %s::regclass AND contype = 'p'",
        [table],
    )
    return [name for (name,) in cursor]
