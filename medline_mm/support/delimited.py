"""CSV and TSV tables as people save them: any usual separator, notes above the header, empty rows."""

import csv
import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import islice, tee
from typing import NamedTuple

from medline_mm.support.errors import InputError

SEPARATORS = "\t,;|"
HEADER_SEARCH_LINES = 50
MAX_ROW_CHARACTERS = 20 << 20
MAX_ROW_SEPARATORS = 1_000_000
# A quote that opens a TSV cell and is still open after this many lines was part of the text.
MAX_QUOTED_TSV_LINES = 200

# Our name for each column, and the headings that stand for it, best first.
Headings = Mapping[str, Sequence[str]]


class Header(NamedTuple):
    line: int
    separator: str
    cells: list[str]
    columns: dict[str, int]


class Row(NamedTuple):
    line: int
    cells: dict[str, str]


class _RowTooLargeError(Exception):
    pass


class _RowMeter:
    """Bounds the lines that go into one row, before they are split into cells."""

    def __init__(self, separator: str) -> None:
        self.separator = separator
        self.start_row()

    def start_row(self) -> None:
        self.characters = self.separators = 0

    def count(self, line: str) -> str:
        self.characters += len(line)
        self.separators += line.count(self.separator)
        if self.characters > MAX_ROW_CHARACTERS or self.separators > MAX_ROW_SEPARATORS:
            raise _RowTooLargeError
        return line


def find_header(first_lines: Sequence[str], headings: Headings, required: Collection[str]) -> Header | None:
    """The first line with all the required columns. Case, spaces and punctuation in headings do not count."""
    csv.field_size_limit(MAX_ROW_CHARACTERS)
    for number, line in enumerate(first_lines[:HEADER_SEARCH_LINES], 1):
        readings = []
        for separator in SEPARATORS:
            cells = next(csv.reader([line.rstrip("\r\n")], delimiter=separator, skipinitialspace=True), [])
            columns = match_columns(cells, headings)
            if all(column in columns for column in required):
                readings.append(Header(number, separator, cells, columns))
        if readings:
            return max(readings, key=lambda header: len(header.cells))
    return None


def read_rows(lines: Iterable[str], header: Header, source: object) -> Iterator[Row]:
    """The rows under the header, cells stripped. `lines` starts at the top of the file."""
    meter = _RowMeter(header.separator)
    body = map(meter.count, islice(lines, header.line, None))
    rows = _tab_rows(body) if header.separator == "\t" else _quoted_rows(body, header.separator)
    line = header.line + 1
    headings = [cell.strip() for cell in header.cells]
    try:
        for line_count, raw_cells in rows:
            cells = [cell.strip() for cell in raw_cells]
            if any(cells[len(headings) :]):
                raise InputError(
                    f"{source}, line {line}: {len(cells)} cells under {len(headings)} headings; "
                    f"put quotes around text that holds {header.separator!r}"
                )
            if any(cells) and cells != headings:  # joined exports repeat their header
                cells += [""] * (len(headings) - len(cells))
                yield Row(line, {column: cells[index] for column, index in header.columns.items()})
            line += line_count
            meter.start_row()
    except _RowTooLargeError:
        raise InputError(
            f"{source}, line {line}: the row is past the limit of {MAX_ROW_CHARACTERS >> 20} MB or "
            f"{MAX_ROW_SEPARATORS:,} separators; is a quote left open?"
        ) from None
    except csv.Error as error:
        raise InputError(
            f"{source}, line {line}: broken quoting, or the file is cut short ({error})"
        ) from error


def match_columns(cells: Sequence[str], headings: Headings) -> dict[str, int]:
    keys = [_heading_key(cell) for cell in cells]
    columns: dict[str, int] = {}
    for column, spellings in headings.items():
        for key in map(_heading_key, spellings):
            if key in keys:
                columns.setdefault(column, keys.index(key))
    return columns


def _heading_key(heading: str) -> str:
    return re.sub(r"[\s_.:#*()\ufeff-]", "", heading).casefold()


def _quoted_rows(lines: Iterable[str], separator: str) -> Iterator[tuple[int, list[str]]]:
    trimmed = (re.sub(r'(?<=") +(?=[\r\n]*$)', "", line) if '" ' in line[-80:] else line for line in lines)
    reader = csv.reader(trimmed, delimiter=separator, skipinitialspace=True, strict=True)
    consumed = 0
    for cells in reader:
        yield reader.line_num - consumed, cells
        consumed = reader.line_num


def _tab_rows(lines: Iterator[str]) -> Iterator[tuple[int, list[str]]]:
    """Spreadsheets quote TSV cells and databases do not, so quotes count only where they are well formed."""
    while (line := next(lines, None)) is not None:
        row = None
        if line.startswith('"') or '\t"' in line:
            lines, ahead = tee(lines)
            row = _quoted_tab_row(line, ahead)
            del ahead  # or it would hold on to the rest of the file
        row = row or (1, line.rstrip("\r\n").split("\t"))
        for _ in range(row[0] - 1):
            next(lines)
        yield row


def _quoted_tab_row(line: str, following: Iterator[str]) -> tuple[int, list[str]] | None:
    candidates = (text for part in ([line], islice(following, MAX_QUOTED_TSV_LINES)) for text in part)
    reader = csv.reader(candidates, delimiter="\t", strict=True)
    try:
        cells = next(reader)
    except csv.Error:
        return None
    swallowed_rows = reader.line_num > 1 and any("\t" in cell for cell in cells)
    return None if swallowed_rows else (reader.line_num, cells)
