"""A table with an id and one or more texts in each row."""

import io
import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice
from typing import NamedTuple

import pyarrow as pa
import pyarrow.parquet as pq

from medline_mm.sources.medline.table_reader import HEADINGS
from medline_mm.support.delimited import (
    HEADER_SEARCH_LINES,
    Header,
    Headings,
    find_header,
    match_columns,
    read_rows,
)
from medline_mm.support.errors import InputError
from medline_mm.support.files import is_url, locate
from medline_mm.support.spreadsheet import MISSING
from medline_mm.text.document import BARE, Document

_ID = "\0id"  # no column has this name
_USUAL = {
    _ID: (
        "id",
        "identifier",
        "document id",
        "doc id",
        "document",
        "key",
        "pmid",
        "pmcid",
        "doi",
        "uid",
        "record id",
        "accession",
    ),
    "title": HEADINGS["title"],
    "abstract": HEADINGS["abstract"],
    BARE: ("text", "full text", "body", "content", "contents", "sentence", "passage"),
}


class Columns(NamedTuple):
    """Those that the user named. The others are known by their usual headings."""

    id: str | None = None
    texts: Sequence[str] = ()

    @property
    def headings(self) -> Headings:
        texts: Headings = {name: [name] for name in self.texts} or {
            name: own for name, own in _USUAL.items() if name != _ID
        }
        return {_ID: [self.id] if self.id else _USUAL[_ID], **texts}

    def suffice(self, found: Iterable[str]) -> bool:
        found = set(found)
        return _ID in found and len(found) > 1 and found >= set(self.texts)

    def refusal(self, names: Sequence[str], source: str) -> InputError:
        found = match_columns(names, self.headings)
        missing = [name for name in self.texts if name not in found] + [self.id] * bool(
            self.id and _ID not in found
        )
        cause = (
            f"has no column {missing[0]!r}"
            if missing
            else "a table in which the id and the text are not obvious"
        )
        listed = ", ".join(name[:40] for name in names[:30])
        return InputError(
            f"{source}: {cause}. Its columns are {listed}; name them with --id-column and --text-column, "
            "or give --plain to read it as one text"
        )


def find_text_header(first_lines: Sequence[str], columns: Columns) -> Header | None:
    headers = (find_header(first_lines, columns.headings, [_ID, text]) for text in list(columns.headings)[1:])
    return next((header for header in headers if header and columns.suffice(header.columns)), None)


def read_delimited(lines: Iterator[str], columns: Columns, source: str) -> Iterator[Document]:
    first_lines = list(islice(lines, HEADER_SEARCH_LINES))
    if not (header := find_text_header(first_lines, columns)):
        tops = (find_header([line], {}, []) for line in first_lines)
        top = max((one.cells for one in tops if one), key=lambda cells: min(len(cells), 2), default=[])
        raise columns.refusal(top, source)
    for line, cells in read_rows(chain(first_lines, lines), header, source):
        yield _document(
            {name: "" if cell in MISSING else cell for name, cell in cells.items()}, source, f"line {line}"
        )


def read_json_lines(lines: Iterable[str], columns: Columns, source: str) -> Iterator[Document]:
    """A row may lack a text that other rows have."""
    rows = (
        (number, _object(line, f"{source}, line {number}"))
        for number, line in enumerate(lines, 1)
        if line.strip()
    )
    first_rows = list(islice(rows, HEADER_SEARCH_LINES))
    chosen = _chosen(list(dict.fromkeys(key for _, row in first_rows for key in row)), columns, source)
    for number, row in chain(first_rows, rows):
        yield _document({name: row.get(key) for name, key in chosen.items()}, source, f"line {number}")


def _object(line: str, place: str) -> dict[str, object]:
    try:
        row = json.loads(line)
    except (ValueError, RecursionError) as error:
        raise InputError(
            f"{place}: not one JSON object ({error}); give JSON Lines, with one on each line"
        ) from error
    if not isinstance(row, dict):
        raise InputError(f"{place}: not a JSON object; give JSON Lines, with one on each line")
    return row


def read_parquet(stream: io.BufferedReader, columns: Columns, source: str) -> Iterator[Document]:
    """Its index is at its end, so it is opened again if it is a file, and otherwise held whole."""
    filesystem, path = locate(source)
    is_file = source.endswith(".parquet") and (is_url(source) or filesystem.get_file_info(path).is_file)
    try:
        with pq.ParquetFile(
            filesystem.open_input_file(path) if is_file else pa.BufferReader(stream.read())
        ) as file:
            chosen = _chosen(file.schema_arrow.names, columns, source)
            batches = file.iter_batches(2000, columns=list(set(chosen.values())))
            for number, row in enumerate((row for batch in batches for row in batch.to_pylist()), 1):
                yield _document({name: row[key] for name, key in chosen.items()}, source, f"row {number}")
    except pa.ArrowException as error:
        raise InputError(f"{source}: a damaged or truncated Parquet file ({error})") from error


def _chosen(names: Sequence[str], columns: Columns, source: str) -> dict[str, str]:
    found = match_columns(names, columns.headings)
    if not columns.suffice(found):
        raise columns.refusal(names, source)
    return {name: names[at] for name, at in found.items()}


def _document(cells: Mapping[str, object], source: str, place: str) -> Document:
    """A lone column is a bare text, whose lines may be wrapped."""
    identifier, texts = cells[_ID], {name: cell for name, cell in cells.items() if name != _ID}
    if identifier is None or identifier == "":
        raise InputError(f"{source}, {place}: has no id")
    for name, cell in texts.items():
        if not isinstance(cell, str) and cell is not None and cell == cell:  # NaN is pandas's missing value
            raise InputError(f"{source}, {place}: {name} holds {cell!r:.40}, not text")
    passages = [
        (name if len(texts) > 1 else BARE, cell if isinstance(cell, str) else "")
        for name, cell in texts.items()
    ]
    return Document.of(str(identifier), passages, source)
