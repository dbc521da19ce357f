"""`serve`: tagging beside the health route, under load, and exploring a run in a folder and in Postgres.

If `scale` has left its runs in SCRATCH, it explores the large one as a folder and the tenth in Postgres.
"""

import argparse
import re
import statistics
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from itertools import islice
from pathlib import Path
from urllib.parse import quote

import httpx
import psutil

from benchmarks.copies import bulk_files, make_copies
from benchmarks.jobs import everything, new_run
from benchmarks.measure import medline_mm, private_postgres, report, timed
from medline_mm.sources.medline.read import read_medline
from medline_mm.sources.medline.records import Citation
from medline_mm.web.http import limits

MOST_FILES = 10
ABSTRACTS = 1000
CLIENTS = 20
SEARCHES = ["a", "acid", "dopamin", "glucse", "hydroxytryptamien", "ethylenediaminetetraacetic acdi"]
# Pages of the commonest names, and of ever rarer ones.
RANKS = [1, 2, 10, 100, 1000, 10_000]
SECTIONS = ["trend", "sentences", "query", "acronyms", "variants", "together"]
CONCEPTS = ["Neoplasms", "NSAIDs", "dopamine"]
CONCEPT_SECTIONS = ["trend", "citations", "spellings", "together", "relations"]


@contextmanager
def serving(*words: object) -> Iterator[tuple[httpx.Client, psutil.Popen]]:
    command = [sys.executable, "-m", "medline_mm", "serve", *map(str, words), "--port", "0"]
    with psutil.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            [address] = re.findall(r"http://\S+", process.stdout.readline())
            with httpx.Client(base_url=f"{address}api", timeout=600, trust_env=False) as client:
                yield client, process
        finally:
            process.terminate()


def _get(client: httpx.Client, path: str, **values: str | int) -> dict:
    return client.get(path, params=values).raise_for_status().json()


def _annotate(client: httpx.Client, text: str) -> None:
    client.post("annotate", json={"text": text}).raise_for_status().json()


def _spread(seconds: list[float]) -> str:
    return f"{1000 * statistics.median(seconds):.1f}, {1000 * max(seconds):.0f} ms"


def beside_health(client: httpx.Client, abstracts: list[str], work: str, target: str = "") -> None:
    _annotate(client, abstracts[0])
    pairs = [
        (timed(partial(_get, client, "health")), timed(partial(_annotate, client, text)))
        for text in abstracts
    ]
    health, annotating = map(statistics.median, zip(*pairs, strict=True))
    report("health, median", f"{1000 * health:.2f} ms")
    report(f"{work} an abstract, median", f"{1000 * annotating:.2f} ms")
    report("  time, against health", f"{annotating / health:.2f}x", target)


def many_clients(client: httpx.Client, abstracts: list[str]) -> None:
    def visit(texts: list[str]) -> int:
        errors = 0
        with httpx.Client(base_url=client.base_url, timeout=60, trust_env=False) as own:
            for place, text in enumerate(texts):
                try:
                    _annotate(own, text)
                    if place % 25 == 0:
                        _get(own, "names", q=SEARCHES[len(text) % len(SEARCHES)])
                except httpx.HTTPError:
                    errors += 1
        return errors

    with ThreadPoolExecutor(CLIENTS) as pool:
        errors = sum(pool.map(visit, [abstracts[first::CLIENTS] for first in range(CLIENTS)]))
    report(f"errors, with {CLIENTS} clients annotating and searching", str(errors), "0")


def beside_long_texts(client: httpx.Client, abstracts: list[str]) -> None:
    long_text = "\n".join(abstracts * 2)[: limits.CHARACTERS]
    stop = threading.Event()

    def keep_busy() -> list[float]:
        seconds = []
        while not stop.is_set():
            seconds.append(timed(partial(_annotate, client, long_text)))
        return seconds

    with ThreadPoolExecutor(1) as pool:
        long = pool.submit(keep_busy)
        try:
            short = [timed(partial(_annotate, client, text)) for text in abstracts]
        finally:
            stop.set()
    report(f"a text of {len(long_text):,} characters: median, worst", _spread(long.result()))
    report("an abstract meanwhile: median, worst", _spread(short), "well under the long text's")


def name_page(client: httpx.Client, name: str) -> None:
    """The requests that the page makes, in the same order."""
    name = quote(name, safe="")
    with ThreadPoolExecutor(len(SECTIONS)) as pool:
        list(pool.map(partial(_get, client), ["run", f"names/{name}"]))
        list(pool.map(lambda section: _get(client, f"{section}/{name}", size=10, counts="false"), SECTIONS))


def concept_page(client: httpx.Client, concept: str) -> None:
    with ThreadPoolExecutor(len(CONCEPT_SECTIONS)) as pool:
        list(pool.map(partial(_get, client), ["run", f"concepts/{concept}"]))
        list(
            pool.map(
                lambda part: _get(client, f"selection/{part}", concept=concept, size=10), CONCEPT_SECTIONS
            )
        )


def exploring(engine: str, client: httpx.Client, process: psutil.Popen) -> None:
    totals = _get(client, "run")
    ready = time.time() - process.create_time()
    print(
        f"{engine}: " + ", ".join(f"{totals[what]:,} {what}" for what in ("citations", "mentions", "names"))
    )
    report(f"{engine}: from the start until names can be searched", f"{ready:.1f} s")
    ranks = [rank for rank in [3, *RANKS] if rank <= totals["names"]]
    first, *names = (_get(client, "names", page=rank, size=1)["items"][0]["name"] for rank in ranks)
    name_page(client, first)  # so that numba's kernels are loaded
    searches = [timed(partial(_get, client, "names", q=typed)) for typed in SEARCHES]
    report(f"{engine}: a search: median, worst", _spread(searches), "about 1 s")
    cpu_before = sum(process.cpu_times()[:2])
    pages = [timed(partial(name_page, client, name)) for name in names]
    cpu = (sum(process.cpu_times()[:2]) - cpu_before) / len(names)
    report(f"{engine}: all of a name's page: median, worst", _spread(pages), "about 1 s")
    report(f"{engine}: the web server's CPU for a page, mean", f"{cpu:.2f} s")
    for concept in CONCEPTS:
        seconds = timed(partial(concept_page, client, concept))
        report(f"{engine}: all of the page of {concept}", f"{seconds:.1f} s", "about 1 s")
    report(f"{engine}: the server's memory", f"{process.memory_info().rss / 1e6:.0f} MB")


def _run_folders(options: argparse.Namespace) -> tuple[Path, Path]:
    if (options.scratch / "scale").exists():
        return options.scratch / "scale", options.scratch / "scale-tenth"
    files = make_copies(options.data, options.scratch / "copies", min(options.files, MOST_FILES))
    new_run("run", files, folder := options.scratch / "run-to-serve", *everything(options))
    return folder, folder


def run(options: argparse.Namespace) -> None:
    records = read_medline(bulk_files(options.data)[-1])
    texts = (record.abstract for record in records if isinstance(record, Citation) and record.abstract)
    abstracts, (folder, to_load) = list(islice(texts, ABSTRACTS)), _run_folders(options)
    with serving() as (client, _):
        beside_health(client, abstracts, "tagging", "3x at most")
    with serving(folder) as (client, process):
        exploring("folder", client, process)
        beside_health(client, abstracts, "tagging and linking")
        for measure in (many_clients, beside_long_texts):
            measure(client, abstracts)
    with private_postgres() as (url, _):
        report("load", f"{medline_mm('load', to_load, '--db', url).seconds:.0f} s")
        with serving(url) as (client, process):
            exploring("Postgres", client, process)
