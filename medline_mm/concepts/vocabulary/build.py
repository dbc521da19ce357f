"""From the entries of any sources to a vocabulary."""

from collections.abc import Iterable, Iterator, Sequence

from medline_mm.concepts.vocabulary.layout import to_batch
from medline_mm.concepts.vocabulary.merging import absorb, merge_substances
from medline_mm.concepts.vocabulary.reader import Vocabulary
from medline_mm.formats.lexicons.entries import IS_A, MAPPED_TO, Entry, NameKind, Publication
from medline_mm.formats.lexicons.reading import read_entries
from medline_mm.support.collector import collector_paused
from medline_mm.support.files import Location
from medline_mm.support.progress import note, progress
from medline_mm.text.labels import CHEMICAL

MAX_NAME_CHARACTERS = 1000


def entries_of(files: Iterable[Location], sources: list[Publication]) -> Iterator[Entry]:
    """Each file is entered in `sources` as it is read."""
    for file in files:
        sources.append(Publication(""))
        yield from progress(f"Reading {file}", read_entries(file, sources[-1]))


@collector_paused()
def build_vocabulary(
    entries: Iterable[Entry], sources: Sequence[Publication], structures: Iterable[tuple[str, str]] = ()
) -> Vocabulary:
    """`sources` need be complete only once the entries have run out.

    Each of the `structures` is a name and its InChIKey, and becomes a synonym of the concept that has that
    key.
    """
    concepts: dict[str, Entry] = {}
    for entry in entries:
        if (first := concepts.setdefault(entry.identifier, entry)) is not entry:
            absorb(first, entry)
    for entry in list(concepts.values()):
        for old in list(entry.xrefs) if entry.identifier in concepts else ():
            if old != entry.identifier and old in concepts:
                absorb(entry, concepts.pop(old))
    concepts = {identifier: entry for identifier, entry in concepts.items() if _tidy_names(entry)}
    _climb_trees(concepts.values())
    for identifier in list(merge_substances(entry for entry in concepts.values() if entry.label == CHEMICAL)):
        del concepts[identifier]
    _add_by_structure(concepts, structures)
    _tidy_parents(concepts)
    return Vocabulary(to_batch([concepts[identifier] for identifier in sorted(concepts)], sources))


def _tidy_names(entry: Entry) -> bool:
    """Each name once, as the first kind that it has. False if there is none."""
    names: dict[str, NameKind] = {}
    for listed, kind in ((entry.name, NameKind.SYNONYM), *entry.synonyms):
        if 0 < len(name := " ".join(listed.replace("\0", "").split())) <= MAX_NAME_CHARACTERS:
            names.setdefault(name, kind)
    if names:
        (entry.name, _), *entry.synonyms = names.items()
    return bool(names)


def _add_by_structure(concepts: dict[str, Entry], structures: Iterable[tuple[str, str]]) -> None:
    """A name that the vocabulary has already keeps its meaning."""
    owners = {entry.inchikey: entry for entry in concepts.values() if entry.inchikey}
    if new := {name.lower(): (name, owners[key]) for name, key in structures if key in owners}:
        for entry in concepts.values():
            for name, _ in ((entry.name, None), *entry.synonyms):
                new.pop(name.lower(), None)
    for name, owner in new.values():
        owner.synonyms.append((name, NameKind.SYNONYM))


def _climb_trees(entries: Iterable[Entry]) -> None:
    owners = {tree: entry for entry in entries for tree in entry.trees}
    for tree, entry in owners.items():
        if parent := owners.get(tree.rpartition(".")[0]):
            entry.parents.append((parent.identifier, IS_A))


def _tidy_parents(concepts: dict[str, Entry]) -> None:
    current = {xref: entry for entry in concepts.values() for xref in entry.xrefs} | concepts
    unknown = set()
    for entry in concepts.values():
        steps: dict[str, str] = {}
        for identifier, step in entry.parents:
            if (parent := current.get(identifier)) is None:
                unknown.add(identifier)
            elif parent is not entry and not (step == MAPPED_TO and _is_one_substance(parent)):
                steps.setdefault(parent.identifier, step)
        entry.parents = sorted(steps.items())
        if entry.xrefs:
            entry.xrefs = sorted(set(entry.xrefs) - {entry.identifier})
            _tidy_names(entry)
    if unknown:
        note(f"Left out {len(unknown):,} parent(s) that no source describes, such as {min(unknown)[:80]}")


def _is_one_substance(heading: Entry) -> bool:
    """MeSH maps a derivative to its parent drug, which it is not a kind of. Classes have plural names."""
    return heading.label == CHEMICAL and not any(
        word.endswith("s") for word in heading.name.replace(",", "").split()
    )
