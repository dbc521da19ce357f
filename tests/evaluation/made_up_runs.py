"""Runs with chosen names and scores, written without Spark, and their sheets."""

import csv
from itertools import count

import pyarrow as pa

from medline_mm.store.layout import NEXT, part_path
from medline_mm.store.manifest import Input, Manifest
from medline_mm.store.publish import drafting
from medline_mm.store.run_folder import RunFolder
from medline_mm.store.tables import TABLES
from medline_mm.store.tallies import TALLIES


def write_run(path, names, bands=(1, 2, 5, 10), parts=1):
    """`names` are tuples of name, label, score and number of mentions."""
    citations, mentions, pmids = [], [], count(1)
    for name, label, score, times in names:
        for _, pmid in zip(range(times), pmids, strict=False):
            citations.append(
                {"pmid": pmid, "abstract": f"Made up. We gave {name}, twice; it worked. The end."}
            )
            place = {"pmid": pmid, "section": "abstract", "start_offset": 17, "end_offset": 17 + len(name)}
            mentions.append(place | {"text": name, "name": name, "label": label, "score": score})
    found = pa.Table.from_pylist(mentions, TABLES["mentions"])
    [tally] = [tally for tally in TALLIES if tally.table == "names"]
    counts = tally.count(found.append_column("year", pa.nulls(len(found), pa.int32())))
    run = RunFolder(path)
    with drafting(run) as draft:
        for table, rows in {
            "citations": citations,
            "mentions": mentions,
            "names": counts.to_pylist(),
        }.items():
            for part in range(parts):
                share = pa.Table.from_pylist(rows[::-1][part::parts] if parts > 1 else rows, TABLES[table])
                run.write_table(part_path(table, str(part), NEXT), share)
        draft.publish(Manifest({"bands": list(bands)}, {}, inputs=[Input("made-up", "", 0, None, "0", {})]))
    return path


def read_csv(path):
    with path.open(encoding="utf-8-sig", newline="") as stream:
        return list(csv.DictReader(stream))


def write_csv(path, rows, encoding="utf-8", **dialect):
    with path.open("w", encoding=encoding, errors="replace", newline="") as stream:
        writer = csv.DictWriter(stream, list(rows[0]), **dialect)
        writer.writeheader()
        writer.writerows(rows)
    return path
