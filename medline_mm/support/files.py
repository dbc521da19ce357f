"""Opening users' files. A location is a local path, or a URL that `pyarrow.fs` knows."""

import io
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, BinaryIO, TextIO, cast

import pyarrow as pa
from isal import igzip, isal_zlib
from pyarrow import fs

from medline_mm.support import s3
from medline_mm.support.errors import InputError

Location = str | os.PathLike[str]

GZIP_MAGIC = b"\x1f\x8b"
# MEDLINE's bulk files inflate 6 to 10 times.
MAX_INFLATION = 200
INFLATION_ALLOWANCE = 64 << 20


def is_url(location: Location) -> bool:
    return re.match(r"[A-Za-z][A-Za-z0-9+]+://", os.fspath(location)) is not None


def absolute(location: Location) -> str:
    """The spelling of a location that means the same in every process."""
    location = os.fspath(location).removeprefix("file://")
    return s3.plain_url(location).rstrip("/") if is_url(location) else os.path.realpath(location)


def locate(location: Location) -> tuple[fs.FileSystem, str]:
    """The file system that holds a location, and its path there."""
    location = absolute(location)
    check_name(location)
    if not is_url(location):
        return fs.LocalFileSystem(), location
    if location.startswith(s3.SCHEME):
        return s3.locate(location)
    try:
        return fs.FileSystem.from_uri(location)
    except pa.ArrowInvalid as error:
        raise InputError(f"{location}: not a kind of URL that can be read") from error


def listing(filesystem: fs.FileSystem, path: str, recursive: bool = False) -> dict[str, fs.FileInfo]:
    """A folder's entries, by path. Bytes of a name that are not UTF-8 are escaped as `os.listdir` does."""
    entries = {}
    for entry in filesystem.get_file_info(fs.FileSelector(path, allow_not_found=True, recursive=recursive)):
        try:
            entries[entry.path] = entry
        except UnicodeDecodeError as error:
            entries[error.object.decode(errors="surrogateescape")] = entry
    return entries


def has_utf8_name(location: str) -> bool:
    return not re.search("[\ud800-\udfff]", location)


def check_name(location: str) -> None:
    if not has_utf8_name(location):
        shown = os.fsencode(location).decode(errors="backslashreplace")
        raise InputError(f"{shown}: the name is not UTF-8, so the file cannot be opened; rename it")


def open_stored(location: Location) -> BinaryIO:
    """A file's bytes as they are stored."""
    if not is_url(location):
        return open(location, "rb")  # noqa: PTH123 (unlike Arrow, this reads pipes too)
    filesystem, path = locate(location)
    return filesystem.open_input_stream(path, compression=None)


class _Metered(io.RawIOBase):
    """Counts the bytes that pass, and refuses to give far more than the stream beneath it took in."""

    def __init__(self, stream: IO[bytes], location: Location, packed: "_Metered | None" = None) -> None:
        self.stream, self.location, self.packed = stream, location, packed
        self.count = 0

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: memoryview) -> int:  # type: ignore[override]
        size = cast(io.RawIOBase, self.stream).readinto(buffer) or 0
        self.count += size
        if self.packed and self.count > INFLATION_ALLOWANCE + MAX_INFLATION * self.packed.count:
            raise InputError(f"{self.location}: inflates more than {MAX_INFLATION} to 1, which is the limit")
        return size


@contextmanager
def open_bytes(location: Location) -> Iterator[io.BufferedReader]:
    """A file's content, inflated if it is gzipped. Failures to read it become `InputError`s that name it."""
    try:
        with _open_or_explain(location) as stored:
            packed = _Metered(stored, location)
            stream: io.BufferedReader = io.BufferedReader(packed, 1 << 16)
            if stream.peek(2).startswith(GZIP_MAGIC):
                stream = io.BufferedReader(_Metered(igzip.open(stream), location, packed), 1 << 16)
            yield stream
    except EOFError as error:
        raise InputError(f"{location}: truncated (the gzip data ends early); fetch it again") from error
    except (igzip.BadGzipFile, isal_zlib.error) as error:  # type: ignore[misc]
        raise InputError(f"{location}: corrupt gzip data ({error}); fetch it again") from error
    except UnicodeDecodeError as error:
        raise InputError(f"{location}: not UTF-8 text; save it as UTF-8 (in Excel, 'CSV UTF-8')") from error


def _open_or_explain(location: Location) -> BinaryIO:
    try:
        return open_stored(location)
    except FileNotFoundError as error:
        raise InputError(f"{location}: no such file") from error
    except OSError as error:
        cause = error.strerror.lower() if error.strerror else " ".join(str(error).split())
        raise InputError(f"{location}: {cause}") from error


class _Prepended(io.RawIOBase):
    def __init__(self, head: bytes, stream: io.BufferedReader) -> None:
        self.head, self.stream = io.BytesIO(head), stream

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: memoryview) -> int:  # type: ignore[override]
        return self.head.readinto(buffer) or self.stream.readinto(buffer)


def prepend(head: bytes, stream: io.BufferedReader) -> io.BufferedReader:
    """Puts back bytes that were read, since pipes and remote files cannot seek."""
    return io.BufferedReader(_Prepended(head, stream))


def blocks(stream: IO[bytes]) -> Iterator[bytes]:
    while block := stream.read(1 << 16):
        yield block


def as_text(stream: IO[bytes]) -> TextIO:
    """UTF-8 text without its byte-order mark. Line ends stay as they are, so offsets hold."""
    return io.TextIOWrapper(cast(BinaryIO, stream), encoding="utf-8-sig", newline="")


@contextmanager
def open_text(location: Location) -> Iterator[TextIO]:
    with open_bytes(location) as stream:
        yield as_text(stream)
