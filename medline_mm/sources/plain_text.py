"""A plain text of any size, a piece at a time."""

from collections.abc import Iterator
from typing import TextIO

PASSAGE_CHARACTERS = 1 << 20


def passages(stream: TextIO) -> Iterator[tuple[int, str]]:
    """Runs of whole lines, each with its offset in code points. No sentence spans a line break."""
    offset = 0
    while passage := stream.read(PASSAGE_CHARACTERS) + stream.readline():
        yield offset, passage
        offset += len(passage)
