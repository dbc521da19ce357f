import pytest

from medline_mm.store.postgres.load import load
from medline_mm.store.run_folder import RunFolder
from medline_mm.web.explore.served_run import ServedRun
from medline_mm.web.service import Service
from medline_mm.web.tagging.taggers import Models
from tests.postgres_fixtures import new_database
from tests.web.made_up_run import write_run
from tests.web.servers import serving


@pytest.fixture(scope="session")
def models():
    return Models()


@pytest.fixture(scope="session")
def web_run(tmp_path_factory):
    return write_run(tmp_path_factory.mktemp("web") / "run")


@pytest.fixture(scope="session")
def bare(models):
    """A client of a server with no run."""
    with serving(Service(models)) as client:
        yield client


@pytest.fixture(scope="session")
def on_folder(models, web_run):
    with serving(Service(models, ServedRun(str(web_run)))) as client:
        yield client


@pytest.fixture(scope="session")
def on_postgres(models, web_run, postgres):
    url = new_database(postgres)
    load(RunFolder(web_run), url, "mine")
    with serving(Service(models, ServedRun(url, "mine"))) as client:
        yield client


@pytest.fixture(params=["on_folder", "on_postgres"])
def api(request):
    return request.getfixturevalue(request.param)


@pytest.fixture
def page(browser, on_folder):
    """No page may raise an error, open a dialog, break its own policy or reach beyond the server."""
    base, faults = str(on_folder.base_url), []
    context = browser.new_context(base_url=base, permissions=["clipboard-read", "clipboard-write"])
    context.route(
        lambda url: not url.startswith("http://127.0.0.1:"),
        lambda route: (faults.append(route), route.abort()),
    )
    page = context.new_page()
    page.on("pageerror", lambda error: faults.append(error))
    page.on("dialog", lambda dialog: (faults.append(dialog), dialog.dismiss()))
    page.on("console", lambda message: "Content Security Policy" in message.text and faults.append(message))
    yield page
    context.close()
    assert not faults


@pytest.fixture(scope="session")
def with_concepts(models, concept_run):
    with serving(Service(models, ServedRun(str(concept_run)))) as client:
        yield client
