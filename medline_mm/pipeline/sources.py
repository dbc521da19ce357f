"""Where records come from: a MEDLINE file, or what a run has stored of one."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

import numpy as np
import pyarrow as pa

from medline_mm.sources.medline.inputs import InputFile, checked_md5, file_name, find_inputs, stat
from medline_mm.sources.medline.read import read_batches
from medline_mm.sources.medline.records import HEADINGS, RECORDS
from medline_mm.store.layout import CITATION_LAYER, MANIFEST, PLAN, RESERVES, part_path
from medline_mm.store.manifest import Input
from medline_mm.store.parts import citation_batches, read_keys
from medline_mm.store.run_folder import RunFolder
from medline_mm.support.errors import InputError

SOURCED_RECORDS = RECORDS.append(pa.field("source", pa.string()))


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
        for records in read_batches(self.file.location, warn):
            yield records.append_column("source", pa.repeat(file_name(self.file.location), len(records)))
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
            for table in ("citations", "headings")
        }
        for own, rows in citation_batches(self.run, keys, paths):
            bounds = np.r_[0, own["headings"].to_numpy().cumsum()].astype(np.int32)
            columns = [rows["headings"][field.name].combine_chunks() for field in HEADINGS.value_type]
            headings = pa.ListArray.from_arrays(
                bounds, pa.StructArray.from_arrays(columns, fields=list(HEADINGS.value_type))
            )
            records = rows["citations"].append_column("headings", headings)
            for flag in ("deleted", "abstract_unknown"):
                records = records.append_column(flag, own[flag])
            yield records.filter(is_own(own)).select(SOURCED_RECORDS.names).cast(SOURCED_RECORDS)
        deletions = keys.filter(is_own(keys) & keys["deleted"].to_numpy())
        deletions = deletions.select(["pmid", "version", "deleted", "abstract_unknown"])
        yield pa.concat_tables([SOURCED_RECORDS.empty_table(), deletions], promote_options="default")
        if self.run.exists(PLAN) or _keys_file(self.run, self.entry) != self.keys_file:
            raise InputError(f"{self.run.location}: was updated while it was being read; run again")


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
