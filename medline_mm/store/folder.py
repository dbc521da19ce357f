"""A folder on any `pyarrow.fs` file system, in which a file appears whole or not at all."""

import json
import os
import uuid
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq
from pyarrow import fs

from medline_mm.support.errors import InputError
from medline_mm.support.files import Location, absolute, listing, locate

# Prose and unique values gain nothing from Parquet's dictionaries or its minimum and maximum.
_PROSE = {"title", "vernacular_title", "abstract", "doi"}
_PARQUET_MARK = b"PAR1"


def creating(location: Location) -> AbstractContextManager[pa.NativeFile]:
    """Write one file anywhere. What was there stays until the new one is whole."""
    folder, _, name = absolute(location).rpartition("/")
    return Folder(folder or "/").create(name)


class Folder:
    """Paths given to its methods are relative to it. It can be sent to a Spark task."""

    def __init__(self, location: Location, scratch: str = "") -> None:
        self.location = absolute(location)
        self.filesystem, self.root = locate(self.location)
        self.is_local = isinstance(self.filesystem, fs.LocalFileSystem)
        self.scratch = scratch
        self.claim: str | None = None  # under a lock, the file without which nothing may be changed

    def path(self, name: str) -> str:
        return f"{self.root}/{name}".rstrip("/")

    def exists(self, name: str) -> bool:
        return self.filesystem.get_file_info(self.path(name)).type != fs.FileType.NotFound

    def entries(self, name: str = "") -> list[str]:
        return list(self.sizes(name))

    def sizes(self, name: str) -> dict[str, int]:
        """The bytes of each entry of a folder, in order of name."""
        found = listing(self.filesystem, self.path(name))
        return dict(sorted((path.rpartition("/")[2], entry.size) for path, entry in found.items()))

    def read_bytes(self, name: str) -> bytes:
        with self.filesystem.open_input_stream(self.path(name), compression=None) as stream:
            return stream.read()

    def read_json(self, name: str) -> Any:
        return json.loads(self.read_bytes(name))

    def read_table(self, name: str, columns: Sequence[str] | None = None) -> pa.Table:
        with self.open_parquet(name) as file:
            return file.read(columns, use_threads=False)

    def row_groups(self, name: str, columns: Sequence[str] | None = None) -> Iterator[pa.Table]:
        with self.open_parquet(name) as file:
            for index in range(file.num_row_groups):
                yield file.read_row_group(index, columns, use_threads=False)

    def row_count(self, name: str) -> int:
        with self.open_parquet(name) as file:
            return file.metadata.num_rows

    @contextmanager
    def open_parquet(self, name: str) -> Iterator[pq.ParquetFile]:
        """Do nothing in the block but read, since what fails there is blamed on this file."""
        try:
            with pq.ParquetFile(
                self.path(name), filesystem=self.filesystem, page_checksum_verification=True
            ) as file:
                yield file
        except MemoryError:
            raise
        except (pa.ArrowException, OSError) as error:
            # Arrow reports bad content as an OSError too, but without the system's number or S3's words.
            if getattr(error, "errno", None) or "AWS Error" in str(error):
                raise
            raise self.unreadable(name, error) from error

    def unreadable(self, name: str, cause: object) -> InputError:
        return InputError(f"{self.location}: {name} cannot be read ({' '.join(str(cause).split())})")

    def ends_as_parquet(self, name: str, size: int) -> bool:
        """Whether the file has the mark that is written last."""
        with self.filesystem.open_input_file(self.path(name)) as file:
            return size > len(_PARQUET_MARK) and file.read_at(4, size - 4) == _PARQUET_MARK

    @contextmanager
    def create(self, name: str) -> Iterator[pa.NativeFile]:
        self._check_claim()
        unfinished = f"{self.scratch}/{uuid.uuid4().hex}.tmp".lstrip("/")
        self.make_parent(unfinished)
        try:
            with self.filesystem.open_output_stream(self.path(unfinished), compression=None) as stream:
                yield stream
            if self.is_local:  # or a power cut could leave a done marker and no data
                with Path(self.path(unfinished)).open("rb") as written:
                    os.fsync(written.fileno())
            self.move(unfinished, name)
        except BaseException:
            with suppress(OSError):
                self.filesystem.delete_file(self.path(unfinished))
            raise

    @contextmanager
    def create_parquet(self, name: str, schema: pa.Schema) -> Iterator[pq.ParquetWriter]:
        compact = [field.name for field in schema if field.name not in _PROSE]
        repeating = [name for name in compact if schema.field(name).type == pa.string()]
        options = {
            "use_dictionary": [*repeating, "publication_types.list.element", "qualifiers.list.element"],
            "write_statistics": compact,
            "write_page_checksum": True,
        }
        with (
            self.create(name) as stream,
            pq.ParquetWriter(stream, schema, compression="zstd", **options) as writer,
        ):
            yield writer

    def write_bytes(self, name: str, content: bytes) -> None:
        with self.create(name) as stream:
            stream.write(content)

    def write_json(self, name: str, value: Any) -> None:
        self.write_bytes(name, json.dumps(value, indent=1).encode() + b"\n")

    def write_table(self, name: str, table: pa.Table) -> None:
        with self.create_parquet(name, table.schema) as writer:
            writer.write_table(table, row_group_size=100_000)

    def make_parent(self, name: str) -> None:
        if self.is_local:  # object stores have no folders
            self.filesystem.create_dir(self.path(name).rpartition("/")[0])

    def move(self, name: str, new_name: str) -> None:
        self._check_claim()
        self.make_parent(new_name)
        self.filesystem.move(self.path(name), self.path(new_name))

    def remove(self, name: str) -> None:
        """Delete a file or a whole folder, if it is there."""
        kind = self.filesystem.get_file_info(self.path(name)).type
        self._check_claim()
        with suppress(FileNotFoundError):  # some object stores clear an empty folder away by themselves
            if kind == fs.FileType.Directory:
                self.filesystem.delete_dir(self.path(name))
            elif kind == fs.FileType.File:
                self.filesystem.delete_file(self.path(name))

    def _check_claim(self) -> None:
        """Not an `InputError`, which a task would take for the fault of one file."""
        if self.claim and not self.exists(self.claim):
            cause = (
                "the job's lock file is not there; a cluster needs a folder that all machines share, or S3"
                if self.is_local
                else "this job lost its lock to another and has stopped"
            )
            raise OSError(f"{self.location}: {cause}")
