"""A job's first seconds."""

import os
import signal
import subprocess
import sys
import time

import psutil
import pytest

from medline_mm.models import SHIPPED
from medline_mm.pipeline.compilation import compile_shipped_models
from medline_mm.support.progress import progress
from tests.made_up import SAMPLE

EXTRACT = [sys.executable, "-m", "medline_mm", "extract", SAMPLE, "--output"]
TAG_WITH_NO_COMPILER = """
import sys
from numba.core.dispatcher import _FunctionCompiler
from medline_mm.models import ModelRecipe
from medline_mm.pipeline.sources import find_sources
from medline_mm.pipeline.tag_files import FileTagger
from medline_mm.store.run_folder import RunFolder

_FunctionCompiler.compile = lambda self, *_: sys.exit(f"{self.py_func.__name__} was compiled")
for model in sys.argv[3:]:
    tagger = FileTagger(RunFolder(f"{sys.argv[2]}/{model}"), ModelRecipe.resolve(model), ())
    print(tagger.process(find_sources([sys.argv[1]]))[0].counts["citations"])
"""


def test_a_job_runs_where_the_machines_own_name_does_not_resolve(tmp_path):
    (tmp_path / "hosts").write_text("127.0.0.1 localhost\n")
    environment = {name: value for name, value in os.environ.items() if not name.startswith("SPARK_LOCAL")}
    environment["JAVA_TOOL_OPTIONS"] = f"-Djdk.net.hosts.file={tmp_path / 'hosts'}"

    job = subprocess.run([*EXTRACT, tmp_path / "run"], env=environment, capture_output=True, text=True)

    assert job.returncode == 0, job.stderr
    assert "8 citations in" in job.stdout and "citations/s" not in job.stdout


def test_an_interrupt_while_java_starts_leaves_no_process(tmp_path):
    job = psutil.Popen([*EXTRACT, tmp_path / "run"], stderr=subprocess.PIPE, start_new_session=True)
    while not any(child.name() == "bash" for child in job.children()):  # spark-submit, which becomes the JVM
        assert job.poll() is None
        time.sleep(0.05)
    started = job.children(recursive=True)

    os.killpg(job.pid, signal.SIGINT)

    assert job.wait(60) == 130
    psutil.wait_procs(started, timeout=30)
    assert not [one for one in started if one.is_running() and one.status() != psutil.STATUS_ZOMBIE]


def test_after_setup_no_worker_compiles_anything(tmp_path, capsys):
    compile_shipped_models()
    capsys.readouterr()
    compile_shipped_models()

    command = [sys.executable, "-c", TAG_WITH_NO_COMPILER, SAMPLE, tmp_path, *SHIPPED]
    task = subprocess.run(command, capture_output=True, text=True)

    assert capsys.readouterr().err == ""
    assert task.stdout.split() == ["8"] * len(SHIPPED), task.stderr


@pytest.mark.parametrize(
    ("total", "done", "line"),
    [(None, 463549, "Reading: 463,549, 00:00 spent"), (2, 0, "Reading: 0 of 2, 00:00 spent")],
)
def test_a_line_of_progress_says_only_what_is_known(capsys, total, done, line):
    with progress("Reading", total=total) as bar:
        bar.update(done)
        assert str(bar) == line


def test_work_that_was_done_before_does_not_shorten_the_forecast():
    with progress("Tagging", total=200, done_before=150) as bar:
        assert str(bar) == "Tagging: 150 of 200, 00:00 spent"
        bar.start_t -= 600
        bar.update(10)
        assert str(bar).startswith("Tagging: 160 of 200, 10:00 spent, 40:0")
