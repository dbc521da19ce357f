"""One input's share of a run: its rows in each table, their counts, and its keys.

A key stands for one record or deletion, and says how many rows it has in each table. Keys are in the order of
their rows: first those in the tables, then those in reserve. So rows need no column to tie them to a key.
"""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from enum import IntEnum
from functools import cache

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from medline_mm.store.layout import NEXT, RESERVES, part_path
from medline_mm.store.run_folder import RunFolder
from medline_mm.store.tables import CITATION_TABLES, FULL_TEXT_TABLES, TABLES
from medline_mm.store.tallies import TALLIES


class Standing(IntEnum):
    CURRENT = 0  # in the tables
    RESERVE = 1  # not in the tables, but it may yet be: an outranked version
    GONE = 2  # replaced for good, and not stored


KEYS = pa.schema(
    [
        ("pmid", pa.int64()),
        ("version", pa.int32()),
        ("position", pa.int32()),
        ("standing", pa.int8()),
        ("deleted", pa.bool_()),
        ("has_abstract", pa.bool_()),
        ("abstract_unknown", pa.bool_()),
        ("year", pa.int32()),
        *((table, pa.int32()) for table in CITATION_TABLES),
        ("joined_with", pa.int64()),  # for a full text, the record that it has its citation from
    ]
)
OWN_FRONT_MATTER, UNKNOWN_RECORD = 0, -1
SCHEMAS = {
    "keys": KEYS,
    **{table: TABLES[table] for table in CITATION_TABLES},
    **{reserve: TABLES[table] for table, reserve in RESERVES.items()},
    **{tally.kind: TABLES[tally.table] for tally in TALLIES},
}


class PartWriter:
    def __init__(self, writer_of: Callable[[str], pq.ParquetWriter]) -> None:
        self._writer_of = writer_of

    def write(self, kind: str, rows: pa.Table) -> None:
        """Each call is one row group, so that no citation's rows are ever counted in two halves."""
        if rows.num_rows:
            self._writer_of(kind).write_table(rows, row_group_size=rows.num_rows)

    def write_current(self, table: str, rows: pa.Table, years: pa.ChunkedArray) -> None:
        self.write(table, rows)
        for tally in TALLIES:
            if tally.counted == table:
                self.write(tally.kind, tally.count(rows.append_column("year", years)))


@contextmanager
def writing_part(
    run: RunFolder, part: str, stage: str, replaced: Collection[str] | None = None
) -> Iterator[PartWriter]:
    """A rewrite gives the kinds of file that the part had.

    A first writing has only the reserves that it fills.
    """
    with ExitStack() as files:

        @cache
        def writer_of(kind: str) -> pq.ParquetWriter:
            return files.enter_context(run.create_parquet(part_path(kind, part, stage), SCHEMAS[kind]))

        for kind in SCHEMAS:
            is_usual = not kind.startswith(FULL_TEXT_TABLES) and (replaced or kind not in RESERVES.values())
            if is_usual or kind in (replaced or ()):
                writer_of(kind)
        yield PartWriter(writer_of)


def read_keys(run: RunFolder, path: str) -> pa.Table:
    return with_later_columns(run.read_table(path))


def with_later_columns(keys: pa.Table) -> pa.Table:
    """Those of version 1 lack the columns of headings and of full texts."""
    for field in KEYS:
        if field.name not in keys.column_names:
            keys = keys.append_column(field, pa.repeat(pa.scalar(0, field.type), len(keys)))
    return keys.select(KEYS.names)


def rewrite_part(run: RunFolder, part: str, paths: Mapping[str, str], changes: pa.Table) -> None:
    """Stage a part and its counts anew, with the keys at `changes.position` given `changes.standing`."""
    keys = read_keys(run, paths["keys"])
    standing = keys["standing"].to_numpy().copy()
    positions = keys["position"].to_numpy()
    order = np.argsort(positions)
    changed = order[np.searchsorted(positions, changes["position"].to_numpy(), sorter=order)]
    standing[changed] = changes["standing"].to_numpy()
    keys = keys.set_column(KEYS.get_field_index("standing"), "standing", pa.array(standing))

    with writing_part(run, part, NEXT, replaced=paths) as writer:
        for table, reserve in RESERVES.items():
            stored = [paths[kind] for kind in (table, reserve) if kind in paths]
            for rows, owners in rows_with_owners(run, stored, keys[table].to_numpy()):
                current = standing[owners] == Standing.CURRENT
                writer.write_current(table, rows.filter(current), keys["year"].take(owners[current]))
                writer.write(reserve, rows.filter(standing[owners] == Standing.RESERVE))
        for kept in (Standing.CURRENT, Standing.RESERVE):
            writer.write("keys", keys.filter(standing == kept))


