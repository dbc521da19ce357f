"""The variants job: the `acronyms` table in, the `variants` table out."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, replace

import pyarrow as pa
import pyarrow.compute as pc

from medline_mm.names.variants import Definition, VariantOptions, group_variants
from medline_mm.pipeline.spark.session import Spark
from medline_mm.pipeline.spark.shuffle import bucket_count, bundles, regroup
from medline_mm.store.layout import NEXT, bucket_part, part_path
from medline_mm.store.publish import Draft, drafting
from medline_mm.store.run_folder import RunFolder
from medline_mm.store.tables import TABLES


def find_variants(spark: Spark, run: RunFolder, options: VariantOptions) -> None:
    run.manifest()
    with drafting(run) as draft:
        manifest = run.finished_manifest(["acronyms"])
        stage_variants(spark, draft, options)
        draft.publish(replace(manifest, variants=asdict(options)))


def stage_variants(spark: Spark, draft: Draft, options: VariantOptions) -> None:
    run = draft.run
    paths = list(draft.parts("acronyms").values())
    rows = sum(map(run.row_count, paths))

    def read(bundle: Sequence[str]) -> Iterator[pa.Table]:
        for path in bundle:
            table = run.read_table(path)
            folded = pa.array([acronym.lower() for acronym in table["acronym"].to_pylist()], pa.string())
            yield table.append_column("folded", folded)

    def write(bucket: int, blocks: Iterable[pa.Table]) -> Iterator[int]:
        variants = [variant._asdict() for variant in group_variants(_candidates(list(blocks)), options)]
        table = pa.Table.from_pylist(variants, TABLES["variants"])
        run.write_table(part_path("variants", bucket_part(bucket), NEXT), table)
        yield bucket

    blocks = regroup(bundles(spark, paths, rows).flatMap(read), "folded", bucket_count(rows))
    spark.collect(blocks.mapPartitionsWithIndex(write), "Grouping variants")
    draft.replaced.add("variants")


def _candidates(blocks: list[pa.Table]) -> Iterator[Definition]:
    """Most definitions are not of chemicals in any letter case, and are dropped before Python sees them."""
    if blocks:
        table = pa.concat_tables(blocks)
        folded = pc.utf8_lower(table["definition"])
        table = table.filter(pc.is_in(folded, folded.filter(pc.is_valid(table["score"]))))
        yield from map(Definition, *table.select(TABLES["acronyms"].names).to_pydict().values())
