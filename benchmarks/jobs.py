"""Whole jobs on one core, from gzip to published tables, beside pubmed-parser's parsing alone."""

import argparse
import shutil
import statistics
from functools import partial
from pathlib import Path
from typing import Any

import pubmed_parser

from benchmarks.copies import make_copies
from benchmarks.measure import Measured, first_release, medline_mm, report, timed

SMALL_FILE = Path("examples/made-up-citations.xml").resolve()


def new_run(command: str, files: list[Path], run: Path, *options: object, **how: Any) -> Measured:
    shutil.rmtree(run, ignore_errors=True)
    return medline_mm(command, *files, "--output", run, *options, **how)


def everything(options: argparse.Namespace) -> list[object]:
    """The options of a `run` that finds six kinds, identifiers and relations."""
    return ["--model", "biomed", *(["--vocabulary", options.vocabulary] if options.vocabulary else [])]


def _peer_seconds(files: list[Path]) -> float:
    """For a file. The copies alternate between two originals, so the first two stand for all."""

    def parse(file: Path) -> None:
        for _ in pubmed_parser.parse_medline_xml(str(file)):
            pass

    return statistics.mean(timed(partial(parse, file)) for file in files[:2])


def small_job(scratch: Path) -> None:
    sources = None, first_release(scratch)
    turns = [
        [new_run("extract", [SMALL_FILE], scratch / "run", cores=1, source=one).seconds for one in sources]
        for _ in range(4)
    ]
    ours, released = map(min, zip(*turns, strict=True))
    report("a job on a small file, and the first release's", f"{ours:.1f}, {released:.1f} s")
    report("  time, against that release", f"{ours / released:.2f}x", "0.5x")


def run(options: argparse.Namespace) -> None:
    files, folder = (
        make_copies(options.data, options.scratch / "copies", options.files),
        options.scratch / "run",
    )
    medline_mm("setup")
    new_run("extract", files[:1], folder)  # a large file's reader is compiled on first use
    small_job(options.scratch)

    peers = [_peer_seconds(files)]
    markov = new_run("extract", files, folder, cores=1)
    peers.append(_peer_seconds(files))
    whole = new_run("run", files, folder, *everything(options), cores=1)
    peers.append(_peer_seconds(files))
    peer, start_up = statistics.mean(peers), markov.seconds - markov.extracting
    report("pubmed-parser: before, between, after", f"{', '.join(f'{one:.1f}' for one in peers)} s a file")
    report("start-up, which the next figures leave out", f"{start_up:.1f} s")
    for name, job, target in (("extract with markov", markov, "7x"), ("run with biomed", whole, "1x")):
        seconds = (job.seconds - start_up) / len(files)
        report(f"{name}, {len(files)} files", f"{seconds:.2f} s a file")
        report("  speed, against pubmed-parser", f"{peer / seconds:.2f}x", target)
        report("  peak memory of a Python worker", f"{job.peak_mb['worker']:.0f} MB", "under 1,500 MB")
    later = (whole.seconds - start_up) / whole.extracting - 1
    report("  all that follows its extract, against that", f"{later:.2f}x", "0.67x")
