"""All of a run's spellings of one chemical, and the citations that each adds."""

from dataclasses import dataclass
from typing import NamedTuple

from medline_mm.concepts.lexicon.linker import SAME_SUBSTANCE
from medline_mm.names.caution import caution
from medline_mm.names.spelling import case_agrees, other_number, spelling_key
from medline_mm.search.lookups import RunSearch
from medline_mm.search.syntax import search_words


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


def meanings(search: RunSearch, acronym: str) -> list[Meaning]:
    """What the run defines an acronym as, chemicals first and then by frequency. Empty for any other name."""
    rows = search.definitions_of(acronym)
    rows = [row for row in rows if row[0] == acronym] or rows
    grouped: dict[str, Meaning] = {}
    for _, _, canonical, count, is_chemical in rows:
        key = spelling_key(canonical)
        key = next((form for form in other_number(key) if form in grouped), key)
        meaning = grouped.setdefault(key, Meaning(canonical, 0, False))
        meaning.definitions += count
        meaning.is_chemical |= is_chemical
    return sorted(grouped.values(), key=lambda meaning: (not meaning.is_chemical, -meaning.definitions))


def is_plain_name(search: RunSearch, name: str) -> bool:
    """True of `lead` or `tin` where the run has that name, though it may also define LEAD or TIN."""
    if any(row[0] == name for row in search.definitions_of(name)):
        return False
    return any(found[1:].islower() and case_agrees(found, name) for found in search.spelled_like([name]))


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
