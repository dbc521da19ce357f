"""An HTTP client that keeps its pace, waits when told to, and tries again. It knows nothing of MEDLINE."""

import random
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from email.utils import parsedate_to_datetime
from importlib.metadata import version
from typing import Any, NoReturn, TypeVar

import httpx

from medline_mm.support.errors import InputError
from medline_mm.support.progress import note

Result = TypeVar("Result")

ATTEMPTS = 6
FIRST_WAIT_SECONDS = 1.0
LONGEST_WAIT_SECONDS = 900
STALL_SECONDS = 30.0
MAX_PAGE_BYTES = 32 << 20
_PASSING_STATUSES = {408, 425, 429, 500, 502, 503, 504}


class Transient(Exception):
    """A fault that another attempt may not meet. `wait` is what the server asked for, in seconds."""

    def __init__(self, cause: str, wait: float = 0) -> None:
        super().__init__(cause)
        self.wait = wait


class Unavailable(InputError):
    """The server has had every attempt, and should be left in peace."""


class PoliteClient:
    """Requests start at least `interval` seconds apart, from however many threads."""

    def __init__(self, interval: float = 0, attempts: int | None = None) -> None:
        self._interval, self._attempts = interval, attempts or ATTEMPTS
        self._turn, self._next_start = threading.Lock(), 0.0
        headers = {"User-Agent": f"medline-mm/{version('medline-mm')}", "Accept-Encoding": "identity"}
        self._http = httpx.Client(headers=headers, timeout=STALL_SECONDS, follow_redirects=True)

    def __enter__(self) -> "PoliteClient":
        return self

    def __exit__(self, *_: object) -> None:
        self._http.close()

    def read(self, url: str, parse: Callable[[bytes], Result], method: str = "GET", **request: Any) -> Result:
        """A whole reply, parsed. `parse` raises `Transient` for an error page that came with status 200."""

        def attempt() -> Result:
            content = bytearray()
            with self.open(url, method, **request) as response:
                for chunk in response.iter_bytes():
                    content += chunk
                    if len(content) > MAX_PAGE_BYTES:
                        raise InputError(f"{shown(url)}: is over {MAX_PAGE_BYTES >> 20} MB, the limit")
            return parse(bytes(content))

        return self.retry(url, attempt)

    def retry(self, url: str, attempt: Callable[[], Result], gained: Callable[[], int] = int) -> Result:
        """Repeat `attempt` while it fails in passing. The count starts anew when `gained` hits a new high."""
        failures, best = 0, gained()
        while True:
            try:
                return attempt()
            except Transient as fault:
                failures, best = (1, gained()) if gained() > best else (failures + 1, best)
                if fault.wait > LONGEST_WAIT_SECONDS:
                    cause = f"{fault}, and asks for a pause of {fault.wait / 60:,.0f} minutes"
                    raise Unavailable(f"{shown(url)}: {cause}; try again then") from fault
                if failures >= self._attempts:
                    raise Unavailable(f"{shown(url)}: {fault} ({failures} tries); try again later") from fault
                wait = max(fault.wait, FIRST_WAIT_SECONDS * 2 ** (failures - 1) * random.uniform(1, 1.25))
                if wait > 10:  # cron mails every line, so a short hitch passes in silence
                    note(f"{shown(url)}: {fault}; trying again in {wait:.0f} s")
                time.sleep(wait)

    @contextmanager
    def open(self, url: str, method: str = "GET", **request: Any) -> Iterator[httpx.Response]:
        """One attempt, with the body still to be read. Status 416 is left to whoever asked for a range."""
        self._take_turn()
        try:
            with self._http.stream(method, url, **request) as response:
                status = f"the server answers {response.status_code} {response.reason_phrase}".strip()
                if not response.is_success and response.status_code != 416:
                    self.refuse(url, response, status)
                yield response
        except (httpx.InvalidURL, httpx.UnsupportedProtocol, httpx.TooManyRedirects) as error:
            raise InputError(f"{shown(url)}: {error}") from error
        except httpx.TimeoutException as error:
            raise Transient(f"the server sent nothing for {STALL_SECONDS:g} s") from error
        except httpx.RequestError as error:
            raise Transient(f"the connection failed ({error})") from error

    def refuse(self, url: str, response: httpx.Response, cause: str) -> NoReturn:
        if response.status_code in _PASSING_STATUSES:
            raise Transient(cause, _asked_wait(response.headers.get("Retry-After", "")))
        raise InputError(f"{shown(url)}: {cause}")

    def _take_turn(self) -> None:
        with self._turn:
            time.sleep(max(0, self._next_start - time.monotonic()))
            self._next_start = time.monotonic() + self._interval


def shown(url: str) -> str:
    """Without a password or an API key."""
    scheme, _, rest = url.partition("?")[0].partition("://")
    host, slash, path = rest.partition("/")
    return f"{scheme}://{host.rpartition('@')[2]}{slash}{path}"


def _asked_wait(retry_after: str) -> float:
    """The header is a count of seconds, or a date."""
    with suppress(ValueError):
        return int(retry_after)
    with suppress(ValueError, OverflowError):
        return parsedate_to_datetime(retry_after).timestamp() - time.time()
    return 0
