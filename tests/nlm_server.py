"""A server on loopback with the layout of NLM's, and with faults to order."""

import hashlib
import time
from collections import defaultdict
from contextlib import suppress
from html import escape
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Event, Thread
from typing import NamedTuple

import pytest

from medline_mm.mirror import client


class Request(NamedTuple):
    name: str
    range: str | None
    time: float


class NlmServer(ThreadingHTTPServer):
    """Each request for a name takes the first of `faults[name]`: a function that is given the `Reply`."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Reply)
        self.url = f"http://127.0.0.1:{self.server_port}/pubmed"
        self.files, self.faults, self.requests = {}, defaultdict(list), []
        self.extra_links, self.honours_ranges, self.closing = [], True, Event()

    def put(self, path, content):
        name = path.rpartition("/")[2]
        self.files[path] = content
        self.files[f"{path}.md5"] = f"MD5({name})= {hashlib.md5(content).hexdigest()}\n".encode()
        self.files[path.replace(".xml.gz", "_stats.html")] = b"<html></html>"

    def page(self, folder):
        sizes = {
            path.removeprefix(folder): len(content)
            for path, content in sorted(self.files.items())
            if path.startswith(folder)
        }
        lines = [
            f'<a href="{escape(name)}">{escape(name)}</a>  2026-01-12 14:25  {size}  '
            for name, size in (dict.fromkeys(["README.txt", *self.extra_links], 60) | sizes).items()
        ]
        return "\n".join([f"<h1>Index of /pubmed/{folder}</h1><pre>", *lines, "</pre>"]).encode()

    def downloads(self):
        return [request for request in self.requests if request.name.endswith(".gz")]


class Reply(BaseHTTPRequestHandler):
    def do_GET(self):
        self.path = self.path.removeprefix("/pubmed/")
        name = self.path.rstrip("/").rpartition("/")[2]
        self.server.requests.append(Request(name, self.headers["Range"], time.monotonic()))
        faults = self.server.faults[name]
        with suppress(ConnectionError):
            (faults.pop(0) if faults else Reply.serve)(self)

    def serve(self, cut=None):
        is_folder = self.path in ("baseline/", "updatefiles/")
        content = self.server.page(self.path) if is_folder else self.server.files.get(self.path)
        if content is None:
            return self.send(404)
        if not (self.headers["Range"] and self.server.honours_ranges):
            return self.send(200, content, cut=cut)
        start, size = int(self.headers["Range"].removeprefix("bytes=").rstrip("-")), len(content)
        if start >= size:
            return self.send(416)
        return self.send(206, content[start:], {"Content-Range": f"bytes {start}-{size - 1}/{size}"}, cut)

    def send(self, status, content=b"", headers=None, cut=None):
        self.send_response(status)
        for header in ({"Content-Length": len(content)} | (headers or {})).items():
            self.send_header(*header)
        self.end_headers()
        self.wfile.write(content[:cut])

    def log_message(self, *_):
        pass


def answer(status, content=b"", **headers):
    return lambda reply: reply.send(status, content, {k.replace("_", "-"): v for k, v in headers.items()})


def truncate(size):
    return lambda reply: reply.serve(cut=size)


def stall(size):
    return lambda reply: (reply.serve(cut=size), reply.server.closing.wait())


@pytest.fixture
def nlm(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr(client, "FIRST_WAIT_SECONDS", 0.001)
    with NlmServer() as server:
        Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.closing.set()
        server.shutdown()
