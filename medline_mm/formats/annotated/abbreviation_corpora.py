"""Corpora of abbreviation definitions in BioC XML: a relation links each ShortForm to its LongForm."""

from collections.abc import Iterator
from typing import NamedTuple

from lxml import etree

from medline_mm.formats.annotated.bioc import bare_document, document_elements, own_text
from medline_mm.support.errors import InputError
from medline_mm.support.files import Location, open_bytes


class GoldDocument(NamedTuple):
    """`pairs` holds a (short form, long form) for each definition."""

    identifier: str
    passages: list[str]
    pairs: list[tuple[str, str]]


def read_abbreviation_corpus(location: Location) -> list[GoldDocument]:
    with open_bytes(location) as stream:
        documents = [_document(element, location) for element in document_elements(stream, location)]
    if not any(document.pairs for document in documents):
        raise InputError(f"{location}: no BioC relation links a ShortForm to a LongForm")
    return documents


def _document(element: etree._Element, location: Location) -> GoldDocument:
    document = bare_document(element, location)
    passages = [document.text[start:end] for start, end, _ in document.passages if start < end]
    return GoldDocument(document.id, passages, list(_pairs(element, location)))


def _pairs(document: etree._Element, location: Location) -> Iterator[tuple[str, str]]:
    # An id may be used again in the next passage, so a relation's own passage is asked first.
    forms = {}
    for annotation in document.iter("{*}annotation"):
        for scope in (annotation.getparent(), document):
            forms[scope, annotation.get("id")] = own_text(annotation)
    for relation in document.iter("{*}relation"):
        nodes = {node.get("role", "").lower(): node.get("refid") for node in relation.iter("{*}node")}
        if "shortform" in nodes and "longform" in nodes:
            short, long = (
                forms.get((relation.getparent(), nodes[role])) or forms.get((document, nodes[role]))
                for role in ("shortform", "longform")
            )
            if not short or not long:
                raise InputError(
                    f"{location}, line {relation.sourceline}: the relation's annotation is missing or empty"
                )
            yield short, long
