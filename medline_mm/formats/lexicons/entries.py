"""What a publisher's file says of one concept, whatever the format."""

import re
from dataclasses import dataclass, field
from enum import IntEnum

# The label of a concept that is known to be none of the six kinds, such as an organ.
OTHER = "other"
IS_A, ACTION, ROLE, MAPPED_TO = "is_a", "action", "role", "mapped_to"

_UNPREFIXED = {
    "MESH": r"[CDcd][0-9]{6}(?:[0-9]{3})?",
    "Cellosaurus": r"CVCL_\w{4}",
    "dbSNP": r"rs[0-9]+",
    "CAS": r"[0-9]{2,7}-[0-9]{2}-[0-9]",
}
_PREFIXES = {
    prefix.lower(): prefix for prefix in (*_UNPREFIXED, "CHEBI", "NCBIGene", "NCBITaxon", "HGVS", "PubChem")
}
INCHIKEY = re.compile(r"[A-Z]{14}-[A-Z]{10}-[A-Z]")


class NameKind(IntEnum):
    PREFERRED = 0
    SYNONYM = 1
    BRAND = 2
    RELATED = 3  # of a narrower or related concept that MeSH files under this one, such as a salt
    FORMULA = 4


@dataclass(slots=True)
class Entry:
    """`label` is None if the source does not say what kind of thing it is."""

    identifier: str
    name: str
    label: str | None
    synonyms: list[tuple[str, NameKind]] = field(default_factory=list)
    parents: list[tuple[str, str]] = field(default_factory=list)  # each identifier, with the kind of step
    xrefs: list[str] = field(default_factory=list)  # other identifiers of the same thing, merged ones too
    trees: list[str] = field(default_factory=list)
    taxon: int = 0
    inchikey: str | None = None


@dataclass
class Publication:
    """The source of some entries. A reader fills in what it finds as it goes."""

    name: str
    version: str = ""
    terms: str = ""


def prefixed(identifier: str) -> str:
    """In the usual spelling, if its form or its prefix tells which database it is from."""
    prefix, colon, rest = identifier.partition(":")
    if colon and prefix.lower() in _PREFIXES:
        rest = rest.strip()
        return f"{_PREFIXES[prefix.lower()]}:{rest.upper() if prefix.lower() == 'mesh' else rest}"
    known = (prefix for prefix, form in _UNPREFIXED.items() if re.fullmatch(form, identifier))
    return next((prefixed(f"{prefix}:{identifier}") for prefix in known), identifier)
