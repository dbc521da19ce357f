"""Programs that pip cannot install, fetched from conda-forge into a private folder, with no need of root."""

import asyncio
import os
import re
import shutil
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

from medline_mm.support.errors import InputError
from medline_mm.support.progress import note

JAVA_PACKAGE = "openjdk=21"
POSTGRES_MAJOR = "17"
DEBIAN_POSTGRES = Path("/usr/lib/postgresql")


def tools_folders() -> tuple[Path, Path]:
    """The environment's and the user's. Either may hold a program, whoever installed it."""
    user = Path(os.environ.get("XDG_DATA_HOME") or os.path.expanduser("~/.local/share"))  # noqa: PTH111
    return Path(sys.prefix) / "share" / "medline-mm", user / "medline-mm"


def tools_folder() -> Path:
    """Where to install: in the virtual environment if it can be written, so that deleting it deletes all."""
    environment, user = tools_folders()
    return environment if sys.prefix != sys.base_prefix and os.access(sys.prefix, os.W_OK) else user


def install(package: str, prefix: Path) -> None:
    import rattler

    async def solve_and_link() -> None:
        records = await rattler.solve(
            ["conda-forge"], [package], virtual_packages=rattler.VirtualPackage.detect()
        )
        await rattler.install(records, prefix, show_progress=sys.stderr.isatty())

    note(f"Installing {package} from conda-forge into {prefix}")
    try:
        asyncio.run(solve_and_link())
    except Exception as error:  # rattler's errors have no common base
        raise InputError(f"could not install {package} from conda-forge: {error}") from error


def java_versions() -> tuple[str, ...]:
    """Those that the installed Spark runs on."""
    spark = tuple(map(int, version("pyspark").split(".")[:2]))
    return ("17", "21", "25") if spark >= (4, 2) else ("17", "21")


def find_java() -> Path | None:
    """The home folder of a Java that Spark can use."""
    candidates = [
        Path(os.environ["JAVA_HOME"]) / "bin" / "java" if os.environ.get("JAVA_HOME") else None,
        shutil.which("java"),
        *(folder / "java" / "lib" / "jvm" / "bin" / "java" for folder in tools_folders()),
    ]
    return next(filter(None, (_usable_java_home(java) for java in candidates if java)), None)


def _usable_java_home(java: str | Path) -> Path | None:
    try:
        answer = subprocess.run(
            [java, "-XshowSettings:properties", "-version"], capture_output=True, text=True
        )
    except OSError:
        return None
    settings = dict(re.findall(r"java\.(home|specification\.version) = (.*)", answer.stderr))
    usable = settings.get("specification.version") in java_versions()
    return Path(settings["home"]) if usable else None


def ensure_java() -> Path:
    home = find_java()
    if home is None:
        install(JAVA_PACKAGE, tools_folder() / "java")
        home = find_java()
    if home is None:
        raise InputError(f"the Java in {tools_folder()} does not start; delete it and run `medline-mm setup`")
    if home.is_relative_to(Path(sys.prefix).resolve()) and os.access(Path(sys.prefix) / "bin", os.W_OK):
        # spark-submit looks for java on the PATH, where activating the environment puts this folder.
        link = Path(sys.prefix) / "bin" / "java"
        link.unlink(missing_ok=True)
        link.symlink_to(home / "bin" / "java")
    return home


def find_postgres(tools: Path, major: str | None = None) -> Path | None:
    """The folder of a Postgres server's programs. Data on disk needs the `major` version that made it."""
    on_path = shutil.which("initdb")
    candidates = [
        *sorted(DEBIAN_POSTGRES.glob("[1-9][0-9]/bin"), reverse=True),
        *([Path(on_path).resolve().parent] if on_path else []),
        *sorted(tools.glob("postgres-*/bin"), reverse=True),
    ]
    for programs in candidates:
        found = _postgres_major(programs)
        if found and major in (None, found):
            return programs
    return None


def _postgres_major(programs: Path) -> str | None:
    try:
        answer = subprocess.run([programs / "postgres", "--version"], capture_output=True, text=True)
    except OSError:  # only the clients are installed
        return None
    found = re.search(r"\(PostgreSQL\) (\d+)", answer.stdout)
    return found[1] if found else None


def ensure_postgres(tools: Path, major: str | None = None) -> Path:
    programs = find_postgres(tools, major)
    if programs is None:
        install(f"postgresql={major or POSTGRES_MAJOR}", tools / f"postgres-{major or POSTGRES_MAJOR}")
        programs = find_postgres(tools, major)
    if programs is None:
        raise InputError(f"the Postgres in {tools} does not start; delete it and try again")
    return programs
