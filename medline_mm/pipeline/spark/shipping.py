"""Sending this package to executors that have only its dependencies.

numba keeps no machine code for modules inside a zip. So the zip's own `medline_mm` is a copy of this file,
which unpacks the real package into a folder that outlives the job, and then stands aside for it. That is why
this file imports only the standard library.
"""

import hashlib
import importlib
import os
import shutil
import sys
import tempfile
import zipfile
from contextlib import suppress
from pathlib import Path

PACKAGE = "medline_mm"
PAYLOAD = "payload"
# Models travel as broadcast variables, and only the one in use.
SHIPPED_SUFFIXES = {".py", ".sql", ".html", ".txt", ".npy"}


def pack(package: Path, sql: Path, folder: Path) -> Path:
    """Write the zip into `folder`. It is named for its content, so no executor runs another version."""
    members = {
        f"{PAYLOAD}/{PACKAGE}/{inside}{file.relative_to(source)}": file.read_bytes()
        for source, inside in ((package, ""), (sql, "sql/"))
        for file in sorted(source.rglob("*"))
        if file.suffix in SHIPPED_SUFFIXES and file.is_file()
    }
    digest = hashlib.sha256(repr(members).encode()).hexdigest()[:20]
    path = folder / f"code-{digest}.zip"
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(f"{PACKAGE}.py", Path(__file__).read_bytes())
        for name, content in members.items():
            archive.writestr(name, content)
    return path


def _unpacked(archive: Path) -> Path:
    """In the user's cache, or failing that in the executor's working folder, which lasts for one job."""
    with suppress(OSError, RuntimeError):  # a container's user may have no home, or a read-only one
        cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
        return _unpack_into(archive, cache / "medline-mm")
    return _unpack_into(archive, Path.cwd())


def _unpack_into(archive: Path, folder: Path) -> Path:
    target = folder / archive.stem
    if not target.is_dir():
        folder.mkdir(parents=True, exist_ok=True)
        unfinished = Path(tempfile.mkdtemp(dir=folder))
        try:
            shutil.unpack_archive(archive, unfinished)
            (unfinished / PAYLOAD).rename(target)
        except OSError:
            if not target.is_dir():  # otherwise another task was quicker
                raise
        finally:
            shutil.rmtree(unfinished)
    return target


if __name__ == PACKAGE:
    sys.path.insert(0, str(_unpacked(Path(__file__).parent)))
    del sys.modules[PACKAGE]
    importlib.import_module(PACKAGE)  # `import` hands back whatever stands in sys.modules when this file ends
