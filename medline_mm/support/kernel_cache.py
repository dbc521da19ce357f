"""The folder that keeps compiled kernels, under names that depend on what they were made from.

No name depends on a path or a time, so every copy of the same sources shares one folder's files.
"""

import hashlib
import os
import platform
import re
import uuid
from contextlib import suppress
from functools import cache
from pathlib import Path

PACKAGE = Path(__file__).parents[1]
# Several releases' worth. Beyond it, what has gone unused for longest is deleted.
MAX_BYTES = 200 << 20
KERNEL, RECEIPT = ".kernel", ".receipt"

_IMPORT = re.compile(r"^(?:from|import) (medline_mm[\w.]*)(?: import (\([^)]*\)|.*))?", re.MULTILINE)


def folders() -> list[Path]:
    """The user's cache, and then the package's own, for a container whose user has no home to write in."""
    cache_home = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")  # noqa: PTH111
    root = Path(os.environ.get("NUMBA_CACHE_DIR") or cache_home)
    return [*([root / "medline-mm" / "kernels"] if root.is_absolute() else []), PACKAGE / "__pycache__"]


def digest(*parts: object) -> str:
    return hashlib.sha256(repr((platform.python_version(), *parts)).encode()).hexdigest()[:32]


@cache
def sources_digest(module: str) -> str:
    """Of a module and all that it imports from this package: its kernels freeze their code and constants."""
    sources: dict[str, str] = {}
    waiting = [module]
    while waiting:
        if (name := waiting.pop()) not in sources:
            sources[name] = _source(name)
            for parent, members in _IMPORT.findall(sources[name]):
                waiting += [parent, *(f"{parent}.{member}" for member in re.findall(r"\w+", members))]
    return digest(sorted(item for item in sources.items() if item[1]))


@cache
def package_digest() -> str:
    return digest([file.read_bytes() for file in sorted(PACKAGE.rglob("*.py"))])


@cache
def _source(module: str) -> str:
    """Empty if the name is a function's or a constant's."""
    stem = PACKAGE.parent / module.replace(".", "/")
    files = filter(Path.is_file, (stem.with_suffix(".py"), stem / "__init__.py"))
    return "".join(file.read_text("utf-8") for file in files)


def read(name: str) -> bytes | None:
    for folder in folders():
        with suppress(OSError):
            content = (folder / name).read_bytes()
            with suppress(OSError):  # the folder may be read-only
                os.utime(folder / name)
            return content
    return None


def write(name: str, content: bytes) -> Path | None:
    """Gives the folder that took it, if any did. Other processes see the whole file or none."""
    for folder in folders():
        unfinished = folder / f"{uuid.uuid4().hex}{KERNEL}"
        with suppress(OSError):
            folder.mkdir(parents=True, exist_ok=True)
            unfinished.write_bytes(content)
            unfinished.replace(folder / name)
            with suppress(FileNotFoundError):  # another process is at work here too
                _prune(folder)
            return folder
    return None


def _prune(folder: Path) -> None:
    kernels = {file: file.stat() for file in folder.glob(f"*{KERNEL}")}
    room = MAX_BYTES
    for file in sorted(kernels, key=lambda file: -kernels[file].st_mtime):
        room -= kernels[file].st_size
        if room < 0:
            # A receipt says that some work's kernels are all here, which may now be untrue.
            for stale in (*folder.glob(f"*{RECEIPT}"), file):
                stale.unlink(missing_ok=True)
