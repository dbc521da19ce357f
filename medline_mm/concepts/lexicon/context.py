"""Linking the mentions of one text, which says what its own acronyms mean."""

import re
from collections.abc import Iterable

from rapidfuzz.distance import OSA, LCSseq

from medline_mm.concepts.lexicon.linker import Linker
from medline_mm.names.caution import caution
from medline_mm.names.spelling import spelling_key
from medline_mm.text.document import Link
from medline_mm.text.plain import plain_name

# Past the size of an article, sharing a text says little about two names.
MAX_CONTEXT_NAMES = 300
_ABBREVIATION = re.compile(r"[A-Z][A-Za-z]?[A-Z][A-Za-z]{0,3}")


def link_mentions(
    linker: Linker, mentions: Iterable[str], acronyms: Iterable[tuple[str, str]]
) -> list[list[Link]]:
    """The links of each mention, in order. `acronyms` are the short and long forms that the text defines."""
    names = [plain_name(mention) for mention in mentions]
    definitions: dict[str, dict[str, None]] = {}
    for short, long in acronyms:
        definitions.setdefault(_short_key(short), {})[plain_name(long)] = None
    links = {}
    for name in dict.fromkeys(names):
        own = linker.link(name)
        meanings = definitions.get(_short_key(name))
        links[name] = _as_defined(linker, meanings, own) if meanings else own
    if len(links) <= MAX_CONTEXT_NAMES:
        known = {name: found for name, found in links.items() if found}
        for name in links.keys() - known.keys():
            links[name] = _from_context(name, definitions.get(_short_key(name)), known)
    return [links[name] for name in names]


def _from_context(name: str, definitions: Iterable[str] | None, known: dict[str, list[Link]]) -> list[Link]:
    """The links of the one other name in the text that this one misspells or, if undefined, abbreviates."""
    matches = [
        links
        for other, links in known.items()
        if any(_misspells(spelling, other) for spelling in definitions or [name])
        or (not definitions and _abbreviates(name, other))
    ]
    if len({frozenset(link.identifier for link in links) for links in matches}) != 1:
        return []
    return [link._replace(method="context") for link in matches[0]]


def _misspells(name: str, other: str) -> bool:
    return len(name) > 7 and OSA.distance(name.lower(), other.lower()) == 1 and not caution(name, other)


def _abbreviates(name: str, other: str) -> bool:
    letters, other = name.removesuffix("s").lower(), other.lower()
    return (
        _ABBREVIATION.fullmatch(name) is not None
        and len(other) > 2 * len(letters)
        and other.startswith(letters[0])
        and LCSseq.similarity(letters, other) == len(letters)
    )


def _short_key(short: str) -> str:
    return spelling_key(short.removesuffix("s"))


def _as_defined(linker: Linker, definitions: Iterable[str], own: list[Link]) -> list[Link]:
    meant = {
        (link.lexicon, link.identifier): link
        for definition in definitions
        for link in linker.link(definition)
    }
    lexicons = [lexicon for lexicon, _ in meant]
    links = [
        link._replace(method="acronym", ambiguous=lexicons.count(link.lexicon) > 1) for link in meant.values()
    ]
    # Where a lexicon knows the acronym but not its definition, the two may or may not be one substance.
    return links + [link._replace(ambiguous=True) for link in own if link.lexicon not in lexicons]
