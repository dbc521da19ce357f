"""Counts that add up: each part keeps its own, and a table such as `names` is their sum."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

import pyarrow as pa
import pyarrow.compute as pc

from medline_mm.store.tables import CONCEPT_COUNTS, TABLES


@dataclass(frozen=True)
class Tally:
    table: str
    counted: str  # the table whose rows are counted
    count: Callable[[pa.Table], pa.Table]  # takes those rows with their `year`, of whole citations
    keys: tuple[str, ...]
    merges: dict[str, str]  # how each other column of two partial counts combines

    @property
    def kind(self) -> str:
        return f"{self.table}_by_part"

    def add(self, counts: Iterable[pa.Table]) -> pa.Table:
        schema = TABLES[self.table]
        together = pa.concat_tables([schema.empty_table(), *counts])
        return _aggregate(together, self.keys, self.merges.items(), schema)


def _aggregate(
    rows: pa.Table, keys: Iterable[str], aggregates: Iterable[tuple[str, str]], schema: pa.Schema
) -> pa.Table:
    grouped = rows.group_by(list(keys), use_threads=False).aggregate(list(aggregates))
    return grouped.rename_columns(schema.names).cast(schema)


def _count_names(mentions: pa.Table) -> pa.Table:
    aggregates = [
        ("score", "max"),
        ("pmid", "count"),
        ("pmid", "count_distinct"),
        ("year", "min"),
        ("year", "max"),
    ]
    return _aggregate(mentions, ("name", "label"), aggregates, TABLES["names"])


def _count_acronyms(definitions: pa.Table) -> pa.Table:
    return _aggregate(
        definitions, ("acronym", "definition"), [("score", "max"), ("pmid", "count")], TABLES["acronyms"]
    )


TALLIES = (
    Tally(
        "acronyms",
        "definitions",
        _count_acronyms,
        ("acronym", "definition"),
        {"score": "max", "definitions": "sum"},
    ),
    Tally(
        "names",
        "mentions",
        _count_names,
        ("name", "label"),
        {"score": "max", "mentions": "sum", "documents": "sum", "first_year": "min", "last_year": "max"},
    ),
)


def count_concepts(linked: pa.Table, years: pa.ChunkedArray) -> pa.Table:
    """From whole citations' rows of `mention_concepts`. A list is no name of any of its parts."""
    rows = linked.select(["identifier", "name", "label", "pmid"]).append_column("year", years)
    named = rows.filter(pc.not_equal(linked["method"], "list"))
    rows = pa.concat_tables([named, rows.set_column(1, "name", pa.nulls(len(rows), pa.string()))])
    aggregates = [
        ("label", "min"),
        ("pmid", "count"),
        ("pmid", "count_distinct"),
        ("year", "min"),
        ("year", "max"),
    ]
    return _aggregate(rows, ("identifier", "name"), aggregates, CONCEPT_COUNTS)


def add_concept_counts(counts: pa.Table) -> pa.Table:
    merges = zip(CONCEPT_COUNTS.names[2:], ("min", "sum", "sum", "min", "max"), strict=True)
    return _aggregate(counts, ("identifier", "name"), merges, CONCEPT_COUNTS)
