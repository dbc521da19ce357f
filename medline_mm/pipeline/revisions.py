"""Deciding, from keys alone, which record of each PMID is current; then rewriting the parts that change."""

import zlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import partial

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from pyspark import StorageLevel

from medline_mm.models import ModelRecipe
from medline_mm.pipeline.full_texts import Joiner
from medline_mm.pipeline.spark.session import Spark
from medline_mm.pipeline.spark.shuffle import (
    ROWS_PER_TASK,
    bucket_count,
    bundles,
    gathered,
    regroup,
    split_by,
)
from medline_mm.sources.pmc.records import FULL_TEXT
from medline_mm.store.layout import ANNOTATION_LAYER, CITATION_LAYER, COUNT_LAYER
from medline_mm.store.manifest import Input
from medline_mm.store.parts import KEYS, OWN_FRONT_MATTER, Standing, rewrite_part, with_later_columns
from medline_mm.store.publish import Draft

_DECIDING = [
    "pmid",
    "version",
    "position",
    "standing",
    "deleted",
    "has_abstract",
    "abstract_unknown",
    "joined_with",
]
# The rank of a small file that shares a part but is no input, being a copy of one, or refused.
NOT_ENTERED = -1


def standings(keys: pa.Table) -> np.ndarray:
    """The `Standing` of keys sorted by PMID, version, and the order in which they apply."""
    return _decided(keys)[0]


def _decided(keys: pa.Table) -> tuple[np.ndarray, np.ndarray]:
    """With the indexes of the keys that are the last word on their version."""
    pmid, version, deleted, has_abstract, is_partial = (
        keys[name].to_numpy() for name in ("pmid", "version", "deleted", "has_abstract", "abstract_unknown")
    )
    opens_version = np.r_[True, (pmid[1:] != pmid[:-1]) | (version[1:] != version[:-1])]
    firsts = np.flatnonzero(opens_version)
    lasts = np.r_[firsts[1:], len(keys)] - 1
    # A row from a format without abstracts stands only if the last full record before it has none either.
    last_full = np.maximum.reduceat(np.where(is_partial, -1, np.arange(len(keys))), firsts)
    winners = np.where((last_full >= 0) & has_abstract[last_full], last_full, lasts)
    living = winners[~deleted[winners]]
    highest = living[np.r_[pmid[living][1:] != pmid[living][:-1], True]] if len(living) else living

    standing = np.full(len(keys), Standing.GONE, np.int8)
    standing[lasts] = standing[last_full[last_full >= 0]] = Standing.RESERVE
    standing[highest] = Standing.CURRENT
    # A deletion has no rows to move, so while it matters it stays as it was written.
    standing[deleted & (standing == Standing.RESERVE)] = Standing.CURRENT
    return standing, living


def _changes(part_numbers: np.ndarray, blocks: Iterable[pa.Table]) -> Iterator[tuple[int, pa.Table]]:
    """By each part's index: the keys whose standing, or whose citation, is no longer what is stored."""
    if blocks := list(blocks):
        keys = pa.concat_tables(blocks)
        keys = keys.sort_by([(name, "ascending") for name in ("pmid", "version", "rank", "position")])
        entered = np.flatnonzero(keys["rank"].to_numpy() != NOT_ENTERED)
        standing, partner = np.full(len(keys), Standing.GONE, np.int8), np.full(len(keys), -1)
        version, part, position = (keys[name].to_numpy() for name in ("version", "part", "position"))
        if len(entered):
            standing[entered], living = _decided(keys.take(entered))
            full_texts = np.flatnonzero((version > FULL_TEXT) & (standing == Standing.CURRENT))
            others = entered[living][version[entered[living]] < FULL_TEXT]
            partner[full_texts] = others[others.searchsorted(full_texts) - 1]
        joined_with = np.where(
            version[partner] > 0, part_numbers[part[partner]] << 31 | position[partner], OWN_FRONT_MATTER
        )
        rejoins = (partner >= 0) & (joined_with != keys["joined_with"].to_numpy())
        changed = (standing != keys["standing"].to_numpy()) | rejoins
        changes = {"position": position, "standing": standing, "joined_with": joined_with}
        changes |= {
            "partner_part": np.where(rejoins, part[partner], -1),
            "partner_position": position[partner],
        }
        yield from split_by(pa.table(changes).filter(changed), part[changed])


