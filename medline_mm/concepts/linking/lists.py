"""A name that lists several things: "breast and ovarian cancer", "vitamins A, C and E", "ERK1/2"."""

import re
from collections.abc import Iterator

MAX_PARTS = 8
_SEPARATOR = re.compile(r",? (?:and/or|and|or|&) |, | ?/ ?(?![-+])|/(?=-\w)")
_SHORT = re.compile(r"-?(?:[0-9]+[A-Za-z]?|[A-Za-z][0-9]*|[IVX]+|alpha|beta|gamma|delta|[α-ω])")
_LAST_MARK = re.compile(
    r"(.+?)(?:(?<=[a-z]{3})s)?([- ]?)([0-9]+[A-Za-z]?|(?<![a-z])[A-Z][0-9]*|[IVX]+|alpha|beta|[α-ω])"
)


def readings_as_list(name: str) -> Iterator[list[str]]:
    """The ways in which the parts may share their words, the likeliest first."""
    parts = [part.strip() for part in _SEPARATOR.split(name)]
    if not 1 < len(parts) <= MAX_PARTS or not all(parts):
        return
    first, *others, last = parts
    if all(map(_SHORT.fullmatch, parts[1:])):
        if marked := _LAST_MARK.fullmatch(first):
            yield [marked[1] + marked[2] + mark.lstrip("-") for mark in (marked[3], *parts[1:])]
        return
    if all(part.endswith("-") for part in parts[:-1]) and "-" in last:
        yield [*(part + last.partition("-")[2] for part in parts[:-1]), last]
    last_words, first_words = last.split(), first.split()
    for cut in range(1, len(last_words)):
        yield [*(" ".join([part, *last_words[cut:]]) for part in parts[:-1]), last]
    for cut in reversed(range(1, len(first_words))):
        yield [first, *(" ".join([*first_words[:cut], part]) for part in (*others, last))]
    yield parts
