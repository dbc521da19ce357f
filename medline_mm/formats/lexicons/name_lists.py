"""Lists of chemical names: ChemIDplus XML, a table with a name column, JSON, or one name a line."""

import csv
import io
import json
import os
import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import NamedTuple

from lxml import etree

from medline_mm.formats.lexicons.xml_records import is_xml, xml_records
from medline_mm.support.delimited import HEADER_SEARCH_LINES, SEPARATORS, find_header, read_rows
from medline_mm.support.errors import InputError
from medline_mm.support.files import Location, as_text, open_bytes

HEADINGS = {
    "name": [
        *("name", "names", "chemical name", "compound name", "substance name", "drug name", "preferred name"),
        *("iupac name", "synonym", "term", "chemical", "compound"),
    ],
    "substance": ["id", "compound id", "substance id", "identifier", "cid", "cas", "cas rn", "cas number"],
}
CHEMID_RECORDS = {"file": "Chemical", "Chemical": "Chemical"}
_FORMS = "give ChemIDplus XML, a CSV or TSV with a `name` column, or one name a line"
# "[USAN:INN]" or "[INN-French]", but not the "[xylosyl-(1->6)-glucoside]" that is part of a name.
_TAG = re.compile(r" \[[A-Z][^\[\]]*\]")


class Entry(NamedTuple):
    """A name, and the identifier that it shares with its synonyms. A name without one is its own."""

    substance: str
    name: str


def read_name_list(location: Location) -> Iterator[Entry]:
    found = False
    with open_bytes(location) as stream:
        rows = _chemid(stream, location) if is_xml(stream) else _text(as_text(stream), location)
        for substance, listed in rows:
            if name := without_tags(listed):
                found = True
                yield Entry(substance or name, name)
    if not found:
        raise InputError(f"{location}: holds no names; {_FORMS}")


def distinct_names(entries: Iterable[Entry]) -> list[str]:
    """Lists repeat a name for each of its types and sources, which should not add to its weight."""
    return list(dict.fromkeys(entry.name for entry in entries))


def without_tags(name: str) -> str:
    """Drop closing tags such as "[USAN:INN]". A space sets them apart from the brackets of a name."""
    name = " ".join(name.split())
    end = len(name)
    while (start := name.rfind(" [", 0, end)) >= 0 and _TAG.fullmatch(name, start, end):
        end = start
    return name[:end]


def chemid_names(chemical: etree._Element) -> list[str]:
    """A ChemIDplus record's names, its display name first."""
    names = [name.text or "" for name in chemical.iterfind("NameList/*")]
    return list(dict.fromkeys([chemical.get("displayName", ""), *names]))


def _chemid(stream: io.BufferedReader, location: Location) -> Iterator[tuple[str, str]]:
    for chemical in xml_records(stream, location, CHEMID_RECORDS, f"ChemIDplus; {_FORMS}"):
        for name in chemid_names(chemical):
            yield chemical.get("id", ""), name


def _text(lines: Iterator[str], location: Location) -> Iterator[tuple[str, str]]:
    suffix = os.fspath(location).lower().removesuffix(".gz").rpartition(".")[2]
    if suffix == "json":
        yield from _json("".join(lines), location)
        return
    first_lines = list(islice(lines, HEADER_SEARCH_LINES))
    lines = chain(first_lines, lines)
    header = find_header(first_lines, HEADINGS, ["name"])
    # In a plain list, "Compound" or "Term" some way down is an entry, and the lines above it are too.
    if header and (len(header.cells) > 1 or header.line == 1 or "name" in header.cells[0].lower()):
        for row in read_rows(lines, header, location):
            yield row.cells.get("substance", ""), row.cells["name"]
        return
    if suffix in ("obo", "sdf"):
        raise InputError(f"{location}: .{suffix} files are not name lists; {_FORMS}")
    for number, line in enumerate(lines, 1):
        cells = _cells(line.strip(), SEPARATORS if suffix in ("csv", "tsv") else "\t")
        if len(cells) > 1:
            raise InputError(f"{location}, line {number}: several columns, but none is headed `name`")
        yield from (("", cell) for cell in cells)


def _json(text: str, location: Location) -> Iterator[tuple[str, str]]:
    """An object with a list of names under each identifier."""
    try:
        content = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{location}: broken JSON ({error})") from error
    for substance, names in content.items() if isinstance(content, dict) else [("", None)]:
        if not isinstance(names, list) or not all(isinstance(name, str) for name in names):
            raise InputError(f'{location}: JSON that is not a name list like {{"id": ["name"]}}; {_FORMS}')
        yield from ((substance, name) for name in names)


def _cells(line: str, separators: str) -> list[str]:
    readings = (next(csv.reader([line], delimiter=separator), []) for separator in separators)
    return max(([cell for cell in cells if cell] for cells in readings), key=len)
