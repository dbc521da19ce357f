"""Fetching one file: resumed where it broke off, and held to its .md5."""

import math
import os
import shutil
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from itertools import chain
from pathlib import Path

import httpx

from medline_mm.mirror.client import PoliteClient, Transient, shown
from medline_mm.sources.medline.inputs import md5_of, parse_md5
from medline_mm.support.errors import InputError
from medline_mm.support.files import GZIP_MAGIC, blocks, open_bytes

MAX_FILE_BYTES = 2 << 30  # NLM's largest are about 100 MB
SPARE_BYTES = 16 << 20


class DiskTooSmall(InputError):
    pass


def room(folder: Path) -> int:
    return shutil.disk_usage(folder).free - SPARE_BYTES


def check_room(folder: Path, needed: int) -> None:
    if (lacking := needed - room(folder)) > 0:
        raise DiskTooSmall(
            f"{folder}: the disk is too small by about {amount(lacking)}; "
            "make room or, for MEDLINE, use --limit or `medline-mm update --discard`"
        )


def amount(size: int) -> str:
    return f"{size / 1e9:,.1f} GB" if size >= 1e9 else f"{math.ceil(size / 1e6):,} MB"


def fetch_checked(client: PoliteClient, url: str, partial: Path, received: Callable[[int], None]) -> str:
    """Complete the file `partial`, and give its MD5. `received` is told the size of each piece."""
    # The second round is for a beginning that was damaged, or of a file that has since been replaced.
    for _ in range(2):
        expected = client.read(f"{url}.md5", _digest)
        client.retry(url, lambda: _continue(client, url, partial, received), lambda: size_of(partial))
        found = md5_of(str(partial))
        if found == expected:
            return found
        partial.unlink()
    raise InputError(f"{shown(url)}: fails its checksum twice (MD5 {found}, not {expected}); try again later")


def fetch_whole(
    client: PoliteClient, url: str, partial: Path, opening: bytes, received: Callable[[int], None]
) -> None:
    """For a file that has no checksum but gzip's own, if that. It must start with `opening`."""
    edition = partial.with_name(f"{partial.name}.edition")
    for _ in range(2):
        client.retry(
            url, lambda: _continue(client, url, partial, received, opening, edition), lambda: size_of(partial)
        )
        edition.unlink(missing_ok=True)
        with suppress(InputError), open_bytes(partial) as stream:
            deque(blocks(stream), 0)
            return
        partial.unlink()
    raise InputError(f"{shown(url)}: arrives damaged, twice; try again later")


def _digest(content: bytes) -> str:
    if b"<" in content:  # an error page may well hold 32 hex digits of its own
        raise Transient("the server sends a web page in place of the checksum")
    try:
        return parse_md5(content, "")
    except InputError:
        raise Transient("it holds no MD5 digest") from None


def size_of(path: Path) -> int:
    return path.stat().st_size if path.exists() else 0


def _continue(
    client: PoliteClient,
    url: str,
    partial: Path,
    received: Callable[[int], None],
    opening: bytes = GZIP_MAGIC,
    edition: Path | None = None,
) -> None:
    """The file `edition` keeps the server's mark of what is held, so that a newer file is sent whole."""
    held = size_of(partial)
    headers = {"Range": f"bytes={held}-"} if held else {}
    if held and edition and size_of(edition):
        headers["If-Range"] = edition.read_text()
    with client.open(url, headers=headers) as response:
        if response.status_code == 416 and held:  # nothing is left to send; the checksum will tell
            return
        start = held if response.status_code == 206 else 0  # a server may ignore the range
        if start and not response.headers.get("Content-Range", "").startswith(f"bytes {held}-"):
            partial.unlink()
            raise Transient("the server sends another range than was asked for")
        length = int(response.headers.get("Content-Length", 0))
        _check_size(url, start + length)
        check_room(partial.parent, length)
        if edition and not start:
            partial.unlink(missing_ok=True)
            edition.write_text(response.headers.get("Last-Modified") or response.headers.get("ETag", ""))
        _save(response, url, partial, start, received, opening)


def _save(
    response: httpx.Response,
    url: str,
    partial: Path,
    start: int,
    received: Callable[[int], None],
    opening: bytes,
) -> None:
    chunks = response.iter_raw()
    head = b""
    while len(head) < len(opening) and (chunk := next(chunks, b"")):
        head += chunk
    if not start and not head.startswith(opening):  # known before what is held is overwritten
        raise Transient(
            f"the server sends something other than {'gzip data' if opening == GZIP_MAGIC else 'the file'}"
        )
    with partial.open("ab" if start else "wb") as file:
        for chunk in chain([head], chunks):
            received(file.write(chunk))
            _check_size(url, file.tell())
        file.flush()
        os.fsync(file.fileno())


def _check_size(url: str, size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise InputError(f"{shown(url)}: is over {MAX_FILE_BYTES >> 30} GB, which is the limit")