def _ranks(positions: np.ndarray, members: list[tuple[int, int, int]]) -> np.ndarray:
    """The rank of each key's input. `members` are the first position, end and rank of a part's inputs."""
    firsts, ends, ranks = np.array(sorted([(-1, -1, NOT_ENTERED), *members])).T
    member = np.searchsorted(firsts, positions, "right") - 1
    return np.where(positions < ends[member], ranks[member], NOT_ENTERED).astype(np.int32)


def apply_revisions(spark: Spark, draft: Draft, inputs: Sequence[Input], recipe: ModelRecipe) -> None:
    run = draft.run
    members: dict[str, list[tuple[int, int, int]]] = defaultdict(list)
    key_counts: Counter[str] = Counter()
    for rank, entry in enumerate(inputs):
        first, end = entry.positions or (0, np.iinfo(np.int32).max)
        members[entry.part].append((first, end, rank))
        key_counts[entry.part] += entry.counts["citations"] + entry.counts["deletions"]
    parts, paths = list(members), _stored_files(draft)
    all_keys, new_keys = key_counts.total(), sum(key_counts[part] for part in draft.tagged)
    # A daily update concerns few PMIDs, and only their keys need to travel.
    is_update = new_keys < min(all_keys, ROWS_PER_TASK)
    new_paths = [paths[part]["keys"] for part in draft.tagged]
    key_paths = [paths[part]["keys"] for part in parts]

    def stored_keys(indexes: Sequence[int]) -> Iterator[pa.Table]:
        for index in indexes:
            for stored in run.row_groups(key_paths[index]):
                keys = with_later_columns(stored).select(_DECIDING)
                ranks = _ranks(keys["position"].to_numpy(), members[parts[index]])
                keys = keys.append_column("part", pa.array(np.full(len(keys), index, np.int32)))
                yield keys.append_column("rank", pa.array(ranks))

    def concerned_keys(indexes: Sequence[int]) -> Iterator[pa.Table]:
        tables = gathered(stored_keys(indexes))
        if not is_update:
            return tables
        pmids = pa.concat_tables(run.read_table(path, ["pmid"]) for path in new_paths)["pmid"]
        return (keys.filter(pc.is_in(keys["pmid"], pmids)) for keys in tables)

    part_numbers = np.array([zlib.crc32(part.encode()) | 1 for part in parts])
    keys = bundles(spark, range(len(parts)), all_keys).flatMap(concerned_keys)
    changes = regroup(keys, "pmid", bucket_count(new_keys * 3 if is_update else all_keys)).mapPartitions(
        partial(_changes, part_numbers)
    )
    changes.persist(StorageLevel.DISK_ONLY)
    revised = sorted(set(spark.collect(changes.keys().mapPartitions(set), "Resolving revisions")))
    sources = [(parts[index], paths[parts[index]]) for index in revised]

    def rewrite(task: int, blocks: Iterable[pa.Table]) -> Iterator[int]:
        own = pa.concat_tables(blocks)
        rewrite_part(run, *sources[task], own)
        if len(joins := own.filter(pc.field("partner_part") >= 0)):
            joiner.value.join(sources[task][0], joins)
        yield task

    if revised:
        joiner = spark.context.broadcast(Joiner(run, recipe, [paths[part] for part in parts]))
        tasks = {index: task for task, index in enumerate(revised)}
        by_part = changes.partitionBy(len(revised), tasks.__getitem__).values()
        spark.collect(by_part.mapPartitionsWithIndex(rewrite), "Rewriting revised parts")
        joiner.destroy()
    changes.unpersist()


def recount_parts(spark: Spark, draft: Draft) -> None:
    """Stage the parts whose counts are lost, which rewriting them with no change gives back."""
    run, counted = draft.run, set.intersection(*(set(draft.parts(kind)) for kind in COUNT_LAYER))
    sources = [source for source in _stored_files(draft).items() if source[0] not in counted]
    spark.map(lambda source: rewrite_part(run, *source, KEYS.empty_table()), sources, "Counting parts")


def _stored_files(draft: Draft) -> dict[str, dict[str, str]]:
    """For each part, the path of each kind of file that a rewrite reads."""
    files: dict[str, dict[str, str]] = defaultdict(dict)
    for kind in (*CITATION_LAYER, *ANNOTATION_LAYER):
        for part, path in draft.parts(kind).items():
            files[part][kind] = path
    return files
