"""Reading one MEDLINE file. Its form is recognised by content, never by name."""

import codecs
import io
import re
import warnings
from collections.abc import Callable, Iterator
from functools import partial

import pyarrow as pa

from medline_mm.sources.medline import refusals
from medline_mm.sources.medline.records import Record, from_batch, to_batches
from medline_mm.sources.medline.table_reader import find_citation_header, read_table
from medline_mm.sources.medline.text_reader import RECORD_START, read_text
from medline_mm.sources.medline.values import MAX_RECORD_BYTES, too_large
from medline_mm.sources.medline.xml_reader import check_root, read_xml
from medline_mm.support.delimited import HEADER_SEARCH_LINES
from medline_mm.support.errors import InputError
from medline_mm.support.files import Location, as_text, open_bytes, prepend

Warn = Callable[[str], object]

# The form must show within these first bytes.
HEAD_BYTES = 1 << 16
# lxml reads this much in the time that it takes to load the compiled scanner.
SMALL_FILE_BYTES = 16 << 20

_XML_START = re.compile(rb"(?:\xef\xbb\xbf)?\s*(?=<)|(?=\xff\xfe<\0|\xfe\xff\0<)")
_HTML_START = re.compile(rb"(?:<\?xml[^>]*>\s*)?<(?:!doctype html|html|head|body)", re.IGNORECASE)


def read_medline(location: Location) -> Iterator[Record]:
    """Streams a file's `Citation`s and `Deletion`s, in file order. A bad file raises `InputError`.

    The file may be NLM's XML, PubMed's text format or a table, gzipped or not. No revision is applied.

    >>> [record.pmid for record in read_medline("examples/made-up-update.xml")]
    [99000008, 99000009, 99000004]
    """
    for batch in read_batches(location):
        yield from from_batch(batch)


def read_batches(location: Location, warn: Warn = warnings.warn) -> Iterator[pa.Table]:
    """The same as tables of `RECORDS`. An error can follow good batches: keep none until the end."""
    with open_bytes(location) as stream:
        yield from counted_batches(stream, location, warn)


def counted_batches(stream: io.BufferedReader, location: Location, warn: Warn) -> Iterator[pa.Table]:
    rows = 0
    for batch in stream_batches(stream, location, warn):
        rows += batch.num_rows
        yield batch
    if not rows:
        warn(f"{location}: holds no citations")


def stream_batches(stream: io.BufferedReader, source: Location, warn: Warn) -> Iterator[pa.Table]:
    head = stream.read(HEAD_BYTES)
    if xml := _XML_START.match(head):
        return _xml_batches(head[xml.end() :], stream, source)
    if cause := refusals.binary_cause(head):
        raise InputError(f"{source}: {cause}")
    text = codecs.getincrementaldecoder("utf-8-sig")().decode(head)
    first_lines = io.StringIO(text, newline="").readlines()[:HEADER_SEARCH_LINES]
    lines = _limited_lines(prepend(head, stream), source)
    if any(map(RECORD_START.match, first_lines)):
        return to_batches(read_text(lines, source))
    if header := find_citation_header(first_lines):
        batches = to_batches(read_table(lines, header, source), may_omit_abstracts=True)
        return _warn_without_abstracts(batches, source, warn)
    raise InputError(f"{source}: {refusals.text_cause(first_lines)}")


def _xml_batches(head: bytes, stream: io.BufferedReader, source: Location) -> Iterator[pa.Table]:
    if _HTML_START.match(head):
        raise InputError(f"{source}: an HTML page, not MEDLINE; fetch it again")
    check_root(head, source)
    head += stream.read(SMALL_FILE_BYTES)
    if len(head) <= SMALL_FILE_BYTES:
        return to_batches(read_xml([head], source))
    from medline_mm.sources.medline.scanner.stream import scan_xml  # small files never wait for numba

    return scan_xml(head, stream, source)


def _limited_lines(stream: io.BufferedReader, source: Location) -> Iterator[str]:
    for number, line in enumerate(iter(partial(as_text(stream).readline, MAX_RECORD_BYTES + 1), ""), 1):
        if len(line) > MAX_RECORD_BYTES:
            raise too_large(f"{source}, line {number}", "the line")
        yield line


def _warn_without_abstracts(batches: Iterator[pa.Table], source: Location, warn: Warn) -> Iterator[pa.Table]:
    rows = abstracts = 0
    for batch in batches:
        rows += batch.num_rows
        abstracts += batch.num_rows - batch["abstract"].null_count
        yield batch
    if rows and not abstracts:
        warn(f"{source}: the table has no abstracts, so only titles are read; for both, {refusals.ADVICE}")
