"""Listening, and getting ready while the first page loads."""

import socket
import threading
from collections.abc import Callable, Iterable
from contextlib import suppress

import uvicorn
from starlette.exceptions import HTTPException

from medline_mm.names.acronyms.finder import find_acronyms
from medline_mm.support.errors import InputError
from medline_mm.text.excerpts import sentence_around
from medline_mm.web.app import create_app
from medline_mm.web.service import Service


def listen(host: str, port: int) -> socket.socket:
    try:
        family, kind, protocol, _, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        listener = socket.create_server(address[:2], family=family)
    except (OSError, UnicodeError) as error:
        cause = str(getattr(error, "strerror", None) or error).partition(" (")[0].lower()
        raise InputError(
            f"cannot listen on {host}, port {port}: {cause}; try another --port or --host"
        ) from error
    # Unless the protocol is named, asyncio leaves Nagle's algorithm on, and each answer is 40 ms late.
    return socket.socket(family, kind, protocol, listener.detach())


def address_of(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"


def create_server(service: Service, hosts: Iterable[str] = ()) -> uvicorn.Server:
    config = uvicorn.Config(
        create_app(service, hosts),
        log_level="warning",
        access_log=False,
        lifespan="off",
        ws="none",
        server_header=False,
        timeout_keep_alive=75,
    )
    return uvicorn.Server(config)


def warm_up(service: Service) -> None:
    def compile_kernels() -> None:
        service.models.get()
        find_acronyms("Nitric oxide (NO)")
        sentence_around("Urea rose.", 0, 4)

    def read_catalog() -> None:
        if service.run:
            service.run.read(lambda reading: reading.catalog)

    def quietly(job: Callable[[], None]) -> None:
        with suppress(HTTPException, InputError):  # the first request that needs it will be told
            job()

    for job in (compile_kernels, read_catalog):
        threading.Thread(target=quietly, args=[job]).start()
