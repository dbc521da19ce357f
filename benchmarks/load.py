"""`load` beside the first release's. Each loads its own run of the same files into a new server."""

import argparse

from benchmarks.copies import make_copies
from benchmarks.jobs import new_run
from benchmarks.measure import first_release, medline_mm, private_postgres, report

MOST_FILES = 6


def run(options: argparse.Namespace) -> None:
    files = make_copies(options.data, options.scratch / "copies", min(options.files, MOST_FILES))
    folder, seconds = options.scratch / "run-to-load", []
    for name, source in (("the first release", first_release(options.scratch)), ("this one", None)):
        new_run("extract", files, folder, source=source)
        with private_postgres() as (url, _):
            first, again = (medline_mm("load", folder, "--db", url, source=source) for _ in range(2))
        report(
            f"{name}: load of {len(files)} files, and again unchanged",
            f"{first.seconds:.1f}, {again.seconds:.1f} s",
        )
        report("  peak memory", f"{first.peak_mb['driver']:.0f} MB")
        seconds.append(first.seconds)
    report("speed, against the first release", f"{seconds[0] / seconds[1]:.2f}x", "2x")
