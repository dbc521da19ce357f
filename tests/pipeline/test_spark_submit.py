"""The jobs as users start them: a process and a JVM of their own."""

import os
import signal
import subprocess
import sys
import time
from pathlib import Path

from tests.made_up import REPOSITORY, Record, tables, write_xml

BIN = Path(sys.executable).parent


def spark_submit(job, *arguments):
    return subprocess.Popen(
        [BIN / "spark-submit", "--master", "local[1]", REPOSITORY / "jobs" / f"{job}.py", *arguments],
        env=os.environ | {"PATH": f"{BIN}{os.pathsep}{os.environ['PATH']}"},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        start_new_session=True,
    )


def test_a_killed_job_goes_on_where_it_was_and_says_little(spark, cli, tmp_path):
    for number in range(8):
        write_xml(
            tmp_path / "in" / f"pubmed26n{number:04}.xml",
            [Record(number * 90 + step) for step in range(1, 100)],
        )
    run = tmp_path / "run"
    job = spark_submit("extract", tmp_path / "in", "--output", run)
    while len(list(run.glob("_state/tagged/done/*"))) < 2:
        assert job.poll() is None, job.stdout.read()
        time.sleep(0.005)
    os.killpg(job.pid, signal.SIGKILL)
    job.communicate()

    job = spark_submit("extract", tmp_path / "in", "--output", run)
    output, _ = job.communicate()

    assert job.returncode == 0
    assert "done before" in output
    assert " INFO " not in output
    assert len(output.splitlines()) < 20
    cli("extract", tmp_path / "in", "--output", tmp_path / "clean")
    assert tables(run) == tables(tmp_path / "clean")
