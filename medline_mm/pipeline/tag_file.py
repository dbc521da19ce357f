"""The task for one input file: check it, stream it through the tagger, write its part, mark it done."""

import re
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from medline_mm.models import ModelRecipe
from medline_mm.pipeline.citation_rows import annotation_rows
from medline_mm.pipeline.sources import Source
from medline_mm.sources.medline.inputs import InputFile, file_name
from medline_mm.store.parts import KEYS, PartWriter, Standing, writing_part
from medline_mm.store.run_folder import TAGGED, RunFolder
from medline_mm.store.tables import CITATION_TABLES, TABLES
from medline_mm.support.errors import InputError
from medline_mm.text.tagger import Tagger


@dataclass
class Outcome:
    """`part` is empty if the file failed, or if the run has its content already."""

    file: InputFile
    md5: str = ""
    part: str = ""
    counts: dict[str, int] = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)
    error: str = ""
    resumed: bool = False


@dataclass
class FileTagger:
    """Broadcast, so that a worker builds the model once for all its files."""

    run: RunFolder
    recipe: ModelRecipe
    known_md5s: Collection[str]

    @cached_property
    def tagger(self) -> Tagger:
        return self.recipe.build()

    def process(self, source: Source) -> Outcome:
        file = source.file
        try:
            md5 = source.md5()
        except InputError as error:
            return Outcome(file, error=str(error))
        except (FileNotFoundError, PermissionError) as error:
            return Outcome(file, error=f"{file.location}: {error.strerror or error}")
        if md5 in self.known_md5s:
            return Outcome(file, md5)
        part = _part_name(file.location, md5)
        done = f"{TAGGED}/done/{part}.json"
        if self.run.exists(done):
            return Outcome(file, md5, part, **self.run.read_json(done), resumed=True)
        outcome = Outcome(file, md5, part)
        try:
            self._write_part(source, outcome)
        except InputError as error:
            return Outcome(file, error=str(error))
        self.run.write_json(done, {"counts": outcome.counts, "warnings": outcome.warnings})
        return outcome

    def _write_part(self, source: Source, outcome: Outcome) -> None:
        counts = Counter(dict.fromkeys([*CITATION_TABLES, "with_abstract", "deletions"], 0))
        dropped: Counter[str] = Counter()
        with writing_part(self.run, outcome.part, TAGGED) as writer:
            for records in source.batches(outcome.warnings.append):
                position = counts["citations"] + counts["deletions"]
                counts.update(self._write_batch(writer, records, position, dropped))
        outcome.counts = dict(counts) | {f"dropped_{reason}": count for reason, count in dropped.items()}

    def _write_batch(
        self, writer: PartWriter, records: pa.Table, position: int, dropped: Counter[str]
    ) -> dict[str, int]:
        deleted = records["deleted"].to_numpy()
        citations = records.select(TABLES["citations"].names)
        rows_and_owners = {
            "citations": (
                citations.filter(~deleted) if deleted.any() else citations,
                np.flatnonzero(~deleted),
            ),
            **annotation_rows(records, self.recipe.sections, self.tagger, dropped),
        }
        keys = {
            "position": np.arange(position, position + len(records)),
            "standing": np.full(len(records), Standing.CURRENT, np.int8),
            "has_abstract": pc.is_valid(records["abstract"]),
        }
        for table, (rows, owners) in rows_and_owners.items():
            writer.write_current(table, rows, records["year"].take(owners))
            keys[table] = np.bincount(owners, minlength=len(records))
        writer.write(
            "keys",
            pa.table([keys[name] if name in keys else records[name] for name in KEYS.names], KEYS.names).cast(
                KEYS
            ),
        )
        return {table: len(rows) for table, (rows, _) in rows_and_owners.items()} | {
            "with_abstract": len(records) - records["abstract"].null_count,
            "deletions": int(deleted.sum()),
        }


def _part_name(location: str, md5: str) -> str:
    # Readers skip files that start with a dot or an underscore, and take others for globs.
    stem = re.sub(r"[^A-Za-z0-9]+", "-", file_name(location).partition(".")[0]).strip("-")
    return f"{stem[:60] or 'input'}-{md5[:12]}"
