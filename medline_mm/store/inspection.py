"""The thorough check of a run: every page of every file is read, and rows are counted against keys."""

from collections.abc import Iterator

import pyarrow.compute as pc

from medline_mm.store.damage import Fault, find_faults
from medline_mm.store.layout import KINDS, RESERVES, part_path
from medline_mm.store.manifest import Manifest
from medline_mm.store.parts import Standing, read_keys
from medline_mm.store.run_folder import RunFolder
from medline_mm.support.errors import InputError
from medline_mm.support.progress import progress


def inspect(run: RunFolder, manifest: Manifest) -> list[Fault]:
    faults = list(find_faults(run, manifest, KINDS))
    known = {(fault.kind, fault.part) for fault in faults}
    files = [(kind, part) for kind in KINDS for part in manifest.parts.get(kind, ())]
    rows: dict[tuple[str, str], int] = {}
    for kind, part in progress("Reading files", [file for file in files if file not in known]):
        try:
            rows[kind, part] = sum(map(len, run.row_groups(part_path(kind, part))))
        except InputError:
            faults.append(Fault(kind, part, "cannot be read"))
    known = {(fault.kind, fault.part) for fault in faults}
    for part in (part for kind, part in rows if kind == "keys"):
        faults += (fault for fault in _miscounts(run, part, rows) if (fault.kind, part) not in known)
    return faults


def _miscounts(run: RunFolder, part: str, rows: dict[tuple[str, str], int]) -> Iterator[Fault]:
    keys = read_keys(run, part_path("keys", part))
    for table, reserve in RESERVES.items():
        for kind, standing in ((table, Standing.CURRENT), (reserve, Standing.RESERVE)):
            expected = pc.sum(keys.filter(pc.field("standing") == int(standing))[table]).as_py() or 0
            if (found := rows.get((kind, part), 0)) != expected:
                yield Fault(kind, part, f"has {found:,} rows, not {expected:,}")
