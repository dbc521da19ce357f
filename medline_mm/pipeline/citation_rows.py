"""A batch of citations through the annotation path, to their rows of `mentions` and `definitions`."""

from collections import Counter
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from medline_mm.annotate.passages import column_passages
from medline_mm.annotate.tables import annotate
from medline_mm.sources.medline.sections import Sections
from medline_mm.store.tables import TABLES
from medline_mm.text.tagger import Tagger

# The columns that become a table's `start_offset` and `end_offset`.
_OFFSETS = {"mentions": ("start", "end"), "definitions": ("long_start", "long_end")}


class Rows(NamedTuple):
    table: pa.Table
    owners: np.ndarray  # the index of each row's citation, ascending


def annotation_rows(
    citations: pa.Table, sections: Sections, tagger: Tagger, dropped: Counter[str]
) -> dict[str, Rows]:
    found = annotate(column_passages(sections.texts(citations)), tagger, dropped=dropped)
    return {table: _stored(citations, table, getattr(found, table)) for table in _OFFSETS}


def heading_rows(citations: pa.Table) -> Rows:
    lists = citations["headings"].combine_chunks()
    headings, owners = lists.flatten(), pc.list_parent_indices(lists).to_numpy()
    positions = np.arange(len(owners)) - owners.searchsorted(owners)
    columns = [citations["pmid"].take(owners), *headings.flatten(), positions.astype(np.int32)]
    return Rows(pa.table(columns, schema=TABLES["headings"]), owners)


def _stored(citations: pa.Table, table: str, rows: pa.Table) -> Rows:
    rows = rows.rename_columns(dict(zip(_OFFSETS[table], ("start_offset", "end_offset"), strict=True)))
    rows = rows.append_column("pmid", citations["pmid"].take(rows["document"]))
    return Rows(rows.select(TABLES[table].names).cast(TABLES[table]), rows["document"].to_numpy())
