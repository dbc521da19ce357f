"""`medline-mm serve`: the web page and the REST API."""

import argparse
import os
import sys
import warnings

from medline_mm.cli.options.linking import (
    add_linking_arguments,
    linker_from,
)
from medline_mm.support.errors import InputError

EFETCH = "https://eutils.ncbi.nlm.nih.gov/entrez/eutils/efetch.fcgi"
# Python's 5 ms would hold a short text up at each of its kernels, while a long one is in Python code.
THREAD_TURN_SECONDS = 0.0005


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("source", nargs="?", metavar="RUN-or-URL", help="a run folder or a Postgres URL to explore")
    add("--schema", metavar="NAME", help="the Postgres schema of the run (default: public)")
    add("--port", type=int, default=8000, help="(default: 8000; 0 takes any free one)")
    add("--host", default="127.0.0.1", help="the address to listen on (default: 127.0.0.1)")
    add("--allow-host", action="append", default=[], metavar="NAME", help="another name that users may type")
    add("--open", action="store_true", help="open the page in a browser")
    add(
        "--model",
        action="append",
        default=[],
        help="a shipped model or a file to offer; repeat it for more (default: every shipped model)",
    )
    add_linking_arguments(parser)
    add("--fetch", action="store_true", help="ask NCBI for the PMIDs that the run lacks")
    add("--fetch-url", metavar="URL", help="an efetch other than NCBI's")
    add("--email", help="for NCBI to reach you (default: $NCBI_EMAIL); a key is read from $NCBI_API_KEY")


def run(arguments: argparse.Namespace) -> None:
    import webbrowser

    from medline_mm.support.progress import note
    from medline_mm.web import server
    from medline_mm.web.explore.served_run import ServedRun
    from medline_mm.web.http.guard import LOOPBACK_NAMES
    from medline_mm.web.service import Service
    from medline_mm.web.tagging.efetch import Efetch
    from medline_mm.web.tagging.taggers import Models

    _check(arguments)
    with server.listen(arguments.host, arguments.port) as listener:
        service = Service(Models(arguments.model))
        if arguments.source:
            service.run = ServedRun(arguments.source, arguments.schema)
        service.linker = linker_from(arguments)
        if arguments.fetch:
            email = arguments.email or os.environ.get("NCBI_EMAIL")
            service.efetch = Efetch(arguments.fetch_url or EFETCH, email, os.environ.get("NCBI_API_KEY"))
            if not email:
                note("warning: NCBI asks for an address at which to reach you; give --email")
        if arguments.host not in LOOPBACK_NAMES:
            note(f"warning: there is no login, so anyone who can reach {arguments.host} can read the run")
        http = server.create_server(
            service, [arguments.host, listener.getsockname()[0], *arguments.allow_host]
        )
        warnings.simplefilter("ignore", UserWarning)  # they are about uploads, and the page gives its own
        sys.setswitchinterval(THREAD_TURN_SECONDS)
        server.warm_up(service)
        print(f"Serving at {server.address_of(listener)} (Ctrl-C stops it)", flush=True)
        if arguments.open:
            webbrowser.open(server.address_of(listener))
        http.run([listener])


def _check(arguments: argparse.Namespace) -> None:
    if not 0 <= arguments.port <= 65535:
        raise InputError(f"--port {arguments.port}: give one from 0 to 65535")
    if arguments.schema and not arguments.source:
        raise InputError("--schema goes with a Postgres URL")
    if (arguments.fetch_url or arguments.email) and not arguments.fetch:
        raise InputError("--fetch-url and --email go with --fetch")
