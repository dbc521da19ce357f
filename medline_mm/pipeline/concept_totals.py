"""Summing each part's counts into `concepts` and `concept_names`, and adding all that lies above them."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from medline_mm.concepts.vocabulary.reader import Vocabulary
from medline_mm.formats.lexicons.entries import NameKind
from medline_mm.names.spelling import spelling_key
from medline_mm.pipeline.spark.session import Spark
from medline_mm.pipeline.spark.shuffle import bucket_count, bundles, gathered, regroup
from medline_mm.store.layout import CONCEPTS_BY_PART, NEXT, bucket_part, part_path
from medline_mm.store.manifest import Manifest
from medline_mm.store.publish import Draft
from medline_mm.store.run_folder import RunFolder
from medline_mm.store.tables import CONCEPT_COUNTS, CONCEPT_TABLES, TABLES
from medline_mm.store.tallies import add_concept_counts
from medline_mm.store.vocabulary import stored_vocabulary
from medline_mm.support.collector import collector_paused

SEEN = "seen"  # the kind of a name that the texts use and the vocabulary does not list
# A part's counts have far fewer rows than its mentions, but each of a total's rows becomes Python objects.
MENTIONS_PER_UNIT_OF_WORK = 3

Row = dict[str, Any]


def stage_concepts(spark: Spark, draft: Draft, manifest: Manifest) -> None:
    assert manifest.vocabulary
    run = draft.run
    work = sum(entry.counts["mentions"] for entry in manifest.inputs) // MENTIONS_PER_UNIT_OF_WORK

    def subtotals(paths: Sequence[str]) -> Iterator[pa.Table]:
        return map(add_concept_counts, gathered(counts for path in paths for counts in run.row_groups(path)))

    counts = bundles(spark, list(draft.parts(CONCEPTS_BY_PART).values()), work).flatMap(subtotals)
    buckets = regroup(counts, "identifier", bucket_count(work))
    task = partial(_write_mentioned, run, manifest.vocabulary)
    mentioned = {
        one
        for some in spark.collect(buckets.mapPartitionsWithIndex(task), "Counting concepts")
        for one in some
    }
    vocabulary = stored_vocabulary(run, manifest.vocabulary)
    above = sorted(set(vocabulary.with_ancestors(mentioned)) - mentioned)
    totals = [
        {"identifier": vocabulary.identifiers[concept], "mentions": 0, "documents": 0} for concept in above
    ]
    _write(run, bucket_count(work), vocabulary, totals, {})
    draft.replaced.update(CONCEPT_TABLES)


def _write_mentioned(
    run: RunFolder, record: Row, bucket: int, blocks: Iterable[pa.Table]
) -> Iterator[list[int]]:
    """Gives the bucket's concepts, as rows of the vocabulary."""
    counts = add_concept_counts(pa.concat_tables([CONCEPT_COUNTS.empty_table(), *blocks]))
    totals = counts.filter(pc.field("name").is_null()).sort_by("identifier").to_pylist()
    seen: dict[str, dict[str, tuple[int, int]]] = {}
    for row in counts.filter(pc.field("name").is_valid()).sort_by("name").to_pylist():
        seen.setdefault(row["identifier"], {})[row["name"]] = row["mentions"], row["documents"]
    yield _write(run, bucket, stored_vocabulary(run, record), totals, seen)


@collector_paused()
def _write(
    run: RunFolder,
    bucket: int,
    vocabulary: Vocabulary,
    totals: Sequence[Row],
    seen: dict[str, dict[str, tuple[int, int]]],
) -> list[int]:
    concepts, parents, names, rows = [], [], [], []
    for total in totals:
        identifier = total["identifier"]
        if (concept := vocabulary.find(identifier)) is None:
            name = _mutations_name(identifier, vocabulary)
            concepts.append(total | {"name": name, "xrefs": []})
            kinds = {name: NameKind.PREFERRED.name.lower()}
        else:
            rows.append(concept)
            about = {"name": vocabulary.names[concept], "xrefs": vocabulary.arrays["xrefs"][concept].as_py()}
            concepts.append(total | about | {"label": vocabulary.label(concept) or total.get("label")})
            parents += [
                (identifier, vocabulary.identifiers[one], step) for one, step in vocabulary.parents(concept)
            ]
            kinds = {name: kind.name.lower() for name, kind in vocabulary.names_of(concept)}
        uses = seen.get(identifier, {})
        names += [
            (identifier, name, spelling_key(name), kinds.get(name, SEEN), *uses.get(name, (0, 0)))
            for name in kinds | uses
        ]
    tables = {"concepts": pa.Table.from_pylist(concepts, TABLES["concepts"])}
    for table, content in (("concept_parents", parents), ("concept_names", names)):
        columns = list(zip(*content, strict=True)) or [()] * len(TABLES[table])
        tables[table] = pa.Table.from_arrays(columns, schema=TABLES[table])
    for table, own in tables.items():
        run.write_table(part_path(table, bucket_part(bucket), NEXT), own)
    return rows


def _mutations_name(identifier: str, vocabulary: Vocabulary) -> str:
    gene, _, change = identifier.partition(":")[2].rpartition(":")
    concept = next((own for own in map(vocabulary.find, (f"NCBIGene:{gene}", gene)) if own is not None), None)
    return change if concept is None else f"{vocabulary.names[concept]} {change}"
