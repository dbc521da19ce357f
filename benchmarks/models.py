"""Each model's speed beside a dictionary's, and its bounds on unusual text."""

import argparse
import multiprocessing
import re
import resource
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import numpy as np
import pyarrow as pa
from drug_named_entity_recognition import find_drugs

from benchmarks.copies import bulk_files
from benchmarks.measure import cpu_seconds, in_turns, report
from medline_mm.models import SHIPPED, load_model
from medline_mm.sources.medline.read import read_batches
from medline_mm.sources.medline.sections import FRENCH, Sections

TARGETS = {"crf": "1.5x", "biomed": "0.8x"}
# These get every so-manyth text.
STEPS = {"dictionary": 4, "jnlpba-hmm": 10, "jnlpba-crf": 10}
HOSTILE_UNITS = (".,;:", "([{", "(a)", "urea ", "Na ", "2-methyl-", "a")
DISTINCT_BATCHES, DISTINCT_WORDS = 10, 1_000_000


def speeds(texts: list[str], french_titles: list[str]) -> None:
    words = re.compile(r"\w+")
    taggers = {"dictionary": lambda own: [find_drugs(words.findall(text)) for text in own]}
    taggers |= {name: load_model(name).tag_batch for name in SHIPPED}
    given = {name: french_titles if name == "quaero" else texts[:: STEPS.get(name, 1)] for name in taggers}
    seconds = in_turns({name: partial(tag, given[name]) for name, tag in taggers.items()})
    rates = {name: sum(len(text.encode()) for text in given[name]) / 1e6 / seconds[name] for name in taggers}
    report("drug-named-entity-recognition", f"{(peer := rates.pop('dictionary')):.2f} MB/s")
    for name, rate in rates.items():
        report(
            f"{name}: tag_batch, and against that",
            f"{rate:.2f} MB/s, {rate / peer:.2f}x",
            TARGETS.get(name, ""),
        )


def _peak_mb() -> float:
    if sys.platform == "linux":  # where getrusage would count the parent's peak too
        return int(re.findall(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[0]) * 1024 / 1e6
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6


def _tag_repeated(unit: str) -> tuple[float, float, float]:
    tagger = load_model("biomed")
    _, small, large = (
        cpu_seconds(partial(tagger.tag_batch, [unit * (size // len(unit))])) for size in (100, 10**6, 10**7)
    )
    return small, large, _peak_mb()


def _tag_distinct_words() -> list[float]:
    tagger, generator, peaks = load_model("biomed"), np.random.default_rng(0), []
    for _ in range(DISTINCT_BATCHES):
        letters = generator.integers(ord("a"), ord("z") + 1, (DISTINCT_WORDS, 9), np.uint8)
        letters[:, -1] = ord(" ")
        tagger.tag_batch([row.tobytes().decode() for row in letters.reshape(-1, 200 * 9)])
        peaks.append(_peak_mb())
    return peaks


def bounds() -> None:
    """Of `biomed`. Each is in a fresh process, so that its peak is its own."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), max_tasks_per_child=1) as pool:
        peaks = pool.submit(_tag_distinct_words).result()
        for batches in (1, DISTINCT_BATCHES):
            words = f"{batches * DISTINCT_WORDS:,}"
            report(
                f"peak memory after {words} distinct words", f"{peaks[batches - 1]:.0f} MB", "under 1,500 MB"
            )
        for unit in HOSTILE_UNITS:
            small, large, peak = pool.submit(_tag_repeated, unit).result()
            report(f"one text of 10 MB of {unit!r}", f"{large:.1f} s")
            report("  time, against 1 MB", f"{large / small:.1f}x", "about 10x")
            report("  peak memory", f"{peak:.0f} MB", "under 1,500 MB")


def run(options: argparse.Namespace) -> None:
    files = bulk_files(options.data)
    citations = pa.concat_tables(batch for file in files for batch in read_batches(file))
    titles, abstracts = (
        [text for text in citations[field].to_pylist() if text] for field in ("title", "abstract")
    )
    [french] = Sections.of(FRENCH).texts(citations).values()
    speeds(titles + abstracts, [title for title in french.to_pylist() if title])
    bounds()
