"""BioC XML. Its offsets count UTF-8 bytes through the document, though many files count characters."""

import io
import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, datetime
from typing import NamedTuple
from xml.sax.saxutils import escape

import numpy as np
from lxml import etree

from medline_mm.support.errors import InputError
from medline_mm.text.document import OFFSET, Document, Passage, Range, Relation, Span, checked, labelled_span
from medline_mm.text.identifiers import relation_cells
from medline_mm.text.labels import ncbi_type
from medline_mm.text.relation_types import ncbi_relation, usual_type

_IDENTIFIER_KEYS = ("identifier", "mesh", "concept_id", "cui")
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


class _Piece(NamedTuple):
    """A passage or sentence: its offset in the file, and where each of its characters starts from there."""

    offset: int
    start: int
    boundaries: Sequence[int] | np.ndarray


def document_elements(stream: io.BufferedReader, source: object) -> Iterator[etree._Element]:
    """Each <document>, emptied once it has been seen."""
    try:
        for _, element in etree.iterparse(stream, tag="{*}document", resolve_entities="internal"):
            yield element
            element.clear()
            while element.getprevious() is not None and element.getparent() is not None:
                del element.getparent()[0]
    except etree.XMLSyntaxError as error:
        raise InputError(f"{source}: not well-formed BioC XML ({error.msg})") from error


def own_text(element: etree._Element) -> str:
    text = element.find("{*}text")
    return "" if text is None else "".join(text.itertext())


def bare_document(element: etree._Element, source: object) -> Document:
    """Without its annotations."""
    passages = [
        (_infons(passage).get("type", "text"), " ".join(map(own_text, _text_holders(passage))))
        for passage in element.iter("{*}passage")
    ]
    return Document.of(element.findtext("{*}id", "").strip(), passages, source)


def read_bioc(stream: io.BufferedReader, source: object) -> Iterator[Document]:
    for element in document_elements(stream, source):
        document = bare_document(element, source)
        failures = []
        for in_bytes in (True, False):
            spans: list[Span] = []
            try:
                spans.extend(_spans(element, document, in_bytes))
            except InputError as error:
                failures.append((len(spans), error))
            else:
                break
        else:  # the unit that fitted for longer is the file's own
            raise max(failures, key=lambda failure: failure[0])[1]
        yield document.with_spans(spans)._replace(relations=tuple(_relations(element)))


def _relations(element: etree._Element) -> Iterator[Relation]:
    """As BioRED writes them, or BC5CDR."""
    for infons in map(_infons, element.iter("{*}relation")):
        ends = infons.get("entity1") or infons.get("chemical"), infons.get("entity2") or infons.get("disease")
        if ends[0] and ends[1] and (name := infons.get("type") or infons.get("relation")):
            yield Relation(ends[0], ends[1], usual_type(name))


def _text_holders(passage: etree._Element) -> list[etree._Element]:
    return [passage] if own_text(passage) else passage.findall("{*}sentence") or [passage]


def _infons(element: etree._Element) -> dict[str, str]:
    return {infon.get("key", "").lower(): (infon.text or "").strip() for infon in element.findall("{*}infon")}


def _spans(element: etree._Element, document: Document, in_bytes: bool) -> Iterator[Span]:
    pieces, start = {}, 0
    for passage in element.iter("{*}passage"):
        for holder in _text_holders(passage):
            text = own_text(holder)
            offset = _number(
                holder.findtext("{*}offset", "0"), f"{document.source}, line {holder.sourceline}"
            )
            pieces[holder] = _Piece(offset, start, _byte_offsets(text) if in_bytes else range(len(text) + 1))
            start += len(text) + 1
    in_order = sorted(pieces.values(), key=lambda piece: piece.offset)
    for annotation in element.iter("{*}annotation"):
        place, infons = f"{document.source}, line {annotation.sourceline}", _infons(annotation)
        candidates = [pieces[annotation.getparent()]] if annotation.getparent() in pieces else in_order
        ranges = [_range(location, candidates, place) for location in annotation.findall("{*}location")]
        if not ranges:  # it is about the whole document
            continue
        identifier = next((infons[key] for key in _IDENTIFIER_KEYS if key in infons), "")
        span = labelled_span(ranges, infons.get("type") or infons.get("class") or "entity", identifier)
        span = span._replace(subclass=infons.get("class", span.subclass))
        yield checked(document.text, span, own_text(annotation) or None, place)


