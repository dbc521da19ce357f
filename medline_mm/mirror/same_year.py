"""Keeping a mirror's files out of a run of another year."""

from collections.abc import Iterable
from pathlib import Path

from medline_mm.mirror.folder import STATE, Mirror
from medline_mm.mirror.listing import NlmFile, nlm_file
from medline_mm.sources.medline.inputs import nlm_number
from medline_mm.store.layout import MANIFEST
from medline_mm.store.manifest import Input
from medline_mm.store.run_folder import RunFolder
from medline_mm.support.errors import InputError


def inputs_of(run: RunFolder) -> list[Input]:
    return run.manifest().inputs if run.exists(MANIFEST) else []


def nlm_files_of(run: RunFolder) -> list[NlmFile]:
    return [file for entry in inputs_of(run) if (file := nlm_file(entry.location))]


def year_of(run: RunFolder) -> int | None:
    numbers = (nlm_number(entry.location) for entry in inputs_of(run))
    return max((2000 + number[0] for number in numbers if number), default=None)


def check_same_year(locations: Iterable[str], run: RunFolder) -> None:
    """`locations` are the files about to be read. Those that no `sync` fetched are the user's affair."""
    for root in {Path(location).parent.parent for location in locations if nlm_number(location)}:
        if not (root / STATE).exists():
            continue
        mirror, year = Mirror(root), year_of(run)
        if mirror.is_switching:
            raise InputError(f"{root}: is halfway to a new year; let `medline-mm sync` finish first")
        if year not in (None, mirror.year):
            raise InputError(
                f"{run.location}: holds the files of {year}, and {root} those of {mirror.year}; years must "
                "not mix, so use `medline-mm update`, which starts afresh, or a new --output"
            )
