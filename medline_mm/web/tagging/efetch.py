"""Citations from NCBI's efetch, within NCBI's rules."""

import io
import re
import threading
import time
from collections import OrderedDict
from collections.abc import Callable, Sequence
from html import unescape
from typing import NoReturn

import httpx
from starlette.exceptions import HTTPException

from medline_mm.mirror.client import PoliteClient, Result, Transient, Unavailable
from medline_mm.sources.medline.read import stream_batches
from medline_mm.sources.medline.records import Citation, from_batch
from medline_mm.support.errors import InputError

# NCBI allows 3 requests a second, or 10 with a key. The margin is for delays on the way.
INTERVAL, INTERVAL_WITH_KEY = 0.4, 0.12
ATTEMPTS = 3
LONGEST_WAIT_SECONDS = 5
CITATIONS_KEPT = 5000
REASON_BYTES = 1 << 14

_REASON = re.compile(r'<ERROR>([^<]+)|"error": *"([^"]+)')


class _Client(PoliteClient):
    """Someone is waiting for the answer, so a long pause is kept by refusing, and not by sleeping."""

    _pause_ends = 0.0

    def retry(self, url: str, attempt: Callable[[], Result], gained: Callable[[], int] = int) -> Result:
        def unless_paused() -> Result:
            if self._pause_ends <= time.monotonic():
                try:
                    return attempt()
                except Transient as fault:
                    if fault.wait <= LONGEST_WAIT_SECONDS:
                        raise
                    self._pause_ends = time.monotonic() + fault.wait
            raise Unavailable(
                f"it asks for a pause; try again in {self._pause_ends - time.monotonic():.0f} s"
            )

        return super().retry(url, unless_paused, gained)

    def refuse(self, url: str, response: httpx.Response, cause: str) -> NoReturn:
        """efetch passes on the passing faults of its own back ends as status 400, with an <ERROR>."""
        head = next(response.iter_bytes(REASON_BYTES), b"")
        if reason := _reason(head):
            cause = f"{cause}, and says: {reason}"
        if response.status_code == 400 and b"<ERROR>" in head:
            raise Transient(cause)
        super().refuse(url, response, cause)


def _reason(reply: bytes) -> str | None:
    found = _REASON.search(reply[:REASON_BYTES].decode(errors="replace"))
    return found and " ".join(unescape(found[1] or found[2]).split())[:300].rstrip(".")


class Efetch:
    def __init__(self, url: str, email: str | None = None, api_key: str | None = None) -> None:
        self._url = url
        fields = {"db": "pubmed", "retmode": "xml", "tool": "medline-mm", "email": email, "api_key": api_key}
        self._fields = {name: value for name, value in fields.items() if value}
        self._client = _Client(INTERVAL_WITH_KEY if api_key else INTERVAL, ATTEMPTS)
        self._turn = threading.Lock()
        self._kept: OrderedDict[int, Citation] = OrderedDict()

    def citations(self, pmids: Sequence[int]) -> dict[int, Citation]:
        """Those that PubMed has, in one request at most."""
        with self._turn:
            if missing := [pmid for pmid in pmids if pmid not in self._kept]:
                self._kept.update((citation.pmid, citation) for citation in self._fetch(missing))
            found = {pmid: self._kept[pmid] for pmid in pmids if pmid in self._kept}
            while len(self._kept) > CITATIONS_KEPT:
                self._kept.popitem(last=False)
        return found

    def _fetch(self, pmids: Sequence[int]) -> list[Citation]:
        form = self._fields | {"id": ",".join(map(str, pmids))}
        try:
            # By POST, which keeps the key out of addresses and so out of logs.
            return self._client.read(self._url, _parsed, "POST", data=form)
        except InputError as error:
            key = self._fields.get("api_key")  # NCBI's reason may repeat the request
            cause = str(error).replace(key, "…") if key else error
            raise HTTPException(502, f"NCBI gave no citations: {cause}") from None


def _parsed(reply: bytes) -> list[Citation]:
    """In order of version, so that the newest is kept."""
    try:
        batches = stream_batches(io.BufferedReader(io.BytesIO(reply)), "the reply", lambda _: None)
        records = [record for batch in batches for record in from_batch(batch)]
    except (InputError, UnicodeDecodeError) as error:  # error pages come with status 200 too
        raise Transient(_reason(reply) or str(error)) from error
    citations = [record for record in records if isinstance(record, Citation)]
    return sorted(citations, key=lambda citation: citation.version)
