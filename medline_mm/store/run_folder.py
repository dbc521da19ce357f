"""Where each file of a run lies. docs/reference/tables.md describes the layout."""

import json

from pyarrow import fs

from medline_mm.store.folder import Folder
from medline_mm.store.manifest import Manifest
from medline_mm.store.tables import TABLES
from medline_mm.support.errors import InputError
from medline_mm.support.files import Location

MANIFEST = "run.json"
STATE = "_state"
SCRATCH = f"{STATE}/scratch"
TAGGED = f"{STATE}/tagged"  # finished inputs that are not published yet; these outlive a killed job
NEXT = f"{STATE}/next"  # everything else that the next publication will move into place
PLAN = f"{STATE}/plan.json"  # present from the moment a publication is decided until it is complete
LOCK = f"{STATE}/lock"
LEASES = f"{STATE}/lock.d"  # the lock on an object store; named apart, so that a run can be copied to disk
MODEL = f"{STATE}/model"
UPDATING = "UPDATING"


def part_path(kind: str, part: str, stage: str | None = None) -> str:
    """A `kind` is a table, or one of the sorts of file that are kept in `_state`."""
    if stage:
        return f"{stage}/{kind}/{part}.parquet"
    return f"{kind_folder(kind)}/{part}.parquet"


def kind_folder(kind: str) -> str:
    return kind if kind in TABLES else f"{STATE}/{kind}"


class RunFolder(Folder):
    def __init__(self, location: Location) -> None:
        super().__init__(location, SCRATCH)

    def manifest(self) -> Manifest:
        if not self.exists(MANIFEST):
            cause = f"not a run folder (it has no {MANIFEST})" if self.exists("") else "no such folder"
            raise InputError(f"{self.location}: {cause}; `medline-mm extract` makes one")
        source = f"{self.location}/{MANIFEST}"
        try:
            return Manifest.from_json(self.read_json(MANIFEST), source)
        except (json.JSONDecodeError, UnicodeDecodeError) as error:
            raise InputError(f"{source}: damaged, or not written by medline-mm") from error

    def finished_manifest(self) -> Manifest:
        """The manifest of a run whose tables can be read."""
        manifest = self.manifest()
        if self.exists(PLAN):
            raise InputError(
                f"{self.location}: its tables are being replaced, or a job died while replacing them; "
                "wait, or run that job again"
            )
        if not manifest.inputs:
            raise InputError(f"{self.location}: has no tables yet; run `medline-mm extract` to its end")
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
        if found - {STATE, LOCK, LEASES, SCRATCH, ".DS_Store", "lost+found"}:
            raise InputError(
                f"{self.location}: holds other files and is not a run folder; give a new or empty --output"
            )

    def busy(self) -> InputError:
        return InputError(f"{self.location}: another job is working on this run; wait for it to end")

    def parts(self, kind: str, stage: str | None = None) -> dict[str, str]:
        """The path of each part of one kind, by the part's name."""
        names = self.entries(f"{stage}/{kind}" if stage else kind_folder(kind))
        parts = (name.removesuffix(".parquet") for name in names if name.endswith(".parquet"))
        return {part: part_path(kind, part, stage) for part in parts}
