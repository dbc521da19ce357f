"""The acronym finder beside pyab3p, on Ab3P's gold corpus, and on MEDLINE and hostile text alone."""

import argparse
import time
from collections.abc import Callable
from functools import partial

import pyab3p
import pyarrow as pa

from benchmarks.measure import report
from medline_mm.evaluation.acronyms import score_acronyms
from medline_mm.formats.annotated.abbreviation_corpora import read_abbreviation_corpus
from medline_mm.names.acronyms.finder import find_acronyms, find_acronyms_batch
from medline_mm.sources.medline.read import read_batches

HOSTILE_UNITS = ("(", "()", "a (AB) ", "a-a-a-a-a-(AAAAAAAAAAAAAAB, AAAAAAAAAAAAAAB) ")


def _cpu_seconds(work: Callable[[], object]) -> float:
    """The best of three runs, which leaves compiling out."""
    times = []
    for _ in range(3):
        began = time.process_time()
        work()
        times.append(time.process_time() - began)
    return min(times)


def run(options: argparse.Namespace) -> None:
    documents = read_abbreviation_corpus(options.data / "corpora/abbreviations/Ab3P_bioc_gold.xml.gz")
    texts = [passage for document in documents for passage in document.passages]
    megabytes = sum(len(text.encode()) for text in texts) / 1e6
    peer = pyab3p.Ab3p()

    def peer_pairs(text: str) -> list[tuple[str, str]]:
        return [(found.short_form, found.long_form) for found in peer.get_abbrs(text)]

    report("F on Ab3P's gold", f"{100 * score_acronyms(documents).f:.1f}", "89.4")
    report("F of pyab3p, scored the same way", f"{100 * score_acronyms(documents, peer_pairs).f:.1f}")
    theirs = _cpu_seconds(lambda: [peer.get_abbrs(text) for text in texts])
    report("pyab3p", f"{megabytes / theirs:.2f} MB/s")
    for name, ours in (
        ("find_acronyms", _cpu_seconds(lambda: [find_acronyms(text) for text in texts])),
        ("find_acronyms_batch", _cpu_seconds(lambda: find_acronyms_batch(texts))),
    ):
        report(name, f"{megabytes / ours:.1f} MB/s")
        report("  speed, against pyab3p", f"{theirs / ours:.1f}x", "3x")

    bulk = sorted((options.data / "medline" / "bulk").glob("*.xml.gz"))
    abstracts = pa.concat_tables(batch for file in bulk for batch in read_batches(file))["abstract"]
    seconds = _cpu_seconds(lambda: find_acronyms_batch(abstracts))
    report("find_acronyms_batch on the bulk files' abstracts", f"{abstracts.nbytes / 1e6 / seconds:.0f} MB/s")

    for unit in HOSTILE_UNITS:
        small, large = (
            _cpu_seconds(partial(find_acronyms_batch, [unit * (size // len(unit))]))
            for size in (10**6, 4 * 10**6)
        )
        report(f"1 MB of {unit[:24]!r}", f"{small:.2f} s")
        report("  time, 4 MB against 1 MB", f"{large / small:.1f}x", "about 4x")
