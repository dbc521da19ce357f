import os
from pathlib import Path
from typing import NamedTuple

import pytest
from hypothesis import settings

from medline_mm.cli.main import execute
from tests import made_up_vocabulary
from tests.made_up import write_xml
from tests.made_up_citations import CITATIONS

pytest_plugins = ["tests.browser_fixtures", "tests.nlm_server", "tests.postgres_fixtures"]

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# The largest groups start first, so on their own these would be left to the end.
LONG_AND_FEW = ("test_spark_submit", "test_starting", "test_schemathesis", "test_install")
SHARED_DATA = Path(__file__).resolve().parents[2] / "shared" / "data"


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Tests that share costly fixtures go to one process. Spark's make two groups, for balance."""
    with_spark = {item.path for item in items if "spark" in item.fixturenames}
    for item in items:
        if item.path.parent.name == "deploy" or item.path.stem in LONG_AND_FEW:
            group = "deployment"
        else:
            group = "spark" if item.path in with_spark else item.path.stem
        item.add_marker(pytest.mark.xdist_group(group))


@pytest.fixture(scope="session")
def data():
    """The folder of real MEDLINE files, name lists and corpora."""
    if not SHARED_DATA.is_dir():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("needs the data in ../shared/data")
    return SHARED_DATA


class Outcome(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def cli(capsys):
    """Runs a command line in this process."""

    def call(*words):
        try:
            status = execute([str(word) for word in words])
        except SystemExit as stop:
            status = stop.code
        return Outcome(status, *capsys.readouterr())

    return call


@pytest.fixture(scope="session")
def spark():
    """One Spark for all tests; commands run by `cli` find it and use it."""
    from medline_mm.pipeline.spark.session import Spark

    with Spark("local[2]") as shared:
        assert shared.context
        yield shared


@pytest.fixture(scope="session")
def bulk_run(spark, data, tmp_path_factory):
    """The two whole MEDLINE files, extracted and grouped. Copy it before changing it."""
    run = tmp_path_factory.mktemp("bulk") / "run"
    assert execute(["run", str(data / "medline" / "bulk"), "--output", str(run)]) == 0
    return run


@pytest.fixture(scope="session")
def vocabulary(tmp_path_factory):
    return made_up_vocabulary.build(tmp_path_factory.mktemp("vocabulary"))


@pytest.fixture(scope="session")
def concept_run(spark, vocabulary, tmp_path_factory):
    """The made-up citations of `tests.made_up_citations`, with `biomed` and concepts.

    Copy it to change it.
    """
    folder = tmp_path_factory.mktemp("concepts")
    words = ["run", write_xml(folder / "first.xml", CITATIONS), "--model=biomed", "--vocabulary", vocabulary]
    assert execute([*map(str, words), "--output", str(folder / "run")]) == 0
    return folder / "run"
