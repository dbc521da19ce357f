"""What the benchmarks share: timing, watching a command's memory, and a private Postgres server."""

import os
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path

import psutil

from medline_mm.store.postgres import server

MEDLINE_CITATIONS = 40_000_000  # about all of it, for projections


@dataclass
class Measured:
    seconds: float = 0
    start_up: float = 0  # Python, the JVM and Spark's context, and stopping them
    peak_mb: dict[str, float] = field(default_factory=lambda: {"driver": 0, "jvm": 0, "worker": 0})
    output: str = ""


def timed(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def medline_mm(*words: object, cores: int | None = None) -> Measured:
    """Run a command. With `cores`, all its processes, the JVM included, are held to that many."""
    allowed = sorted(os.sched_getaffinity(0))[:cores] if cores and sys.platform == "linux" else None
    measured = Measured()
    began = time.perf_counter()
    process = psutil.Popen(
        [
            sys.executable,
            "-m",
            "medline_mm",
            *map(str, words),
            *(["--master", f"local[{cores}]"] if cores else []),
        ],
        stdout=subprocess.PIPE,
        text=True,
        preexec_fn=(lambda: os.sched_setaffinity(0, allowed)) if allowed else None,
    )
    while True:
        with suppress(subprocess.TimeoutExpired):
            measured.output, _ = process.communicate(timeout=0.1)
            break
        _record_memory(process, measured.peak_mb)
    if process.returncode:
        raise SystemExit(f"failed: medline-mm {' '.join(map(str, words))}")
    total = time.perf_counter() - began
    stated = re.search(r"\(([\d.]+) s, after", measured.output)
    measured.seconds = float(stated[1]) if stated else total
    measured.start_up = total - measured.seconds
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
