"""Deciding, from keys alone, which record of each PMID is current; then rewriting the parts that change."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from pyspark import StorageLevel

from medline_mm.pipeline.spark.session import Spark
from medline_mm.pipeline.spark.shuffle import (
    ROWS_PER_TASK,
    bucket_count,
    bundles,
    gathered,
    regroup,
    split_by,
)
from medline_mm.store.manifest import Input
from medline_mm.store.parts import RESERVES, Standing, rewrite_part
from medline_mm.store.publish import Draft

_DECIDING = ["pmid", "version", "position", "standing", "deleted", "has_abstract", "abstract_unknown"]


def standings(keys: pa.Table) -> np.ndarray:
    """The `Standing` of keys sorted by PMID, version, and the order in which they apply."""
    pmid, version, deleted, has_abstract, partial = (
        keys[name].to_numpy() for name in ("pmid", "version", "deleted", "has_abstract", "abstract_unknown")
    )
    opens_version = np.r_[True, (pmid[1:] != pmid[:-1]) | (version[1:] != version[:-1])]
    firsts = np.flatnonzero(opens_version)
    lasts = np.r_[firsts[1:], len(keys)] - 1
    # A row from a format without abstracts stands only if the last full record before it has none either.
    last_full = np.maximum.reduceat(np.where(partial, -1, np.arange(len(keys))), firsts)
    winners = np.where((last_full >= 0) & has_abstract[last_full], last_full, lasts)
    living = winners[~deleted[winners]]
    highest = living[np.r_[pmid[living][1:] != pmid[living][:-1], True]] if len(living) else living

    standing = np.full(len(keys), Standing.GONE, np.int8)
    standing[lasts] = standing[last_full[last_full >= 0]] = Standing.RESERVE
    standing[highest] = Standing.CURRENT
    # A deletion has no rows to move, so while it matters it stays as it was written.
    standing[deleted & (standing == Standing.RESERVE)] = Standing.CURRENT
    return standing


def _changes(blocks: Iterable[pa.Table]) -> Iterator[tuple[int, pa.Table]]:
    """For each input, by rank: the keys whose standing is no longer what is stored."""
    if blocks := list(blocks):
        keys = pa.concat_tables(blocks)
        keys = keys.sort_by([(name, "ascending") for name in ("pmid", "version", "rank", "position")])
        standing = standings(keys)
        changed = standing != keys["standing"].to_numpy()
        changes = pa.table({"position": keys["position"], "standing": standing}).filter(changed)
        yield from split_by(changes, keys["rank"].to_numpy()[changed])


def apply_revisions(spark: Spark, draft: Draft, inputs: Sequence[Input]) -> None:
    run = draft.run
    parts = [entry.part for entry in inputs]
    paths = {kind: draft.parts(kind) for kind in ("keys", *RESERVES, *RESERVES.values())}
    key_counts = {entry.part: entry.counts["citations"] + entry.counts["deletions"] for entry in inputs}
    all_keys, new_keys = sum(key_counts.values()), sum(key_counts[part] for part in draft.tagged)
    # A daily update concerns few PMIDs, and only their keys need to travel.
    is_update = new_keys < min(all_keys, ROWS_PER_TASK)
    new_paths = [paths["keys"][part] for part in draft.tagged]
    key_paths = [paths["keys"][part] for part in parts]

    def stored_keys(ranks: Sequence[int]) -> Iterator[pa.Table]:
        for rank in ranks:
            for keys in run.row_groups(key_paths[rank], _DECIDING):
                yield keys.append_column("rank", pa.array(np.full(len(keys), rank, np.int32)))

    def concerned_keys(ranks: Sequence[int]) -> Iterator[pa.Table]:
        tables = gathered(stored_keys(ranks))
        if not is_update:
            return tables
        pmids = pa.concat_tables(run.read_table(path, ["pmid"]) for path in new_paths)["pmid"]
        return (keys.filter(pc.is_in(keys["pmid"], pmids)) for keys in tables)

    keys = bundles(spark, range(len(parts)), all_keys).flatMap(concerned_keys)
    changes = regroup(keys, "pmid", bucket_count(new_keys * 3 if is_update else all_keys)).mapPartitions(
        _changes
    )
    changes.persist(StorageLevel.DISK_ONLY)
    ranks = sorted(set(spark.collect(changes.keys().mapPartitions(set), "Resolving revisions")))
    sources = {
        rank: {kind: at[parts[rank]] for kind, at in paths.items() if parts[rank] in at} for rank in ranks
    }

    def rewrite(task: int, blocks: Iterable[pa.Table]) -> Iterator[int]:
        rewrite_part(run, parts[ranks[task]], sources[ranks[task]], pa.concat_tables(blocks))
        yield task

    if ranks:
        tasks = {rank: task for task, rank in enumerate(ranks)}
        by_part = changes.partitionBy(len(ranks), tasks.__getitem__).values()
        spark.collect(by_part.mapPartitionsWithIndex(rewrite), "Rewriting revised parts")
    changes.unpersist()
