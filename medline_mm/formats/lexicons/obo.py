"""Ontologies in OBO: ChEBI, Cellosaurus, or anyone's."""

import html
import re
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

from medline_mm.formats.lexicons.entries import INCHIKEY, IS_A, ROLE, Entry, NameKind, Publication, prefixed
from medline_mm.support.errors import InputError
from medline_mm.text.labels import CELL_LINE, CHEMICAL, DISEASE, SPECIES

CHEBI, CELLOSAURUS = "ChEBI", "Cellosaurus"
_PUBLISHERS = {"CHEBI": CHEBI, "Cellosaurus": CELLOSAURUS}
_LABELS = {
    "CHEBI": CHEMICAL,
    "Cellosaurus": CELL_LINE,
    "NCBITaxon": SPECIES,
    "MONDO": DISEASE,
    "DOID": DISEASE,
}
_HAS_ROLE = ("has_role", "RO:0000087")  # before ChEBI 2.0, and since
_STANZAS_AT_ONCE = 2000
_MARKUP = re.compile(r"</?(?:i|em|b|sub|sup|small|smallsup|smallsub|stereo|ital)>")
_QUOTED = re.compile(r'"((?:[^"\\]|\\.)*)"(.*)')


def is_obo(first_lines: Iterable[str]) -> bool:
    return any(line.startswith(("format-version:", "[Term]")) for line in first_lines)


def without_markup(name: str) -> str:
    return html.unescape(_MARKUP.sub("", name)) if "<" in name or "&" in name else name


def obo_entries(lines: Iterable[str], publication: Publication) -> Iterator[Entry]:
    from obonet.read import get_sections  # it imports NetworkX, for which no job should wait

    stanzas = _stanzas(lines)
    header = next(stanzas)
    while some := [line for stanza in islice(stanzas, _STANZAS_AT_ONCE) for line in stanza]:
        try:
            _, terms, _, about = get_sections(iter([*header, *some]))
        except ValueError as error:
            raise InputError(
                f"{publication.name}: broken OBO ({' '.join(str(error).split())[:200]})"
            ) from error
        publication.version = about.get("data-version", "")
        for term in terms:
            if "id" in term and term.get("is_obsolete") != "true":
                entry = _entry(term)
                if publisher := _PUBLISHERS.get(entry.identifier.partition(":")[0]):
                    publication.name, publication.terms = publisher, "CC BY 4.0"
                yield entry


def _stanzas(lines: Iterable[str]) -> Iterator[list[str]]:
    """The header and then each stanza, ended by an empty line. ChEBI whole would take gigabytes to parse."""
    stanza = ["remark: the header, if there is none"]
    for line in map(str.strip, lines):
        if line.startswith("["):
            yield [*stanza, ""]
            stanza = []
        if line:
            stanza.append(line)
    yield [*stanza, ""]


def _entry(term: dict[str, Any]) -> Entry:
    identifier = prefixed(term["id"])
    entry = Entry(identifier, _plain(term.get("name", "")), _LABELS.get(identifier.partition(":")[0]))
    entry.xrefs = list(map(prefixed, term.get("alt_id", ())))
    entry.parents = [(prefixed(parent), IS_A) for parent in term.get("is_a", ())]
    for relation, _, target in (line.partition(" ") for line in term.get("relationship", ())):
        if relation in _HAS_ROLE:
            entry.parents.append((prefixed(target), ROLE))
    for xref in term.get("xref", ()):
        if taxon := re.match(r"NCBI_TaxID:([0-9]+)", xref):
            entry.taxon = entry.taxon or int(taxon[1])
    for synonym in filter(None, map(_QUOTED.match, term.get("synonym", ()))):
        _add_value(entry, synonym[2], synonym[1], NameKind.SYNONYM)
    for name, _, value in (line.partition(" ") for line in term.get("property_value", ())):
        if quoted := _QUOTED.match(value):
            _add_value(entry, name.upper().replace("_", " "), quoted[1], None)
    return entry


def _add_value(entry: Entry, description: str, value: str, kind: NameKind | None) -> None:
    """Older releases of ChEBI give structures as synonyms, and later ones as properties."""
    if re.search(r"\b(?:SMILES|InChI|InChIKey|INCHI ?KEY)\b", description):
        key = INCHIKEY.search(value)
        entry.inchikey = key[0] if key else entry.inchikey
    elif re.search(r"\bFORMULA\b", description):
        entry.synonyms.append((value, NameKind.FORMULA))
    elif kind is not None:
        entry.synonyms.append((_plain(value), NameKind.BRAND if "BRAND" in description else kind))


def _plain(value: str) -> str:
    return without_markup(re.sub(r"\\(.)", r"\1", value))
