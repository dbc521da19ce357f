"""What a pipeline finds in one text."""

from dataclasses import dataclass
from typing import NamedTuple

from medline_mm.text.document import Acronym, Document, Relation


class LinkedMention(NamedTuple):
    """A `Mention` with its concept's identifier: none, one, or one for each part of a list."""

    start: int
    end: int
    text: str
    label: str
    score: float
    identifiers: tuple[str, ...]


@dataclass(frozen=True)
class AnnotatedText:
    text: str
    mentions: list[LinkedMention]
    acronyms: list[Acronym]
    relations: list[Relation]

    @classmethod
    def of(cls, document: Document) -> "AnnotatedText":
        mentions = [
            LinkedMention(
                span.start,
                span.end,
                document.text_of(span),
                span.label,
                span.score or 0.0,
                tuple(link.identifier for link in span.links or ()),
            )
            for span in document.spans
        ]
        return cls(document.text, mentions, list(document.acronyms), list(document.relations))
