"""Regrouping Arrow tables across tasks. Rows cross the JVM in blocks, never one by one."""

import math
import zlib
from collections.abc import Iterable, Iterator, Sequence
from typing import TypeVar

import numpy as np
import pyarrow as pa
from pyspark import RDD

from medline_mm.pipeline.spark.session import Spark

Item = TypeVar("Item")

# What one task holds at a time. More rows make more tasks, so memory stays level.
ROWS_PER_TASK = 1_500_000


def bucket_count(rows: int) -> int:
    return max(1, math.ceil(rows / ROWS_PER_TASK))


def bundles(spark: Spark, items: Sequence[Item], rows: int) -> RDD[Sequence[Item]]:
    """Items that hold `rows` between them, a few to a task: starting a task costs more than a small item."""
    wanted = max(bucket_count(rows), min(spark.context.defaultParallelism, rows * 10 // ROWS_PER_TASK))
    count = max(1, min(len(items), wanted))
    return spark.spread([items[first::count] for first in range(count)])


def gathered(tables: Iterable[pa.Table]) -> Iterator[pa.Table]:
    """Small tables joined into ones of about `ROWS_PER_TASK` rows."""
    held: list[pa.Table] = []
    rows = 0
    for table in tables:
        held.append(table)
        rows += table.num_rows
        if rows >= ROWS_PER_TASK:
            yield pa.concat_tables(held)
            held, rows = [], 0
    if held:
        yield pa.concat_tables(held)


def split_by(table: pa.Table, keys: np.ndarray) -> Iterator[tuple[int, pa.Table]]:
    order = np.argsort(keys, kind="stable")
    distinct, firsts = np.unique(keys[order], return_index=True)
    for key, rows in zip(distinct, np.split(order, firsts[1:]), strict=False):
        yield int(key), table.take(rows)


def stable_hashes(column: pa.ChunkedArray) -> np.ndarray:
    if pa.types.is_integer(column.type):
        # Multiplied, so that PMIDs in steps of ten spread as evenly as consecutive ones.
        return (column.to_numpy().astype(np.uint64) * np.uint64(0x9E3779B97F4A7C15)) >> np.uint64(32)
    return np.fromiter(map(zlib.crc32, column.cast(pa.binary()).to_pylist()), np.uint64, len(column))


def regroup(tables: RDD[pa.Table], column: str, buckets: int) -> RDD[pa.Table]:
    """The same rows in `buckets` partitions, with all rows that agree in `column` in the same one."""
    blocks = tables.flatMap(lambda table: split_by(table, stable_hashes(table[column]) % np.uint64(buckets)))
    return blocks.partitionBy(buckets, lambda bucket: bucket).values()
