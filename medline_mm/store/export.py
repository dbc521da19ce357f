"""A run's citations and mentions as documents, a row group at a time."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from medline_mm.sources.medline.documents import ROWS_AT_ONCE, citation_documents
from medline_mm.sources.pmc.records import PASSAGES
from medline_mm.store.layout import part_path
from medline_mm.store.manifest import Manifest
from medline_mm.store.parts import as_lists, rows_of_citations
from medline_mm.store.run_folder import RunFolder
from medline_mm.store.tables import TABLES
from medline_mm.support.errors import InputError
from medline_mm.text.document import Document, Link, Relation, Span
from medline_mm.text.full_text import stored_id
from medline_mm.text.labels import other_kinds

_PLACE = itemgetter("pmid", "section", "start_offset", "end_offset", "label")


def run_documents(
    run: RunFolder, part: str, manifest: Manifest, kind: str | None = None
) -> Iterator[Document]:
    """One part's citations. Its mentions are stored in the same order, so the two are read side by side.

    With a `kind` of section, the documents have only those passages.
    """
    sections = manifest.sections
    groups = groupby(_mentions(run, part, manifest), itemgetter("pmid"))
    pmid, mentions = next(groups, (None, iter(())))
    for citations in run.row_groups(run.parts("citations")[part], ["pmid", "language", *sections.names]):
        relations = _relations(run, part, citations["pmid"]) if manifest.relations else {}
        for document in citation_documents(_with_passages(run, part, citations), sections):
            if stored_id(document.id) == pmid:
                document = document.with_spans(
                    _span(mention, document, manifest.has_mesh) for mention in mentions
                )
                pmid, mentions = next(groups, (None, iter(())))
            own = [_relation(row, document) for row in relations.get(stored_id(document.id), ())]
            document = document._replace(labels=manifest.labels, relations=own)
            if (document := document.of_kind(kind) if kind else document).passages:
                yield document
    if pmid is not None:
        raise InputError(
            f"{run.location}: the mentions of PMID {pmid} have no citation; were its tables edited?"
        )


def _with_passages(run: RunFolder, part: str, citations: pa.Table) -> pa.Table:
    if not run.exists(path := part_path("passages", part)):
        return citations
    rows = rows_of_citations(run, path, citations["pmid"])
    counts = np.bincount(pc.index_in(rows["pmid"], citations["pmid"]).to_numpy(), minlength=len(citations))
    return citations.append_column("passages", as_lists(rows, counts, PASSAGES))


def _rows(table: pa.Table) -> Iterator[dict[str, Any]]:
    for batch in table.to_batches(ROWS_AT_ONCE):
        yield from batch.to_pylist()


def _mentions(run: RunFolder, part: str, manifest: Manifest) -> Iterator[dict[str, Any]]:
    """Each has its own concepts if the run has a vocabulary, or else the links of its name."""
    link_paths, unlinked = list(run.parts("links").values()), other_kinds(manifest.labels)
    names = concept_names(run) if manifest.vocabulary else None
    for mentions in run.row_groups(part_path("mentions", part)):
        if names is not None:
            concepts = _concepts(
                rows_of_citations(run, part_path("mention_concepts", part), mentions["pmid"]), names
            )
            yield from (row | {"links": concepts.get(_PLACE(row), [])} for row in _rows(mentions))
            continue
        links = _links(run, link_paths, mentions["name"].unique())
        for mention in _rows(mentions):
            own = [] if mention["label"] in unlinked else links.get(mention["name"], [])
            yield mention | {"links": own if link_paths else None}


def concept_names(run: RunFolder) -> pa.Table:
    return pa.concat_tables(
        run.read_table(path, ["identifier", "name"]) for path in run.parts("concepts").values()
    )


def _concepts(linked: pa.Table, names: pa.Table) -> dict[object, list[Link]]:
    links = defaultdict(list)
    preferred = names["name"].take(pc.index_in(linked["identifier"], names["identifier"]))
    for row in _rows(linked.append_column("preferred", preferred)):
        prefix = row["identifier"].partition(":")[0]
        links[_PLACE(row)].append(
            Link(row["identifier"], row["preferred"], prefix, row["method"], False, row["score"])
        )
    return links


def _links(run: RunFolder, paths: list[str], names: pa.Array) -> dict[str, list[Link]]:
    """Only those of the names at hand, since the whole table grows with the run."""
    links = defaultdict(list)
    for path in paths:
        for rows in run.row_groups(path):
            for row in _rows(rows.filter(pc.is_in(rows["name"], names))):
                links[row["name"]].append(Link(*(row[field] for field in TABLES["links"].names[1:])))
    return links


def _relations(run: RunFolder, part: str, pmids: pa.ChunkedArray) -> dict[int, list[dict[str, Any]]]:
    relations = defaultdict(list)
    for row in _rows(rows_of_citations(run, part_path("relations", part), pmids)):
        relations[row["pmid"]].append(row)
    return relations


def _offsets(row: dict[str, Any], document: Document) -> tuple[int, int]:
    base = next(passage.start for passage in document.passages if passage.kind == row["section"])
    return base + row["start_offset"], base + row["end_offset"]


def _relation(row: dict[str, Any], document: Document) -> Relation:
    return Relation(row["subject"], row["object"], row["type"], row["score"], *_offsets(row, document))


def _span(mention: dict[str, Any], document: Document, has_mesh: bool) -> Span:
    span = Span(*_offsets(mention, document), mention["label"], score=mention["score"])
    return span if mention["links"] is None else span.linked(mention["links"], has_mesh)
