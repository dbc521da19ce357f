"""What can be checked of deploy/ without a container engine or a running systemd."""

import os
import re
import shlex
import shutil
import subprocess
import sys
import tomllib
import zipfile
from pathlib import Path

import pytest
import yaml
from hatchling.builders.wheel import WheelBuilder

from medline_mm.cli.main import _parser
from tests.made_up import REPOSITORY

DEPLOY = REPOSITORY / "deploy"
VERSION = tomllib.loads((REPOSITORY / "pyproject.toml").read_text())["project"]["version"]


def parsed(command):
    assert Path(command[0]).name == "medline-mm"
    return _parser(command[1:]).parse_args(command[1:])


def container_commands():
    services = yaml.safe_load((DEPLOY / "compose.yaml").read_text())["services"].values()
    workloads = [part["spec"] for part in yaml.safe_load_all((DEPLOY / "kubernetes.yaml").read_text())]
    pods = [workload["template"]["spec"] for workload in workloads if "template" in workload]
    containers = [*services, *(container for pod in pods for container in pod["containers"])]
    ours = [container for container in containers if container["image"].startswith("medline-mm")]
    assert {container["image"] for container in ours} == {f"medline-mm:{VERSION}"}
    return [container.get("args") or container["command"] for container in ours]


@pytest.mark.parametrize("command", container_commands(), ids=lambda command: " ".join(command[:2]))
def test_the_installed_programs_accept_each_containers_command(command):
    if command[0] == "medline-mm":
        assert parsed(command).master.startswith("spark://")
        return
    command = [re.sub(r"\$\{\w+:-(.*)\}", r"\1", word) for word in command]  # Compose's defaults
    program = Path(sys.executable).with_name(command[0])
    path = {"PATH": f"{program.parent}{os.pathsep}{os.environ['PATH']}"}

    # Spark reads options in order, and prints its usage with status 1 at the first that it does not know.
    usage = subprocess.run(
        [program, *command[1:-1], *before_help(command)],
        env=os.environ | path,
        capture_output=True,
        text=True,
    )

    assert (usage.returncode, "Usage:" in usage.stderr) == (0, True), usage.stderr


def before_help(command):
    """A worker's last word is its master, which has to stay last."""
    return ["--help", command[-1]] if command[-1].startswith("spark://") else [command[-1], "--help"]


def test_what_the_dockerfile_copies_builds_a_whole_package(tmp_path):
    for line in re.findall(r"^COPY (.*)", (DEPLOY / "Dockerfile").read_text(), re.MULTILINE):
        *sources, target = line.split()
        for source in sources:
            copy = shutil.copytree if (REPOSITORY / source).is_dir() else shutil.copy
            copy(REPOSITORY / source, tmp_path / target)

    (wheel,) = WheelBuilder(str(tmp_path)).build(directory=str(tmp_path / "dist"), versions=["standard"])

    names = zipfile.ZipFile(wheel).namelist()
    assert {"medline_mm/sql/indexes.sql", "medline_mm/models/markov.model"} <= set(names)


def test_the_service_calls_update():
    command = re.search(r"^ExecStart=(.*)", (DEPLOY / "medline-mm-update.service").read_text(), re.MULTILINE)

    job = parsed(shlex.split(command[1].replace("$OPTIONS", "--model crf --db postgresql://")))

    assert job.command.__module__ == "medline_mm.cli.commands.update"


@pytest.mark.skipif(not shutil.which("systemd-analyze"), reason="needs systemd-analyze")
def test_systemd_accepts_the_service_and_its_timer(tmp_path):
    for unit in DEPLOY.glob("medline-mm-update.*"):
        here = unit.read_text().replace("/opt/medline-mm/.venv/bin", str(Path(sys.executable).parent))
        (tmp_path / unit.name).write_text(here)

    check = subprocess.run(["systemd-analyze", "verify", *tmp_path.iterdir()], capture_output=True, text=True)

    assert check.returncode == 0
    assert "medline-mm-update" not in check.stderr
