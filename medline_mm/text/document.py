"""An annotated document, whatever format it comes from or goes to. Offsets count code points."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import NamedTuple, TypeVar

from medline_mm.support.errors import InputError
from medline_mm.text.full_text import is_of_kind
from medline_mm.text.identifiers import identifier_cell
from medline_mm.text.labels import CHEMICAL

# The kind of passage whose lines may have been wrapped. In any other, a line break ends a name.
BARE = "text"
# A bare text with a sentence on each line.
LINES = "lines"
CHEMDNER_CLASSES = frozenset(
    ["ABBREVIATION", "FAMILY", "FORMULA", "IDENTIFIER", "MULTIPLE", "NO CLASS", "SYSTEMATIC", "TRIVIAL"]
)
OFFSET = re.compile(r"[0-9]{1,12}")

_NEAREST_SPANS = 1000
_BREAKS = re.compile("[\t\n\v\f\r\x1c-\x1e\x85\u2028\u2029]")

Range = tuple[int, int]


class Acronym(NamedTuple):
    """Offsets count code points: `text[short_start:short_end] == short`, and likewise for `long`."""

    short: str
    long: str
    short_start: int
    short_end: int
    long_start: int
    long_end: int


class Link(NamedTuple):
    identifier: str
    preferred_name: str
    lexicon: str
    method: str
    ambiguous: bool
    score: float | None = None  # a link to a vocabulary's concept has the probability that it is right

    def as_json(self) -> dict[str, object]:
        return {name: value for name, value in self._asdict().items() if name != "score" or value is not None}


class Span(NamedTuple):
    """A discontinuous span lists its `fragments`; `start` and `end` then enclose them all.

    A span that a model found has its plain `name`, and its `definition` if the document gives it one.
    """

    start: int
    end: int
    label: str
    identifier: str = ""
    fragments: tuple[Range, ...] = ()
    subclass: str = ""
    score: float | None = None
    links: tuple[Link, ...] | None = None
    name: str = ""
    definition: str | None = None

    def linked(self, links: Sequence[Link], has_mesh: bool = False) -> "Span":
        """Most formats have one cell for identifiers. It gets the concepts', or one of the lexicons'."""
        concepts = [link.identifier for link in links if link.score is not None]
        sure = [
            link.identifier
            for link in links
            if not link.ambiguous and not (has_mesh and link.lexicon == "ChEBI")
        ]
        identifier = identifier_cell(concepts, has_mesh) if concepts else "".join(sure[:1])
        return self._replace(identifier=identifier, links=tuple(links))

    @property
    def ranges(self) -> tuple[Range, ...]:
        return self.fragments or ((self.start, self.end),)


class Relation(NamedTuple):
    """Between two identifiers. One that a model found has a score, and the offsets of its evidence."""

    subject: str
    object: str
    type: str
    score: float | None = None
    start: int = 0
    end: int = 0


class Passage(NamedTuple):
    start: int
    end: int
    kind: str


Located = TypeVar("Located", Span, Relation)


class Document(NamedTuple):
    """`text` holds every passage, with one line break between two. `source` is the file it was read from.

    A long plain text can come in pieces; `offset` is then where this one starts.
    """

    id: str
    text: str
    passages: Sequence[Passage] = ()
    spans: Sequence[Span] = ()
    source: str = ""
    offset: int = 0
    acronyms: Sequence[Acronym] = ()
    headings: Sequence[str] = ()  # the identifiers of those that NLM gave it
    labels: Sequence[str] = ()  # all that the model which gave its spans can give
    relations: Sequence[Relation] = ()

    @classmethod
    def of(cls, identifier: str, passages: Iterable[tuple[str, str]], source: object = "") -> "Document":
        """From the kind and the text of each passage."""
        bounds, texts, start = [], [], 0
        for kind, text in passages:
            bounds.append(Passage(start, start + len(text), kind))
            texts.append(text)
            start += len(text) + 1
        return cls(identifier, "\n".join(texts), bounds, (), str(source))

    @classmethod
    def plain(cls, identifier: str, text: str, source: object = "") -> "Document":
        return cls.of(identifier, [(BARE, text)], source)

    @classmethod
    def citation(cls, identifier: str, title: str, abstract: str | None, source: object = "") -> "Document":
        return cls.of(identifier, [("title", title), *([("abstract", abstract)] if abstract else [])], source)

    def with_spans(self, spans: Iterable[Span]) -> "Document":
        return self._replace(spans=sorted(spans, key=lambda span: (span.start, -span.end)))

    def of_kind(self, kind: str) -> "Document":
        """With only the passages of one kind of section, and what lies in them."""
        kept = [passage for passage in self.passages if is_of_kind(passage.kind, kind)]
        part = Document.of(self.id, [(one.kind, self.text[one.start : one.end]) for one in kept], self.source)

        def moved(item: Located) -> Iterator[Located]:
            at = bisect_right(kept, item.start, key=lambda passage: passage.start) - 1
            if at >= 0 and item.end <= kept[at].end:
                shift = part.passages[at].start - kept[at].start
                yield item._replace(start=item.start + shift, end=item.end + shift)

        spans = [own for span in self.spans for own in moved(span)]
        relations = [own for relation in self.relations for own in moved(relation)]
        return part._replace(spans=spans, relations=relations, labels=self.labels)

    def as_one_passage(self) -> "Document":
        """So that any model reads it whole. Its line breaks still end names."""
        return self._replace(passages=[Passage(0, len(self.text), "document")])

    def text_of(self, span: Span) -> str:
        return " ".join(self.text[start:end] for start, end in span.ranges)

    def _ends_of(self, relation: Relation) -> tuple[int, int] | None:
        """The indexes of the spans that stand for a relation's concepts: those nearest to its evidence."""
        start = bisect_left(self.spans, relation.start, key=lambda span: span.start)
        after = range(start, min(len(self.spans), start + _NEAREST_SPANS))
        before = range(start - 1, max(-1, start - _NEAREST_SPANS), -1)
        ends = []
        for identifier in relation[:2]:
            nearest = chain(after, before)
            own = (
                at
                for at in nearest
                if any(link.identifier == identifier for link in self.spans[at].links or ())
            )
            ends.append(next(own, -1))
        return None if -1 in ends else (ends[0], ends[1])

    def placed_relations(self) -> Iterator[tuple[Relation, int, int]]:
        """Those whose two ends are among the spans."""
        return ((relation, *ends) for relation in self.relations if (ends := self._ends_of(relation)))

    def title_end(self) -> int:
        """For formats that need a title. A text that has none lends its first line."""
        if len(self.passages) > 1 or (self.passages and self.passages[0].kind == "title"):
            return self.passages[0].end
        return len(self.text.partition("\n")[0])


