"""What a pipeline finds in one text."""

from dataclasses import dataclass
from html import escape
from typing import NamedTuple

from medline_mm.text.document import Acronym, Document, Relation
from medline_mm.text.labels import KINDS
from medline_mm.text.relation_types import CAVEAT, verb_of

_HUES = (42, 205, 135, 330, 268, 14, 175, 78, 232, 298)
_TEXT = "white-space: pre-wrap; line-height: 2"
_MARK = "color: #000; padding: .15em .3em; border-radius: .3em"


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

    def _repr_html_(self) -> str:
        """How a notebook shows it. Of mentions that overlap, the first is marked."""
        pieces, done, labels = [], 0, sorted({*KINDS, *(mention.label for mention in self.mentions)})
        for start, end, text, label, score, identifiers in self.mentions:
            if start >= done:
                style = f"background: hsl({_HUES[labels.index(label) % len(_HUES)]} 75% 86%); {_MARK}"
                title = escape(" ".join([f"{score:.2f}", *identifiers]))
                pieces += [
                    escape(self.text[done:start]),
                    f'<mark style="{style}" title="{title}">{escape(text)}',
                ]
                pieces.append(f" <small><b>{escape(label)}</b></small></mark>")
                done = end
        named = {one: mention for mention in reversed(self.mentions) for one in mention.identifiers}
        claims = ""
        for relation in self.relations:
            subject, other = named[relation.subject], named[relation.object]
            claim = f"{subject.text} {verb_of(relation.type, subject.label, other.label)} {other.text}"
            claims += f"<li>{escape(claim)} ({relation.score:.2f})</li>"
        marked = "".join(pieces) + escape(self.text[done:])
        claims = claims and f"<ul>{claims}</ul><small>{CAVEAT}</small>"
        # Without this class, Jupyter would take what stands between two dollar signs for a formula.
        return f'<div class="mathjax_ignore"><p style="{_TEXT}">{marked}</p>{claims}</div>'
