"""Reading and writing run.json in any of its versions. An old one is migrated in memory, on every read.

The folder changes only when a job next publishes, and then all at once.
"""

import json
import math
import re
from contextlib import suppress
from typing import Any, NamedTuple

from medline_mm.store.folder import Folder
from medline_mm.store.layout import (
    INPUT_KINDS,
    LEXICON,
    MANIFEST,
    RESERVES,
    bucket_part,
    part_path,
    part_sizes,
)
from medline_mm.store.manifest import FORMAT_NAME, Manifest
from medline_mm.store.tables import LISTED_TABLES
from medline_mm.support.errors import InputError
from medline_mm.support.versions import Format


class _Stored(NamedTuple):
    folder: Folder
    content: dict[str, Any]


def _list_the_parts(stored: _Stored) -> _Stored:
    """Version 1 did not list its files, but its jobs' rules say which there must be."""
    folder, content = stored
    inputs = content["inputs"]
    names = [entry["part"] for entry in inputs]
    revised = {part for reserve in RESERVES.values() for part in part_sizes(folder, reserve)}
    parts = {
        kind: [part for part in names if kind not in RESERVES.values() or part in revised]
        for kind in INPUT_KINDS
        if not kind.startswith(LISTED_TABLES)
    }

    def add_table(table: str, work: int) -> int:
        """A job wrote a part for each 1.5 million units of work. Gives the table's rows."""
        found = [part for part in part_sizes(folder, table) if re.fullmatch(r"part-[0-9]{5}", part)]
        parts[table] = sorted({*found, *map(bucket_part, range(max(1, math.ceil(work / 1_500_000))))})
        with suppress(InputError):  # a damaged file, which the check that follows will name
            return sum(folder.row_count(part_path(table, part)) for part in found)
        return 0

    if inputs:
        name_rows, acronym_rows = (
            add_table(table, sum(entry["counts"][counted] for entry in inputs) // 3)
            for table, counted in (("names", "mentions"), ("acronyms", "definitions"))
        )
        if content.get("variants") is not None:
            add_table("variants", acronym_rows)
        if content.get("lexicons"):
            add_table("links", (name_rows + acronym_rows) * 4)
            parts[LEXICON] = ["terms"]
    return _Stored(folder, content | {"parts": {kind: dict.fromkeys(parts[kind]) for kind in parts}})


FORMAT = Format(_list_the_parts)


def read_manifest(folder: Folder) -> Manifest:
    source = f"{folder.location}/{MANIFEST}"
    try:
        content = folder.read_json(MANIFEST)
    except (json.JSONDecodeError, UnicodeDecodeError) as error:
        raise InputError(f"{source}: damaged, or not written by medline-mm") from error
    if not isinstance(content, dict) or content.get("format") != FORMAT_NAME:
        raise InputError(f"{source}: not written by medline-mm, so this folder is left alone")
    try:
        stored = FORMAT.migrated(_Stored(folder, content), content.get("format_version"), source)
        return Manifest.from_json(stored.content)
    except (AttributeError, KeyError, TypeError) as error:
        raise InputError(f"{source}: damaged ({error})") from error


def manifest_json(manifest: Manifest) -> dict[str, Any]:
    return manifest.to_json(FORMAT.version)