def labelled_span(ranges: Sequence[Range], kind: str, identifier: str = "") -> Span:
    """A span of a file's `kind`. CHEMDNER's classes, and "Chemical" in any case, get the label "chemical"."""
    ranges = sorted(ranges)
    subclass = kind.replace("_", " ") if kind.replace("_", " ") in CHEMDNER_CLASSES else ""
    label = CHEMICAL if subclass or kind.lower() == CHEMICAL else kind
    fragments = tuple(ranges) if len(ranges) > 1 else ()
    return Span(ranges[0][0], max(end for _, end in ranges), label, identifier, fragments, subclass)


def checked(text: str, span: Span, stated: str | None, place: str) -> Span:
    """The span, if it lies in the text and holds what its file states."""
    where = ";".join(f"{start}-{end}" for start, end in span.ranges)
    if not all(0 <= start < end <= len(text) for start, end in span.ranges):
        raise InputError(f"{place}: the span {where} is empty, or outside a text of {len(text)} characters")
    found = " ".join(text[start:end] for start, end in span.ranges)
    if stated is None or found == stated or one_line(found).rstrip() == one_line(stated).rstrip():
        return span
    if span.fragments and sorted("".join(found.split())) == sorted("".join(stated.split())):
        return span  # files join fragments in any order, with or without spaces
    raise InputError(f"{place}: the span says {stated[:80]!r}, but the text at {where} is {found[:80]!r}")


def one_line(text: str) -> str:
    """A space for each tab and line break, so that offsets hold."""
    return text if text.isprintable() else _BREAKS.sub(" ", text)
