"""The plain reader of NLM's XML: any encoding, any kind of set, and the wording of every error."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any

from lxml import etree

from medline_mm.sources.medline.records import Record
from medline_mm.sources.medline.values import MAX_RECORD_BYTES, too_large
from medline_mm.sources.medline.xml_fields import CITATION_TAGS, DELETION_TAGS, Element, records_of
from medline_mm.support.errors import InputError
from medline_mm.support.files import Location

SET_TAGS = ("PubmedArticleSet", "MedlineCitationSet", "PubmedBookArticleSet", "BookDocumentSet")
RECORD_TAGS = CITATION_TAGS + DELETION_TAGS
# Each costs up to 250 bytes in lxml's tree, so the limit on bytes alone would not bound memory.
MAX_RECORD_MARKUP = 1_000_000
FEED_BYTES = 1 << 16


def check_root(head: bytes, source: Location) -> None:
    """Refuses XML that is not MEDLINE's, or that declares entities, from its first bytes."""
    parser = _parser(events=("start",))
    with suppress(etree.XMLSyntaxError):  # `read_xml` meets it again and words it
        parser.feed(head)
    for _, root in parser.read_events():
        declarations = root.getroottree().docinfo.internalDTD
        if declarations is not None and declarations.entities():
            raise InputError(f"{source}: declares XML entities, which MEDLINE never does; they are refused")
        if root.tag not in SET_TAGS + RECORD_TAGS:
            raise _not_medline(root, source)
        return
    for _ in read_xml([head], source):
        pass
    raise InputError(f"{source}: not MEDLINE XML (no element starts near the top)")


def read_xml(blocks: Iterable[bytes], source: Location, skipped_lines: int = 0) -> Iterator[Record]:
    """Streams the records. `skipped_lines` were cut out after the root's start tag."""
    parser = _parser(events=("end",), tag=RECORD_TAGS)
    pending_bytes = pending_markup = 0
    try:
        for piece in _pieces(blocks):
            parser.feed(piece)
            _raise_logged_error(parser)
            pending_bytes += len(piece)
            pending_markup += piece.count(b"<") + piece.count(b"=")
            for element in _finished_records(parser, source):
                pending_bytes = pending_markup = 0
                yield from records_of(element, f"{source}, line {element.sourceline + skipped_lines}")
            _check_record_size(pending_bytes, pending_markup, source)
    except etree.XMLSyntaxError as error:
        raise InputError(f"{source}: {_cause(error, skipped_lines)}") from error
    try:
        root = parser.close()
    except etree.XMLSyntaxError as error:
        raise InputError(f"{source}: truncated (the XML ends early); fetch it again") from error
    for element in _finished_records(parser, source):
        yield from records_of(element, f"{source}, line {element.sourceline + skipped_lines}")
    if root.tag in SET_TAGS:
        _discard(list(root), source)


def _parser(**selection: Any) -> etree.XMLPullParser:
    return etree.XMLPullParser(
        **selection,
        load_dtd=False,
        no_network=True,
        resolve_entities="internal",
        remove_comments=True,
        remove_pis=True,
    )


def _pieces(blocks: Iterable[bytes]) -> Iterator[bytes]:
    return (block[at : at + FEED_BYTES] for block in blocks for at in range(0, len(block), FEED_BYTES))


def _raise_logged_error(parser: etree.XMLPullParser) -> None:
    """libxml2 reads on past an unknown entity or prefix, and lxml would say so only at the end."""
    for entry in parser.feed_error_log.filter_from_errors():
        raise etree.XMLSyntaxError(f"{entry.message}, line {entry.line}", entry.type, entry.line, 0)


def _finished_records(parser: etree.XMLPullParser, source: Location) -> Iterator[Element]:
    for _, element in parser.read_events():
        parent = element.getparent()
        if parent is None:
            yield element
        elif parent.getparent() is None and parent.tag in SET_TAGS:
            _discard(list(element.itersiblings(preceding=True)), source)
            yield element
            element.clear(keep_tail=True)


def _discard(children: list[Element], source: Location) -> None:
    """Frees the children of a set that have been read. Any other child might hide citations."""
    for child in children:
        if child.tag not in RECORD_TAGS:
            raise _not_medline(child, source)
        child.getparent().remove(child)


def _check_record_size(size: int, markup: int, source: Location) -> None:
    if size > MAX_RECORD_BYTES:
        raise too_large(source, "a record")
    if markup > MAX_RECORD_MARKUP:
        raise InputError(
            f"{source}: a record has over {MAX_RECORD_MARKUP:,} tags and attributes, which is the limit"
        )


def _not_medline(element: Element, source: Location) -> InputError:
    for error in element.iter("ERROR"):
        return InputError(f"{source}: an error reply from NCBI, not citations: {(error.text or '')[:200]!r}")
    if element.tag in ("eSearchResult", "eSummaryResult"):
        return InputError(f"{source}: a search reply without abstracts; get the citations with EFetch")
    if element.tag.lower().rpartition("}")[2] == "html":
        return InputError(f"{source}: an HTML page, not MEDLINE; fetch it again")
    return InputError(f"{source}: not MEDLINE XML (<{element.tag[:80]}> is no citation or set of citations)")


def _cause(error: etree.XMLSyntaxError, skipped_lines: int) -> str:
    message = " ".join(error.msg.split())
    if "Excessive depth" in message:
        return "elements are nested over 256 deep, which is the limit"
    if "XML_PARSE_HUGE" in message:
        return "a text or tag is over 10 MB, which is the limit"
    if "Extra content" in message or "only at the start" in message:
        return "more follows the end of the XML; if files were joined, give them separately"
    message = re.sub(r"(?<=line )\d+", lambda line: str(int(line[0]) + skipped_lines), message)
    return f"corrupt XML ({message[:200]})"
