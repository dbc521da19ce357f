"""Where records come from: a MEDLINE file, or what another run has stored of one."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

import pyarrow as pa

from medline_mm.sources.medline.inputs import InputFile, checked_md5, file_name, find_inputs, stat
from medline_mm.sources.medline.read import read_batches
from medline_mm.sources.medline.records import RECORDS
from medline_mm.store.manifest import Input
from medline_mm.store.parts import RESERVES, rows_with_owners
from medline_mm.store.run_folder import MANIFEST, RunFolder, part_path
from medline_mm.support.errors import InputError


@dataclass(frozen=True)
class Source:
    file: InputFile

    def md5(self) -> str:
        return checked_md5(self.file.location)

    def batches(self, warn: Callable[[str], None]) -> Iterator[pa.Table]:
        """`RECORDS`, with the column `source`."""
        for records in read_batches(self.file.location, warn):
            yield records.append_column("source", pa.repeat(file_name(self.file.location), len(records)))
        if stat(self.file.location) != self.file:
            raise InputError(f"{self.file.location}: changed while it was being read; run again")


@dataclass(frozen=True)
class StoredSource(Source):
    """It stands for the original file, deletions and outranked versions too, so updates can follow it."""

    run: RunFolder
    entry: Input

    def md5(self) -> str:
        return self.entry.md5

    def batches(self, warn: Callable[[str], None]) -> Iterator[pa.Table]:
        inputs = self.run.finished_manifest().inputs
        keys = self.run.read_table(part_path("keys", self.entry.part))
        paths = [part_path(kind, self.entry.part) for kind in ("citations", RESERVES["citations"])]
        for rows, owners in rows_with_owners(
            self.run, list(filter(self.run.exists, paths)), keys["citations"].to_numpy()
        ):
            for flag in ("deleted", "abstract_unknown"):
                rows = rows.append_column(flag, keys[flag].take(owners))
            yield rows
        deletions = keys.filter(keys["deleted"]).select(["pmid", "version", "deleted", "abstract_unknown"])
        if len(deletions):
            schema = RECORDS.append(pa.field("source", pa.string()))
            yield pa.concat_tables([schema.empty_table(), deletions], promote_options="default")
        if self.run.finished_manifest().inputs != inputs:
            raise InputError(f"{self.run.location}: was updated while it was being read; run again")


def find_sources(arguments: Sequence[str]) -> list[Source]:
    sources: list[Source] = []
    for are_runs, group in groupby(arguments, lambda argument: stat(f"{argument}/{MANIFEST}") is not None):
        if not are_runs:
            sources += map(Source, find_inputs(group))
            continue
        for run in map(RunFolder, group):
            for entry in run.finished_manifest().inputs:
                sources.append(
                    StoredSource(InputFile(entry.location, entry.size, entry.modified_ns), run, entry)
                )
    return sources
