"""Everything on 5 million citations and on a tenth of them, and what that means for all of MEDLINE."""

import argparse
from collections.abc import Iterator
from pathlib import Path

import pyarrow.dataset

from benchmarks.copies import bulk_files, make_copies, write_copy
from benchmarks.jobs import everything, new_run
from benchmarks.measure import MEDLINE_CITATIONS, Measured, medline_mm, report
from medline_mm.cli.printing.rows import print_rows
from medline_mm.store.layout import DONE

FILES = 200
REVISED_FILES = 10  # by the daily update


def _gigabytes(folder: Path) -> float:
    return sum(path.stat().st_size for path in folder.rglob("*") if path.is_file()) / 1e9


def _rows(run: Path, table: str) -> int:
    return pyarrow.dataset.dataset(run / table).count_rows()


def _jobs(files: list[Path], update: Path, run: Path, chosen: list[object]) -> Iterator[tuple[str, Measured]]:
    """The first is killed when it has tagged a quarter of the files, and its time is that of both starts."""

    def is_due() -> bool:
        return len(list(run.glob(f"{DONE}/*"))) >= len(files) // 4

    killed = new_run("run", files, run, *chosen, kill_when=is_due)
    resumed = medline_mm("run", *files, "--output", run, *chosen)
    resumed.seconds += killed.seconds
    yield "run, killed once", resumed
    yield "daily update", medline_mm("run", *files, update, "--output", run, *chosen)
    yield "verify", medline_mm("verify", run)
    rows = (f"{_rows(run, table):,} {table}" for table in ("citations", "mentions", "names", "relations"))
    print(f"{len(files)} files: {', '.join(rows)}, {_gigabytes(run):.2f} GB", flush=True)


def run(options: argparse.Namespace) -> None:
    files = make_copies(options.data, options.scratch / "copies", FILES)
    update = options.scratch / "pubmed26n9000.xml.gz"
    write_copy(bulk_files(options.data)[1], FILES, update, revises=range(REVISED_FILES))
    medline_mm("setup")
    tenth, full = (
        list(_jobs(some, update, options.scratch / name, everything(options)))
        for some, name in ((files[: FILES // 10], "scale-tenth"), (files, "scale"))
    )
    rows = []
    for (job, small), (_, large) in zip(tenth, full, strict=True):
        memory = [f"{small.peak_mb[role]:.0f}, {large.peak_mb[role]:.0f}" for role in small.peak_mb]
        rows.append(
            [
                job,
                f"{small.seconds:.0f}, {large.seconds:.0f}",
                f"{large.seconds / small.seconds:.1f}x",
                *memory,
            ]
        )
    print_rows(["a tenth, then all", "seconds", "ratio", "driver MB", "JVM MB", "worker MB"], rows)

    factor = MEDLINE_CITATIONS / _rows(options.scratch / "scale", "citations")
    hours, disk = full[0][1].seconds * factor / 3600, _gigabytes(options.scratch / "scale") * factor
    report("projection for all of MEDLINE on this machine", f"{hours:.1f} h, {disk:.0f} GB")
