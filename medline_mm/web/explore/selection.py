"""The sections of a page about concepts: one, or groups of them that a citation must each mention."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property, reduce

import numpy as np
from starlette.exceptions import HTTPException

from medline_mm.store.querying.concept_lookup import Meaning, meanings_of, one_concept
from medline_mm.support.errors import InputError
from medline_mm.text.excerpts import marked_sentence
from medline_mm.text.plain import plain_name
from medline_mm.web.explore.name_page import TOGETHER_CITATIONS
from medline_mm.web.explore.rows import Row, ask, citations_with_passages
from medline_mm.web.explore.served_run import Reading
from medline_mm.web.explore.structure import structure_of

EITHER = "|"
CITATIONS_AT_ONCE = 10_000


def meaning_of(reading: Reading, typed: str) -> Meaning:
    typed = plain_name(typed).strip()
    try:
        meaning = one_concept(meanings_of(reading.memory.rows, typed), typed)
    except InputError as error:
        raise HTTPException(422, str(error)) from error
    if not meaning:
        raise HTTPException(404, f"this run mentions no concept called {typed!r:.200}")
    return meaning


def concept_summary(reading: Reading, typed: str) -> Row:
    identifier = meaning_of(reading, typed).identifier
    [concept] = ask(reading.memory, "concept", concept=identifier)
    neighbours = ask(reading.memory, "neighbours", concept=identifier)
    listed = ask(reading.memory, "listed-names", concept=identifier) if reading.catalog.has_structures else []
    return concept | {
        "structure": structure_of(reading.database, [row["name"] for row in listed]),
        "broader": [row for row in neighbours if row["is_broader"]],
        "narrower": [row for row in neighbours if not row["is_broader"]],
    }


def titles_of(reading: Reading, identifiers: Sequence[str]) -> dict[str, Row]:
    rows = ask(reading.memory, "concept-titles", identifiers=list(identifiers)) if identifiers else []
    return {row["identifier"]: row for row in rows}


class Selection:
    """In each of `groups`, concepts are joined by `EITHER`. Each includes its members if `below`."""

    def __init__(self, reading: Reading, groups: Sequence[str], below: bool, section: str | None) -> None:
        self.reading, self.below, self.section = reading, below, section
        self.meanings = [[meaning_of(reading, typed) for typed in group.split(EITHER)] for group in groups]

    @cached_property
    def members(self) -> list[list[str]]:
        def of(meaning: Meaning) -> list[Row]:
            return ask(self.reading.memory, "members", concept=meaning.identifier, below=self.below)

        return [sorted({row["identifier"] for one in group for row in of(one)}) for group in self.meanings]

    @cached_property
    def pmids(self) -> np.ndarray:
        """Highest first."""
        index, database = self.reading.catalog.citations, self.reading.database
        found = (
            index.pmids(database, "concept-pmids", section=self.section, identifiers=group)
            for group in self.members
        )
        return reduce(lambda one, other: one[np.isin(one, other, assume_unique=True)], found)

    def trend(self) -> Row:
        return self.reading.catalog.citations.trend(self.pmids)

    def citations(self, pmids: np.ndarray) -> Iterator[Row]:
        for first in range(0, len(pmids), CITATIONS_AT_ONCE):
            rows = ask(
                self.reading.database, "citations", pmids=pmids[first : first + CITATIONS_AT_ONCE].tolist()
            )
            yield from sorted(rows, key=lambda row: -row["pmid"])

    def sentences(self, limit: int, offset: int) -> tuple[list[Row], int]:
        """Each citation, with the first sentence that has each group."""
        pmids, groups = self.pmids[offset : offset + limit], list(map(set, self.members))
        places = defaultdict(list)
        for place in ask(self.reading.database, "concept-places", self.section, pmids=pmids.tolist() or [0]):
            if any(place["identifier"] in group for group in groups):
                places[place["pmid"]].append(place)
        rows = []
        citations = citations_with_passages(self.reading.database, pmids.tolist())
        for citation in map(citations.__getitem__, pmids.tolist()):
            own, sentences = places[citation["pmid"]], []
            for group in groups:
                first = next(place for place in own if place["identifier"] in group)
                if (sentence := marked(citation, first, own)) not in sentences:
                    sentences.append(sentence)
            rows.append(citation | {"sentences": sentences})
        return rows, len(self.pmids)

    def spellings(self) -> list[Row]:
        return ask(self.reading.memory, "concept-spellings", identifiers=sorted(set().union(*self.members)))

    def together(self, label: str) -> tuple[list[Row], Row]:
        """With how many citations were looked at."""
        pmids, own = self.pmids[:TOGETHER_CITATIONS].tolist() or [0], set().union(*self.members)
        counts = ask(
            self.reading.database,
            "concept-counts",
            self.section,
            pmids=pmids,
            lowest=pmids[-1],
            highest=pmids[0],
        )
        titles = titles_of(self.reading, [row["identifier"] for row in counts])
        rows = [row | titles[row["identifier"]] for row in counts if row["identifier"] not in own]
        sizes = {
            "citations": min(len(self.pmids), TOGETHER_CITATIONS),
            "is_complete": len(self.pmids) <= TOGETHER_CITATIONS,
        }
        return [row for row in rows if label in ("", row["label"])], sizes


def marked(citation: Row, place: Row, mentions: Sequence[Row]) -> Row:
    """The sentence at a place of a citation, with these mentions marked."""
    section = place["section"]
    spans = {(one["start"], one["end"], one["label"]) for one in mentions if one["section"] == section}
    pieces = marked_sentence(citation[section], place["start"], place["end"], spans)
    heading = next((one["heading"] for one in citation["passages"] if one["section"] == section), None)
    return {"section": section, "heading": heading, "pieces": [piece._asdict() for piece in pieces]}
