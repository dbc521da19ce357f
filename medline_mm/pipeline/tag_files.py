"""The task for one large file or many small ones: check them, tag them, write their part, mark it done."""

import hashlib
import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from medline_mm.models import ModelRecipe
from medline_mm.pipeline.citation_rows import record_rows
from medline_mm.pipeline.run_model import stamp_of
from medline_mm.pipeline.sources import Source
from medline_mm.sources.medline.inputs import InputFile, file_name
from medline_mm.sources.medline.records import BATCH_TEXT
from medline_mm.sources.pmc.records import FULL_TEXT
from medline_mm.store.layout import DONE, INPUT_KINDS, RESERVES, SCRATCH, TAGGED, part_path
from medline_mm.store.parts import KEYS, OWN_FRONT_MATTER, PartWriter, Standing, writing_part
from medline_mm.store.run_folder import RunFolder
from medline_mm.store.tables import CITATION_TABLES, FULL_TEXT_TABLES
from medline_mm.support.errors import InputError
from medline_mm.text.tagger import Tagger

# A task and a part cost as much as some thousand citations, so small files share them, if there are many.
SMALL_FILE_BYTES = 1 << 20
MOST_SMALL_FILES_APART = 20
MOST_FILES_IN_A_PART = 500
MOST_BYTES_IN_A_PART = 24 << 20

# Tasks leave an empty file here for each batch, with its number of records at the end of its name.
PROGRESS = f"{SCRATCH}/progress"


@dataclass
class Outcome:
    """`part` is empty if the file failed, or if the run has its content already."""

    file: InputFile
    md5: str = ""
    part: str = ""
    positions: list[int] | None = None
    counts: dict[str, int] = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)
    error: str = ""
    resumed: bool = False


def task_groups(sources: Sequence[Source]) -> list[list[Source]]:
    """They depend on the files alone, so a job that is run again finds the parts that it had finished."""
    small = [source for source in sources if source.file.size <= SMALL_FILE_BYTES]
    if len(small) <= MOST_SMALL_FILES_APART:
        return [[source] for source in sources]
    groups: list[list[Source]] = [[]]
    size = 0
    for source in small:
        size += source.file.size
        if size > MOST_BYTES_IN_A_PART or len(groups[-1]) == MOST_FILES_IN_A_PART:
            groups.append([])
            size = source.file.size
        groups[-1].append(source)
    return [[source] for source in sources if source.file.size > SMALL_FILE_BYTES] + groups


def records_done(run: RunFolder) -> int:
    return sum(int(name.rpartition(".")[2]) for name in run.entries(PROGRESS) if not name.startswith("."))


