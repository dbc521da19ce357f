"""What a schema lacks, found by comparing the run with the record of what was sent before.

Until a part is tagged or linked again, its rows for one PMID and version never change; it only loses or
regains them. So the record of a part is its stamp, PMIDs and versions. That of a table of counts is a digest
of its files.
"""

import hashlib
from collections.abc import Iterator

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq
from psycopg2.extensions import cursor as Cursor

from medline_mm.store.layout import part_path
from medline_mm.store.manifest import UNSTAMPED
from medline_mm.store.parts import Standing, editions, read_keys
from medline_mm.store.postgres.rows import copy
from medline_mm.store.run_folder import RunFolder
from medline_mm.store.tables import TABLES
from medline_mm.support.progress import progress

_KEYS = pa.schema([TABLES["citations"].field("pmid"), TABLES["citations"].field("version")])


class Changes:
    """Leaves each PMID that a part gained or lost in the temporary table `touched`, not in memory."""

    def __init__(self, cursor: Cursor, run: RunFolder, everything: bool) -> None:
        self._cursor, self._run, self._everything = cursor, run, everything
        self._parts = run.parts("citations")
        self._with_full_texts = run.parts("articles")
        manifest = run.manifest()
        read_with = sorted(manifest.read_with.values())
        self._stamps = {
            entry.part: " ".join([entry.annotated_with, *read_with]).encode() for entry in manifest.inputs
        }
        self._whole: set[str] = set()
        self._regained: dict[str, np.ndarray] = {}  # a handful: versions whose successor was deleted
        self.touches_citations = everything
        if everything:
            cursor.execute("DELETE FROM medline_mm_sent")
        cursor.execute("CREATE TEMPORARY TABLE touched (pmid bigint) ON COMMIT DROP")
        cursor.execute("SELECT name FROM medline_mm_sent WHERE kind = 'part'")
        for part in progress("Comparing parts", sorted({*self._parts, *(name for (name,) in cursor)})):
            self._compare(part)
        cursor.execute("ANALYZE touched")

    def citation_rows(self, table: str) -> Iterator[pa.Table]:
        wanted = self._whole | set(self._regained)
        parts = [(part, path) for part, path in self._run.parts(table).items() if part in wanted]
        for part, path in progress(f"Sending {table}", parts):
            for rows in self._run.row_groups(path, TABLES[table].names):
                if part in self._regained:
                    rows = rows.filter(pc.is_in(rows["pmid"], pa.array(self._regained[part])))
                yield rows

    def record_table(self, table: str) -> bool:
        """Whether a table of counts differs from the one that was sent."""
        digest = hashlib.sha256()
        for path in self._run.parts(table).values():
            digest.update(self._run.read_bytes(path))
        if self._sent("table", table) == digest.digest():
            return False
        self._record("table", table, digest.digest())
        return True

    def _compare(self, part: str) -> None:
        path = self._parts.get(part)
        keys = self._run.read_table(path, _KEYS.names) if path else _KEYS.empty_table()
        if part in self._with_full_texts:  # whose rows also change when they are joined to another citation
            own = read_keys(self._run, part_path("keys", part))
            own = own.filter((pc.field("standing") == int(Standing.CURRENT)) & ~pc.field("deleted"))
            marks = editions(own).to_numpy()
            keys = pa.table(
                [own["pmid"], ((marks ^ marks >> 32) & 0x7FFFFFFF).astype(np.int32)], schema=_KEYS
            )
        packed, sent = _packed(keys), self._sent("part", part)
        stamp = self._stamps.get(part, UNSTAMPED.encode())
        is_retagged = stamp != (self._sent("stamp", part) or UNSTAMPED.encode())
        if packed == sent and not is_retagged:
            return
        self._record("part", part, packed)
        self._record("stamp", part, stamp)
        before = pq.read_table(pa.BufferReader(sent)) if sent else _KEYS.empty_table()
        if sent is None or is_retagged:
            self._whole.add(part)
            touched = [keys, before]
        else:
            touched = [keys.join(before, _KEYS.names, join_type=side) for side in ("left anti", "right anti")]
            if touched[0].num_rows:
                self._regained[part] = touched[0]["pmid"].to_numpy()
        if not self._everything:
            count = copy(self._cursor, "touched", ["pmid"], (rows.select(["pmid"]) for rows in touched))
            self.touches_citations |= count > 0

    def _sent(self, kind: str, name: str) -> bytes | None:
        self._cursor.execute(
            "SELECT content FROM medline_mm_sent WHERE kind = %s AND name = %s", [kind, name]
        )
        found = self._cursor.fetchone()
        return bytes(found[0]) if found else None

    def _record(self, kind: str, name: str, content: bytes) -> None:
        self._cursor.execute(
            "INSERT INTO medline_mm_sent VALUES (%s, %s, %s)"
            " ON CONFLICT (kind, name) DO UPDATE SET content = excluded.content",
            [kind, name, content],
        )


def _packed(keys: pa.Table) -> bytes:
    sink = pa.BufferOutputStream()
    pq.write_table(
        keys, sink, use_dictionary=False, column_encoding="DELTA_BINARY_PACKED", compression="zstd"
    )
    return sink.getvalue().to_pybytes()
