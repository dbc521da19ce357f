"""All of a run's spellings of one chemical, and the citations that each adds."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from rapidfuzz.distance import OSA

from medline_mm.concepts.lexicon.linker import SAME_SUBSTANCE, STRAY_SHARE
from medline_mm.concepts.linking.chemicals import symbol_in_words
from medline_mm.names.caution import caution
from medline_mm.names.spelling import case_agrees, other_number, spelling_key
from medline_mm.search.lookups import RunSearch
from medline_mm.search.syntax import search_words
from medline_mm.search.terms import Block, Term
from medline_mm.support.errors import InputError

# An acronym is used if the meaning has this share of its definitions.
USUAL_SHARE = 0.8


@dataclass
class Meaning:
    name: str
    definitions: int
    is_chemical: bool


class Reason(NamedTuple):
    source: str
    caution: str | None = None


class Spelling(NamedTuple):
    spelling: str
    citations: int
    added: int
    source: str
    caution: str | None


class Expansion(NamedTuple):
    meanings: list[Meaning]  # if the name is an acronym
    spellings: list[Spelling]
    is_known: bool

    def block(self, name: str) -> Block:
        terms = [
            Term(row.spelling, row.source, uses=row.citations, caution=row.caution, is_wanted=not row.caution)
            for row in self.spellings
        ]
        return Block(name, terms)


def expand_name(search: RunSearch, name: str, syntax: str, meaning: int = 1) -> Expansion:
    """`meaning` chooses among an acronym's, from 1."""
    meanings = _meanings(search, name)
    if not 1 <= meaning <= max(1, len(meanings)):
        raise InputError(f"meaning {meaning}: {name!r} has {max(1, len(meanings))} in this run")
    spelled_out = next(symbol_in_words(name), None) if not meanings else None
    found = find_spellings(search, meanings[meaning - 1].name if meanings else spelled_out or name)
    if meanings:
        found = {spelling: reason for spelling, reason in found.items() if spelling.lower() != name.lower()}
        is_usual = meanings[meaning - 1].definitions >= USUAL_SHARE * sum(one.definitions for one in meanings)
        doubt = None if is_usual else f"has {len(meanings)} meanings in this run"
        found |= {row[0]: Reason("acronym", doubt) for row in _definitions(search, name)}
    elif spelled_out:
        is_short = len(search_words(name, syntax)) < 3
        found[name] = Reason("given", "it is short, so it may mean something else" if is_short else None)
    spellings = count_spellings(search, found, syntax)
    return Expansion(
        meanings, spellings, any(row.citations for row in spellings) or bool(search.sure_links(name))
    )


def _definitions(search: RunSearch, acronym: str) -> list[tuple[Any, ...]]:
    """Those in another letter case count only if the run lacks this one: MgO is not MGO, nor lead LEAD."""
    rows = search.definitions_of(acronym)
    if own := [row for row in rows if row[0] == acronym]:
        is_stray = sum(row[3] for row in own) < STRAY_SHARE * search.documents_of(acronym)
        return [] if is_stray or any(symbol_in_words(acronym)) else own
    is_plain = any(
        found[1:].islower() and case_agrees(found, acronym) for found in search.spelled_like([acronym])
    )
    return [] if is_plain or search.documents_of(acronym) else rows


def _meanings(search: RunSearch, acronym: str) -> list[Meaning]:
    """What the run defines an acronym as, chemicals first and then by frequency. Empty for any other name."""
    rows = _definitions(search, acronym)
    grouped: dict[str, Meaning] = {}
    for _, _, canonical, count, is_chemical in rows:
        key = spelling_key(canonical)
        key = next((form for form in other_number(key) if form in grouped), key)
        key = next(
            (
                other
                for other in grouped
                if len(key) > 15
                and OSA.distance(key, other) == 1
                and not caution(canonical, grouped[other].name)
            ),
            key,
        )
        meaning = grouped.setdefault(key, Meaning(canonical, 0, False))
        meaning.definitions += count
        meaning.is_chemical |= is_chemical
    return sorted(grouped.values(), key=lambda meaning: (not meaning.is_chemical, -meaning.definitions))


def find_spellings(search: RunSearch, name: str) -> dict[str, Reason]:
    """Each spelling, with the first reason for it. A caution is always relative to `name`."""
    found = {name: Reason("given")}
    for spelling in search.spelled_like([name]):
        found.setdefault(spelling, Reason("spelling"))
    alike = set(found)
    links = search.sure_links(name)
    # A preferred name belongs in the search even where the model passes over it, as it does `serotonin`.
    preferred = [(link.preferred_name, link.identifier, "exact", False) for link in links]
    for spelling, identifier, method, ambiguous in [*search.linked_to(links), *preferred]:
        found.setdefault(spelling, Reason(identifier, _link_caution(name, spelling, method, ambiguous)))
    for variant in search.grouped_with(alike):
        found.setdefault(variant, Reason("variant", caution(name, variant)))
    for spelling, like in search.spelled_like([other for other in found if other not in alike]).items():
        found.setdefault(spelling, found[like])
    for acronym in search.acronyms_of([spelling for spelling in found if not found[spelling].caution]):
        if acronym not in alike:
            found[acronym] = Reason("acronym", "an acronym may have other meanings")
    return found


def _link_caution(name: str, spelling: str, method: str, ambiguous: bool) -> str | None:
    if ambiguous:
        return "has other identifiers too"
    if method not in SAME_SUBSTANCE:
        return f"linked only by {method}"
    # Synonyms differ in their parts as a matter of course, but MeSH also files stereoisomers together.
    difference = caution(name, spelling) or ""
    return difference.partition(";")[0] if difference.startswith("stereo") else None


def count_spellings(search: RunSearch, found: dict[str, Reason], syntax: str) -> list[Spelling]:
    """A row for each search phrase: uncautioned ones first, then by citations."""
    phrases: dict[tuple[str, bool], list[str]] = {}
    for spelling, reason in found.items():
        if words := search_words(spelling, syntax):
            phrases.setdefault((words, bool(reason.caution)), []).append(spelling)
    groups = [sorted(group, key=len) for group in phrases.values()]
    citations = search.gather_citations(groups)
    order = sorted(
        range(len(groups)),
        key=lambda place: (bool(found[groups[place][0]].caution), -citations.get(place, 0)),
    )
    added = search.added_citations(order)
    return [
        Spelling(groups[place][0], citations.get(place, 0), added.get(place, 0), *found[groups[place][0]])
        for place in order
    ]