@dataclass
class FileTagger:
    """Broadcast, so that a worker builds the model once for all its files."""

    run: RunFolder
    recipe: ModelRecipe
    known_md5s: Collection[str]

    @cached_property
    def tagger(self) -> Tagger:
        return self.recipe.build()

    def process(self, sources: Sequence[Source]) -> list[Outcome]:
        outcomes = [_checked(source) for source in sources]
        unknown = [
            (source, outcome)
            for source, outcome in zip(sources, outcomes, strict=True)
            if outcome.md5 and (outcome.md5 not in self.known_md5s or source.is_stored_in(self.run))
        ]
        if unknown:
            self._tag(*zip(*unknown, strict=True))
        return outcomes

    def _tag(self, sources: Sequence[Source], outcomes: Sequence[Outcome]) -> None:
        part, stamp = _part_name(outcomes), stamp_of(self.recipe)
        marker = f"{DONE}/{part}.json"
        done = self.run.read_json(marker) if self.run.exists(marker) else {}
        counted = {
            table for found in done.get("outcomes", ()) for table, count in found["counts"].items() if count
        }
        absent = {*RESERVES.values(), *FULL_TEXT_TABLES} - counted
        files = (part_path(kind, part, TAGGED) for kind in INPUT_KINDS if kind not in absent)
        if done.get("annotated_with") == stamp and all(map(self.run.exists, files)):
            for outcome, found in zip(outcomes, done["outcomes"], strict=True):
                vars(outcome).update(found, resumed=True)
            return
        self.run.remove(marker)
        try:
            self._write_part(part, sources, outcomes)
        except InputError as error:
            for outcome in outcomes:
                outcome.error, outcome.warnings = str(error), []
            return
        kept = ("part", "positions", "counts", "warnings", "error")
        found = [{name: getattr(outcome, name) for name in kept} for outcome in outcomes]
        self.run.write_json(marker, {"annotated_with": stamp, "outcomes": found})

    def _write_part(self, part: str, sources: Sequence[Source], outcomes: Sequence[Outcome]) -> None:
        names = [*CITATION_TABLES, "with_abstract", "deletions"]
        counts = {name: np.zeros(len(sources), np.int64) for name in names}
        dropped: Counter[str] = Counter()
        position = 0
        reserved = []
        with writing_part(self.run, part, TAGGED) as writer:
            for records in _batches(sources, outcomes):
                keys = self._write_batch(writer, records, position, dropped)
                is_current = pc.equal(keys["standing"], int(Standing.CURRENT))
                writer.write("keys", keys.filter(is_current))
                reserved.append(keys.filter(pc.invert(is_current)))
                for name, column in zip(names, (*CITATION_TABLES, "has_abstract", "deleted"), strict=True):
                    np.add.at(counts[name], records["input"].to_numpy(), keys[column].to_numpy())
                self.run.write_bytes(f"{PROGRESS}/{part}.{position}.{len(records)}", b"")
                position += len(records)
            writer.write("keys", pa.concat_tables([KEYS.empty_table(), *reserved]))
        bounds = [0, *np.cumsum(counts["citations"] + counts["deletions"]).tolist()]
        for index, outcome in enumerate(outcomes):
            if not outcome.error:
                outcome.part = part
                outcome.positions = bounds[index : index + 2] if len(outcomes) > 1 else None
                outcome.counts = {name: int(counts[name][index]) for name in names}
                if not sources[index].has_headings:
                    del outcome.counts["headings"]
                # These are known only for the part, and its first file has them all.
                outcome.counts |= {f"dropped_{reason}": dropped.pop(reason) for reason in list(dropped)}

    def _write_batch(
        self, writer: PartWriter, records: pa.Table, position: int, dropped: Counter[str]
    ) -> pa.Table:
        """Gives the batch's keys."""
        rows_and_owners = record_rows(records, self.recipe.sections, self.tagger, dropped)
        is_outranked = _outranked(records)
        columns = {
            "position": np.arange(position, position + len(records)),
            "standing": np.where(is_outranked, Standing.RESERVE, Standing.CURRENT).astype(np.int8),
            "has_abstract": pc.is_valid(records["abstract"]),
            "joined_with": records["joined_with"].fill_null(OWN_FRONT_MATTER),
        }
        for table, (rows, owners) in rows_and_owners.items():
            columns[table] = np.bincount(owners, minlength=len(records))
            if (in_reserve := is_outranked[owners]).any():
                writer.write(RESERVES[table], rows.filter(in_reserve))
                rows, owners = rows.filter(~in_reserve), owners[~in_reserve]
            writer.write_current(table, rows, records["year"].take(owners))
        keys = pa.table(
            [columns[name] if name in columns else records[name] for name in KEYS.names], KEYS.names
        )
        return keys.cast(KEYS)


def _outranked(records: pa.Table) -> np.ndarray:
    """The citations that a later version follows.

    To see that now spares `revisions` writing the part again.
    """
    pmids, versions, deleted = (records[name].to_numpy() for name in ("pmid", "version", "deleted"))
    order = np.lexsort((versions, pmids))
    order = order[~deleted[order] & (versions[order] > 0) & (versions[order] < FULL_TEXT)]
    earlier, later = order[:-1], order[1:]
    is_outranked = np.zeros(len(records), bool)
    is_outranked[earlier] = (pmids[earlier] == pmids[later]) & (versions[earlier] < versions[later])
    return is_outranked


def _checked(source: Source) -> Outcome:
    try:
        return Outcome(source.file, source.md5())
    except InputError as error:
        return Outcome(source.file, error=str(error))
    except (FileNotFoundError, PermissionError) as error:
        return Outcome(source.file, error=f"{source.file.location}: {error.strerror or error}")


def _batches(sources: Sequence[Source], outcomes: Sequence[Outcome]) -> Iterator[pa.Table]:
    """Records, with their source's index in `input`. Among several files, a bad one stops no other."""
    held: list[pa.Table] = []
    size = 0
    for index, (source, outcome) in enumerate(zip(sources, outcomes, strict=True)):
        batches = source.batches(outcome.warnings.append)
        if len(sources) > 1:
            try:
                batches = iter(list(batches))  # a fault may come after good records
            except InputError as error:
                outcome.error, outcome.warnings = str(error), []
                continue
        for records in filter(len, batches):
            held.append(records.append_column("input", pa.repeat(index, len(records))))
            size += records.nbytes
            if size >= BATCH_TEXT // 2:
                yield pa.concat_tables(held).combine_chunks()
                held, size = [], 0
    if held:
        yield pa.concat_tables(held).combine_chunks()


def _part_name(outcomes: Sequence[Outcome]) -> str:
    md5 = "".join(outcome.md5 for outcome in outcomes)
    if len(outcomes) > 1:
        md5 = hashlib.md5(md5.encode(), usedforsecurity=False).hexdigest()
    # Readers skip files that start with a dot or an underscore, and take others for globs.
    stem = re.sub(r"[^A-Za-z0-9]+", "-", file_name(outcomes[0].file.location).partition(".")[0]).strip("-")
    return f"{stem[:60] or 'input'}-{md5[:12]}"
