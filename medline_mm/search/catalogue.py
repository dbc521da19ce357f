"""A concept's members and names, from a vocabulary, from a run's tables, or from both."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

import numpy as np

from medline_mm.concepts.linking.candidates import Query
from medline_mm.concepts.linking.matching import CLOSE_METHODS
from medline_mm.concepts.vocabulary.reader import Vocabulary
from medline_mm.formats.lexicons.entries import ACTION, ROLE
from medline_mm.models.readers import concept_linker
from medline_mm.store.querying.concept_lookup import Meaning, meanings_of
from medline_mm.store.querying.database import Database
from medline_mm.store.querying.sql_files import with_fragments
from medline_mm.text.labels import KINDS

MOST_MEMBERS = 20_000
_NAMES = """
    SELECT identifier, name, kind, documents FROM concept_names
    WHERE identifier IN (SELECT unnest($identifiers))
    ORDER BY identifier, name"""
_MEMBERS = with_fragments("""
    WITH RECURSIVE
    @below
    SELECT identifier, name, label, parent, kind
    FROM members JOIN concepts USING (identifier) LEFT JOIN concept_parents USING (identifier)
    ORDER BY identifier <> $concept, identifier, parent""")
_OTHER_USES = """
    SELECT lower(name), sum(documents) FROM names WHERE lower(name) IN (SELECT unnest($names)) GROUP BY 1"""
_DEFINITIONS = """
    SELECT lower(acronym), definition, definitions FROM acronyms
    WHERE lower(acronym) IN (SELECT unnest($names))"""


@dataclass
class Member:
    identifier: str
    name: str
    label: str | None
    parents: list[tuple[str, str]] = field(default_factory=list)
    names: dict[str, tuple[str, int]] = field(default_factory=dict)  # each one's kind and citations


def _without_roles(members: list[Member]) -> list[Member]:
    """Where MeSH lists a class's drugs, what ChEBI adds is mostly compounds that showed it in one assay."""
    identifiers = {member.identifier for member in members}
    steps = [{step for parent, step in member.parents if parent in identifiers} for member in members]
    if not any(ACTION in own for own in steps):
        return members
    return [member for member, own in zip(members, steps, strict=True) if own != {ROLE}]


class Catalogue:
    """Postgres has no vocabulary, so there a class has only the members that the run mentions."""

    def __init__(self, vocabulary: Vocabulary | None, database: Database | None) -> None:
        self.vocabulary, self.database = vocabulary, database
        self._tables = database if database and database.has_rows("concepts") else None

    def meanings(self, typed: str) -> list[Meaning]:
        """Those that the run gives the name or identifier or, if it has none, those in the vocabulary."""
        found = meanings_of(self._tables.rows, typed) if self._tables else []
        if found or not (vocabulary := self.vocabulary):
            return found
        if (concept := vocabulary.find(typed)) is not None:
            concepts = [concept]
        else:
            weighed = concept_linker(vocabulary).weigher.candidates([Query(typed, label) for label in KINDS])
            close = [one for candidates in weighed for one in candidates if one.method in CLOSE_METHODS]
            close.sort(
                key=lambda one: (
                    vocabulary.label(one.concept) == "gene" and not one.same_case,
                    -one.probability,
                )
            )
            concepts = list(dict.fromkeys(one.concept for one in close))
        return [
            Meaning(vocabulary.identifiers[one], vocabulary.names[one], vocabulary.label(one), 0, 0)
            for one in concepts
        ]

    def members(self, meaning: Meaning, below: bool = True) -> list[Member]:
        """The concept itself comes first, and then the nearest."""
        root = self.vocabulary.find(meaning.identifier) if self.vocabulary else None
        members = self._from_tables(meaning, below) if root is None else self._from_vocabulary(root, below)
        members = _without_roles(members)
        by_identifier = {member.identifier: member for member in members}
        for identifier, name, kind, documents in self._rows(_NAMES, identifiers=list(by_identifier)):
            by_identifier[identifier].names[name] = kind, documents
        return members

    def _from_vocabulary(self, root: int, below: bool) -> list[Member]:
        vocabulary = self.vocabulary
        assert vocabulary
        return [
            Member(
                vocabulary.identifiers[concept],
                vocabulary.names[concept],
                vocabulary.label(concept),
                [(vocabulary.identifiers[parent], step) for parent, step in vocabulary.parents(concept)],
                {name: (kind.name.lower(), 0) for name, kind in vocabulary.names_of(concept)},
            )
            for concept in islice(vocabulary.with_members(root), MOST_MEMBERS if below else 1)
        ]

    def _from_tables(self, meaning: Meaning, below: bool) -> list[Member]:
        assert self._tables
        members: dict[str, Member] = {}
        for identifier, name, label, *step in self._tables.rows(
            _MEMBERS, {"concept": meaning.identifier, "below": below}
        ):
            members.setdefault(identifier, Member(identifier, name, label)).parents.append(tuple(step))
        return list(members.values())

    def _rows(self, query: str, **values: object) -> list[tuple[Any, ...]]:
        return self._tables.rows(query, values) if self._tables and all(values.values()) else []

    def documents_with(self, names: Collection[str]) -> dict[str, int]:
        """The citations that have each of these lower-case names, in any case and with any meaning."""
        return {name: int(count) for name, count in self._rows(_OTHER_USES, names=list(names))}

    def definitions_of(self, names: Collection[str]) -> dict[str, list[tuple[str, int]]]:
        definitions = defaultdict(list)
        for name, definition, count in self._rows(_DEFINITIONS, names=list(names)):
            definitions[name].append((definition, count))
        return definitions

    def other_concepts(self, name: str, own: Collection[str]) -> list[str]:
        """The vocabulary's concepts, besides these, whose own name this is."""
        if not (vocabulary := self.vocabulary):
            return []
        owners = (vocabulary.owners[row] for row in vocabulary.spelled(name) if not vocabulary.kinds[row])
        return [
            vocabulary.names[one]
            for one in owners
            if vocabulary.identifiers[one] not in own and vocabulary.identifiers[one].startswith("MESH:")
        ]

    def indexed_under(self, identifiers: Collection[str]) -> np.ndarray:
        """The PMIDs to which NLM gave one of these headings."""
        wanted = [identifier for identifier in identifiers if identifier.startswith("MESH:")]
        if not wanted or not self.database or not self.database.has_rows("headings"):
            return np.empty(0, np.int64)
        query = (
            "SELECT array_agg(DISTINCT pmid) FROM headings WHERE identifier IN (SELECT unnest($identifiers))"
        )
        return np.array(self.database.rows(query, {"identifiers": wanted})[0][0] or [], np.int64)
