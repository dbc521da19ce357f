"""Connecting, with failures put in one line that holds no password."""

import os
import re
from collections.abc import Iterator
from contextlib import closing, contextmanager

import psycopg2
from psycopg2.extensions import connection as Connection
from psycopg2.extensions import parse_dsn

from medline_mm.support.errors import InputError

# SQLAlchemy and JDBC dress up the scheme of the same URL.
_SCHEME = re.compile(r"^(jdbc:)?postgres(ql)?(\+\w+)?://", re.IGNORECASE)
_KEYWORDS = re.compile(r"(host|hostaddr|port|dbname|user|password|service)\s*=")
# A server that vanishes without a word is noticed in about two minutes.
_KEEPALIVE = {"keepalives_idle": "60", "keepalives_interval": "10", "keepalives_count": "6"}
CONNECT_SECONDS = "15"


def is_database_url(text: str) -> bool:
    return bool(_SCHEME.match(text.strip()) or _KEYWORDS.match(text.strip()))


def _settings(url: str) -> dict[str, str]:
    """libpq's complaints quote the URL, or part of a password taken for a host, so none is shown."""
    unreadable = InputError(
        "the database URL cannot be read; write postgresql://USER:PASSWORD@HOST:PORT/DATABASE, "
        "with @ / % in a password as %40 %2F %25, or postgresql:// alone to use the PG* variables"
    )
    try:
        settings = parse_dsn(_SCHEME.sub("postgresql://", url.strip()))
    except (psycopg2.Error, UnicodeError):
        raise unreadable from None
    misplaced = "@" in settings.get("host", "")[1:] or "@" in settings.get("dbname", "")
    if not is_database_url(url) or misplaced or not re.fullmatch(r"[\d,]*", settings.get("port", "")):
        raise unreadable
    return settings


@contextmanager
def connected(url: str) -> Iterator[Connection]:
    """Whatever is not committed by the end is undone."""
    defaults = {"fallback_application_name": "medline-mm", **_KEEPALIVE}
    if "PGCONNECT_TIMEOUT" not in os.environ:
        defaults["connect_timeout"] = CONNECT_SECONDS
    try:
        connection = psycopg2.connect(**defaults | _settings(url) | {"client_encoding": "UTF8"})
    except psycopg2.Error as error:
        raise InputError(f"cannot connect to Postgres: {_cause(error)}") from None
    with closing(connection):
        try:
            yield connection
        except psycopg2.Error as error:
            # Class 57P is a server that is shutting down.
            if connection.closed or (error.pgcode or "").startswith("57P"):
                raise InputError(
                    "Postgres: lost the connection to the server; unfinished work is undone"
                ) from None
            raise InputError(f"Postgres: {_cause(error)}") from None


def _cause(error: psycopg2.Error) -> str:
    said = error.diag
    parts = [said.message_primary or str(error), said.message_detail, said.message_hint]
    return " ".join("; ".join(filter(None, parts)).split())
