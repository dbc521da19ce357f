"""What the benchmarks share: timing, watching a command's memory, the first release, and Postgres."""

import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path

import psutil

from medline_mm.store.postgres import server

MEDLINE_CITATIONS = 40_000_000  # about all of it, for projections
RELEASE = "2e672fe"


@dataclass
class Measured:
    seconds: float = 0
    extracting: float = 0  # of those, what lies between Spark's start and the published mentions
    peak_mb: dict[str, float] = field(default_factory=lambda: {"driver": 0, "jvm": 0, "worker": 0})
    output: str = ""


def timed(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def cpu_seconds(work: Callable[[], object]) -> float:
    began = time.process_time()
    work()
    return time.process_time() - began


def in_turns(works: Mapping[str, Callable[[], object]], turns: int = 3) -> dict[str, float]:
    """Each one's least time. They take turns, so that a busy spell of the machine falls on all alike."""
    times = [{name: cpu_seconds(work) for name, work in works.items()} for _ in range(turns)]
    return {name: min(turn[name] for turn in times) for name in works}


def first_release(scratch: Path) -> Path:
    """A folder with its source, out of this repository's history."""
    if not (folder := scratch / "release").exists():
        subprocess.run(
            ["git", "archive", "--output", archive := scratch / "release.zip", RELEASE], check=True
        )
        shutil.unpack_archive(archive, folder)
    return folder


def medline_mm(
    *words: object, cores: int | None = None, source: Path | None = None, kill_when: Callable[[], bool] = bool
) -> Measured:
    """Run a command, of this checkout or of the `source`.

    With `cores`, all its processes are held to those.
    """
    allowed = sorted(os.sched_getaffinity(0))[:cores] if cores and sys.platform == "linux" else None
    measured = Measured()
    began = time.perf_counter()
    process = psutil.Popen(
        [
            sys.executable,
            "-m",
            "medline_mm",
            *map(str, words),
            *(["--master", f"local[{cores}]"] if cores and words[0] != "load" else []),
        ],
        cwd=source,
        stdout=subprocess.PIPE,
        text=True,
        preexec_fn=(lambda: os.sched_setaffinity(0, allowed)) if allowed else None,
    )
    while True:
        with suppress(subprocess.TimeoutExpired):
            measured.output, _ = process.communicate(timeout=0.5)
            break
        _record_memory(process, measured.peak_mb)
        if kill_when():
            for doomed in [*process.children(recursive=True), process]:
                with suppress(psutil.Error):
                    doomed.kill()
    if process.returncode and not kill_when():
        raise SystemExit(f"failed: medline-mm {' '.join(map(str, words))}")
    measured.seconds = time.perf_counter() - began
    if stated := re.search(r"([\d.]+) s, after", measured.output):
        measured.extracting = float(stated[1])
    return measured


def _record_memory(driver: psutil.Process, peak_mb: dict[str, float]) -> None:
    with suppress(psutil.Error):
        for process in [driver, *driver.children(recursive=True)]:
            role = "driver" if process is driver else "jvm" if process.name() == "java" else "worker"
            peak_mb[role] = max(peak_mb[role], process.memory_info().rss / 1e6)


@contextmanager
def private_postgres() -> Iterator[tuple[str, Path]]:
    """The URL and the folder of a new server, which is stopped and removed afterwards."""
    with tempfile.TemporaryDirectory(prefix="medline-mm-bench-") as temporary:
        folder = Path(temporary)
        folder.chmod(0o755)  # for the user that runs root's server
        url = server.start(folder)
        try:
            yield url, folder
        finally:
            server.stop(folder)


def report(what: str, figure: str, target: str = "") -> None:
    print(f"{what:<58}{figure:>16}  {f'(target: {target})' if target else ''}".rstrip(), flush=True)
