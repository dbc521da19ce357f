"""The link job: a run's names in, its `links` table out."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from medline_mm.concepts.lexicon.index import lexicon_table
from medline_mm.concepts.lexicon.linker import Linker
from medline_mm.formats.lexicons.terms import Term, read_lexicon
from medline_mm.pipeline.spark.session import Spark
from medline_mm.pipeline.spark.shuffle import bucket_count, bundles, regroup
from medline_mm.store.layout import LEXICON, NEXT, bucket_part, part_path
from medline_mm.store.lexicon import stored_lexicon
from medline_mm.store.manifest import Manifest
from medline_mm.store.publish import Draft, drafting
from medline_mm.store.run_folder import RunFolder
from medline_mm.store.tables import TABLES
from medline_mm.support.files import Location, absolute
from medline_mm.support.progress import progress
from medline_mm.text.labels import other_kinds

NAMES_PER_BATCH = 50_000
# A name takes far longer to link than to count, so a task takes fewer of them.
WORK_PER_NAME = 4


def link(spark: Spark, run: RunFolder, lexicon_files: Sequence[Location]) -> Counter[str]:
    """Replace the run's lexicons and links. Gives the counts of `stage_links`."""
    run.manifest()  # before the lock, which would make a folder of a mistyped name
    with drafting(run) as draft:
        manifest = run.finished_manifest(["names", "acronyms"])
        sources = stage_lexicon(run, lexicon_files)
        draft.replaced.add(LEXICON)
        counts = stage_links(spark, draft, manifest)
        draft.publish(replace(manifest, lexicons=sources))
    return counts


def stage_lexicon(run: RunFolder, files: Sequence[Location]) -> list[dict[str, Any]]:
    """Gives the manifest's record of the files."""
    sources: list[dict[str, Any]] = []
    run.write_table(part_path(LEXICON, "terms", NEXT), lexicon_table(_terms(files, sources)))
    return sources


def stage_links(spark: Spark, draft: Draft, manifest: Manifest) -> Counter[str]:
    """Stage `links` anew from the stored lexicon. Gives counts of `names`, `linked` and `ambiguous`."""
    run = draft.run
    sources = [(table, path) for table in ("names", "acronyms") for path in draft.parts(table).values()]
    rows = sum(run.row_count(path) for _, path in sources)
    blocks = bundles(spark, sources, rows).flatMap(partial(_blocks, run, other_kinds(manifest.labels)))
    buckets = regroup(blocks, "name", bucket_count(rows * WORK_PER_NAME))
    task = partial(_link_bucket, run, draft.parts(LEXICON)["terms"])
    counts = spark.collect(buckets.mapPartitionsWithIndex(task), "Linking names")
    draft.replaced.add("links")
    return sum(counts, Counter())


def _terms(files: Sequence[Location], sources: list[dict[str, Any]]) -> Iterator[Term]:
    """The terms of all files, each of which is entered in `sources` as it ends."""
    for location, file in {absolute(file): file for file in files}.items():
        names: Counter[str] = Counter()
        for term in progress(f"Reading {file}", read_lexicon(file)):
            names[term.lexicon] += bool(term.name)
            yield term
        sources += [{"location": location, "lexicon": name, "names": count} for name, count in names.items()]


def _blocks(run: RunFolder, unlinked: set[str], sources: Sequence[tuple[str, str]]) -> Iterator[pa.Table]:
    """Names and acronyms under one heading, so that a name meets its definitions."""
    for table, path in sources:
        for rows in run.row_groups(path):
            if table == "names":
                yield rows.filter(~pc.field("label").isin(pa.array(unlinked, pa.string()))).select(
                    ["name", "documents"]
                )
            else:
                yield rows.select(["acronym", "definition", "definitions"]).rename_columns(
                    {"acronym": "name"}
                )


def _link_bucket(
    run: RunFolder, lexicon: str, bucket: int, blocks: Iterable[pa.Table]
) -> Iterator[Counter[str]]:
    names, definitions = _names_and_definitions(list(blocks))
    linker = Linker(stored_lexicon(run, lexicon))
    schema = TABLES["links"]
    counts = Counter(names=len(names))
    with run.create_parquet(part_path("links", bucket_part(bucket), NEXT), schema) as writer:
        for first in range(0, len(names), NAMES_PER_BATCH):
            rows = []
            for name, documents in zip(
                *names[first : first + NAMES_PER_BATCH].to_pydict().values(), strict=True
            ):
                meanings = definitions.get(name)
                if links := linker.link_acronym(name, meanings, documents) if meanings else linker.link(name):
                    counts.update(linked=1, ambiguous=int(any(link.ambiguous for link in links)))
                    rows += [{"name": name, **link._asdict()} for link in links]
            writer.write_table(pa.Table.from_pylist(rows, schema))
    yield counts


def _names_and_definitions(blocks: list[pa.Table]) -> tuple[pa.Table, dict[str, Counter[str]]]:
    empty = TABLES["names"].empty_table().select(["name", "documents"])
    names = pa.concat_tables([empty, *(block for block in blocks if block.schema == empty.schema)])
    names = names.group_by("name").aggregate([("documents", "max")]).sort_by("name")
    definitions: dict[str, Counter[str]] = defaultdict(Counter)
    if acronyms := [block for block in blocks if block.schema != empty.schema]:
        wanted = pa.concat_tables(acronyms).filter(pc.field("name").isin(names["name"])).sort_by("definition")
        for name, definition, count in zip(*wanted.to_pydict().values(), strict=True):
            definitions[name][definition] += count
    return names, definitions
