import os
import subprocess
import sys
import zipfile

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
        env=os.environ | {"PYTHONPATH": str(tmp_path / "site"), "NUMBA_DISABLE_JIT": "1"},  # quicker here
        capture_output=True,
        text=True,
    )

    assert result.returncode == 0, result.stderr
    assert "WARN " not in result.stderr
    assert ("methotrexate",) in rows(tmp_path / "run", "names", "name")


def test_a_java_that_is_too_old_for_spark_is_not_used(tmp_path, monkeypatch):
    java = tmp_path / "bin" / "java"
    java.parent.mkdir()
    monkeypatch.setenv("JAVA_HOME", str(tmp_path))
    monkeypatch.setenv("PATH", "")
    monkeypatch.setattr(installer, "tools_folder", lambda: tmp_path)
    for version, found in (("1.8", None), ("11", None), ("21", tmp_path)):
        java.write_text(
            f"#!/bin/sh\necho 'java.home = {tmp_path}\njava.specification.version = {version}' >&2"
        )
        java.chmod(0o755)
        assert installer.find_java() == found
