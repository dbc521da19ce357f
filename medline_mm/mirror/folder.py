"""The mirror's folder: one year's files in plain view, and all else in a hidden folder."""

import json
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

import filelock

from medline_mm.mirror.listing import FOLDERS, NlmFile, nlm_file
from medline_mm.sources.medline.inputs import parse_md5
from medline_mm.store.folder import Folder
from medline_mm.support.errors import InputError
from medline_mm.support.files import absolute, is_url

FORMAT = "medline-mm mirror"
FORMAT_VERSION = 1
HIDDEN = ".sync"
STATE = f"{HIDDEN}/mirror.json"
PARTIAL = f"{HIDDEN}/partial"


class Mirror:
    """Only the holder of `opened` may change it."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self._folder = Folder(root, PARTIAL)
        self.year: int | None = None
        if (root / STATE).exists():
            self._load()

    def _load(self) -> None:
        try:
            state = json.loads((self.root / STATE).read_bytes())
            known = (state["format"], state["format_version"]) == (FORMAT, FORMAT_VERSION)
            if known:
                self.year = int(state["year"])
        except (ValueError, KeyError, TypeError) as error:
            raise InputError(f"{self.root / STATE}: damaged, or not written by medline-mm") from error
        if not known:
            raise InputError(f"{self.root / STATE}: written by a newer medline-mm; upgrade to open it")

    def _aside(self, year: int | None) -> Path:
        return self.root / HIDDEN / f"year-{year}"

    def _home(self, year: int) -> Path:
        return self.root if year == self.year else self._aside(year)

    def location(self, file: NlmFile) -> Path:
        return self._home(file.year) / file.path

    def partial(self, file: NlmFile) -> Path:
        return self.root / PARTIAL / file.name

    def held(self, year: int) -> list[NlmFile]:
        return sorted(file for file in _checksummed(self._home(year)) if file.year == year)

    def md5(self, file: NlmFile) -> str:
        checksum = Path(f"{self.location(file)}.md5")
        return parse_md5(checksum.read_bytes(), str(checksum))

    def admit(self, file: NlmFile, md5: str) -> None:
        """Give a checked file its name. The checksum goes first, so that no file is ever without one."""
        name = str(self.location(file).relative_to(self.root))
        self._folder.write_bytes(f"{name}.md5", f"MD5({file.name})= {md5}\n".encode())
        self.partial(file).replace(self.location(file))

    def discard(self, files: Iterable[NlmFile]) -> None:
        for file in files:
            self.location(file).unlink()
            Path(f"{self.location(file)}.md5").unlink()

    @property
    def is_switching(self) -> bool:
        return self._aside(self.year).exists()

    def switch_to(self, year: int) -> None:
        """Saving the year decides the switch; if this process dies, the next completes it."""
        self.year = year
        self._aside(year).mkdir(exist_ok=True)
        self._folder.write_json(STATE, {"format": FORMAT, "format_version": FORMAT_VERSION, "year": year})
        self.complete_switch()

    def complete_switch(self) -> None:
        # The old year goes first, so that the two are never in view together. Other files are not ours.
        for folder in (*FOLDERS, PARTIAL):
            (self.root / folder).mkdir(exist_ok=True)
            for path in list((self.root / folder).iterdir()):
                file = nlm_file(path.name.removesuffix(".md5"))
                if file and file.year != self.year:
                    path.unlink()
        for path in sorted(self._aside(self.year).glob("*/*"), reverse=True):  # each .md5 before its file
            shutil.move(path, self.root / path.parent.name / path.name)
        for aside in (self.root / HIDDEN).glob("year-*"):
            shutil.rmtree(aside)


def _checksummed(home: Path) -> Iterator[NlmFile]:
    paths = {f"{folder}/{path.name}" for folder in FOLDERS for path in (home / folder).glob("*")}
    return (file for path in paths if f"{path}.md5" in paths and (file := nlm_file(path)))


@contextmanager
def opened(location: str) -> Iterator[Mirror]:
    """Take the mirror's lock, and clear up after a process that died."""
    if is_url(absolute(location)):
        raise InputError("MIRROR is a folder on this machine; the server's address goes after --url")
    root = Path(absolute(location))
    if root.is_file():
        raise InputError(f"{location}: is a file; give a folder as the mirror")
    others = {path.name for path in root.glob("*")} - {HIDDEN, ".DS_Store", "lost+found"}
    if others and not (root / STATE).exists():
        raise InputError(f"{location}: holds other files and is not a mirror; give a new or empty folder")
    (root / PARTIAL).mkdir(parents=True, exist_ok=True)
    try:
        held = filelock.FileLock(root / HIDDEN / "lock").acquire(0)
    except filelock.Timeout:
        raise InputError(f"{location}: another job is working on this mirror; wait for it to end") from None
    with held:
        mirror = Mirror(root)
        if mirror.is_switching:
            mirror.complete_switch()
        yield mirror
