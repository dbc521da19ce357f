"""A run folder: its manifest, and the parts that it has."""

from collections.abc import Iterable

from pyarrow import fs

from medline_mm.store.damage import damaged, find_faults, repair_command
from medline_mm.store.folder import Folder
from medline_mm.store.layout import LEASES, LOCK, MANIFEST, PLAN, SCRATCH, STATE, part_path, part_sizes
from medline_mm.store.manifest import Manifest
from medline_mm.store.migrations import read_manifest
from medline_mm.store.tables import TABLES
from medline_mm.support.errors import InputError
from medline_mm.support.files import Location

# What file managers and file systems leave in any folder, besides names that start with "._".
_LITTER = {".DS_Store", "lost+found", "Thumbs.db", "desktop.ini"}


class RunFolder(Folder):
    def __init__(self, location: Location) -> None:
        super().__init__(location, SCRATCH)

    def manifest(self) -> Manifest:
        if not self.exists(MANIFEST):
            cause = f"not a run folder (it has no {MANIFEST})" if self.exists("") else "no such folder"
            raise InputError(f"{self.location}: {cause}; `medline-mm extract` makes one")
        return read_manifest(self)

    def finished_manifest(self, kinds: Iterable[str] = tuple(TABLES)) -> Manifest:
        """The manifest, once it is sure that the files of these kinds are those that it lists."""
        manifest = self.manifest()
        faults = list(find_faults(self, manifest, kinds))
        if self.exists(PLAN) or (faults and self.manifest() != manifest):
            raise InputError(
                f"{self.location}: its tables are being replaced, or a job died while replacing them; "
                "wait, or run that job again"
            )
        if not manifest.inputs:
            raise InputError(f"{self.location}: has no tables yet; run `medline-mm extract` to its end")
        if faults:
            raise damaged(self, faults)
        return manifest

    def check_writable(self) -> None:
        """Refuse anything but a run, an empty folder or a new one."""
        if self.filesystem.get_file_info(self.root).type == fs.FileType.File:
            raise InputError(f"{self.location}: is a file; give a folder as --output")
        if self.exists(MANIFEST):
            self.manifest()
            return
        # A job killed in its first moment leaves a lock and nothing more.
        found = set(self.entries()) | {f"{STATE}/{name}" for name in self.entries(STATE)}
        if {name for name in found if not name.startswith("._")} - {STATE, LOCK, LEASES, SCRATCH, *_LITTER}:
            raise InputError(
                f"{self.location}: holds other files and is not a run folder; give a new or empty --output"
            )

    def busy(self) -> InputError:
        return InputError(f"{self.location}: another job is working on this run; wait for it to end")

    def unreadable(self, name: str, cause: object) -> InputError:
        return InputError(f"{super().unreadable(name, cause)}; run `{repair_command(self)}`")

    def parts(self, kind: str, stage: str | None = None) -> dict[str, str]:
        """The path of each part of one kind, by the part's name."""
        return {part: part_path(kind, part, stage) for part in part_sizes(self, kind, stage)}
