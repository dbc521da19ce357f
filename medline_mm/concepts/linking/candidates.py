"""Weighing the concepts that a name may mean by all but its document: the first of the model's two steps."""

import math
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from rapidfuzz import fuzz

from medline_mm.concepts.linking.lists import readings_as_list
from medline_mm.concepts.linking.matching import CLOSE_METHODS, METHODS, Match, Matcher, Matches
from medline_mm.concepts.linking.senses import sense_of
from medline_mm.formats.lexicons.entries import OTHER, NameKind
from medline_mm.sequence.reranking.reranker import Reranker
from medline_mm.text.labels import CELL_LINE, CHEMICAL, DISEASE, GENE, SPECIES

HUMAN = 9606
KEPT = 8
CACHED_NAMES = 100_000
# An acronym's own concept must have a name this much like its definition, or the text means something else.
MIN_LIKENESS = {CHEMICAL: 0.85, GENE: 0.0}
_OTHER_LIKENESS = 0.55
_LABELS = (CHEMICAL, DISEASE, GENE, SPECIES, CELL_LINE)
_METHOD_FLAGS = {method: tuple(method == other for other in METHODS) for method in METHODS}


class Query(NamedTuple):
    """`definition` is what the document says, or only suggests, that the name stands for."""

    name: str
    label: str
    definition: str = ""
    is_stated: bool = False


class Candidate(NamedTuple):
    concept: int
    method: str
    same_case: bool
    probability: float


class Weigher:
    """Its results are cached, and depend on nothing but the query."""

    def __init__(self, matcher: Matcher, by_name: Reranker | None) -> None:
        self._matcher, self._by_name, self.vocabulary = matcher, by_name, matcher.vocabulary
        self._known: dict[Query, list[Candidate]] = {}
        self._older: dict[Query, list[Candidate]] = {}  # what is asked for again moves back to `_known`
        self.close = lru_cache(CACHED_NAMES // 4)(matcher.close)
        self.plain_queries = lru_cache(CACHED_NAMES)(self._plain_queries)
        self._matches = lru_cache(CACHED_NAMES // 4)(self._find_matches)
        self._about = lru_cache(CACHED_NAMES)(self._about_concept)

    def candidates(self, queries: Sequence[Query]) -> list[list[Candidate]]:
        """For each query, the likeliest first."""
        assert self._by_name is not None
        if len(self._known) > 2 * CACHED_NAMES:
            self._older, self._known = self._known, {}
        known, older = self._known, self._older
        missing = [query for query in queries if query not in known]
        known.update((query, older[query]) for query in missing if query in older)
        new = {query: self.evidence(query) for query in missing if query not in older}
        rows = [row for found in new.values() for *_, row in found]
        probabilities = iter(self._by_name(np.array(rows, np.float32)).tolist() if rows else ())
        for query, found in new.items():
            weighed = [
                Candidate(concept, method, case, next(probabilities)) for concept, method, case, _ in found
            ]
            known[query] = sorted(weighed, key=lambda one: (-one.probability, one.concept))[:KEPT]
        return [known[query] for query in queries]

    def _plain_queries(self, name: str, label: str) -> tuple[Query, ...]:
        """What to ask about a name of which its document says nothing."""
        return tuple(Query(part, label) for part in self._parts(name, label) or [name])

    def _parts(self, name: str, label: str) -> list[str]:
        """The things that a name lists, or none if it names one thing."""
        if not (readings := list(readings_as_list(name))):
            return []
        whole = self.close(name, label).values()
        if any(match.method != "corpus" for match in whole):
            return []
        matched = [sum(bool(self.close(part, label)) for part in parts) for parts in readings]
        parts = readings[matched.index(max(matched))]
        return parts if max(matched) >= max(len(parts) - (label == DISEASE and not whole), 1) else []

    def _find_matches(self, name: str, label: str) -> Matches:
        found = self.close(name, label)
        is_weak = all(self.vocabulary.label(concept) == OTHER for concept in found)
        if found and label == CHEMICAL and not self._in_mesh(found):
            # MeSH's record covers the salts and isomers that other sources keep apart.
            loose = self._matcher.loose(name, label)
            return {one: loose[one] for one in self._in_mesh(loose) if loose[one].method != "near"} | found
        return self._matcher.loose(name, label) | found if is_weak else found

    def _in_mesh(self, concepts: Iterable[int]) -> list[int]:
        return [concept for concept in concepts if self.vocabulary.identifiers[concept].startswith("MESH:")]

    def evidence(self, query: Query) -> list[tuple[int, str, bool, tuple[float, ...]]]:
        """Each concept, its method, whether its case agrees, and its features."""
        name, label, definition, is_stated = query
        own = self._matches(name, label)
        defined = self._matches(definition, label) if definition else {}
        if not own and not defined:
            return []
        likeness = {
            concept: self._likeness(concept, definition)
            for concept in own
            if is_stated and concept not in defined
        }
        least = MIN_LIKENESS.get(label, _OTHER_LIKENESS)
        matches = {
            concept: match for concept, match in own.items() if likeness.get(concept, 1) >= least
        } | defined
        if in_mesh := self._in_mesh(matches):
            matches = {concept: matches[concept] for concept in in_mesh}
        closest = min((METHODS.index(match.method) for match in matches.values()), default=0)
        about_query = (
            *(label == other for other in _LABELS),
            math.log1p(len(matches)) / 2,
            len(name) <= 3,
            len(name) <= 5,
            is_stated,
            bool(definition) and not is_stated,
            any(match.method in CLOSE_METHODS for match in defined.values()),
        )
        found = []
        for concept, match in matches.items():
            short = own.get(concept) if definition else None
            row = (
                2 * match.share - 0.5,
                *_METHOD_FLAGS[match.method],
                *_about_match(match),
                METHODS.index(match.method) == closest,
                *self._about(concept),
                *about_query,
                concept in defined,
                *((1, short.kind == NameKind.PREFERRED, short.share) if short else (0, 0, 0)),
                likeness.get(concept, 0.0),
            )
            method = match.method if concept not in defined else "acronym" if is_stated else "context"
            found.append((concept, method, own.get(concept, match).same_case, row))
        return found

    def _likeness(self, concept: int, definition: str) -> float:
        texts, wanted = self.vocabulary.texts, definition.lower()
        rows = self.vocabulary.name_rows(concept)[:40]
        return max(fuzz.token_sort_ratio(wanted, texts[row].lower()) for row in rows) / 100

    def _about_concept(self, concept: int) -> tuple[float, ...]:
        vocabulary = self.vocabulary
        return (
            math.log1p(self._matcher.senses.overall.get(sense_of(vocabulary, concept), 0)) / 2,
            math.log(len(vocabulary.name_rows(concept))) / 2 if vocabulary.label(concept) == GENE else 0,
            vocabulary.identifiers[concept].startswith("MESH:C"),
            vocabulary.label(concept) == OTHER,
            vocabulary.taxa[concept] in (HUMAN, 0),
        )


def _about_match(match: Match) -> tuple[float, ...]:
    return (
        match.kind == NameKind.PREFERRED,
        match.kind in (NameKind.RELATED, NameKind.FORMULA),
        match.same_case,
        2 * match.overlap - 2,
        match.texts > 0,
        match.share > 0,
        math.log1p(match.texts * match.share) / 2,
        math.log1p(match.texts * (1 - match.share)) / 2,
    )
