import os
import subprocess
import sys
import zipfile

import pytest

from medline_mm.support import installer
from tests.made_up import REPOSITORY, SAMPLE, rows


def test_the_wheel_extracts_outside_the_checkout(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "--target", "wheel", "--directory", tmp_path]
    subprocess.run(build, cwd=REPOSITORY, check=True, capture_output=True)
    zipfile.ZipFile(next(tmp_path.glob("*.whl"))).extractall(tmp_path / "site")
    script = "import medline_mm.cli.main as cli; assert 'site' in cli.__file__; cli.main()"

    result = subprocess.run(
        [sys.executable, "-c", script, "extract", SAMPLE, "--output", "run", "--master", "local[1]"],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(tmp_path / "site")},
        capture_output=True,
        text=True,
    )

    assert result.returncode == 0, result.stderr
    assert "WARN " not in result.stderr
    assert ("methotrexate",) in rows(tmp_path / "run", "names", "name")


def made_up_java(home, version):
    java = home / "bin" / "java"
    java.parent.mkdir(parents=True, exist_ok=True)
    java.write_text(f"#!/bin/sh\necho 'java.home = {home}\njava.specification.version = {version}' >&2")
    java.chmod(0o755)


@pytest.fixture
def no_java(tmp_path, monkeypatch):
    monkeypatch.setenv("JAVA_HOME", str(tmp_path))
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    monkeypatch.setenv("PATH", "")
    monkeypatch.setattr(sys, "prefix", str(tmp_path / "environment"))


@pytest.mark.parametrize(
    ("java", "spark", "is_used"),
    [
        ("1.8", "4.2.0", False),
        ("11", "4.2.0", False),
        ("21", "4.0.1", True),
        ("25", "4.1.3", False),
        ("25", "4.2.0", True),
    ],
)
def test_only_a_java_that_spark_runs_on_is_used(no_java, tmp_path, monkeypatch, java, spark, is_used):
    made_up_java(tmp_path, java)
    monkeypatch.setattr(installer, "version", lambda _: spark)

    assert installer.find_java() == (tmp_path if is_used else None)


def test_the_java_from_setup_is_found_by_a_user_who_cannot_write_there(no_java, tmp_path, monkeypatch):
    home = tmp_path / "environment/share/medline-mm/java/lib/jvm"
    made_up_java(home, "21")
    monkeypatch.setattr(os, "access", lambda *_, **__: False)

    assert installer.ensure_java() == home
