"""What can be checked of deploy/ without a container engine or a running systemd."""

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


def test_compose_connects_its_services():
    services = yaml.safe_load((DEPLOY / "compose.yaml").read_text())["services"]
    master, worker, update = (services[name] for name in ("master", "worker", "update"))
    job = parsed(update["command"])

    assert job.master == worker["command"][-1] == f"spark://{master['command'][-1]}:7077"
    assert re.search(r"@(\w+)/", job.db)[1] in services
    assert master["image"] == worker["image"] == update["image"] == f"medline-mm:{VERSION}"
    assert worker["volumes"] == update["volumes"] == ["data:/data"]
    assert job.mirror.startswith("/data/") and job.output.startswith("/data/")
    assert all(port.startswith("127.0.0.1:") for each in services.values() for port in each.get("ports", []))


def test_kubernetes_connects_its_pods():
    service, _, *workloads = yaml.safe_load_all((DEPLOY / "kubernetes.yaml").read_text())
    pods = [workload["spec"]["template"] for workload in workloads]
    master, worker, driver = (pod["spec"]["containers"][0] for pod in pods)
    address = f"spark://{service['metadata']['name']}:{service['spec']['ports'][0]['port']}"

    assert parsed(driver["args"]).master == worker["args"][-1] == address
    assert service["spec"]["selector"] == pods[0]["metadata"]["labels"]
    assert master["image"] == worker["image"] == driver["image"] == f"medline-mm:{VERSION}"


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
