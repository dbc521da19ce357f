"""`load` beside psql's \\copy of ready CSV files into the same tables, followed by the same indexes."""

import argparse
import shutil
import subprocess
import tempfile
from functools import partial
from pathlib import Path

from benchmarks.copies import make_copies
from benchmarks.measure import medline_mm, private_postgres, report, timed
from medline_mm.store.postgres import schema
from medline_mm.store.postgres.connection import connected
from medline_mm.store.postgres.rows import as_csv
from medline_mm.store.querying.sql_files import read_sql
from medline_mm.store.run_folder import RunFolder
from medline_mm.store.tables import TABLES
from medline_mm.support.installer import ensure_postgres, tools_folder

MOST_FILES = 10


def time_psql(folder: RunFolder, url: str, scratch: Path) -> float:
    lines = ["SET search_path = peer, public; SET maintenance_work_mem = '256MB';"]
    for table in TABLES:
        with (scratch / table).open("wb") as file:
            for path in folder.parts(table).values():
                file.writelines(map(as_csv, folder.read_table(path).to_batches()))
        lines.append(f"\\copy {table} FROM '{scratch / table}' csv")
    with connected(url) as connection:
        schema.create_tables(connection.cursor(), "peer")
        connection.commit()
    script = "\n".join([*lines, read_sql("indexes")])
    command = [str(ensure_postgres(tools_folder()) / "psql"), "-qX1", "-vON_ERROR_STOP=1", "-f-", url]
    return timed(partial(subprocess.run, command, input=script, text=True, check=True))


def compare(folder: Path, url: str, scratch: Path) -> None:
    peer = time_psql(RunFolder(folder), url, scratch)
    first = medline_mm("load", folder, "--db", url)
    report("psql's \\copy and the indexes", f"{peer:.1f} s")
    report("load, start-up included", f"{first.seconds:.1f} s")
    report("time, against psql", f"{first.seconds / peer:.2f}x", "2x at most")
    report("peak memory of load", f"{first.peak_mb['driver']:.0f} MB")
    report("load again, nothing changed", f"{medline_mm('load', folder, '--db', url).seconds:.1f} s")


def run(options: argparse.Namespace) -> None:
    files = make_copies(options.data, options.scratch / "copies", min(options.files, MOST_FILES))
    folder = options.scratch / "run-to-load"
    shutil.rmtree(folder, ignore_errors=True)
    medline_mm("extract", *files, "--output", folder)
    with private_postgres() as (url, _), tempfile.TemporaryDirectory() as scratch:
        compare(folder, url, Path(scratch))
