"""The vocabulary that a run keeps for its updates, and the one that its headings can give."""

from collections.abc import Iterator
from typing import Any

import pyarrow as pa

from medline_mm.concepts.vocabulary.headings import DISEASE_QUALIFIERS, heading_entries
from medline_mm.concepts.vocabulary.layout import write_batch
from medline_mm.concepts.vocabulary.reader import Vocabulary
from medline_mm.formats.lexicons.entries import Entry
from medline_mm.sources.medline.records import KEYWORD, SUBSTANCE
from medline_mm.store.folder import Folder
from medline_mm.store.layout import MANIFEST, VOCABULARIES
from medline_mm.store.publish import Draft
from medline_mm.store.querying import duck
from medline_mm.store.run_folder import RunFolder
from medline_mm.support import kernel_cache
from medline_mm.support.errors import InputError
from medline_mm.support.files import Location

Record = dict[str, Any]  # `Manifest.vocabulary`


def keep_vocabulary(draft: Draft, vocabulary: Vocabulary) -> Record:
    """The copy is named by its content, so it can be put in place before the manifest that names it."""
    run, digest = draft.run, vocabulary.digest
    with run.create(f"{VOCABULARIES}/{digest}") as stream:
        write_batch(vocabulary.batch, stream)
    sizes = run.sizes(VOCABULARIES)
    draft.spent += [f"{VOCABULARIES}/{name}" for name in sizes if name != digest]
    return {"digest": digest, "bytes": sizes[digest], "sources": vocabulary.sources}


def is_whole(run: RunFolder, record: Record) -> bool:
    return run.sizes(VOCABULARIES).get(record["digest"]) == record["bytes"]


def check_vocabulary(run: RunFolder, record: Record | None) -> None:
    if record and not is_whole(run, record):
        raise InputError(
            f"{run.location}: its copy of the vocabulary, in {VOCABULARIES}, is lost or cut short; "
            f"put it back with `medline-mm link {run.location} --vocabulary VOCABULARY`"
        )


def stored_vocabulary(run: RunFolder, record: Record) -> Vocabulary:
    """From an object store it is first copied into this machine's cache, where all workers can map it."""
    check_vocabulary(run, record)
    path = run.path(f"{VOCABULARIES}/{record['digest']}")
    if not run.is_local:
        cache = Folder(kernel_cache.folders()[0].with_name("vocabularies"))
        if cache.sizes("").get(record["digest"]) != record["bytes"]:
            with (
                run.filesystem.open_input_stream(path, compression=None) as source,
                cache.create(record["digest"]) as copy,
            ):
                copy.upload(source)
        path = cache.path(record["digest"])
    return Vocabulary.open(path)


def open_vocabulary(location: Location) -> Vocabulary:
    """A vocabulary's file, or a run that keeps one."""
    run = RunFolder(location)
    if not run.exists(MANIFEST):
        return Vocabulary.open(location)
    if not (record := run.manifest().vocabulary):
        raise InputError(f"{location}: a run with no vocabulary; `medline-mm link --vocabulary` gives it one")
    return stored_vocabulary(run, record)


def run_entries(run: RunFolder) -> Iterator[Entry]:
    """An entry for each name of each of the run's MeSH headings, the commonest name first."""
    with duck.connect(run) as tables:
        query = """
            SELECT identifier, list(name
            ORDER BY uses DESC, name) AS names, bool_or(is_substance) AS is_substance,
                   4 * sum(as_disease) > sum(qualified) AS is_disease
            FROM (
                SELECT identifier, name, count(*) AS uses, bool_or(kind = $substance) AS is_substance,
                       count_if(len(qualifiers) > 0) AS qualified, count_if(list_has_any(qualifiers,
                       $of_diseases)) AS as_disease
                FROM headings WHERE identifier IS NOT NULL AND kind <> $keyword GROUP BY ALL
            )
            GROUP BY identifier ORDER BY identifier"""
        values = {"substance": SUBSTANCE, "keyword": KEYWORD, "of_diseases": list(DISEASE_QUALIFIERS)}
        return heading_entries(pa.table(tables.sql(query, params=values)))


def run_structures(run: RunFolder) -> list[tuple[str, str]]:
    """Each name that has a structure, with its InChIKey."""
    with duck.connect(run) as tables:
        return tables.sql("SELECT name, inchikey FROM structures ORDER BY name").fetchall()
