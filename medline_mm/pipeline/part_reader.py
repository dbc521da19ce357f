"""The task that reads one part's stored mentions again in their texts, for their concepts and relations."""

from collections.abc import Mapping
from contextlib import ExitStack
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from medline_mm.annotate.tables import read_mentions
from medline_mm.concepts.linking.linker import ConceptLinker, Headings
from medline_mm.models.readers import linking_model
from medline_mm.pipeline.citation_rows import Rows, tagged_passages
from medline_mm.relations.model import RelationModel
from medline_mm.sources.medline.sections import Sections
from medline_mm.store.layout import CONCEPTS_BY_PART, NEXT, part_path
from medline_mm.store.parts import KEYS, Standing, citation_batches, editions, read_keys, rows_of_citations
from medline_mm.store.run_folder import RunFolder
from medline_mm.store.tables import CITATION_TABLES, CONCEPT_COUNTS, READING_TABLES, TABLES
from medline_mm.store.tallies import count_concepts
from medline_mm.store.vocabulary import stored_vocabulary
from medline_mm.support.collector import collector_paused

CITATIONS_AT_ONCE = 4000


class PartFiles(NamedTuple):
    part: str
    paths: Mapping[str, str]  # of its keys and its citations' tables, as they will be
    is_reusable: bool  # whether the published rows still hold for the citations that stay


@dataclass
class PartReader:
    """Broadcast, so that a worker keeps what it has learnt of names from one part to the next."""

    run: RunFolder
    vocabulary: dict[str, Any]
    sections: Sections
    linker_content: bytes
    relater_content: bytes | None

    @cached_property
    def linker(self) -> ConceptLinker:
        return ConceptLinker(stored_vocabulary(self.run, self.vocabulary), linking_model(self.linker_content))

    @cached_property
    def relater(self) -> RelationModel | None:
        return RelationModel.from_bytes(self.relater_content, "relations") if self.relater_content else None

    @collector_paused()
    def process(self, files: PartFiles) -> None:
        """A revision changes a few of a part's citations, and only those are read again."""
        run, part = self.run, files.part
        tables = READING_TABLES if self.relater else READING_TABLES[:1]
        schemas = {table: TABLES[table] for table in tables} | {CONCEPTS_BY_PART: CONCEPT_COUNTS}
        known = editions(
            _current(read_keys(run, part_path("keys", part))) if files.is_reusable else KEYS.empty_table()
        )
        paths = {table: [files.paths[table]] if table in files.paths else [] for table in CITATION_TABLES}
        with ExitStack() as stack:
            writers = {
                kind: stack.enter_context(run.create_parquet(part_path(kind, part, NEXT), schema))
                for kind, schema in schemas.items()
            }
            keys = _current(read_keys(run, files.paths["keys"]))
            for own, rows in citation_batches(run, keys, paths, CITATIONS_AT_ONCE):
                stays = pc.is_in(editions(own), known)
                found = self._read(_without(rows, own["pmid"].filter(stays)))
                for table in tables if files.is_reusable else ():
                    kept = rows_of_citations(run, part_path(table, part), own["pmid"].filter(stays))
                    found[table] = pa.concat_tables([kept, found[table]])
                linked = found["mention_concepts"]
                years = own["year"].take(pc.index_in(linked["pmid"], own["pmid"]))
                for kind, table in (found | {CONCEPTS_BY_PART: count_concepts(linked, years)}).items():
                    if len(table):
                        writers[kind].write_table(table)

    def _read(self, rows: Mapping[str, pa.Table]) -> dict[str, pa.Table]:
        citations = rows["citations"]
        body = Rows(rows["passages"], pc.index_in(rows["passages"]["pmid"], citations["pmid"]).to_numpy())
        passages = tagged_passages(citations, body, self.sections)
        mentions = _placed(rows["mentions"], citations, passages, "start", "end")
        definitions = _placed(rows["definitions"], citations, passages, "long_start", "long_end")
        mentions, _, relations = read_mentions(
            passages, mentions, definitions, self.linker, _headings(rows), self.relater
        )
        links = mentions["links"].combine_chunks()
        linked = rows["mentions"].drop_columns("score").take(pc.list_parent_indices(links))
        for column in ("identifier", "method", "score"):
            linked = linked.append_column(column, links.flatten().field(column))
        relations = relations.rename_columns({"start": "start_offset", "end": "end_offset"})
        relations = relations.append_column("pmid", citations["pmid"].take(relations["document"]))
        relations = relations.append_column("section", passages["section"].take(relations["passage"]))
        found = {"mention_concepts": linked} | ({"relations": relations} if self.relater else {})
        return {table: own.select(TABLES[table].names) for table, own in found.items()}


def _current(keys: pa.Table) -> pa.Table:
    return keys.filter(pc.field("standing") == int(Standing.CURRENT))


def _without(rows: dict[str, pa.Table], pmids: pa.ChunkedArray) -> dict[str, pa.Table]:
    return (
        {table: own.filter(pc.invert(pc.is_in(own["pmid"], pmids))) for table, own in rows.items()}
        if len(pmids)
        else rows
    )


def _placed(rows: pa.Table, citations: pa.Table, passages: pa.Table, start: str, end: str) -> pa.Table:
    """Stored rows as `annotate` gives them, with their `document` and `passage`."""
    sections = passages["section"].unique()
    passage_of = np.zeros((len(citations), len(sections)), np.int32)
    passage_of[passages["document"].to_numpy(), pc.index_in(passages["section"], sections).to_numpy()] = (
        np.arange(len(passages))
    )
    documents = pc.index_in(rows["pmid"], citations["pmid"]).to_numpy()
    places = passage_of[documents, pc.index_in(rows["section"], sections).to_numpy()]
    rows = rows.rename_columns({"start_offset": start, "end_offset": end})
    return rows.append_column("document", pa.array(documents)).append_column("passage", pa.array(places))


def _headings(rows: Mapping[str, pa.Table]) -> Headings:
    headings = rows["headings"].select(["pmid", "identifier"]).drop_null()
    documents = pc.index_in(headings["pmid"], rows["citations"]["pmid"]).to_numpy()
    return Headings(documents.astype(np.int64), headings["identifier"].combine_chunks())
