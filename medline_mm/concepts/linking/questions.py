"""What to ask about each mention, given the acronyms that its document defines or suggests."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Sequence
from operator import attrgetter
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import LCSseq

from medline_mm.concepts.linking.candidates import Query, Weigher
from medline_mm.concepts.linking.chemicals import symbol_in_words
from medline_mm.sequence.hashing.table import index_in, number_distinct
from medline_mm.text.labels import CHEMICAL, DISEASE, KINDS

# Past the size of an article, sharing a text says little about two names.
MAX_CONTEXT_NAMES = 300
_CLIPPED = re.compile(r"[A-Za-z][a-z]{2,4}")  # as Dex is of dexamethasone
_ABBREVIATION = re.compile(r"(?:[0-9DL]-)?[A-Z][A-Za-z]?[A-Z][A-Za-z]{0,3}")


class Mentions(NamedTuple):
    """In text order. `starts` and `sentences` rise through the batch, across passages and documents."""

    documents: np.ndarray
    starts: np.ndarray
    sentences: np.ndarray
    names: np.ndarray  # indexes into `distinct`
    labels: np.ndarray  # indexes into `KINDS`, or -1
    distinct: list[tuple[str, str]]  # a name and its label

    def take(self, chosen: np.ndarray) -> "Mentions":
        return Mentions(*(column[chosen] for column in self[:-1]), self.distinct)  # type: ignore[call-arg]

    def are(self, *labels: str) -> np.ndarray:
        return np.isin(self.labels, list(map(KINDS.index, labels)))


class Definition(NamedTuple):
    document: int
    short: str
    long: str
    start: int


class Asked(NamedTuple):
    """A row for each mention or, if it is a list, for each of its parts."""

    mentions: np.ndarray
    queries: np.ndarray  # indexes into `distinct`
    distinct: list[Query]


def spread(counts: np.ndarray, chosen: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Of groups of so many rows that stand end to end: each chosen one's place in `chosen`, and its rows."""
    own = counts[chosen]
    places = np.repeat(np.arange(len(chosen)), own)
    return places, np.arange(len(places)) + ((counts.cumsum() - counts)[chosen] - (own.cumsum() - own))[
        places
    ]


def nearest_in_sentence(mentions: Mentions, chosen: np.ndarray, others: np.ndarray) -> np.ndarray:
    """For each chosen mention, the place in `others` of the nearest one in its sentence, or -1."""
    if not len(others):
        return np.full(len(chosen), -1)
    starts = mentions.starts[others]
    sides = (starts.searchsorted(mentions.starts[chosen]) + np.array([[-1], [0]])).clip(0, len(others) - 1)
    is_beside = mentions.sentences[others[sides]] == mentions.sentences[chosen]
    distances = np.where(is_beside, np.abs(starts[sides] - mentions.starts[chosen]), np.inf)
    return np.where(is_beside.any(axis=0), np.where(distances[1] < distances[0], sides[1], sides[0]), -1)


