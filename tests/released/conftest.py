"""What version 1 stored, from `make_fixtures.py`. Never make it again with later code."""

import json
import shutil
from pathlib import Path

import pytest

from tests.postgres_fixtures import execute

V1 = Path(__file__).parent / "v1"


@pytest.fixture(scope="session")
def v1():
    return V1


@pytest.fixture(scope="session")
def answers():
    return json.loads((V1 / "answers.json").read_text(encoding="utf-8"))


@pytest.fixture
def released_run(tmp_path):
    return Path(shutil.copytree(V1 / "run", tmp_path / "released"))


@pytest.fixture
def released_database(database):
    """The URL of a database whose schema `released` holds that run."""
    execute(database, (V1 / "schema.sql").read_text(encoding="utf-8"))
    return database
