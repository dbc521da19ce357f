"""--fetch, against an efetch of the test's own on loopback."""

import threading
import time
from http.server import BaseHTTPRequestHandler, HTTPServer
from types import SimpleNamespace
from urllib.parse import parse_qsl

import pytest
from playwright.sync_api import expect

from medline_mm import load_model
from medline_mm.web.explore.served_run import ServedRun
from medline_mm.web.service import Service
from medline_mm.web.tagging.efetch import Efetch
from tests.made_up import Record, write_xml
from tests.web.pages import submit
from tests.web.servers import answer, refused, serving

ABSENT = 999


@pytest.fixture
def ncbi(tmp_path, monkeypatch):
    """It gives the `replies` that a test queues, and after those the citations that are asked for."""
    monkeypatch.setattr("medline_mm.mirror.client.FIRST_WAIT_SECONDS", 0.01)
    monkeypatch.setenv("NO_PROXY", "*")
    seen = SimpleNamespace(forms=[], times=[], replies=[])

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            seen.times.append(time.monotonic())
            form = dict(parse_qsl(self.rfile.read(int(self.headers["Content-Length"])).decode()))
            seen.forms.append(form)
            records = [Record(pmid) for pmid in map(int, form["id"].split(",")) if pmid != ABSENT]
            usual = 200, write_xml(tmp_path / "reply.xml", records).read_bytes(), 0
            status, body, pause = seen.replies.pop(0) if seen.replies else usual
            self.send_response_only(status)
            self.send_header("Retry-After", str(pause))
            self.end_headers()
            self.wfile.write(body)

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        seen.url = f"http://127.0.0.1:{server.server_port}/efetch.fcgi"
        yield seen
        server.shutdown()


@pytest.fixture
def fetching(models, web_run, ncbi):
    efetch = Efetch(ncbi.url, "me@lab.example", "secret-key")
    with serving(Service(models, ServedRun(str(web_run)), efetch=efetch)) as client:
        yield client


def test_only_what_the_run_lacks_is_fetched_in_one_request_and_once(fetching, ncbi):
    found = answer(fetching.get("/api/documents", params={"pmid": [501, 1, ABSENT, 502, 501]}))
    citation = answer(fetching.get("/api/citations/502"))

    assert [document["id"] for document in found["documents"]] == ["501", "1", "502"]
    assert found["warning"] == "PMID 999: in neither this run nor PubMed"
    assert (citation["origin"], citation["model"]) == ("ncbi", "crf")
    assert citation["mentions"] == [
        mention._asdict() | {"section": "title"} for mention in load_model("crf").tag(citation["title"])
    ]
    assert ncbi.forms == [
        {"db": "pubmed", "retmode": "xml", "id": "501,999,502"}
        | {"tool": "medline-mm", "email": "me@lab.example", "api_key": "secret-key"}
    ]


def test_without_a_key_no_second_has_over_three_requests(models, ncbi):
    with serving(Service(models, efetch=Efetch(ncbi.url))) as client:
        began = time.monotonic()
        threads = [
            threading.Thread(target=client.get, args=[f"/api/citations/{pmid}"]) for pmid in range(1, 5)
        ]
        for thread in threads:
            thread.start()
        for thread in threads:
            thread.join()

    assert len(ncbi.times) == 4 and ncbi.times[-1] - began > 1


def test_passing_faults_are_tried_again_and_lasting_ones_reported(fetching, ncbi):
    ncbi.replies = [(429, b'{"error": "API rate limit exceeded"}', 0), (200, b"<html>Sorry</html>", 0)]
    assert answer(fetching.get("/api/citations/501"))["pmid"] == 501

    ncbi.replies = [(502, b"", 0)] * 3
    response = fetching.get("/api/citations/502")
    refused(response, 502, "answers 502")
    assert "secret-key" not in response.text
    refused(fetching.get(f"/api/citations/{ABSENT}"), 404, "neither")


def test_a_long_pause_is_kept_without_keeping_the_user_waiting(fetching, ncbi):
    ncbi.replies = [(429, b"", 600)]
    for pmid in (501, 502):
        refused(fetching.get(f"/api/citations/{pmid}"), 502, "asks for a pause")

    assert len(ncbi.forms) == 1


def test_real_replies(fetching, ncbi, data):
    forms = data / "medline" / "forms"
    ncbi.replies = [(200, (forms / "efetch-2025-empty-set.xml").read_bytes(), 0)]
    refused(fetching.get("/api/citations/501"), 404, "neither")

    ncbi.replies = [(200, (forms / "esearch-error.xml").read_bytes(), 0)] * 3
    refused(fetching.get("/api/citations/501"), 502, "NCBI gave no citations")


def test_a_fault_that_efetch_relays_as_400_is_tried_again_and_quoted(fetching, ncbi):
    relayed = (
        400,
        b"<eFetchResult><ERROR>Cannot process ID list &amp; key secret-key</ERROR></eFetchResult>",
        0,
    )
    ncbi.replies = [relayed] * 2
    assert answer(fetching.get("/api/citations/501"))["pmid"] == 501

    ncbi.replies = [relayed] * 3
    refused(fetching.get("/api/citations/502"), 502, "Cannot process ID list & key …")

    ncbi.replies = [(400, b'{"error": "API key invalid"}', 0)]
    refused(fetching.get("/api/citations/503"), 502, "API key invalid")


def test_fetching_through_the_page(page, fetching, ncbi):
    ncbi.replies = [(400, b"<ERROR>Backend is busy</ERROR>", 0)] * 3
    page.goto(str(fetching.base_url))
    submit(page, "pmids", f"501, 24, {ABSENT}")
    expect(page.get_by_role("alert")).to_contain_text("Backend is busy")

    page.get_by_role("button", name="Try again").click()

    expect(page.locator(".document h2")).to_have_text(["PMID 501", "PMID 24"])
    expect(page.locator(".passage mark").first).to_have_text("Chloroquine")
    expect(page.locator("#notes")).to_contain_text("PMID 999: in neither this run nor PubMed")
