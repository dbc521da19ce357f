"""Streaming the records of a publisher's XML file."""

import io
import re
from collections.abc import Iterator, Mapping

from lxml import etree

from medline_mm.support.errors import InputError
from medline_mm.support.files import Location


def is_xml(stream: io.BufferedReader) -> bool:
    return re.match(rb"(\xef\xbb\xbf)?\s*<[?!A-Za-z]", stream.peek(1024)) is not None


def xml_records(
    stream: io.BufferedReader, location: Location, record_tags: Mapping[str, str], expected: str
) -> Iterator[etree._Element]:
    """Each record, emptied once it has been seen. `record_tags` gives the record's tag for each root."""
    events = etree.iterparse(stream, ("start", "end"), resolve_entities=False, no_network=True)
    try:
        _, root = next(events)
        if root.tag not in record_tags:
            raise InputError(f"{location}: XML with the root <{root.tag}>, not {expected}")
        tag = record_tags[root.tag]
        for event, element in events:
            if event == "end" and element.tag == tag:
                yield element
                element.clear()
                while element.getprevious() is not None and element is not root:
                    del element.getparent()[0]
    except etree.XMLSyntaxError as error:
        raise InputError(f"{location}: broken or truncated XML ({error.msg})") from error
