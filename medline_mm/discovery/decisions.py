"""What a curator has settled: the sheet that they fill in, and the file that keeps it.

That file is also a table of names for `vocabulary build`, which passes over the rejected rows, since those
have no identifier.
"""

import csv
import hashlib
import io
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice
from typing import NamedTuple

from medline_mm.discovery.name_forms import ACRONYM, form_of
from medline_mm.names.spelling import spelling_key
from medline_mm.support import delimited
from medline_mm.support.errors import InputError
from medline_mm.support.files import Location, open_text
from medline_mm.support.spreadsheet import as_text_cell
from medline_mm.support.versions import Format

FORMAT = "medline-mm decisions"
VERSIONS: Format[dict[str, str]] = Format()
ACCEPT, REJECT, MAP = "accept", "reject", "map"
_WORDS = {
    **dict.fromkeys([ACCEPT, "accepted", "a", "yes", "y", "new"], ACCEPT),
    **dict.fromkeys([REJECT, "rejected", "r", "no", "n"], REJECT),
    **dict.fromkeys([MAP, "mapped", "m", "known"], MAP),
}
_READ = (
    "name",
    "decision",
    "maps_to",
    "identifier",
    "synonyms",
    "inchikey",
    "smiles",
    "formula",
    "pmids",
    "note",
    "format",
)


def keys_of(names: Iterable[str], inchikey: str | None) -> set[str]:
    """What a substance is known again by, in a later queue."""
    return {*(spelling_key(name) for name in names if form_of(name) != ACRONYM), *filter(None, [inchikey])}


class Decision(NamedTuple):
    identifier: str  # a new one, that of the concept that it is mapped to, or none
    name: str
    decision: str
    synonyms: list[str]
    inchikey: str
    smiles: str
    formula: str
    pmids: str
    note: str

    @property
    def keys(self) -> set[str]:
        return {spelling_key(self.name), *keys_of(self.synonyms, self.inchikey)}


def read_decisions(location: Location, identify: Callable[[str], str | None] = str) -> list[Decision]:
    """From a judged sheet or from the file.

    `identify` gives the identifier of a concept that is mapped to.
    """
    decisions = []
    for line, raw in _rows(location):
        cells = dict.fromkeys(_READ, "") | {column: cell.removeprefix("'") for column, cell in raw.items()}
        try:
            if version := re.fullmatch(rf"{FORMAT} ([0-9]{{1,9}})", cells["format"].lower()):
                cells = VERSIONS.migrated(cells, int(version[1]), "the row")
            if cells["decision"] or cells["maps_to"]:
                decisions.append(_decision(cells, identify))
        except InputError as error:
            raise InputError(f"{location}, line {line} ({cells['name'][:60]}): {error}") from None
    return decisions


def _rows(location: Location) -> Iterator[delimited.Row]:
    with open_text(location) as stream:
        first = list(islice(stream, delimited.HEADER_SEARCH_LINES))
        if not (header := delimited.find_header(first, {column: [column] for column in _READ}, _READ[:2])):
            raise InputError(
                f"{location}: no header with the columns name and decision; give a sheet from `discover`"
            )
        yield from delimited.read_rows(chain(first, stream), header, location)


def _decision(cells: Mapping[str, str], identify: Callable[[str], str | None]) -> Decision:
    verdict, identifier = _WORDS.get(cells["decision"].lower().rstrip(".") or MAP), cells["identifier"]
    if not verdict or not cells["name"]:
        raise InputError(
            f"cannot read {cells['decision'][:40]!r}; give a name, and write accept, reject or map, or "
            f"nothing"
        )
    if cells["maps_to"] and verdict != MAP:
        raise InputError(f"it is to {verdict}, and yet has a concept in maps_to; clear one of the two")
    if verdict == MAP and not (
        identifier := identifier or (cells["maps_to"] and identify(cells["maps_to"])) or ""
    ):
        raise InputError(
            f"maps_to must hold the identifier or the name of one of the vocabulary's concepts, not "
            f"{cells['maps_to'][:60]!r}"
        )
    if verdict == ACCEPT and not identifier:
        identifier = (
            "NEW:"
            + hashlib.sha256((cells["inchikey"] or spelling_key(cells["name"])).encode()).hexdigest()[:10]
        )
    # An acronym means this only where a text says so, which the linker sees for itself.
    synonyms = [name for name in re.split(r"\||; ", cells["synonyms"]) if name and form_of(name) != ACRONYM]
    rest = (cells[column] for column in Decision._fields[4:])
    return Decision(identifier * (verdict != REJECT), cells["name"], verdict, synonyms, *rest)


def merged(earlier: Sequence[Decision], later: Iterable[Decision]) -> list[Decision]:
    """A later decision on a name takes the place of an earlier one."""
    return list({spelling_key(decision.name): decision for decision in (*earlier, *later)}.values())


def cell(value: object) -> str:
    text = "|".join(value) if isinstance(value, list) else "" if value is None else str(value)
    return as_text_cell(text) if isinstance(value, str | list) and not text.isdecimal() else text


def table_bytes(columns: Sequence[str], rows: Iterable[Mapping[str, object]]) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerows([columns, *([cell(row.get(column)) for column in columns] for row in rows)])
    return text.getvalue().encode("utf-8-sig")  # without the mark, Excel garbles Greek letters


def decisions_bytes(decisions: Iterable[Decision]) -> bytes:
    """`type` tells `vocabulary build` that a mapped name must not become its concept's own."""
    stamp = f"{FORMAT} {VERSIONS.version}"
    rows = (
        one._asdict() | {"type": "synonym" if one.decision == MAP else "name", "format": stamp}
        for one in decisions
    )
    return table_bytes([*Decision._fields, "type", "format"], rows)
