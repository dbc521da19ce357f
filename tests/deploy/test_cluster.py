"""Executors that have the dependencies and nothing of medline-mm."""

import os
import subprocess
import sys
import sysconfig
import venv
import zipfile
from contextlib import contextmanager
from pathlib import Path

import pytest

from medline_mm.pipeline.spark.shipping import pack
from medline_mm.store.querying.sql_files import SQL_FOLDER
from medline_mm.store.run_folder import RunFolder
from medline_mm.support import kernel_cache
from medline_mm.support.errors import InputError
from tests.made_up import REPOSITORY, SAMPLE, Record, rows, tables, write_xml
from tests.made_up_citations import CITATIONS

BIN = Path(sys.executable).parent
ON_LOOPBACK = {"PATH": f"{BIN}{os.pathsep}{os.environ['PATH']}", "SPARK_LOCAL_IP": "127.0.0.1"}


def new_python(folder, with_dependencies):
    venv.create(folder, symlinks=True)
    if with_dependencies:
        # A folder named in a .pth file has its own .pth files, the editable one too, ignored.
        (next(folder.glob("lib/*/site-packages")) / "dependencies.pth").write_text(
            sysconfig.get_path("purelib")
        )
    return folder / "bin" / "python"


@contextmanager
def standalone(folder, cache):
    """Its workers know nothing of S3."""
    inherited = {
        name: value for name, value in os.environ.items() if not name.startswith(("AWS_", "PYTHONPATH"))
    }
    settings = {"PORT": "0", "XDG_CACHE_HOME": str(cache), "AWS_EC2_METADATA_DISABLED": "true"}
    settings["NUMBA_CACHE_DIR"] = str(kernel_cache.folders()[0].parents[1])  # or each executor would compile
    with subprocess.Popen(
        [REPOSITORY / "deploy" / "standalone.sh", folder],
        env=inherited | ON_LOOPBACK | settings,
        stdout=subprocess.PIPE,
        text=True,
    ) as script:
        try:
            url = script.stdout.readline().strip()
            assert url.startswith("spark://127.0.0.1:")
            yield url
        finally:
            script.terminate()


def test_a_standalone_cluster_on_s3_gives_the_tables_of_a_local_run(spark, cli, s3, vocabulary, tmp_path):
    python = new_python(tmp_path / "executor", with_dependencies=True)
    probe = "import numba, medline_mm.cli"
    alone = subprocess.run([python, "-c", probe], cwd=tmp_path, capture_output=True)
    assert b"No module named 'medline_mm" in alone.stderr
    text = "Rats took 5-hydroxytryptamine (5-HT). Then 5-hydroxy-tryptamine (5-HT) and chloroquine."
    write_xml(tmp_path / "in" / "pubmed26n0001.xml", [Record(pmid, abstract=text) for pmid in (1, 2, 3, 4)])
    write_xml(tmp_path / "in" / "pubmed26n0002.xml", [Record(2, "Methotrexate.")], [3])
    write_xml(tmp_path / "in" / "pubmed26n0003.xml", [own._replace(pmid=own.pmid + 100) for own in CITATIONS])
    s3.upload(tmp_path / "in")
    everything = ["--model", "biomed", "--vocabulary", vocabulary]

    with standalone(tmp_path / "cluster", tmp_path / "cache") as master:
        submit = [BIN / "spark-submit", "--master", master, REPOSITORY / "medline_mm" / "__main__.py"]
        pythons = {"PYSPARK_PYTHON": str(python), "PYSPARK_DRIVER_PYTHON": sys.executable}
        job = subprocess.run(
            [*submit, "run", f"{s3.url}/*.xml", "--output", f"{s3.url}/run", *everything],
            env=os.environ | ON_LOOPBACK | pythons | {"MEDLINE_MM_SPARK_LOG": "INFO"},
            cwd=tmp_path,
            capture_output=True,
            text=True,
            timeout=600,
        )

    assert job.returncode == 0, job.stdout
    cli("run", tmp_path / "in", "--output", tmp_path / "local", *everything)
    copy = s3.download("run", tmp_path / "copy")
    assert tables(copy) == tables(tmp_path / "local")
    assert rows(copy, "variants") and rows(copy, "relations")
    executor_logs = [log.read_text() for log in tmp_path.glob("cluster/worker-*/app-*/*/stderr")]
    assert sum("Finished task" in log for log in executor_logs) == 2
    assert list(tmp_path.glob("cache/medline-mm/code-*/medline_mm")), "the code is kept"
    daemon_logs = [log.read_text() for log in tmp_path.glob("cluster/*.log")]
    said = "".join([job.stdout, job.stderr, *executor_logs, *daemon_logs])
    assert os.environ["AWS_ACCESS_KEY_ID"] not in said
    assert os.environ["AWS_SECRET_ACCESS_KEY"] not in said