def rows_with_owners(
    run: RunFolder, paths: list[str], row_counts: np.ndarray
) -> Iterator[tuple[pa.Table, np.ndarray]]:
    """Each row group, with the index of each row's key."""
    ends = np.cumsum(row_counts, dtype=np.int64)
    if (stored := sum(map(run.row_count, paths))) != row_counts.sum():
        raise run.unreadable(paths[0], f"it has {stored:,} rows, and its keys count {row_counts.sum():,}")
    first = 0
    for path in paths:
        for rows in run.row_groups(path):
            yield rows, np.searchsorted(ends, np.arange(first, first + rows.num_rows), "right")
            first += rows.num_rows


def citation_batches(
    run: RunFolder, keys: pa.Table, paths: Mapping[str, Sequence[str]], most: int | None = None
) -> Iterator[tuple[pa.Table, dict[str, pa.Table]]]:
    """A few citations at a time: their keys, and their rows in each table. `paths` has each table's files."""
    keys = keys.filter(keys["citations"].to_numpy() > 0)
    groups = {
        table: rows_with_owners(run, list(files), keys[table].to_numpy()) for table, files in paths.items()
    }
    waiting = {table: TABLES[table].empty_table() for table in paths if table != "citations"}
    for group, owners in groups["citations"]:
        for first in range(0, len(group), most or len(group) or 1):
            rows = {"citations": group.slice(first, most)}
            own = keys.slice(owners[first], len(rows["citations"]))
            for table in waiting:
                count = own[table].to_numpy().sum()
                while len(waiting[table]) < count:
                    waiting[table] = pa.concat_tables([waiting[table], next(groups[table])[0]])
                rows[table], waiting[table] = waiting[table].slice(0, count), waiting[table].slice(count)
            yield own, rows


def rows_of_citations(run: RunFolder, path: str, pmids: pa.ChunkedArray) -> pa.Table:
    """Row groups whose range of PMIDs holds none of these are not read."""
    wanted = np.sort(pmids.to_numpy())
    with run.open_parquet(path) as file:
        ranges = [file.metadata.row_group(index).column(0).statistics for index in range(file.num_row_groups)]
        groups = [
            index
            for index, own in enumerate(ranges)
            if not own or wanted.searchsorted(own.max, "right") > wanted.searchsorted(own.min)
        ]
        rows = file.read_row_groups(groups, use_threads=False)
    return rows.filter(pc.is_in(rows["pmid"], pa.array(wanted)))


def rows_at(run: RunFolder, paths: Sequence[str], table: str, indexes: np.ndarray) -> pa.Table:
    """The rows with these rising indexes, counted through the files. Only their row groups are read."""
    found, first = [TABLES[table].empty_table()], 0
    for path in paths:
        with run.open_parquet(path) as file:
            for group in range(file.num_row_groups):
                end = first + file.metadata.row_group(group).num_rows
                if len(own := indexes[indexes.searchsorted(first) : indexes.searchsorted(end)]):
                    found.append(file.read_row_group(group, use_threads=False).take(own - first))
                first = end
    return pa.concat_tables(found)


def as_lists(rows: pa.Table, counts: np.ndarray, of_type: pa.ListType) -> pa.ListArray:
    """The rows of one of the `LISTED_TABLES`, with so many for each citation."""
    columns = [rows[field.name].combine_chunks() for field in of_type.value_type]
    items = pa.StructArray.from_arrays(columns, fields=list(of_type.value_type))
    return pa.ListArray.from_arrays(np.r_[0, counts.cumsum()].astype(np.int32), items)


def editions(keys: pa.Table) -> pa.Array:
    """For each key, a number that changes whenever its rows do, within one tagging of its part."""
    joined_with = keys["joined_with"].to_numpy()
    return pa.array(
        keys["position"].to_numpy().astype(np.int64) << 32 | (joined_with ^ joined_with >> 31) & 0x7FFFFFFF
    )
