"""A batch of records through the annotation path, to their rows in each table."""

from collections import Counter
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from medline_mm.annotate.passages import column_passages, with_body
from medline_mm.annotate.tables import annotate
from medline_mm.sources.medline.sections import Sections
from medline_mm.sources.pmc.records import FULL_TEXT
from medline_mm.store.tables import LISTED_TABLES, TABLES
from medline_mm.text.tagger import Tagger

# The columns that become a table's `start_offset` and `end_offset`.
_OFFSETS = {"mentions": ("start", "end"), "definitions": ("long_start", "long_end")}


class Rows(NamedTuple):
    table: pa.Table
    owners: np.ndarray  # the index of each row's citation, ascending


def record_rows(
    records: pa.Table, sections: Sections, tagger: Tagger, dropped: Counter[str]
) -> dict[str, Rows]:
    """The rows that a batch of `SOURCED_RECORDS` has in each of the `CITATION_TABLES`."""
    deleted, versions = records["deleted"].to_numpy(), records["version"].to_numpy()
    versions = np.where((versions < 0) | (versions > FULL_TEXT), 1, versions)  # those only rank an article
    citations = records.drop_columns("version").append_column("version", pa.array(versions))
    citations = citations.select(TABLES["citations"].names)
    rows = {
        "citations": Rows(
            citations.filter(~deleted) if deleted.any() else citations, np.flatnonzero(~deleted)
        )
    }
    rows |= {table: _listed_rows(records, table) for table in LISTED_TABLES}
    found = annotate(tagged_passages(records, rows["passages"], sections), tagger, dropped=dropped)
    return rows | {table: _stored(records, table, getattr(found, table)) for table in _OFFSETS}


def tagged_passages(citations: pa.Table, body: Rows, sections: Sections) -> pa.Table:
    passages = column_passages(sections.texts(citations))
    return with_body(passages, body.owners, body.table) if sections.has_body else passages


def _listed_rows(records: pa.Table, table: str) -> Rows:
    lists = records[table].combine_chunks()
    items, owners = lists.flatten(), pc.list_parent_indices(lists).to_numpy()
    columns = [records["pmid"].take(owners), *items.flatten()]
    if "position" in TABLES[table].names:
        columns.append((np.arange(len(owners)) - owners.searchsorted(owners)).astype(np.int32))
    return Rows(pa.table(columns, schema=TABLES[table]), owners)


def _stored(citations: pa.Table, table: str, rows: pa.Table) -> Rows:
    rows = rows.rename_columns(dict(zip(_OFFSETS[table], ("start_offset", "end_offset"), strict=True)))
    rows = rows.append_column("pmid", citations["pmid"].take(rows["document"]))
    return Rows(rows.select(TABLES[table].names).cast(TABLES[table]), rows["document"].to_numpy())
