"""What extract says when it ends."""

import shlex
from collections.abc import Sequence

import numpy as np

from medline_mm.pipeline.extract import Extraction
from medline_mm.sources.medline.sections import Sections
from medline_mm.store.querying import duck
from medline_mm.store.run_folder import RunFolder
from medline_mm.support.progress import note

TOP_NAMES = 10
# With fewer citations, a rate would measure only the fixed cost of a job.
FEWEST_FOR_A_RATE = 1000


def print_summary(
    run: RunFolder, as_typed: str, extraction: Extraction, seconds: float, start_up: float
) -> None:
    with duck.connect(run) as connection:
        [(citations,)] = connection.sql("SELECT count(*) FROM citations").fetchall()
        [(articles,)] = connection.sql("SELECT count(*) FROM articles").fetchall()
        [(names, mentions)] = connection.sql(
            "SELECT count(DISTINCT name), coalesce(sum(mentions), 0) FROM names"
        ).fetchall()
        top = connection.sql(
            f"SELECT name, label, mentions FROM names ORDER BY 3 DESC, 1, 2 LIMIT {TOP_NAMES}"
        ).fetchall()
        labels = connection.sql(
            "SELECT label, sum(mentions) FROM names GROUP BY 1 ORDER BY 2 DESC, 1"
        ).fetchall()
    sections = extraction.manifest.sections
    tagged = citations if "title" in sections.names else _citations_with_text(run, sections)
    inputs, failed = extraction.manifest.inputs, extraction.manifest.failed
    records = sum(_citations_in(entry.counts) for entry in inputs)
    too_long = sum(entry.counts.get("dropped_too_long", 0) for entry in inputs)
    read_now = sum(_citations_in(outcome.counts) for outcome in extraction.tagged)
    speed = f"{read_now:,} citations in {seconds:.1f} s, after {start_up:.1f} s to start"
    if read_now >= FEWEST_FOR_A_RATE:
        speed = f"{read_now / seconds:,.0f} citations/s ({speed})"
    lines = {
        "Files": f"{len(inputs):,}"
        + _aside(len(inputs) - len(extraction.tagged), "done before")
        + _aside(len(failed), "more failed"),
        "Citations": f"{citations:,}"
        + _aside(records - citations, "more were replaced, outranked or deleted"),
        "Full texts": f"{articles:,}" if articles else "",
        "Tagged": f"{sections} of {tagged:,} citations" if sections != Sections() else "",
        "Mentions": f"{mentions:,}" + _aside(too_long, "more were left out as too long"),
        "Labels": ", ".join(f"{label} ({count:,})" for label, count in labels) if len(labels) > 1 else "",
        "Names": f"{names:,}",
        "Linked": linked_share(run) if run.manifest().vocabulary else "",
        "Relations": relation_count(run) if run.manifest().relations else "",
        "Top names": ", ".join(
            f"{name} ({label}, {count:,})" if len(labels) > 1 else f"{name} ({count:,})"
            for name, label, count in top
        )
        or "none",
        "Speed": speed if extraction.tagged else "nothing new to tag",
    }
    for heading, value in lines.items():
        if value:
            print(f"{heading:<11}{value}")
    if citations and not tagged:
        note(f"warning: {sections.absence}")
    folder = shlex.quote(as_typed)
    print(f"\nThe tables are in {as_typed}. Try next:")
    print(f"  open {folder}/report.html" if run.exists("report.html") else f"  medline-mm report {folder}")
    print(f'  medline-mm query {folder} "SELECT * FROM names ORDER BY mentions DESC LIMIT 20"')
    if len(labels) > 1:
        print(f"  medline-mm query {folder} top-names {shlex.quote(f'label={labels[0][0]}')}")
    if lines["Linked"]:
        print(f"  medline-mm query {folder} top-concepts")
    if lines["Relations"]:
        print(f"  medline-mm query {folder} relations type=treats")
    if mentions:
        print(f"  medline-mm sample {folder} --output review")
    if extraction.manifest.model["name"] in ("markov", "markov-plus") and sections == Sections():
        print("For far better accuracy, tag the same text again with the crf model:")
        print(f"  medline-mm run {folder} --model crf --output {shlex.quote(as_typed.rstrip('/') + '-crf')}")


def _citations_in(counts: dict[str, int]) -> int:
    return counts["citations"] - counts.get("articles", 0)  # an article is two records


def linked_share(run: RunFolder) -> str:
    with duck.connect(run) as connection:
        [(concepts, links, mentions)] = connection.sql(
            """SELECT count(*), coalesce(sum(mentions), 0), (SELECT coalesce(sum(mentions), 0) FROM names)
            FROM concepts WHERE mentions > 0"""
        ).fetchall()
    return f"{concepts:,} concepts, by {links:,} links from the run's {mentions:,} mentions"


def relation_count(run: RunFolder) -> str:
    with duck.connect(run) as connection:
        [(relations, citations)] = connection.sql(
            "SELECT count(*), count(DISTINCT pmid) FROM relations"
        ).fetchall()
    return f"{relations:,} relations in {citations:,} citations"


def _citations_with_text(run: RunFolder, sections: Sections) -> int:
    return sum(
        int(np.any([texts.is_valid().to_numpy() for texts in sections.texts(rows).values()], axis=0).sum())
        for path in run.parts("citations").values()
        for rows in run.row_groups(path, ["language", *sections.names])
    )


def _aside(count: int, what: str) -> str:
    return f" ({count:,} {what})" if count else ""


def print_failures(failures: Sequence[str]) -> None:
    for failure in failures:
        note(f"medline-mm: {failure}")
