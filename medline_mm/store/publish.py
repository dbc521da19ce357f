"""Changing a run all at once.

New files are staged first. Writing the plan decides the change; carrying it out can then be repeated until it
is complete, by this job or, if it dies, by the next.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from posixpath import basename, dirname
from typing import Any

from medline_mm.store.layout import (
    INPUT_KINDS,
    KINDS,
    MANIFEST,
    NEXT,
    PLAN,
    SCRATCH,
    TAGGED,
    UPDATING,
    part_path,
)
from medline_mm.store.lock import locked
from medline_mm.store.manifest import Manifest
from medline_mm.store.migrations import manifest_json
from medline_mm.store.run_folder import RunFolder
from medline_mm.store.tables import TABLES

UPDATING_NOTICE = b"This table is being replaced. If no job is running, run the last one again to finish.\n"


class Draft:
    """A run as it will be: the published parts, under newly tagged ones, under those staged in `NEXT`."""

    def __init__(self, run: RunFolder) -> None:
        self.run = run
        self.tagged: set[str] = set()
        self.outdated: set[str] = set()  # parts whose published files go, since their inputs were read again
        self.replaced: set[str] = set()  # kinds that keep none of their published parts
        self.spent = [NEXT, SCRATCH]  # folders that go with the publication
        self._files: dict[str, str] = {}

    def parts(self, kind: str) -> dict[str, str]:
        published = {} if kind in self.replaced else self.run.parts(kind)
        kept = {part: path for part, path in published.items() if part not in self.outdated}
        tagged = {part: path for part, path in self.run.parts(kind, TAGGED).items() if part in self.tagged}
        return kept | tagged | self.run.parts(kind, NEXT)

    def stage_file(self, name: str, content: bytes) -> None:
        """For a file that is no part."""
        self.run.write_bytes(f"{SCRATCH}/{name}", content)
        self._files[f"{SCRATCH}/{name}"] = name

    def publish(self, manifest: Manifest) -> Manifest:
        """Gives the manifest with its new list of parts. Kinds that this draft leaves alone keep theirs."""
        touched = {*self.run.entries(NEXT), *self.replaced, *(INPUT_KINDS if self.tagged else ())}
        plan: dict[str, Any] = {"tables": [], "moves": dict(self._files), "removals": []}
        # Other jobs leave a killed extract's finished files for it.
        plan["spent"] = [*self.spent, *([TAGGED] if self.tagged else [])]
        listed = dict(manifest.parts)
        for kind in sorted(touched.intersection(KINDS)):
            parts = self.parts(kind)
            moves = {
                path: part_path(kind, part) for part, path in parts.items() if path != part_path(kind, part)
            }
            removals = [path for part, path in self.run.parts(kind).items() if part not in parts]
            plan["moves"] |= moves
            plan["removals"] += removals
            if kind in TABLES and (moves or removals):
                plan["tables"].append(kind)
            listed[kind] = self._sizes(parts)
        manifest = replace(manifest, parts=listed)
        plan["manifest"] = manifest_json(manifest)
        self.run.write_json(PLAN, plan)
        _carry_out(self.run, plan)
        return manifest

    def _sizes(self, paths: dict[str, str]) -> dict[str, int | None]:
        folders = {folder: self.run.sizes(folder) for folder in set(map(dirname, paths.values()))}
        return {part: folders[dirname(path)][basename(path)] for part, path in sorted(paths.items())}


@contextmanager
def drafting(run: RunFolder) -> Iterator[Draft]:
    """Take the run's lock, and clear up after a job that died."""
    with locked(run):
        if run.exists(PLAN):
            _carry_out(run, run.read_json(PLAN))
        run.remove(NEXT)
        run.remove(SCRATCH)
        yield Draft(run)


def _carry_out(run: RunFolder, plan: dict[str, Any]) -> None:
    # Not valid Parquet, on purpose: any reader of a half-replaced table fails on it.
    notices = [part_path(table, UPDATING) for table in plan["tables"]]
    for notice in notices:
        run.write_bytes(notice, UPDATING_NOTICE)
    for staged, published in plan["moves"].items():
        if run.exists(staged):
            run.move(staged, published)
    for path in plan["removals"]:
        run.remove(path)
    run.write_json(MANIFEST, plan["manifest"])
    for path in (*plan["spent"], *notices, PLAN):
        run.remove(path)
