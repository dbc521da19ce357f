"""Printing rows as a table, CSV or JSON."""

import argparse
import csv
import json
import math
import sys
from collections.abc import Iterable, Sequence
from decimal import Decimal
from itertools import chain, islice
from typing import Any

from medline_mm.support.spreadsheet import as_cell

# Column widths come from the first rows, so that a long result streams.
ROWS_MEASURED = 1000
WIDEST_PADDING = 60

Rows = Iterable[Sequence[Any]]


def add_format_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--format", choices=list(_WRITERS), default="table", help="(default: table)")


def print_rows(columns: Sequence[str], rows: Rows, form: str = "table") -> None:
    _WRITERS[form](columns, rows)


def _print_table(columns: Sequence[str], rows: Rows) -> None:
    rows = iter(rows)
    first = list(islice(rows, ROWS_MEASURED))
    layouts = []
    for index, column in enumerate(columns):
        values = [row[index] for row in first]
        width = min(WIDEST_PADDING, max(len(_shown(value)) for value in [column, *values]))
        layouts.append(
            (">" if any(isinstance(value, int | float | Decimal) for value in values) else "<", width)
        )
    for row in chain([columns, ["-" * width for _, width in layouts]], first, rows):
        cells = (f"{_shown(value):{side}{width}}" for value, (side, width) in zip(row, layouts, strict=True))
        print("  ".join(cells).rstrip())


def _shown(value: Any) -> str:
    if isinstance(value, float):
        return f"{value:.2f}" if abs(value) >= 0.1 or value == 0 else f"{value:.2g}"
    text = "" if value is None else "; ".join(map(str, value)) if isinstance(value, list) else str(value)
    return text if text.isprintable() else "".join(letter if letter.isprintable() else " " for letter in text)


def _print_csv(columns: Sequence[str], rows: Rows) -> None:
    writer = csv.writer(sys.stdout, lineterminator="\n")
    for row in chain([columns], rows):
        values = ("; ".join(map(str, value)) if isinstance(value, list) else value for value in row)
        writer.writerow([as_cell(value) if isinstance(value, str) else value for value in values])


def _print_json(columns: Sequence[str], rows: Rows) -> None:
    print("[", end="")
    for number, row in enumerate(rows):
        values = (None if isinstance(value, float) and not math.isfinite(value) else value for value in row)
        record = json.dumps(dict(zip(columns, values, strict=True)), ensure_ascii=False, default=_plain)
        print(",\n " if number else "", record, sep="", end="")
    print("]")


def _plain(value: Any) -> float | str:
    return float(value) if isinstance(value, Decimal) else str(value)


_WRITERS = {"table": _print_table, "csv": _print_csv, "json": _print_json}
