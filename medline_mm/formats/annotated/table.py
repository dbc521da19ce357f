"""Mentions as a table with a row for each."""

import csv
import io
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from itertools import islice

import pyarrow as pa
import pyarrow.parquet as pq

from medline_mm.support.spreadsheet import as_cell
from medline_mm.text.document import Document

_TYPES = {
    "start_offset": pa.int64(),
    "end_offset": pa.int64(),
    "score": pa.float64(),
    "identifiers": pa.list_(pa.string()),
}
_NAMES = (
    "document",
    "section",
    "start_offset",
    "end_offset",
    "text",
    "name",
    "label",
    "score",
    "identifiers",
)
SCHEMA = pa.schema([(name, _TYPES.get(name, pa.string())) for name in _NAMES])
ROWS_AT_ONCE = 50_000


def _rows(document: Document) -> Iterator[tuple[object, ...]]:
    for span in document.spans:
        base, _, section = document.passages[
            bisect_right(document.passages, span.start, key=lambda one: one.start) - 1
        ]
        text, identifiers = (
            document.text_of(span),
            [link.identifier for link in span.links or () if not link.ambiguous],
        )
        offsets = (document.offset + edge - base for edge in (span.start, span.end))
        yield document.id, section, *offsets, text, span.name or text, span.label, span.score, identifiers


def delimited_chunks(documents: Iterable[Document], separator: str) -> Iterator[str]:
    yield separator.join(_NAMES) + "\n"
    for document in documents:
        stream = io.StringIO()
        writer = csv.writer(stream, delimiter=separator, lineterminator="\n")
        for row in _rows(document):
            cells = ("|".join(cell) if isinstance(cell, list) else cell for cell in row)
            writer.writerow([as_cell(cell) if isinstance(cell, str) else cell for cell in cells])
        yield stream.getvalue()


def write_parquet(documents: Iterable[Document], stream: pa.NativeFile) -> None:
    rows = (row for document in documents for row in _rows(document))
    with pq.ParquetWriter(stream, SCHEMA) as writer:
        while batch := list(islice(rows, ROWS_AT_ONCE)):
            writer.write_table(pa.Table.from_arrays(list(zip(*batch, strict=True)), schema=SCHEMA))
