"""Background files for training: plain text, or MEDLINE in any form that `extract` reads."""

from collections.abc import Iterable, Iterator
from itertools import islice

from medline_mm.formats.books import read_book
from medline_mm.formats.lexicons.xml_records import is_xml
from medline_mm.sources.medline.read import read_batches
from medline_mm.sources.medline.table_reader import find_citation_header
from medline_mm.sources.medline.text_reader import RECORD_START
from medline_mm.support.delimited import HEADER_SEARCH_LINES
from medline_mm.support.files import Location, as_text, open_bytes
from medline_mm.support.progress import note


def is_medline(location: Location) -> bool:
    """Any XML counts, so that the MEDLINE reader refuses other markup and no tags are learnt as words."""
    with open_bytes(location) as stream:
        if is_xml(stream):
            return True
        first_lines = list(islice(as_text(stream), HEADER_SEARCH_LINES))
    return any(map(RECORD_START.match, first_lines)) or find_citation_header(first_lines) is not None


def read_background(locations: Iterable[Location]) -> Iterator[str]:
    """The lines of plain text, and the titles and abstracts of MEDLINE."""
    for location in locations:
        if is_medline(location):
            for batch in read_batches(location, note):
                yield from filter(None, batch["title"].to_pylist() + batch["abstract"].to_pylist())
        else:
            yield from read_book(location)
