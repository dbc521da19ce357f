"""Showing a mention in its sentence."""

from collections.abc import Iterable
from typing import NamedTuple

from medline_mm.text.sentences import sentence_spans

CONTEXT_CHARACTERS = 600  # on each side of the name


class Sentence(NamedTuple):
    before: str
    text: str
    after: str


def sentence_around(text: str, start: int, end: int) -> Sentence:
    touched = [span for span in sentence_spans(text) if span[0] < end and span[1] > start] or [(start, end)]
    before, after = text[touched[0][0] : start], text[end : touched[-1][1]]
    if len(before) > CONTEXT_CHARACTERS:
        before = "…" + before[-CONTEXT_CHARACTERS:]
    if len(after) > CONTEXT_CHARACTERS:
        after = after[:CONTEXT_CHARACTERS] + "…"
    return Sentence(before, text[start:end], after)


class Piece(NamedTuple):
    text: str
    label: str | None = None  # if it is a mention


def marked_sentence(text: str, start: int, end: int, mentions: Iterable[tuple[int, int, str]]) -> list[Piece]:
    """The sentences that `start` to `end` touch, cut at those of the mentions that lie in them."""
    around = sentence_around(text, start, end)
    done, last = start - len(around.before.lstrip("…")), end + len(around.after.rstrip("…"))
    pieces = [Piece("…" * around.before.startswith("…"))]
    for first, past, label in sorted(mentions):
        if done <= first and past <= last:
            pieces += [Piece(text[done:first]), Piece(text[first:past], label)]
            done = past
    pieces.append(Piece(text[done:last] + "…" * around.after.endswith("…")))
    return [piece for piece in pieces if piece.text]
