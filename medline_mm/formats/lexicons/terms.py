"""Names with identifiers: MeSH and ChemIDplus XML, ChEBI's OBO and flat files, or anyone's table."""

import html
import re
from collections.abc import Iterable, Iterator
from itertools import chain, groupby, islice
from typing import NamedTuple

from lxml import etree

from medline_mm.formats.lexicons import name_lists
from medline_mm.formats.lexicons.xml_records import is_xml, xml_records
from medline_mm.sources.medline.inputs import file_name
from medline_mm.support.delimited import HEADER_SEARCH_LINES, Header, find_header, read_rows
from medline_mm.support.errors import InputError
from medline_mm.support.files import Location, as_text, open_bytes

_FORMS = "give MeSH or ChemIDplus XML, ChEBI's OBO or TSV, or a CSV or TSV with `id` and `name` columns"
_RECORDS = name_lists.CHEMID_RECORDS | {
    "DescriptorRecordSet": "DescriptorRecord",
    "SupplementalRecordSet": "SupplementalRecord",
}
_HEADINGS = {
    "name": [*name_lists.HEADINGS["name"], "label"],
    # In ChEBI's files, `id` only numbers the rows.
    "id": [
        *("chebi accession", "compound id", *name_lists.HEADINGS["substance"]),
        *("mesh id", "chebi id", "pubchem cid", "drugbank id", "chemical id", "accession", "code", "ui"),
    ],
    "type": ["type", "name type"],
    "synonyms": ["synonyms", "synonym", "aliases"],
    "accession": ["chebi accession"],
    "parent": ["parent id"],
    "adapted": ["adapted"],
}
_PRIMARY_TYPES = {
    *("name", "primary", "primary name", "preferred", "preferred name", "common"),
    *("descriptor", "supplementary", "display name", "mesh heading"),
}
_MARKUP = re.compile(r"</?(?:i|em|b|sub|sup|small|smallsup|smallsub|stereo|ital)>")
_OBO_SYNONYM = re.compile(r'"((?:[^"\\]|\\.)*)"(.*)')
_OBO_STRUCTURE = re.compile(r"\b(?:SMILES|InChI|InChIKey|FORMULA)\b")


class Term(NamedTuple):
    lexicon: str
    identifier: str
    name: str
    is_primary: bool


def read_lexicon(location: Location) -> Iterator[Term]:
    """A publisher's files share its lexicon's name. Any other table is a lexicon named after its file."""
    found = False
    with open_bytes(location) as stream:
        if is_xml(stream):
            records = xml_records(stream, location, _RECORDS, f"a lexicon; {_FORMS}")
            terms = (term for record in records for term in _xml_terms(record))
        else:
            terms = (term for term in _text_terms(as_text(stream), location))
        for lexicon, identifier, listed, is_primary in terms:
            if name := name_lists.without_tags(listed):
                found = True
                yield Term(lexicon, identifier, name, is_primary)
    if not found:
        raise InputError(f"{location}: holds no chemical names; {_FORMS}")


def _xml_terms(record: etree._Element) -> Iterator[Term]:
    return _chemid_terms(record) if record.tag == "Chemical" else _mesh_terms(record)


def _chemid_terms(chemical: etree._Element) -> Iterator[Term]:
    identifier = chemical.findtext("NumberList/CASRegistryNumber", "").strip() or chemical.get("id", "")
    # A mixture's name is listed under each of its ingredients, and is none of them.
    mixtures = {name.text for name in chemical.iterfind("NameList/MixtureName")}
    names = [name for name in name_lists.chemid_names(chemical) if name.strip()]
    for number, name in enumerate(names):
        if identifier and (number == 0 or name not in mixtures):
            yield Term("ChemIDplus", identifier, name, number == 0)


def _mesh_terms(record: etree._Element) -> Iterator[Term]:
    trees = [tree.text or "" for tree in record.iterfind("TreeNumberList/TreeNumber")]
    # Tree D and class 1 are the chemicals; the rest are diseases, organisms, protocols and so on.
    if record.get("SCRClass", "1") != "1" or (trees and not any(tree.startswith("D") for tree in trees)):
        return
    if identifier := (record.findtext("DescriptorUI") or record.findtext("SupplementalRecordUI", "")).strip():
        heading = record.findtext("DescriptorName/String") or record.findtext("SupplementalRecordName/String")
        yield Term("MeSH", identifier, heading or "", True)
        for term in record.iterfind("ConceptList/Concept/TermList/Term/String"):
            if term.text != heading:
                yield Term("MeSH", identifier, term.text or "", False)


def _text_terms(lines: Iterator[str], location: Location) -> Iterator[Term]:
    first_lines = list(islice(lines, HEADER_SEARCH_LINES))
    lines = chain(first_lines, lines)
    if any(line.startswith(("format-version:", "[Term]")) for line in first_lines):
        return _obo_terms(lines, file_name(str(location)))
    if header := find_header(first_lines, _HEADINGS, ["id", "name"]):
        return _table_terms(lines, header, location)
    raise InputError(f"{location}: has no header with both an identifier and a name; {_FORMS}")


def _obo_terms(lines: Iterable[str], source: str) -> Iterator[Term]:
    is_term = False
    for is_heading, group in groupby(map(str.strip, lines), lambda line: line.startswith("[")):
        if is_heading:
            is_term = list(group)[-1] == "[Term]"
        elif is_term:
            pairs = (line.partition(":") for line in group)
            yield from _stanza_terms([(tag, value.strip()) for tag, _, value in pairs], source)


def _stanza_terms(fields: list[tuple[str, str]], source: str) -> Iterator[Term]:
    identifier = dict(fields).get("id", "").partition(" !")[0]
    if not identifier or ("is_obsolete", "true") in fields:
        return
    lexicon = "ChEBI" if identifier.startswith("CHEBI:") else source
    for tag, value in fields:
        synonym = _OBO_SYNONYM.match(value) if tag == "synonym" else None
        if tag == "name" or (synonym and not _OBO_STRUCTURE.search(synonym[2])):
            name = re.sub(r"\\(.)", r"\1", synonym[1] if synonym else value)
            yield Term(lexicon, identifier, _without_markup(name), tag == "name")


def _table_terms(lines: Iterable[str], header: Header, location: Location) -> Iterator[Term]:
    is_chebi = "accession" in header.columns or "adapted" in header.columns
    lexicon = "ChEBI" if is_chebi else file_name(str(location))
    has_synonyms = header.columns.get("synonyms", header.columns["name"]) != header.columns["name"]
    kinds = "type" in header.columns or "adapted" in header.columns
    named: set[str] = set()
    for _, cells in read_rows(lines, header, location):
        identifier, name = cells["id"], cells["name"]
        if is_chebi:
            parent = cells.get("parent", "")
            identifier = f"CHEBI:{parent if parent.isdigit() else identifier.removeprefix('CHEBI:')}"
            name = "" if name == "null" else _without_markup(name)
        if not identifier:  # a substance that has yet to get one, or a note under the table
            continue
        if kinds:
            is_primary = not is_chebi and _words(cells.get("type", "")) in _PRIMARY_TYPES
        elif is_primary := bool(name) and identifier not in named and not cells.get("parent", "").isdigit():
            named.add(identifier)
        yield Term(lexicon, identifier, name, is_primary)
        if has_synonyms:
            for synonym in re.split(r"\||; ", cells["synonyms"]):
                yield Term(lexicon, identifier, synonym, False)


def _words(label: str) -> str:
    return " ".join(re.findall("[a-z]+", label.lower()))


def _without_markup(name: str) -> str:
    return html.unescape(_MARKUP.sub("", name))
