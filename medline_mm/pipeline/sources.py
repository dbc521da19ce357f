"""Where records come from: a file of MEDLINE or of PMC, or what a run has stored of one."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby

import numpy as np
import pyarrow as pa

from medline_mm.sources.medline.inputs import InputFile, checked_md5, file_name, find_inputs, stat
from medline_mm.sources.medline.read import HEAD_BYTES, counted_batches
from medline_mm.sources.pmc.files import holds_articles, read_articles
from medline_mm.sources.pmc.records import FULL_RECORDS, article_batches
from medline_mm.store.layout import CITATION_LAYER, MANIFEST, PLAN, RESERVES, part_path
from medline_mm.store.manifest import Input
from medline_mm.store.parts import KEYS, UNKNOWN_RECORD, as_lists, citation_batches, read_keys
from medline_mm.store.run_folder import RunFolder
from medline_mm.store.tables import LISTED_TABLES
from medline_mm.support.errors import InputError
from medline_mm.support.files import open_bytes, prepend

SOURCED_RECORDS = FULL_RECORDS.append(pa.field("source", pa.string())).append(KEYS.field("joined_with"))


@dataclass(frozen=True)
class Source:
    file: InputFile

    def md5(self) -> str:
        return checked_md5(self.file.location)

    def is_stored_in(self, run: RunFolder) -> bool:
        return False

    @property
    def has_headings(self) -> bool:
        return True

    def batches(self, warn: Callable[[str], None]) -> Iterator[pa.Table]:
        """Tables of `SOURCED_RECORDS`."""
        location = self.file.location
        with open_bytes(location) as stream:
            head = stream.read(HEAD_BYTES)
            if holds_articles(head):
                batches = article_batches(
                    read_articles(head, prepend(head, stream), location, warn), location
                )
            else:
                batches = counted_batches(prepend(head, stream), location, warn)
            for records in batches:
                yield sourced(records.append_column("source", pa.repeat(file_name(location), len(records))))
        if stat(self.file.location) != self.file:
            raise InputError(f"{self.file.location}: changed while it was being read; run again")


@dataclass(frozen=True)
class StoredSource(Source):
    """It stands for the original file, deletions and outranked versions too, so updates can follow it."""

    run: RunFolder
    entry: Input
    keys_file: InputFile | None  # as it was when the source was found

    def md5(self) -> str:
        return self.entry.md5

    def is_stored_in(self, run: RunFolder) -> bool:
        return self.run.location == run.location

    @property
    def has_headings(self) -> bool:
        return self.entry.has_headings

    def batches(self, warn: Callable[[str], None]) -> Iterator[pa.Table]:
        keys = read_keys(self.run, part_path("keys", self.entry.part))
        first, end = self.entry.positions or (0, np.iinfo(np.int32).max)

        def is_own(keys: pa.Table) -> np.ndarray:
            return (first <= keys["position"].to_numpy()) & (keys["position"].to_numpy() < end)

        paths = {
            table: [
                path
                for kind in (table, RESERVES[table])
                if self.run.exists(path := part_path(kind, self.entry.part))
            ]
            for table in ("citations", *LISTED_TABLES)
        }
        for own, rows in citation_batches(self.run, keys, paths):
            # A full text that has MEDLINE's citation must be joined anew, to what the new run has.
            joined_with = pa.array(np.where(own["joined_with"].to_numpy(), UNKNOWN_RECORD, 0))
            records = (
                stored_records(own, rows)
                .drop_columns("joined_with")
                .append_column("joined_with", joined_with)
            )
            yield records.filter(is_own(own))
        deletions = keys.filter(is_own(keys) & keys["deleted"].to_numpy())
        deletions = deletions.select(["pmid", "version", "deleted", "abstract_unknown"])
        yield sourced(deletions)
        if self.run.exists(PLAN) or _keys_file(self.run, self.entry) != self.keys_file:
            raise InputError(f"{self.run.location}: was updated while it was being read; run again")


def sourced(records: pa.Table) -> pa.Table:
    """With nulls in the columns that it lacks."""
    return pa.concat_tables([SOURCED_RECORDS.empty_table(), records], promote_options="default")


def stored_records(keys: pa.Table, rows: Mapping[str, pa.Table]) -> pa.Table:
    """`SOURCED_RECORDS`, from what `citation_batches` gives."""
    columns = {name: rows["citations"][name] for name in rows["citations"].column_names}
    columns |= {name: keys[name] for name in ("version", "deleted", "abstract_unknown", "joined_with")}
    for table in LISTED_TABLES:
        columns[table] = as_lists(rows[table], keys[table].to_numpy(), SOURCED_RECORDS.field(table).type)
    return pa.table(columns).select(SOURCED_RECORDS.names).cast(SOURCED_RECORDS)


def stored_sources(run: RunFolder, inputs: Iterable[Input]) -> list[Source]:
    return [
        StoredSource(
            InputFile(entry.location, entry.size, entry.modified_ns), run, entry, _keys_file(run, entry)
        )
        for entry in inputs
    ]


def _keys_file(run: RunFolder, entry: Input) -> InputFile | None:
    return stat(f"{run.location}/{part_path('keys', entry.part)}")


def find_sources(arguments: Sequence[str]) -> list[Source]:
    sources: list[Source] = []
    for are_runs, group in groupby(arguments, lambda argument: stat(f"{argument}/{MANIFEST}") is not None):
        if are_runs:
            for run in map(RunFolder, group):
                sources += stored_sources(run, run.finished_manifest(CITATION_LAYER).inputs)
        else:
            sources += map(Source, find_inputs(group))
    return sources
