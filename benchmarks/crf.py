"""The CRF taggers beside crfsuite and a dictionary, bounds on hostile text, and each model's whole job."""

import argparse
import multiprocessing
import re
import resource
import sys
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import numpy as np
import pyarrow as pa

from benchmarks.copies import bulk_files, make_copies
from benchmarks.measure import MEDLINE_CITATIONS, report
from medline_mm.models import SHIPPED, ModelRecipe, load_model
from medline_mm.sequence.taggers.crf_model import CrfModel
from medline_mm.sources.medline.read import read_batches
from medline_mm.sources.medline.sections import FRENCH, Sections
from medline_mm.support.model_file import ModelFile

JOB_FILES = 6
CRFSUITE_TARGETS = {"crf": "20x", "jnlpba-crf": "10x", "quaero": "10x"}
# The peers get every so-manyth text. They work a text at a time, so their speed is that on all of them.
CRFSUITE_STEP, DICTIONARY_STEP = 50, 4
HOSTILE_UNITS = (".,;:", "([{", "(a)", "urea ", "Na ", "2-methyl-", "a")
DISTINCT_BATCHES, DISTINCT_WORDS = 10, 1_000_000


def _cpu_seconds(work: Callable[[], object], runs: int = 2) -> float:
    def once() -> float:
        began = time.process_time()
        work()
        return time.process_time() - began

    return min(once() for _ in range(runs))


def _speed(texts: list[str], work: Callable[[list[str]], object]) -> float:
    return sum(len(text.encode()) for text in texts) / 1e6 / _cpu_seconds(partial(work, texts))


def _crfsuite_speed(name: str, texts: list[str]) -> float:
    """Tokens, features and each chain's best path. It is spared marginals, helpers and all later steps."""
    from benchmarks.crfsuite_peer import Peer
    from benchmarks.plain_features import PlainChannels
    from benchmarks.plain_tokens import plain_sentences

    model = CrfModel.from_file(ModelFile.from_bytes(SHIPPED[name].read_bytes(), name), name)
    channels = PlainChannels(model.resources)
    peer = Peer(
        model.proposers.crf, [channels(sentence) for text in texts for sentence in plain_sentences(text)]
    )
    return _speed(
        texts, lambda texts: [peer.tag(channels(one)) for text in texts for one in plain_sentences(text)]
    )


def _dictionary_speed(texts: list[str]) -> float:
    from drug_named_entity_recognition import find_drugs

    words = re.compile(r"\w+")
    return _speed(texts, lambda texts: [find_drugs(words.findall(text)) for text in texts])


def speeds(texts: list[str], french_titles: list[str], abstracts: list[str]) -> None:
    ours = {}
    for name in SHIPPED:
        is_french = ModelRecipe.resolve(name).kind.language == FRENCH
        own = french_titles if is_french else texts
        ours[name] = _speed(own, load_model(name).tag_batch)
        report(
            f"{name}: tag_batch on the {'French titles' if is_french else 'text'}", f"{ours[name]:.1f} MB/s"
        )
        if name in CRFSUITE_TARGETS:
            theirs = _crfsuite_speed(name, own if is_french else own[::CRFSUITE_STEP])
            report("  the same model in crfsuite, with Python features", f"{theirs:.3f} MB/s")
            report("  speed, against that", f"{ours[name] / theirs:.0f}x", CRFSUITE_TARGETS[name])
    theirs = _dictionary_speed(texts[::DICTIONARY_STEP])
    report("drug-named-entity-recognition", f"{theirs:.2f} MB/s")
    report("  speed of crf, against that", f"{ours['crf'] / theirs:.2f}x", "toward 1x")
    crf = load_model("crf")
    seconds = _cpu_seconds(lambda: [crf.tag(text) for text in abstracts])
    report("crf: tag on one abstract", f"{1000 * seconds / len(abstracts):.2f} ms", "about 1 ms")


def _peak_mb() -> float:
    if sys.platform == "linux":  # where getrusage would count the parent's peak too
        return int(re.findall(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[0]) * 1024 / 1e6
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6


def _tag_repeated(unit: str) -> tuple[float, float, float]:
    tagger = load_model("crf")
    small, large = (
        _cpu_seconds(partial(tagger.tag_batch, [unit * (size // len(unit))]), runs)
        for size, runs in ((10**6, 2), (10**7, 1))
    )
    return small, large, _peak_mb()


def _tag_distinct_words() -> list[float]:
    tagger, generator, peaks = load_model("crf"), np.random.default_rng(0), []
    for _ in range(DISTINCT_BATCHES):
        letters = generator.integers(ord("a"), ord("z") + 1, (DISTINCT_WORDS, 9), np.uint8)
        letters[:, -1] = ord(" ")
        tagger.tag_batch([row.tobytes().decode() for row in letters.reshape(-1, 200 * 9)])
        peaks.append(_peak_mb())
    return peaks


def bounds() -> None:
    """Each in a fresh process, so that its peak is its own."""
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


def whole_jobs(options: argparse.Namespace, citations_a_file: float) -> None:
    from benchmarks.extract import extract

    files = make_copies(options.data, options.scratch / "copies", JOB_FILES)
    for name in SHIPPED:
        job = extract(files, options.scratch / "run", "--model", name, cores=2)
        hours = job.seconds / (len(files) * citations_a_file) * MEDLINE_CITATIONS / 3600
        report(f"{name}: extract on two cores, {len(files)} files", f"{job.seconds:.1f} s")
        report("  peak memory of a Python worker", f"{job.peak_mb['worker']:.0f} MB", "under 1,500 MB")
        report(f"  projected, not run: {MEDLINE_CITATIONS:,} citations", f"{hours:.1f} hours")


def run(options: argparse.Namespace) -> None:
    files = bulk_files(options.data)
    citations = pa.concat_tables(batch for file in files for batch in read_batches(file))
    titles, abstracts = (
        [text for text in citations[field].to_pylist() if text] for field in ("title", "abstract")
    )
    [french] = Sections.of(FRENCH).texts(citations).values()
    speeds(
        titles + abstracts,
        [title for title in french.to_pylist() if title],
        abstracts[:: len(abstracts) // 1000],
    )
    bounds()
    whole_jobs(options, len(citations) / len(files))
