"""Giving full texts the citations that MEDLINE has for them, and tagging each such pair as one document.

All rows of a PMID thus stay in one part, the full text's, and nothing is counted twice.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from medline_mm.models import ModelRecipe
from medline_mm.pipeline.citation_rows import record_rows
from medline_mm.pipeline.sources import SOURCED_RECORDS, stored_records
from medline_mm.sources.pmc.records import FRONT_MATTER, FULL_TEXT
from medline_mm.store.layout import NEXT, RESERVES, part_path
from medline_mm.store.parts import (
    KEYS,
    PartWriter,
    Standing,
    citation_batches,
    read_keys,
    rows_at,
    writing_part,
)
from medline_mm.store.run_folder import RunFolder
from medline_mm.store.tables import CITATION_TABLES, FULL_TEXT_TABLES, LISTED_TABLES
from medline_mm.text.tagger import Tagger

Files = Mapping[str, str]  # the path of each kind of file that a part has
Record = dict[str, Any]


@dataclass
class Joiner:
    """Broadcast, so that a worker builds the model once.

    `files` are the parts' as they were before the job.
    """

    run: RunFolder
    recipe: ModelRecipe
    files: Sequence[Files]

    @cached_property
    def tagger(self) -> Tagger:
        return self.recipe.build()

    def join(self, part: str, joins: pa.Table) -> None:
        """Rewrites a staged part.

        Each of the `joins` has a key's `position`, and the place of its partner.
        """
        run = self.run
        kinds = ("keys", *CITATION_TABLES, *RESERVES.values())
        staged = {kind: path for kind in kinds if run.exists(path := part_path(kind, part, NEXT))}
        keys = read_keys(run, staged["keys"])
        partners = self._partners(joins, keys, staged)
        with writing_part(run, part, NEXT, replaced=staged) as writer:
            for own, rows in citation_batches(run, keys, _paths(staged, CITATION_TABLES)):
                is_joined = np.isin(own["position"].to_numpy(), joins["position"].to_numpy())
                kept = {
                    table: rows[table].filter(np.repeat(~is_joined, own[table].to_numpy())) for table in rows
                }
                _write(writer, own.filter(~is_joined), kept)
                if is_joined.any():
                    _write(
                        writer,
                        *self._tagged(
                            own.filter(is_joined), stored_records(own, rows).filter(is_joined), partners
                        ),
                    )
            writer.write("keys", keys.filter(keys["deleted"]))

    def _partners(self, joins: pa.Table, keys: pa.Table, staged: Files) -> dict[int, Record]:
        """By the full text's position. Where MEDLINE has no abstract, the article's own is kept."""
        ranks = zip(*keys.select(["pmid", "version", "position"]).to_pydict().values(), strict=True)
        positions = {(pmid, version): position for pmid, version, position in ranks}
        fronts = {
            position: positions[pmid, version - FULL_TEXT + FRONT_MATTER]
            for (pmid, version), position in positions.items()
            if version > FULL_TEXT
        }
        own = self._records(staged, [fronts[position] for position in joins["position"].to_pylist()])
        partners = {}
        for part in joins["partner_part"].unique().to_pylist():
            rows = joins.filter(pc.field("partner_part") == part)
            records = self._records(self.files[part], rows["partner_position"].to_pylist())
            for row in rows.to_pylist():
                record = records[row["partner_position"]]
                abstract = record["abstract"] or own[fronts[row["position"]]]["abstract"]
                partners[row["position"]] = record | {"abstract": abstract, "joined_with": row["joined_with"]}
        return partners

    def _records(self, files: Files, positions: Sequence[int]) -> dict[int, Record]:
        keys = read_keys(self.run, files["keys"])
        is_wanted = np.isin(keys["position"].to_numpy(), positions)
        rows = {
            table: rows_at(
                self.run, paths, table, np.flatnonzero(np.repeat(is_wanted, keys[table].to_numpy()))
            )
            for table, paths in _paths(files, ("citations", *LISTED_TABLES)).items()
        }
        keys = keys.filter(is_wanted)
        return dict(zip(keys["position"].to_pylist(), stored_records(keys, rows).to_pylist(), strict=True))

    def _tagged(
        self, keys: pa.Table, full_texts: pa.Table, partners: Mapping[int, Record]
    ) -> tuple[pa.Table, dict[str, pa.Table]]:
        records = pa.Table.from_pylist(
            [partners[one] for one in keys["position"].to_pylist()], SOURCED_RECORDS
        )
        for table in FULL_TEXT_TABLES:
            records = records.drop_columns(table).append_column(table, full_texts[table])
        rows = record_rows(records, self.recipe.sections, self.tagger, Counter())
        columns = {name: keys[name] for name in KEYS.names} | {
            name: records[name] for name in ("year", "joined_with")
        }
        columns |= {table: np.bincount(own.owners, minlength=len(keys)) for table, own in rows.items()}
        return pa.table(columns).cast(KEYS), {table: own.table for table, own in rows.items()}


def _paths(files: Files, tables: Sequence[str]) -> dict[str, list[str]]:
    return {table: [files[kind] for kind in (table, RESERVES[table]) if kind in files] for table in tables}


def _write(writer: PartWriter, keys: pa.Table, rows: Mapping[str, pa.Table]) -> None:
    """The keys all have one standing, since they come from one file."""
    for table, own in rows.items() if len(keys) else ():
        if keys["standing"][0].as_py() == Standing.CURRENT:
            owners = np.repeat(np.arange(len(keys)), keys[table].to_numpy())
            writer.write_current(table, own, keys["year"].take(owners))
        else:
            writer.write(RESERVES[table], own)
    writer.write("keys", keys)
