"""How a field's text becomes its value, whatever the file's form."""

import re
from collections.abc import Iterable

from medline_mm.support.errors import InputError

# The largest real citations, with thousands of authors, take a few megabytes.
MAX_RECORD_BYTES = 20 << 20
MAX_PMID_DIGITS = 18
MAX_VERSION_DIGITS = 9
YEAR = r"(?:^|[^0-9])(?P<year>[12][0-9]{3})(?:[^0-9]|$)"

_LAYOUT = re.compile(r"(?<! ) *[\t\r\n][ \t\r\n]*")


def replace_layout(text: str, replacement: str) -> str:
    """Replaces each run of white space that holds a line break or a tab."""
    return _LAYOUT.sub(replacement, text) if "\n" in text or "\t" in text or "\r" in text else text


def one_line(text: str) -> str:
    return replace_layout(text, " ").strip()


def first(texts: Iterable[str]) -> str | None:
    return next(filter(None, texts), None)


def joined(texts: Iterable[str], separator: str) -> str | None:
    return separator.join(filter(None, texts)) or None


def year_in(date: str | None) -> int | None:
    match = re.search(YEAR, date or "")
    return int(match["year"]) if match else None


def parse_pmid(text: str, place: str) -> int:
    return _parse_number(text, MAX_PMID_DIGITS, "a PMID", place)


def parse_version(text: str, place: str) -> int:
    return _parse_number(text, MAX_VERSION_DIGITS, "a PMID's version", place)


def too_large(place: object, what: str) -> InputError:
    return InputError(f"{place}: {what} is over {MAX_RECORD_BYTES >> 20} MB, which is the limit")


def _parse_number(text: str, max_digits: int, what: str, place: str) -> int:
    text = text.strip()
    if text.isascii() and text.isdigit() and len(text) <= max_digits and int(text) > 0:
        return int(text)
    raise InputError(f"{place}: {text[:40]!r} is not {what} (a number from 1, of up to {max_digits} digits)")
