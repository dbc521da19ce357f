"""Background text: any plain text, less the header and licence of a Project Gutenberg book."""

import re
from collections.abc import Iterator
from itertools import chain, islice

from medline_mm.support.errors import InputError
from medline_mm.support.files import Location, open_text

HEADER_SEARCH_LINES = 1000
_START = re.compile(r"\s*(\*{3}\s*START OF TH(IS|E) PROJECT GUTENBERG|\*END\*? ?THE SMALL PRINT)", re.I)
_END = re.compile(r"\s*(\*{3}\s*)?END OF (THIS |THE )?PROJECT GUTENBERG", re.I)


def read_book(location: Location) -> Iterator[str]:
    """The lines that hold text. Books joined into one file each lose their licence."""
    found = False
    with open_text(location) as stream:
        first_lines = list(islice(stream, HEADER_SEARCH_LINES))
        in_book = not any(map(_START.match, first_lines))
        for line in chain(first_lines, stream):
            if _START.match(line):
                in_book = True
            elif _END.match(line):
                in_book = False
            elif in_book and not line.isspace():
                found = True
                yield line
    if not found:
        raise InputError(f"{location}: holds no text")