def _range(location: etree._Element, pieces: Sequence[_Piece], place: str) -> Range:
    offset, length = (_number(location.get(name, ""), place) for name in ("offset", "length"))
    return _position(offset, pieces, place), _position(offset + length - 1, pieces, place) + 1


def _position(offset: int, pieces: Sequence[_Piece], place: str) -> int:
    """The character that an offset falls in."""
    index = bisect_right(pieces, offset, key=lambda piece: piece.offset) - 1
    if index < 0 or offset - pieces[index].offset >= pieces[index].boundaries[-1]:
        raise InputError(f"{place}: the annotation reaches offset {offset}, which is outside its passage")
    piece = pieces[index]
    return piece.start + bisect_right(piece.boundaries, offset - piece.offset) - 1


def _number(text: str, place: str) -> int:
    if not OFFSET.fullmatch(text.strip()):
        raise InputError(f"{place}: an offset or length is {text[:20]!r}, not a whole number")
    return int(text)


def _byte_offsets(text: str) -> Sequence[int] | np.ndarray:
    """Where each character starts in UTF-8, and then where the text ends."""
    if text.isascii():
        return range(len(text) + 1)
    return np.flatnonzero(np.frombuffer(text.encode() + b" ", np.uint8) & 0xC0 != 0x80)


def bioc_chunks(documents: Iterable[Document], in_bytes: bool = True) -> Iterator[str]:
    """BioC's standard counts bytes. PubTator and the `bioc` package count characters."""
    yield (
        '<?xml version="1.0" encoding="UTF-8"?>\n<!DOCTYPE collection SYSTEM "BioC.dtd">\n<collection>\n'
        f"<source>medline-mm</source><date>{datetime.now(UTC):%Y%m%d}</date><key></key>\n"
    )
    for document in documents:
        yield "".join(_document_lines(document, in_bytes))
    yield "</collection>\n"


def _document_lines(document: Document, in_bytes: bool) -> Iterator[str]:
    offsets = _byte_offsets(document.text) if in_bytes else range(len(document.text) + 1)
    passages = document.passages or [Passage(0, len(document.text), "text")]
    held: list[list[str]] = [[] for _ in range(len(passages) + 1)]
    for number, span in enumerate(document.spans, 1):
        index = bisect_right(passages, span.start, key=lambda passage: passage.start) - 1
        annotation = _annotation(number, span, document, offsets)
        held[index if span.end <= passages[index].end else -1].append(annotation)
    yield f"<document><id>{_escaped(document.id)}</id>\n"
    for passage, annotations in zip(passages, held, strict=False):
        yield f"<passage>{_infon('type', passage.kind)}<offset>{offsets[passage.start]}</offset>"
        yield f"<text>{_escaped(document.text[passage.start : passage.end])}</text>\n"
        yield from annotations
        yield "</passage>\n"
    yield from held[-1]  # those that cross passages
    for number, (relation, *ends) in enumerate(document.placed_relations(), 1):
        if written := relation_cells(relation, [document.spans[end].identifier for end in ends]):
            infons = {"type": ncbi_relation(relation.type), "entity1": written[0], "entity2": written[1]}
            parts = [_infon(*item) for item in (infons | {"score": f"{relation.score:.6g}"}).items()]
            parts += [
                f'<node refid="{end + 1}" role="{role}"/>'
                for end, role in zip(ends, ("subject", "object"), strict=True)
            ]
            yield f'<relation id="R{number}">{"".join(parts)}</relation>\n'
    yield "</document>\n"


def _annotation(number: int, span: Span, document: Document, offsets: Sequence[int] | np.ndarray) -> str:
    infons = {
        "type": ncbi_type(span.label, document.labels),
        "class": span.subclass,
        "identifier": span.identifier,
    }
    text = _escaped(document.text_of(span))
    infons["score"] = "" if span.score is None else f"{span.score:.6g}"
    parts = [_infon(key, value) for key, value in infons.items() if value]
    parts += [
        f'<location offset="{offsets[start]}" length="{offsets[end] - offsets[start]}"/>'
        for start, end in span.ranges
    ]
    return f'<annotation id="{number}">{"".join(parts)}<text>{text}</text></annotation>\n'


def _infon(key: str, value: str) -> str:
    return f'<infon key="{key}">{_escaped(value)}</infon>'


def _escaped(text: str) -> str:
    """What XML cannot hold gives way to a character of as many bytes."""
    legal = _NOT_IN_XML.sub(lambda match: " " if match[0] < " " else "\ufffd", text)
    return escape(legal, {"\r": "&#13;"})
