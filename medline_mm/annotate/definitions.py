"""A batch of records to its rows of `mentions` and `definitions`."""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from medline_mm.names.acronyms.finder import find_acronyms_batch
from medline_mm.store.tables import TABLES
from medline_mm.text.plain import plain_names
from medline_mm.text.tagger import Tagger

# "γ-aminobutyric acid" is a chemical though only its first word is found; "dopamine transporter" is not.
MIN_SHARE_NAMED = 0.5


class Rows(NamedTuple):
    table: pa.Table
    owners: np.ndarray  # the index of each row's record, ascending


def annotate(
    records: pa.Table, texts: Mapping[str, pa.ChunkedArray], tagger: Tagger, dropped: Counter[str]
) -> dict[str, Rows]:
    """`texts` has a column for each section to tag."""
    found: dict[str, list[pa.Table]] = {"mentions": [], "definitions": []}
    for section, column in texts.items():
        spans = tagger.tag_batch(column, dropped)
        mentions = spans.append_column("name", plain_names(spans["text"]))
        for table, rows in (("mentions", mentions), ("definitions", _definitions(column, spans))):
            found[table].append(rows.append_column("section", pa.repeat(section, len(rows))))
    return {table: _placed(records, table, sections) for table, sections in found.items()}


def _definitions(texts: pa.ChunkedArray, mentions: pa.Table) -> pa.Table:
    pairs = find_acronyms_batch(texts)
    spans = pa.table({"document": pairs["document"], "start": pairs["long_start"], "end": pairs["long_end"]})
    columns = {
        "acronym": plain_names(pairs["short"]),
        "definition": plain_names(pairs["long"]),
        "score": definition_scores(spans, mentions),
    }
    return pa.table(dict(zip(spans.column_names, spans.columns, strict=True)) | columns)


def definition_scores(definitions: pa.Table, mentions: pa.Table) -> pa.Array:
    """The best score among the mentions in each definition, or null if they cover too little of it."""
    (starts, ends), (mention_starts, mention_ends) = _on_one_line(definitions), _on_one_line(mentions)
    reach = np.maximum.accumulate(mention_ends)
    firsts = np.searchsorted(reach, starts, "right")
    counts = np.maximum(np.searchsorted(mention_starts, ends) - firsts, 0)
    definition = np.repeat(np.arange(len(starts)), counts)
    mention = np.arange(len(definition)) + np.repeat(firsts - (np.cumsum(counts) - counts), counts)
    low = np.maximum(starts[definition], mention_starts[mention])
    high = np.minimum(ends[definition], mention_ends[mention])
    # Where mentions nest, a character counts only for the first that covers it.
    newly_covered = high - np.maximum(low, np.r_[0, reach][mention])
    covered = np.bincount(definition, np.maximum(newly_covered, 0), len(starts))
    best = np.full(len(starts), -np.inf)
    np.maximum.at(best, definition[high > low], mentions["score"].to_numpy()[mention[high > low]])
    return pa.array(best, mask=covered < MIN_SHARE_NAMED * (ends - starts))


def _on_one_line(spans: pa.Table) -> tuple[np.ndarray, np.ndarray]:
    """Offsets that keep rising from one document to the next."""
    base = spans["document"].to_numpy().astype(np.int64) << 32
    return base + spans["start"].to_numpy(), base + spans["end"].to_numpy()


def _placed(records: pa.Table, table: str, sections: list[pa.Table]) -> Rows:
    spans = pa.concat_tables(sections).sort_by("document")
    spans = spans.append_column("pmid", records["pmid"].take(spans["document"]))
    spans = spans.rename_columns({"start": "start_offset", "end": "end_offset"})
    return Rows(spans.select(TABLES[table].names).cast(TABLES[table]), spans["document"].to_numpy())
