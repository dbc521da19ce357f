"""The job that gives a run's chemical names their structures.

A name that was tried before is not tried again.
"""

from contextlib import closing
from functools import partial

import numpy as np
import pyarrow as pa

from medline_mm.discovery.opsin import Opsin
from medline_mm.discovery.structures import structure_of
from medline_mm.pipeline.spark.session import Spark
from medline_mm.store.layout import NEXT, PARSED_NAMES, bucket_part, part_path
from medline_mm.store.publish import drafting
from medline_mm.store.querying import duck
from medline_mm.store.run_folder import RunFolder
from medline_mm.store.tables import TABLES
from medline_mm.support.progress import note

# Starting OPSIN takes as long as some thousand names do.
FEWEST_IN_A_TASK, MOST_IN_A_TASK = 5000, 100_000
_NAMES = """
    CREATE TEMPORARY TABLE wanted AS
    SELECT name FROM names WHERE label = 'chemical' UNION SELECT definition FROM acronyms WHERE score IS NOT
    NULL"""
_NEW = """
    SELECT name, lower(name) IN (SELECT lower(name) FROM concept_names WHERE kind <> 'seen') AS is_listed
    FROM wanted ANTI JOIN parsed USING (name) ORDER BY md5(name)"""


def find_structures(spark: Spark, run: RunFolder) -> None:
    """It starts no Spark unless the run has new names, and changes nothing unless its names have changed."""
    run.manifest()  # before the lock, which would make a folder of a mistyped name
    with drafting(run) as draft, duck.connect(run) as connection:
        manifest, none = (
            run.finished_manifest([PARSED_NAMES]),
            TABLES["structures"].empty_table().select(["name"]),
        )
        parsed = pa.concat_tables([none, *map(run.read_table, run.parts(PARSED_NAMES).values())])
        connection.register("parsed", parsed)
        connection.execute(_NAMES)
        new = pa.table(connection.sql(_NEW))
        wanted = pa.table(connection.table("wanted")).cast(none.schema)
        if not len(new) and len(wanted) == len(parsed):
            return
        kept = pa.table(connection.sql("FROM structures SEMI JOIN wanted USING (name) ORDER BY name"))
        run.write_table(part_path("structures", bucket_part(0), NEXT), kept.cast(TABLES["structures"]))
        run.write_table(part_path(PARSED_NAMES, bucket_part(0), NEXT), wanted)
        if len(new):
            note(f"Reading {len(new):,} new name(s) for their structures.")
            size = min(
                max(len(new) // spark.context.defaultParallelism + 1, FEWEST_IN_A_TASK), MOST_IN_A_TASK
            )
            tasks = [
                new.take(np.arange(first, min(first + size, len(new)))) for first in range(0, len(new), size)
            ]
            spark.map(partial(_parse, run), list(enumerate(tasks, 1)), "Finding structures")
        draft.replaced |= {"structures", PARSED_NAMES}
        draft.publish(manifest)


def _parse(run: RunFolder, task: tuple[int, pa.Table]) -> None:
    number, names = task
    schema = TABLES["structures"]
    with closing(Opsin()) as opsin:
        found = (
            (name, structure_of(name, opsin, is_listed))
            for name, is_listed in zip(*names.to_pydict().values(), strict=True)
        )
        rows = [dict(zip(schema.names, (name, *own[0], own[1]), strict=True)) for name, own in found if own]
    run.write_table(part_path("structures", bucket_part(number), NEXT), pa.Table.from_pylist(rows, schema))
