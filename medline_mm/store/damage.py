"""Comparing a run's files with its manifest, by their names and sizes alone."""

import shlex
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from medline_mm.store.folder import Folder
from medline_mm.store.layout import part_path, part_sizes
from medline_mm.store.manifest import Manifest
from medline_mm.support.errors import InputError

MISSING = "is missing"
STRAY = "is not one of the run's files"
NAMED_IN_A_MESSAGE = 3


class Fault(NamedTuple):
    kind: str
    part: str
    cause: str

    @property
    def path(self) -> str:
        return part_path(self.kind, self.part)

    def __str__(self) -> str:
        return f"{self.path} {self.cause}"


def find_faults(run: Folder, manifest: Manifest, kinds: Iterable[str]) -> Iterator[Fault]:
    for kind in kinds:
        recorded, found = manifest.parts.get(kind, {}), part_sizes(run, kind)
        for part in sorted({*recorded, *found}):
            if part not in found:
                yield Fault(kind, part, MISSING)
            elif part not in recorded:
                yield Fault(kind, part, STRAY)
            elif recorded[part] is None:
                if not run.ends_as_parquet(part_path(kind, part), found[part]):
                    yield Fault(kind, part, "is cut short")
            elif recorded[part] != found[part]:
                yield Fault(kind, part, f"has {found[part]:,} bytes, not {recorded[part]:,}")


def repair_command(run: Folder) -> str:
    return f"medline-mm verify {shlex.quote(run.location)} --repair"


def damaged(run: Folder, faults: Sequence[Fault]) -> InputError:
    named = list(map(str, faults[:NAMED_IN_A_MESSAGE]))
    if more := len(faults) - len(named):
        named.append(f"and {more:,} more")
    return InputError(f"{run.location}: the run is damaged ({'; '.join(named)}); run `{repair_command(run)}`")
