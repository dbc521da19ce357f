"""A file of names with identifiers as a lexicon: just its names, under the publisher's own identifiers."""

from collections.abc import Iterator
from typing import NamedTuple

from medline_mm.formats.lexicons.entries import NameKind, Publication
from medline_mm.formats.lexicons.reading import FORMS, read_entries
from medline_mm.support.errors import InputError
from medline_mm.support.files import Location
from medline_mm.text.labels import CHEMICAL

MESH = "MeSH"
_BARE_IDENTIFIERS = (MESH, "ChemIDplus")


class Term(NamedTuple):
    """One without a name only says that the identifiers in `merged` now stand for this one."""

    lexicon: str
    identifier: str
    name: str
    is_primary: bool
    merged: tuple[str, ...] = ()


def read_lexicon(location: Location) -> Iterator[Term]:
    """A publisher's files share its lexicon's name. Any other table is a lexicon named after its file."""
    found, publication = False, Publication("")
    for entry in read_entries(location, publication, as_written=True):
        lexicon, identifier = publication.name, entry.identifier
        if lexicon == MESH and entry.label not in (CHEMICAL, None):
            continue
        identifier = identifier.partition(":")[2] if lexicon in _BARE_IDENTIFIERS else identifier
        if entry.xrefs:
            yield Term(lexicon, identifier, "", False, tuple(entry.xrefs))
        for listed, kind in ((entry.name, NameKind.PREFERRED), *entry.synonyms):
            if (name := " ".join(listed.split())) and kind != NameKind.FORMULA:
                found = True
                yield Term(lexicon, identifier, name, kind == NameKind.PREFERRED)
    if not found:
        raise InputError(f"{location}: holds no chemical names; {FORMS}")
