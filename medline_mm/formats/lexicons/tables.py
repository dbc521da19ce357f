"""Tables of names with identifiers: ChEBI's flat files, PubChem's lists, or anyone's."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from medline_mm.formats.lexicons import name_lists
from medline_mm.formats.lexicons.entries import INCHIKEY, IS_A, Entry, NameKind, Publication, prefixed
from medline_mm.formats.lexicons.obo import CHEBI, without_markup
from medline_mm.support.delimited import Header, find_header, read_rows
from medline_mm.support.errors import InputError
from medline_mm.support.spreadsheet import MISSING, plain_number
from medline_mm.text.labels import CHEMICAL, usual_label

_HEADINGS = {
    "name": [*name_lists.HEADINGS["name"], "label"],
    # In ChEBI's files, `id` only numbers the rows.
    "id": [
        *("chebi accession", "compound id", *name_lists.HEADINGS["substance"]),
        *("mesh id", "chebi id", "pubchem cid", "drugbank id", "chemical id", "accession", "code", "ui"),
    ],
    "type": ["type", "name type"],
    "synonyms": ["synonyms", "synonym", "aliases"],
    "label": ["label", "kind"],
    "parents": ["parents", "parent", "broader"],
    "inchikey": ["inchikey", "standard inchikey"],
    "taxon": ["taxon", "tax id"],
    "cid": ["cid", "pubchem cid"],
    "accession": ["chebi accession"],
    "merged_into": ["parent id"],
    "adapted": ["adapted"],
}
_PRIMARY_TYPES = {
    *("name", "primary", "primary name", "preferred", "preferred name", "common"),
    *("descriptor", "supplementary", "display name", "mesh heading"),
}
_SEPARATOR = re.compile(r"\||; ")


class NameRow(NamedTuple):
    """`merged_into` is set for one of ChEBI's secondary identifiers."""

    identifier: str
    name: str
    is_primary: bool
    synonyms: list[str]
    merged_into: str
    line: int
    cells: dict[str, str]


def find_name_header(first_lines: Sequence[str]) -> Header | None:
    if not (header := find_header(first_lines, _HEADINGS, ["id", "name"])):
        return None
    columns = header.columns
    doubled = [column for column in ("synonyms", "label") if columns.get(column) == columns["name"]]
    return header._replace(columns={column: at for column, at in columns.items() if column not in doubled})


def is_chebi(header: Header) -> bool:
    return "accession" in header.columns or "adapted" in header.columns


def name_rows(lines: Iterable[str], header: Header, source: object) -> Iterator[NameRow]:
    has_kinds = "type" in header.columns or "adapted" in header.columns
    named: set[str] = set()
    for line, cells in read_rows(lines, header, source):
        identifier, name, merged_into = cells["id"], cells["name"], ""
        if is_chebi(header):
            identifier = f"CHEBI:{identifier.removeprefix('CHEBI:')}"
            name = "" if name == "null" else without_markup(name)
            merged_into = f"CHEBI:{cells['merged_into']}" if cells.get("merged_into", "").isdigit() else ""
        if not identifier:  # a substance that has yet to get one, or a note under the table
            continue
        if has_kinds:
            kind = " ".join(re.findall("[a-z]+", cells.get("type", "").lower()))
            is_primary = not is_chebi(header) and kind in _PRIMARY_TYPES
        elif is_primary := bool(name) and identifier not in named and not merged_into:
            named.add(identifier)
        names = [name, *_SEPARATOR.split(cells.get("synonyms", ""))]
        name, *synonyms = names if is_chebi(header) else map(name_lists.without_tags, names)
        yield NameRow(identifier, name, is_primary, list(filter(None, synonyms)), merged_into, line, cells)


def table_entries(
    lines: Iterable[str], header: Header, publication: Publication, source: object, as_written: bool
) -> Iterator[Entry]:
    """An entry for each row. A row without a label is a chemical's."""
    is_pubchem = header.columns.get("cid") == header.columns["id"]
    own_prefix = "PubChem" if is_pubchem else re.sub(r"\W", "_", publication.name.partition(".")[0])
    if is_chebi(header):
        publication.name, publication.terms = CHEBI, "CC BY 4.0"

    def full(identifier: str) -> str:
        """Bare numbers from two tables would be taken for each other."""
        if as_written:
            return identifier
        return f"{own_prefix}:{identifier}" if identifier.isdecimal() else prefixed(identifier)

    for row in name_rows(lines, header, source):
        cells = {column: cell for column, cell in row.cells.items() if cell not in MISSING}
        label = usual_label("_".join(cells.get("label", "").lower().split())) or CHEMICAL
        entry = Entry(full(row.merged_into or row.identifier), row.name if row.is_primary else "", label)
        entry.synonyms = [
            (name, NameKind.SYNONYM) for name in (row.name, *row.synonyms) if name and name != entry.name
        ]
        entry.parents = [
            (full(one), IS_A) for one in re.split(r"\s*[|;,]\s*", cells.get("parents", "")) if one
        ]
        entry.xrefs = [row.identifier] if row.merged_into else []
        entry.inchikey = key[0] if (key := INCHIKEY.search(cells.get("inchikey", "").upper())) else None
        if taxon := plain_number(cells.get("taxon", "").rpartition(":")[2]):
            if not taxon.isdecimal() or len(taxon) > 9:
                raise InputError(
                    f"{source}, line {row.line}: the taxon {taxon[:40]!r} is not NCBI's number for one"
                )
            entry.taxon = int(taxon)
        yield entry
