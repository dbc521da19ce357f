"""Feeding the scanner whole records, and handing what it declines to the plain reader."""

import io
import re
from collections.abc import Iterator
from itertools import chain

import numpy as np
import pyarrow as pa

from medline_mm.sources.medline.records import BATCH_TEXT, to_batches
from medline_mm.sources.medline.scanner.columns import Scanned, to_table
from medline_mm.sources.medline.scanner.kernels import MAX_DEPTH, PIECES, ROWS, TEXT_BYTES, scan
from medline_mm.sources.medline.scanner.paths import MACHINE
from medline_mm.sources.medline.xml_reader import read_xml
from medline_mm.support.files import Location, blocks, prepend
from medline_mm.support.vectors import OCTETS

# Small enough to stay in the processor's cache between inflating and scanning.
CHUNK_BYTES = 1 << 19
# The plain reader takes a longer record, and holds it to the limits.
MAX_CHUNK_BYTES = 3 << 20
BATCH_PIECES = 1 << 19

_PROLOG = re.compile(
    rb"""(?:<\?xml version="1\.0"(?: encoding="(?i:utf-8)")? ?\?>)?\s*"""
    rb"""(?:<!DOCTYPE PubmedArticleSet [^<>\[\]]*>\s*)?<PubmedArticleSet>"""
)
_RECORD_END, _SET_END = b"</PubmedArticle>", b"</PubmedArticleSet>"


class Scanner:
    """Gathers the rows of one chunk after another."""

    def __init__(self) -> None:
        self.stack = np.zeros((4, MAX_DEPTH), np.int64)
        self.text = np.empty(BATCH_TEXT + MAX_CHUNK_BYTES + OCTETS, np.uint8)
        self.pieces = np.empty((4, 2 * BATCH_PIECES), np.int32)
        self.totals = np.zeros(4, np.int64)

    def add(self, data: np.ndarray, end: int) -> bool:
        """Takes all the records before `end`, or none."""
        totals, following = self.totals.copy(), data[end]
        data[end] = 0
        taken = _is_utf8(data[:end]) and scan(data, end, MACHINE, self.stack, self.text, self.pieces, totals)
        data[end] = following
        if taken:
            self.totals = totals
        return taken

    def is_full(self) -> bool:
        return self.totals[TEXT_BYTES] >= BATCH_TEXT or self.totals[PIECES] >= BATCH_PIECES

    def drain(self) -> Iterator[pa.Table]:
        totals, self.totals = self.totals, np.zeros_like(self.totals)
        if totals[ROWS]:
            yield to_table(Scanned(self.text, self.pieces[:, : totals[PIECES]], int(totals[ROWS])))


def scan_xml(head: bytes, stream: io.BufferedReader, source: Location) -> Iterator[pa.Table]:
    """The batches of an XML file whose first bytes, `head`, have passed `check_root`."""
    match = _PROLOG.match(head)
    if not match:
        yield from to_batches(read_xml(chain([head], blocks(stream)), source))
        return
    stream = prepend(head[match.end() :], stream)
    scanner = Scanner()
    buffer = bytearray(MAX_CHUNK_BYTES + 1 + OCTETS)
    data = np.frombuffer(buffer, np.uint8)
    filled = lines = 0
    while True:
        added = stream.readinto(memoryview(buffer)[filled : min(filled + CHUNK_BYTES, MAX_CHUNK_BYTES)])
        filled += added
        end = _end_of_records(buffer, filled)
        if end and not scanner.add(data, end):
            break
        lines += int(np.count_nonzero(data[:end] == ord("\n")))
        buffer[: filled - end] = buffer[end:filled]
        filled -= end
        if scanner.is_full():
            yield from scanner.drain()
        if not added:
            break
    yield from scanner.drain()
    # After a usual file, the rest is the set's end tag alone.
    yield from to_batches(read_xml(chain([match[0], bytes(buffer[:filled])], blocks(stream)), source, lines))


def _end_of_records(buffer: bytearray, filled: int) -> int:
    last = buffer.rfind(_RECORD_END, 0, filled)
    end = last + len(_RECORD_END) if last >= 0 else 0
    return max(end, buffer.find(_SET_END, end, filled))


def _is_utf8(data: np.ndarray) -> bool:
    offsets = pa.py_buffer(np.array([0, len(data)], np.int32))
    try:
        pa.StringArray.from_buffers(1, offsets, pa.py_buffer(data)).validate(full=True)
    except pa.ArrowInvalid:
        return False
    return True
