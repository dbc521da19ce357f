import http.client
import json
import re
import signal
import subprocess
import sys

import httpx
import pytest

from medline_mm.models import SHIPPED
from medline_mm.support.errors import InputError
from medline_mm.web.http import limits
from medline_mm.web.service import Service
from medline_mm.web.tagging.taggers import Models
from tests.web.servers import answer, refused, serving

JSON = {"Content-Type": "application/json"}


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [
        (b"", 422, "body: field required"),
        (b'{"text": "a"', 422, "not JSON"),
        (b"{}", 422, "text: field required"),
        (b'{"text": 5}', 422, "text: input should be a valid string"),
        (b'{"text": "a", "modle": "crf"}', 422, "modle: not a field"),
        (b'{"text": "\\ud835"}', 422, "surrogate"),
        (b'{"text": "\xff"}', 400, "not UTF-8"),
        (b'{"text": "a", "cutoff": NaN}', 422, "cutoff: input should be a finite"),
        (b'{"text": "a", "cutoff": 2}', 422, "crf scores from 0 to 1"),
        (json.dumps({"text": "a", "model": str(SHIPPED["crf"])}), 422, "this server offers crf"),
        (b"[" * 100_000, 400, "nested too deeply"),
        (json.dumps({"text": "a" * (limits.CHARACTERS + 1)}), 413, "1,000,000 characters"),
    ],
    ids=range(12),
)
def test_a_bad_request_names_its_cause(bare, body, status, cause):
    refused(bare.post("/api/annotate", content=body, headers=JSON), status, cause)


def test_other_mistakes_name_their_causes(bare):
    refused(bare.post("/api/annotate", data={"text": "urea"}), 422, "Content-Type: application/json")
    refused(bare.post("/api/annotate/batch", json={"texts": [""] * 1001}), 413, "1,000 documents")
    refused(bare.get("/api/annotate"), 405, "does not take GET")
    refused(bare.get("/api/nothing"), 404, "/docs")
    refused(bare.get("/api/names"), 404, "has no run")
    refused(bare.get("/api/citations/7"), 404, "--fetch")
    refused(bare.get("/api/citations/seven"), 422, "pmid")


def test_a_large_body_is_refused_before_any_of_it_is_sent(bare):
    connection = http.client.HTTPConnection(bare.base_url.host, bare.base_url.port, timeout=30)
    connection.request("POST", "/api/annotate", headers=JSON | {"Content-Length": limits.BODY_BYTES + 1})
    response = connection.getresponse()

    assert response.status == 413 and b"10 MB" in response.read()
    connection.close()


@pytest.mark.parametrize("route", ["annotate", "documents/read"])
def test_a_body_with_no_stated_length_is_cut_off_at_the_limit(bare, route):
    refused(bare.post(f"/api/{route}", content=iter([b" " * (1 << 20)] * 11), headers=JSON), 413, "10 MB")


def test_only_known_hosts_and_the_servers_own_pages_get_answers(models):
    with serving(Service(models), ["Lab.example:8000"]) as client:
        for host in ("localhost:1", "[::1]:80", "127.0.0.1", "LAB.example"):
            assert client.get("/", headers={"Host": host}).status_code == 200
        for host in ("other.example", "localhost.other.example", "localhost:80@other.example", ""):
            refused(client.get("/", headers={"Host": host}), 400, "--allow-host")
        refused(client.get("/api/health", headers={"Sec-Fetch-Site": "cross-site"}), 403, "other sites")
        assert "default-src 'self'" in client.get("/").headers["Content-Security-Policy"]


def test_two_model_files_of_one_name_are_refused(tmp_path):
    with pytest.raises(InputError, match="also called crf"):
        Models(["crf", str(tmp_path / "crf.model")])


def test_the_command_listens_on_loopback_with_only_the_named_models(web_run, bare, tmp_path):
    (tmp_path / "mine.model").write_bytes(SHIPPED["markov"].read_bytes())
    words = ["serve", web_run, "--port", "0", "--model", tmp_path / "mine.model"]
    words += ["--fetch", "--fetch-url", f"{bare.base_url}no-efetch"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    # A test run in the background ignores Ctrl-C, and would pass that on.
    start = "import signal; signal.signal(2, signal.default_int_handler); import medline_mm.__main__"
    with subprocess.Popen([sys.executable, "-c", start, *words], **pipes) as process:
        try:
            [address] = re.findall(r"http://127\.0\.0\.1:\d+/", process.stdout.readline())
            with httpx.Client(base_url=address, timeout=300, trust_env=False) as client:
                assert answer(client.get("/api/models")) == {"models": ["mine"]}
                assert answer(client.post("/api/annotate", json={"text": "methotrexate"}))["mentions"]
                refused(client.post("/api/annotate", json={"text": "", "model": "crf"}), 422, "offers mine")
                assert answer(client.get("/api/names?q=urea"))["total"]
                refused(client.get("/api/citations/777"), 502, "no-efetch: the server answers 404")
        finally:
            process.send_signal(signal.SIGINT)
        assert "Traceback" not in process.communicate(timeout=60)[1]


def test_mistakes_at_the_start_are_one_line(cli, bare, tmp_path):
    for words, cause in [
        (["--port", bare.base_url.port], "address already in use"),
        (["--port", 70000], "0 to 65535"),
        (["--port", 0, tmp_path], "not a run folder"),
        (["--port", 0, "--model", "none"], "no such model"),
        (["--port", 0, "--email", "a@b.example"], "go with --fetch"),
    ]:
        status, _, err = cli("serve", *words)
        assert status == 1 and cause in err and err.count("\n") == 1
