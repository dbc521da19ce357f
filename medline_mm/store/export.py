"""A run's citations and mentions as documents, a row group at a time."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from medline_mm.sources.medline.documents import ROWS_AT_ONCE, citation_documents
from medline_mm.store.manifest import Manifest
from medline_mm.store.run_folder import RunFolder
from medline_mm.support.errors import InputError
from medline_mm.text.document import Document, Link, Span
from medline_mm.text.labels import other_kinds


def run_documents(run: RunFolder, part: str, manifest: Manifest) -> Iterator[Document]:
    """One part's citations. Its mentions are stored in the same order, so the two are read side by side."""
    sections, unlinked = manifest.sections, other_kinds(manifest.labels)
    groups = groupby(_mentions(run, run.parts("mentions")[part], unlinked), itemgetter("pmid"))
    pmid, mentions = next(groups, (None, iter(())))
    for citations in run.row_groups(run.parts("citations")[part], ["pmid", "language", *sections.names]):
        for document in citation_documents(citations, sections):
            if int(document.id) == pmid:
                document = document.with_spans(_span(mention, document) for mention in mentions)
                pmid, mentions = next(groups, (None, iter(())))
            yield document._replace(labels=manifest.labels)
    if pmid is not None:
        raise InputError(
            f"{run.location}: the mentions of PMID {pmid} have no citation; were its tables edited?"
        )


def _rows(table: pa.Table) -> Iterator[dict[str, Any]]:
    for batch in table.to_batches(ROWS_AT_ONCE):
        yield from batch.to_pylist()


def _mentions(run: RunFolder, path: str, unlinked: set[str]) -> Iterator[dict[str, Any]]:
    link_paths = list(run.parts("links").values())
    for mentions in run.row_groups(path):
        links = _links(run, link_paths, mentions["name"].unique())
        for mention in _rows(mentions):
            own = [] if mention["label"] in unlinked else links.get(mention["name"], [])
            mention["links"] = own if link_paths else None
            yield mention


def _links(run: RunFolder, paths: list[str], names: pa.Array) -> dict[str, list[Link]]:
    """Only those of the names at hand, since the whole table grows with the run."""
    links = defaultdict(list)
    for path in paths:
        for rows in run.row_groups(path):
            for row in _rows(rows.filter(pc.is_in(rows["name"], names))):
                links[row["name"]].append(Link(*(row[field] for field in Link._fields)))
    return links


def _span(mention: dict[str, Any], document: Document) -> Span:
    base = next(passage.start for passage in document.passages if passage.kind == mention["section"])
    span = Span(
        base + mention["start_offset"], base + mention["end_offset"], mention["label"], score=mention["score"]
    )
    return span if mention["links"] is None else span.linked(mention["links"])
