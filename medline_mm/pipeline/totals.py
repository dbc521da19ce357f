"""Summing each part's counts into a table for the whole run."""

from collections.abc import Iterable, Iterator, Sequence

import pyarrow as pa

from medline_mm.pipeline.spark.session import Spark
from medline_mm.pipeline.spark.shuffle import bucket_count, bundles, gathered, regroup
from medline_mm.store.layout import NEXT, bucket_part, part_path
from medline_mm.store.publish import Draft
from medline_mm.store.tallies import Tally

# Names repeat, so a part's counts have far fewer rows than the table that they count.
ROWS_PER_COUNT = 3


def sum_counts(spark: Spark, draft: Draft, tally: Tally, counted_rows: int) -> None:
    run = draft.run
    rows = counted_rows // ROWS_PER_COUNT

    def subtotals(paths: Sequence[str]) -> Iterator[pa.Table]:
        for counts in gathered(counts for path in paths for counts in run.row_groups(path)):
            yield tally.add([counts])

    def write_total(bucket: int, blocks: Iterable[pa.Table]) -> Iterator[int]:
        total = tally.add(blocks).sort_by([(key, "ascending") for key in tally.keys])
        run.write_table(part_path(tally.table, bucket_part(bucket), NEXT), total)
        yield bucket

    paths = list(draft.parts(tally.kind).values())
    blocks = regroup(bundles(spark, paths, rows).flatMap(subtotals), tally.keys[0], bucket_count(rows))
    spark.collect(blocks.mapPartitionsWithIndex(write_total), f"Counting {tally.table}")
    draft.replaced.add(tally.table)
