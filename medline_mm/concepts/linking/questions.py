"""What to ask about each mention, given the acronyms that its document defines or suggests."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from rapidfuzz.distance import LCSseq

from medline_mm.concepts.linking.candidates import Query, Weigher
from medline_mm.concepts.linking.chemicals import symbol_in_words
from medline_mm.text.labels import CHEMICAL, DISEASE

# Past the size of an article, sharing a text says little about two names.
MAX_CONTEXT_NAMES = 300
_CLIPPED = re.compile(r"[A-Za-z][a-z]{2,4}")  # as Dex is of dexamethasone
_ABBREVIATION = re.compile(r"(?:[0-9DL]-)?[A-Z][A-Za-z]?[A-Z][A-Za-z]{0,3}")


class Named(NamedTuple):
    """A mention. `start` and `sentence` rise through a document, across its passages."""

    document: int
    name: str
    label: str
    start: int
    sentence: int


class Definition(NamedTuple):
    document: int
    short: str
    long: str
    start: int


class Asker:
    """For the mentions of a batch of documents."""

    def __init__(
        self, mentions: Sequence[Named], definitions: Iterable[Definition], weigher: Weigher
    ) -> None:
        self._weigher = weigher
        self._meanings: dict[tuple[int, str], list[Definition]] = defaultdict(list)
        self._acronyms: dict[tuple[int, str], str] = {}
        for definition in definitions:
            self._meanings[definition.document, definition.short.removesuffix("s")].append(definition)
            self._acronyms.setdefault((definition.document, definition.long.lower()), definition.short)
        self._names: dict[tuple[int, str], dict[str, None]] = defaultdict(dict)
        for mention in mentions:
            self._names[mention.document, mention.label][mention.name] = None
        self._undefined: dict[tuple[int, str, str], list[Query]] = {}

    def queries(self, mention: Named) -> list[Query]:
        """One query or, for a list, one for each of its parts."""
        document, name, label, start, _ = mention
        if meanings := self._meanings.get((document, name.removesuffix("s"))):
            # A text that defines an acronym twice means the last definition so far.
            meaning = next((one for one in reversed(meanings[-50:]) if one.start <= start), meanings[0])
            return self._listed(meaning.long, label) or [Query(name, label, meaning.long, True)]
        if (queries := self._undefined.get((document, name, label))) is None:
            queries = self._listed(name, label) or [self._whole(document, name, label)]
            self._undefined[document, name, label] = queries
        return queries

    def _listed(self, name: str, label: str) -> list[Query]:
        return [Query(part, label) for part in self._weigher.parts(name, label)]

    def _whole(self, document: int, name: str, label: str) -> Query:
        if acronym := self._acronyms.get((document, name.lower())):
            return Query(acronym, label, name, True)
        names = self._names[document, label]
        if label in (CHEMICAL, DISEASE) and _ABBREVIATION.fullmatch(name) and len(names) <= MAX_CONTEXT_NAMES:
            meant = {other.lower() for other in names if _abbreviates(name, other)}
            if len(meant) == 1 and not any(symbol_in_words(name)):
                return Query(name, label, meant.pop())
        if label == CHEMICAL and _CLIPPED.fullmatch(name) and len(names) <= MAX_CONTEXT_NAMES:
            meant = {
                other.lower() for other in names if len(other) > 7 and other.lower().startswith(name.lower())
            }
            if len(meant) == 1 and not self._weigher.close(name, label):
                return Query(name, label, meant.pop())
        return Query(name, label)


def _abbreviates(short: str, long: str) -> bool:
    letters, long = short.removesuffix("s").lower().replace("-", ""), long.lower()
    return (
        len(long) > 2 * len(letters)
        and long[0] == letters[0]
        and LCSseq.similarity(letters, long) == len(letters)
    )
