"""Making one concept of the entries that different sources have for one substance."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence

from medline_mm.formats.lexicons.entries import Entry, NameKind
from medline_mm.names.spelling import spelling_key

# A concept goes by the first of these that has it.
_PRECEDENCE = ("MESH", "CHEBI", "CAS", "ChemIDplus", "PubChem")
_MIN_KEY_LETTERS = 5
# What one shared name is worth on each side. Preferred names decide between a drug and its salts.
_WORTH = {NameKind.PREFERRED: 30, NameKind.SYNONYM: 2, NameKind.BRAND: 1, NameKind.RELATED: 1}
_SAME_STRUCTURE = 10_000
# MeSH names a class of drugs in the plural, and ChEBI in the singular.
_CLASS_WORD = re.compile(r"(drug|agent|inhibitor|agonist|blocker|modulator)s?$")


def absorb(entry: Entry, other: Entry) -> None:
    entry.name = entry.name or other.name
    entry.synonyms += [(other.name, NameKind.SYNONYM), *other.synonyms]
    entry.parents += other.parents
    entry.xrefs += [other.identifier, *other.xrefs]
    entry.trees += other.trees
    entry.label, entry.taxon = entry.label or other.label, entry.taxon or other.taxon
    entry.inchikey = entry.inchikey or other.inchikey


def merge_substances(chemicals: Iterable[Entry]) -> Iterator[str]:
    """Each source is merged into those before it. Gives the identifiers that have become xrefs."""
    sources = defaultdict(list)
    for entry in chemicals:
        prefix, colon, _ = entry.identifier.partition(":")
        sources[prefix if colon else ""].append(entry)
    concepts: list[Entry] = []
    order = sorted(sources, key=lambda prefix: ((*_PRECEDENCE, prefix).index(prefix), prefix))
    for prefix in order:
        entries = sources[prefix]
        partners = _partners(entries, concepts) if concepts else {}
        for number, entry in enumerate(entries):
            if number in partners:
                absorb(concepts[partners[number]], entry)
                yield entry.identifier
            else:
                concepts.append(entry)


def _partners(entries: Sequence[Entry], concepts: Sequence[Entry]) -> dict[int, int]:
    """Each entry's concept: the pairs that share most, with no entry and no concept in two."""
    ours, theirs = _unambiguous(entries), _unambiguous(concepts)
    worth: Counter[tuple[int, int]] = Counter()
    for key, (entry, own) in ours.items():
        concept, other = theirs.get(key, (-1, 0))
        if entry >= 0 and concept >= 0:
            worth[entry, concept] += own * other
    partners: dict[int, int] = {}
    seen_entries, seen_concepts = set(), set()
    for (entry, concept), _ in sorted(worth.items(), key=lambda item: (-item[1], item[0])):
        keys = entries[entry].inchikey, concepts[concept].inchikey
        skeletons_differ = keys[0] and keys[1] and keys[0][:14] != keys[1][:14]
        if entry not in seen_entries and concept not in seen_concepts and not skeletons_differ:
            partners[entry] = concept
        # One whose best match went to another is a salt or an isomer of that, and no match for its next best.
        seen_entries.add(entry)
        seen_concepts.add(concept)
    return partners


def _unambiguous(entries: Sequence[Entry]) -> dict[str, tuple[int, int]]:
    """For each key, its entry and its worth. The entry is -1 if the key is as much another's."""
    owners: dict[str, tuple[int, int]] = {}
    for number, entry in enumerate(entries):
        names = [(entry.name, NameKind.PREFERRED), *entry.synonyms]
        keys = [
            (_CLASS_WORD.sub(_usual_class_word, spelling_key(name)), _WORTH[kind])
            for name, kind in names
            if not _is_symbol(name, kind)
        ]
        for key, worth in [*keys, *([(entry.inchikey, _SAME_STRUCTURE)] if entry.inchikey else [])]:
            owner, best = owners.get(key, (number, 0))
            if owner == number or worth > max(best, _WORTH[NameKind.SYNONYM]):
                owners[key] = number, max(worth, best)
            elif best <= max(worth, _WORTH[NameKind.SYNONYM]):
                owners[key] = -1, best
    return owners


def _usual_class_word(word: re.Match[str]) -> str:
    return "agent" if word[1] == "drug" else word[1]


def _is_symbol(name: str, kind: NameKind) -> bool:
    """Urea and zinc are names, but DMSO, Met and Fe3O4 are not."""
    if kind == NameKind.PREFERRED and len(name) > 2 and name[1:].islower() and name.isalpha():
        return False
    is_code = sum(map(str.isdigit, name)) >= 4 and any(map(str.isalpha, name))
    return kind == NameKind.FORMULA or (sum(map(str.islower, name)) < _MIN_KEY_LETTERS - 1 and not is_code)
