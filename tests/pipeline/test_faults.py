"""Each fault strikes an update to a run, and each must end in the tables of a clean run."""

import shutil
import signal
import subprocess
import sys
import threading
from contextlib import suppress
from typing import NamedTuple

import duckdb
import psutil
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from medline_mm.cli.main import execute
from medline_mm.pipeline.spark.session import Spark
from medline_mm.store.run_folder import RunFolder
from tests.made_up import SAMPLE, Record, rows, tables, write_xml


class Update(NamedTuple):
    command: list
    run: object
    before: dict
    after: dict


@pytest.fixture(scope="module")
def prepared(spark, tmp_path_factory):
    folder = tmp_path_factory.mktemp("faults")
    records = [Record(pmid, "Cells lay in dimethyl sulphoxide (DMSO).") for pmid in (99000002, 1, 2)]
    file = write_xml(folder / "update.xml", records, [99000003])
    execute(["run", str(SAMPLE), "--output", str(folder / "before")])
    execute(["run", str(SAMPLE), str(file), "--output", str(folder / "after")])
    return folder


@pytest.fixture
def update(prepared, tmp_path):
    run = shutil.copytree(prepared / "before", tmp_path / "run")
    return Update(
        ["extract", prepared / "update.xml", "--output"], run, tables(run), tables(prepared / "after")
    )


def readable(run, table):
    """A table's rows, or None if both DuckDB and Arrow refuse it."""
    try:
        return rows(run, table)
    except pa.ArrowInvalid:
        with pytest.raises(duckdb.Error):
            duckdb.sql(f"SELECT count(*) FROM '{run}/{table}/*.parquet'").fetchall()
        return None


def test_the_driver_dying_before_any_of_its_steps(cli, update, tmp_path, monkeypatch):
    remains = []

    def keeping_what_a_death_would_leave(step):
        def copy_then_step(*arguments):
            remains.append(shutil.copytree(update.run, tmp_path / f"death-{len(remains)}"))
            return step(*arguments)

        return copy_then_step

    with monkeypatch.context() as patch:
        for owner, step in ((Spark, "collect"), (RunFolder, "move"), (RunFolder, "remove")):
            patch.setattr(owner, step, keeping_what_a_death_would_leave(getattr(owner, step)))
        cli(*update.command, update.run)

    half_published = 0
    for run in remains[2:]:
        seen = {table: found for table in update.before if (found := readable(run, table)) is not None}
        assert any(
            all(state[table] == seen[table] for table in seen) for state in (update.before, update.after)
        )
        if len(seen) < len(update.before):
            half_published += 1
            assert "being replaced" in cli("query", run, "SELECT 1").err
        assert cli(*update.command, run).status == 0
        assert tables(run) == update.after
    assert half_published > 10


def test_a_driver_killed_while_publishing_leaves_no_lock(cli, update):
    script = """
import os, sys
from medline_mm.cli.main import main
from medline_mm.store.run_folder import RunFolder
move = RunFolder.move
def move_or_die(run, old, new):
    return os.kill(os.getpid(), 9) if new.startswith("mentions/update") else move(run, old, new)
RunFolder.move = move_or_die
main()
"""
    killed = subprocess.run(
        [sys.executable, "-c", script, *update.command, update.run, "--master", "local[1]"]
    )
    assert killed.returncode == -signal.SIGKILL
    with pytest.raises(pa.ArrowInvalid):
        pq.read_table(update.run / "mentions")

    assert cli(*update.command, update.run).status == 0
    assert tables(update.run) == update.after


def test_every_task_run_twice(cli, update, monkeypatch):
    collect = Spark.collect
    monkeypatch.setattr(Spark, "collect", lambda *arguments: [collect(*arguments), collect(*arguments)][0])

    assert cli(*update.command, update.run).status == 0
    assert tables(update.run) == update.after


def test_a_worker_killed_in_the_middle_of_a_file(spark, cli, tmp_path):
    file = write_xml(tmp_path / "large.xml", map(Record, range(1, 30_000)))
    run, killed, finished = tmp_path / "run", [], threading.Event()

    def kill_the_writer():
        while not killed and not finished.wait(0.01):
            for process in psutil.Process().children(recursive=True):
                with suppress(psutil.Error):
                    if process.name() != "java" and any(
                        str(run) in file.path for file in process.open_files()
                    ):
                        process.kill()
                        killed.append(process)

    threading.Thread(target=kill_the_writer, daemon=True).start()
    outcome = cli("extract", file, "--output", run)
    finished.set()

    assert (outcome.status, len(killed)) == (0, 1)
    assert rows(run, "names", "name", "mentions", "documents") == [("Chloroquine", 29_999, 29_999)]
    assert not list(run.rglob("*.tmp"))


@pytest.fixture
def small_disk(tmp_path):
    disk = tmp_path / "disk"
    disk.mkdir()
    if subprocess.run(
        ["mount", "-t", "tmpfs", "-o", "size=2m", "tmpfs", disk], capture_output=True
    ).returncode:
        pytest.skip("needs the right to mount a small disk")
    yield disk
    subprocess.run(["umount", "--lazy", disk], check=True)


@pytest.mark.parametrize("kilobytes_free", [0, 8, 48])
def test_a_full_disk(cli, update, small_disk, kilobytes_free):
    run = shutil.copytree(update.run, small_disk / "run")
    (small_disk / "filler").write_bytes(bytes(shutil.disk_usage(small_disk).free - 1024 * kilobytes_free))

    outcome = cli(*update.command, run)

    assert (outcome.status, outcome.err.count("\n")) == (1, 1)
    assert "No space left on device" in outcome.err
    assert tables(run) == update.before
    (small_disk / "filler").unlink()
    assert cli(*update.command, run).status == 0
    assert tables(run) == update.after
