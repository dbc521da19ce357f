"""From a name to its identifiers, in each lexicon by the closest method that finds any."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping

import pyarrow as pa

from medline_mm.concepts.forms import acid_of, related_forms, salt_keys
from medline_mm.concepts.lexicon.index import Index, Listing, Rank, lexicon_table
from medline_mm.formats.lexicons.terms import MESH, read_lexicon
from medline_mm.names.spelling import case_agrees, other_number, spelling_key
from medline_mm.support.files import Location
from medline_mm.text.document import Link

# Methods by which the name is the listed substance itself, and not a salt of it or a guess from context.
SAME_SUBSTANCE = ("exact", "spelling", "plural", "acid", "other lexicon")
# An acronym's meaning counts from this share of its definitions.
MINOR_SHARE = 0.1
# If fewer of the texts that use a name define it, the rest mean something that needs no definition.
STRAY_SHARE = 0.2


class Linker:
    has_mesh = False

    def __init__(self, table: pa.Table) -> None:
        self._indexes = [Index(table, lexicon) for lexicon in table["lexicon"].unique().to_pylist()]
        self.has_mesh = any(index.lexicon == MESH for index in self._indexes)

    @classmethod
    def from_files(cls, files: Iterable[Location]) -> "Linker":
        return cls(lexicon_table(term for file in files for term in read_lexicon(file)))

    def for_names(self, names: Collection[str]) -> "Linker | None":
        """A linker that is ready for these names, for those that look them up in one go."""
        return self

    def link(self, name: str) -> list[Link]:
        """A name's links, from its spelling alone."""
        key = spelling_key(name)
        listed = [_as_listed(index, name, key) for index in self._indexes]
        synonyms = [links[0].preferred_name for links in listed if len(links) == 1 and len(key) > 4]
        return [
            link
            for index, links in zip(self._indexes, listed, strict=True)
            for link in links or _as_related(index, name, synonyms)
        ]

    def link_acronym(self, acronym: str, definitions: Mapping[str, int], documents: int = 0) -> list[Link]:
        """The links of a name that a corpus defines, from each definition's count and its own texts."""
        total = sum(definitions.values())
        if total < STRAY_SHARE * documents:
            return self.link(acronym)
        uses: Counter[Link] = Counter()
        for definition, count in definitions.items():
            for link in self.link(definition):
                uses[link._replace(method="acronym", ambiguous=False)] += count
        own = self.link(acronym)
        links = []
        for index in self._indexes:
            meant = {
                link.identifier: link._replace(
                    ambiguous=count <= (1 - MINOR_SHARE) * total or 2 * count < documents
                )
                for link, count in uses.most_common()
                if link.lexicon == index.lexicon and count >= MINOR_SHARE * total
            }
            listed = [link for link in own if link.lexicon == index.lexicon]
            links += _reconciled(acronym, listed, meant)
        return links


def _reconciled(acronym: str, listed: list[Link], meant: dict[str, Link]) -> list[Link]:
    """A primary name stands. Otherwise definitions choose among the entries, or cast doubt on them."""
    if len(listed) == 1 and spelling_key(listed[0].preferred_name) == spelling_key(acronym):
        return listed
    if not meant:
        return [link._replace(ambiguous=True) for link in listed]
    by_identifier = {link.identifier: link for link in listed}
    if by_identifier.keys() & meant.keys():
        links = [
            link._replace(method=by_identifier.get(identifier, link).method)
            for identifier, link in meant.items()
        ]
    else:
        links = [*meant.values(), *listed]
    return [link._replace(ambiguous=link.ambiguous or len(links) > 1) for link in links]


def _as_listed(index: Index, name: str, key: str) -> list[Link]:
    if listings := [listing for listing in index.listings(key) if case_agrees(name, listing.name)]:
        return _best(index, listings, name)
    # Glutamate is glutamic acid, before it is the class `Glutamates`.
    if (acid := acid_of(name)) and (listings := index.listings(spelling_key(acid))):
        return _best(index, listings, acid, "acid")
    return _best(index, _under(index, other_number(key)), name, "plural")


def _as_related(index: Index, name: str, synonyms: list[str]) -> list[Link]:
    for method, form in _forms(name, synonyms):
        if links := _as_listed(index, form, spelling_key(form)):
            return [link._replace(method=method) for link in links]
    return _best(index, _under(index, salt_keys(name)), name, "salt")


def _forms(name: str, synonyms: list[str]) -> Iterator[tuple[str, str]]:
    yield from (("other lexicon", synonym) for synonym in synonyms)
    yield from related_forms(name)


def _under(index: Index, keys: list[str]) -> list[Listing]:
    return [listing for key in keys for listing in index.listings(key)]


def _best(index: Index, listings: list[Listing], name: str, method: str | None = None) -> list[Link]:
    """Primary names before synonyms; among equals, the very spelling before others."""
    if not listings:
        return []

    def distance(listing: Listing) -> tuple[int, bool, bool]:
        # A capital at the very start may be only that of a heading or a sentence.
        return listing.rank, listing.name.lower() != name.lower(), listing.name[1:] != name[1:]

    least = min(map(distance, listings))
    best = {item.identifier: item.preferred_name for item in listings if distance(item) == least}
    is_exact = any(
        item.identifier in best and item.rank != Rank.INVERTED and item.name.lower() == name.lower()
        for item in listings
    )
    method = method or ("exact" if is_exact else "spelling")
    return [Link(*substance, index.lexicon, method, len(best) > 1) for substance in best.items()]
