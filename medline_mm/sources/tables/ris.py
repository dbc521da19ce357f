"""RIS, as reference managers save it."""

import re
from collections.abc import Iterable, Iterator

from medline_mm.support.errors import InputError
from medline_mm.text.document import Document

DASH = "[-–—]"  # a word processor changes the hyphen after a tag
START = re.compile(rf"\ufeff?\s*TY\s{{1,2}}{DASH}\s", re.IGNORECASE)
_FIELD = re.compile(
    rf"\ufeff?(?:([A-Z][A-Z0-9])\s{{2}}|((?i:TY|ER|TI|T1|AB|N2|ID|AN|DO))\s{{1,2}}){DASH}(?:\s|$)"
)


def read_ris(lines: Iterable[str], source: str) -> Iterator[Document]:
    """A record is known by its accession number, its own id or its DOI, or else by its place in the file."""
    fields: dict[str, list[str]] | None = None
    tag, count = "", 0
    for line in (raw.rstrip() for raw in lines):
        if field := _FIELD.match(line):
            tag, line = (field[1] or field[2]).upper(), line[field.end() :]
            if tag in ("TY", "ER"):
                if fields is not None:
                    yield _document(fields, count, source)
                fields, count = ({}, count + 1) if tag == "TY" else (None, count)
        if fields is not None and line.strip():
            fields.setdefault(tag, []).append(line.strip())
    if fields is not None:
        raise InputError(
            f"{source}: its last record has no ER line, so the file is cut short; export it again"
        )


def _document(fields: dict[str, list[str]], number: int, source: str) -> Document:
    def text(*tags: str) -> str:
        return next((" ".join(fields[tag]) for tag in tags if tag in fields), "")

    return Document.citation(
        text("AN", "ID", "DO") or str(number), text("TI", "T1"), text("AB", "N2"), source
    )
