"""What every request must pass before a route sees it, and the headers that every answer gets."""

import re
from collections.abc import Iterable

from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from medline_mm.web.http import limits
from medline_mm.web.http.problems import refusal

LOOPBACK_NAMES = ("127.0.0.1", "localhost", "::1")
TOO_LARGE = f"the body is over {limits.BODY_BYTES >> 20} MB, the limit; `medline-mm tag` takes any size"
_POLICY = (
    "default-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)
_HEADERS = [
    (b"content-security-policy", _POLICY.encode()),
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"no-referrer"),
    (b"cache-control", b"no-cache"),
]


def host_name(host: str) -> str:
    """Without its port, and an IPv6 address without its brackets."""
    parts = re.fullmatch(r"\[(.*)\](?::\d*)?|([^:]*)(?::\d*)?", host)
    return ((parts[1] or parts[2] or "") if parts else host).lower().removesuffix(".")


class Guard:
    def __init__(self, app: ASGIApp, hosts: Iterable[str]) -> None:
        self._app = app
        self._hosts = {*LOOPBACK_NAMES, *map(host_name, hosts)}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        size = 0

        async def receive_within_limit() -> Message:
            """For a body that comes in chunks, with no length stated."""
            nonlocal size
            message = await receive()
            size += len(message.get("body", b""))
            if size > limits.BODY_BYTES:
                raise HTTPException(413, TOO_LARGE)
            return message

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], *_HEADERS]
            await send(message)

        objection = self._objection(Headers(scope=scope), scope["path"])
        answer = refusal(*objection) if objection else self._app
        await answer(scope, receive_within_limit, send_with_headers)

    def _objection(self, headers: Headers, path: str) -> tuple[int, str] | None:
        # A site that points its own name at 127.0.0.1 still sends that name.
        if (host := host_name(headers.get("host", ""))) not in self._hosts:
            return (
                400,
                f"the Host header says {host[:100]!r}; start the server with --allow-host to permit it",
            )
        if path.startswith("/api/") and headers.get("sec-fetch-site") in ("cross-site", "same-site"):
            return 403, "pages of other sites may not use this API"
        if int(headers.get("content-length", 0)) > limits.BODY_BYTES:
            return 413, TOO_LARGE
        return None