class Asker:
    """For the mentions of a batch of documents."""

    def __init__(self, mentions: Mentions, definitions: Iterable[Definition], weigher: Weigher) -> None:
        self._mentions, self._weigher = mentions, weigher
        self._meanings: dict[tuple[int, str], list[Definition]] = defaultdict(list)
        self._acronyms: dict[tuple[int, str], str] = {}
        for definition in definitions:
            self._meanings[definition.document, definition.short.removesuffix("s")].append(definition)
            self._acronyms.setdefault((definition.document, definition.long.lower()), definition.short)
        self._names: dict[tuple[int, str], set[str]] = {}

    def ask(self) -> Asked:
        """What `queries` gives for each mention, asked once for all those that must get the same."""
        mentions, distinct = self._mentions, self._mentions.distinct
        shorts = [name.removesuffix("s") for name, _ in distinct]
        is_local = self._among(self._meanings, shorts)
        is_local |= self._among(self._acronyms, [name.lower() for name, _ in distinct])
        is_local |= np.array([_may_be_short(*named) for named in distinct], bool)[mentions.names]
        is_redefined = self._among([key for key, own in self._meanings.items() if len(own) > 1], shorts)
        cases = np.where(is_local, mentions.documents + 1, 0) << 32 | mentions.names
        cases, firsts = number_distinct(np.where(is_redefined, -1 - np.arange(len(cases)), cases))
        asked = zip(
            *(
                own[firsts].tolist()
                for own in (mentions.documents, mentions.names, mentions.starts, is_local)
            ),
            strict=True,
        )
        found = [
            self.queries(document, start, *distinct[name])
            if local
            else self._weigher.plain_queries(*distinct[name])
            for document, name, start, local in asked
        ]
        numbers: dict[Query, int] = {}
        queries = np.array(
            [numbers.setdefault(query, len(numbers)) for own in found for query in own], np.int64
        )
        owners, rows = spread(np.fromiter(map(len, found), np.int64, len(found)), cases)
        return Asked(owners, queries[rows], list(numbers))

    def _among(self, keys: Iterable[tuple[int, str]], forms: Sequence[str]) -> np.ndarray:
        """For each mention, whether its document and its name's form are one of the keys."""
        numbers: dict[str, int] = {}
        known = np.array(
            [document << 32 | numbers.setdefault(text, len(numbers)) for document, text in keys], np.int64
        )
        own = np.array([numbers.get(form, -1) for form in forms], np.int64)[self._mentions.names]
        return index_in(known, self._mentions.documents << 32 | own) >= 0

    def queries(self, document: int, start: int, name: str, label: str) -> Sequence[Query]:
        """One query or, for a list, one for each of its parts."""
        if meanings := self._meanings.get((document, name.removesuffix("s"))):
            # A text that defines an acronym twice means the last definition so far.
            meaning = meanings[max(bisect_right(meanings, start, key=attrgetter("start")) - 1, 0)]
            return self._listed(meaning.long, label) or [Query(name, label, meaning.long, True)]
        return self._listed(name, label) or [self._whole(document, name, label)]

    def _listed(self, name: str, label: str) -> Sequence[Query]:
        queries = self._weigher.plain_queries(name, label)
        return queries if len(queries) > 1 else ()

    def _whole(self, document: int, name: str, label: str) -> Query:
        if acronym := self._acronyms.get((document, name.lower())):
            return Query(acronym, label, name, True)
        if (
            not _may_be_short(name, label)
            or len(names := self._names_in(document, label)) > MAX_CONTEXT_NAMES
        ):
            return Query(name, label)
        if _ABBREVIATION.fullmatch(name):
            meant = [other for other in names if _abbreviates(name, other)]
            is_meant = len(meant) == 1 and not any(symbol_in_words(name))
        else:
            meant = [other for other in names if len(other) > 7 and other.startswith(name.lower())]
            is_meant = len(meant) == 1 and not self._weigher.close(name, label)
        return Query(name, label, meant[0] if is_meant else "")

    def _names_in(self, document: int, label: str) -> set[str]:
        """In lower case."""
        if (document, label) not in self._names:
            mentions = self._mentions
            own = mentions.names[slice(*mentions.documents.searchsorted((document, document + 1)))]
            named = map(mentions.distinct.__getitem__, set(own.tolist()))
            self._names[document, label] = {name.lower() for name, other in named if other == label}
        return self._names[document, label]


def _may_be_short(name: str, label: str) -> bool:
    if len(name) > 8 or label not in (CHEMICAL, DISEASE):
        return False
    return bool(_ABBREVIATION.fullmatch(name) or (label == CHEMICAL and _CLIPPED.fullmatch(name)))


def _abbreviates(short: str, long: str) -> bool:
    if long[0] != short[0].lower():
        return False
    letters = short.removesuffix("s").lower().replace("-", "")
    return len(long) > 2 * len(letters) and LCSseq.similarity(letters, long) == len(letters)