def test_shipped_code_is_unpacked_once_and_needs_no_cache_folder(tmp_path):
    archive = pack(REPOSITORY / "medline_mm", SQL_FOLDER, tmp_path)
    python = new_python(tmp_path / "executor", with_dependencies=False)
    script = (
        "from medline_mm.store.querying import sql_files as s; s.read_sql('functions.duckdb'); "
        "print(s.__file__)"
    )

    def imported(cache):
        settings = {"PYTHONPATH": str(archive), "XDG_CACHE_HOME": str(cache)}
        path = Path(
            subprocess.check_output([python, "-c", script], env=settings, cwd=tmp_path, text=True).strip()
        )
        return path.parents[4], path.stat().st_mtime_ns

    assert not [name for name in zipfile.ZipFile(archive).namelist() if name.endswith(".model")]
    first = imported(tmp_path / "cache")
    assert first[0] == tmp_path / "cache" / "medline-mm"
    assert imported(tmp_path / "cache") == first
    assert imported(archive / "not a folder")[0] == tmp_path


def test_an_unfit_python_is_one_line(spark, tmp_path, monkeypatch):
    for setting, value, cause in [
        (
            "pythonExec",
            str(new_python(tmp_path, with_dependencies=False)),
            "an executor's Python lacks pyspark;",
        ),
        ("pythonExec", str(tmp_path / "none"), "an executor cannot start .*none;"),
        ("pythonVer", "3.8", rf"an executor has Python 3\.{sys.version_info.minor}, the driver 3\.8;"),
    ]:
        with monkeypatch.context() as patch, pytest.raises(InputError, match=rf"\A.*{cause}.*\Z"):
            patch.setattr(spark.context, setting, value)
            spark.map(lambda name: __import__(name).__name__, ["numba"], "Importing")


def test_a_folder_that_executors_do_not_share_stops_the_job(spark, cli, tmp_path, monkeypatch):
    def as_another_machine_sees_it(run):
        return vars(run) | {"root": str(tmp_path / "elsewhere")}

    cli("extract", SAMPLE, "--output", tmp_path / "compiled")
    monkeypatch.setattr(RunFolder, "__getstate__", as_another_machine_sees_it)

    outcome = cli("extract", SAMPLE, "--output", tmp_path / "run")

    assert (outcome.status, outcome.err.count("\n")) == (1, 1)
    assert "a folder that all machines share" in outcome.err
    assert not (tmp_path / "elsewhere").exists()


def test_an_unreachable_master_is_one_line(closed_port, tmp_path):
    master = f"spark://127.0.0.1:{closed_port}"
    job = subprocess.run(
        [BIN / "medline-mm", "extract", SAMPLE, "--output", tmp_path, "--master", master],
        capture_output=True,
        text=True,
    )

    assert (job.returncode, job.stderr.count("\n")) == (1, 1)
    assert f"{master}: no Spark master answers" in job.stderr
