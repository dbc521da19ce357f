"""A plain text of any size, a piece at a time."""

from collections.abc import Iterator
from typing import TextIO

PASSAGE_CHARACTERS = 1 << 20


def passages(stream: TextIO) -> Iterator[tuple[int, str]]:
    """Runs of whole lines, each with its offset in code points."""
    offset = 0
    while passage := stream.read(PASSAGE_CHARACTERS) + _rest_of_paragraph(stream):
        yield offset, passage
        offset += len(passage)


def _rest_of_paragraph(stream: TextIO) -> str:
    """Up to a blank line or one that ends in a full stop, because a name may go on over any other break."""
    lines, size = [stream.readline()], 0
    while size < PASSAGE_CHARACTERS and (line := stream.readline()):
        lines.append(line)
        size += len(line)
        if line.isspace() or line.rstrip().endswith("."):
            break
    return "".join(lines)
