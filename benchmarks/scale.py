"""Every job on 5 million citations and on a tenth of them, and what that means for all of MEDLINE."""

import argparse
import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path

import pyarrow.dataset

from benchmarks.copies import make_copies
from benchmarks.extract import extract
from benchmarks.measure import MEDLINE_CITATIONS, Measured, medline_mm, private_postgres, report
from medline_mm.cli.printing.rows import print_rows


def _gigabytes(folder: Path) -> float:
    return sum(path.stat().st_size for path in folder.rglob("*") if path.is_file()) / 1e9


def _rows(run: Path, table: str) -> int:
    return pyarrow.dataset.dataset(run / table).count_rows()


def _jobs(files: list[Path], scratch: Path) -> Iterator[tuple[str, Measured, float]]:
    """Each job, with the disk that its output takes. All run with default settings."""
    markov, crf = scratch / "scale-markov", scratch / "scale-crf"
    yield "extract, markov", extract(files, markov), _gigabytes(markov)
    yield "extract, crf", extract(files, crf, "--model", "crf"), _gigabytes(crf)
    yield "variants", medline_mm("variants", crf), _gigabytes(crf / "variants")
    with tempfile.TemporaryDirectory() as sample:
        yield "sample", medline_mm("sample", crf, "--output", f"{sample}/sample"), _gigabytes(Path(sample))
    with private_postgres() as (url, folder):
        yield "load", medline_mm("load", crf, "--db", url), _gigabytes(folder / "data/base")
    names = ", ".join(f"{_rows(run, 'names'):,} {run.name[6:]} names" for run in (markov, crf))
    print(f"{len(files)} files: {_rows(crf, 'citations'):,} citations, {names}", flush=True)
    shutil.rmtree(markov)


def run(options: argparse.Namespace) -> None:
    files = make_copies(options.data, options.scratch / "copies", 2 * options.files)
    extract(files[:2], options.scratch / "run", "--model", "crf")  # so that numba has compiled
    tenth, full = (list(_jobs(some, options.scratch)) for some in (files[: max(2, len(files) // 10)], files))
    rows = []
    for (job, small, small_disk), (_, large, large_disk) in zip(tenth, full, strict=True):
        memory = [f"{small.peak_mb[role]:.0f}, {large.peak_mb[role]:.0f}" for role in small.peak_mb]
        times = f"{small.seconds:.1f}, {large.seconds:.1f}", f"{large.seconds / small.seconds:.1f}x"
        rows.append([job, *times, *memory, f"{small_disk:.2f}, {large_disk:.2f}"])
    print_rows(["a tenth, then all", "seconds", "ratio", "driver MB", "JVM MB", "worker MB", "disk GB"], rows)

    factor = MEDLINE_CITATIONS / _rows(options.scratch / "scale-crf", "citations")
    for job, measured, disk in full:
        hours = measured.seconds * factor / 3600
        report(
            f"projection for all of MEDLINE on this machine: {job}", f"{hours:.2f} h, {disk * factor:.0f} GB"
        )
