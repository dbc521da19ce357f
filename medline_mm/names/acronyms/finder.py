"""Finds where a text defines an acronym: "long form (SHORT)" or "SHORT (long form)"."""

from collections.abc import Iterable

import numpy as np
import pyarrow as pa

from medline_mm.names.acronyms.brackets import definition_spans
from medline_mm.names.acronyms.letters import ACCENT, plain_characters
from medline_mm.text.batch import TextBatch, once_per_batch
from medline_mm.text.document import Acronym

SCHEMA = pa.schema(
    [("document", pa.int32()), ("short", pa.string()), ("long", pa.string())]
    + [(offset, pa.int32()) for offset in Acronym._fields[2:]]
)


def find_acronyms(text: str) -> list[Acronym]:
    """The acronyms that a text defines, in the order of their short forms.

    >>> find_acronyms("γ-aminobutyric acid (GABA)")[0][:2]
    ('GABA', 'γ-aminobutyric acid')
    """
    if "(" not in text and "[" not in text:
        return []
    spans, _ = definitions_in(TextBatch.of([text]))
    return [
        Acronym(text[short_start:short_end], text[start:end], short_start, short_end, start, end)
        for short_start, short_end, start, end in spans.tolist()
    ]


def find_acronyms_batch(texts: Iterable[str | None] | pa.Array | pa.ChunkedArray) -> pa.Table:
    """`find_acronyms` for many texts: the index of each one's text in `document`, then `Acronym`'s fields."""
    return pa.Table.from_batches(
        [acronym_rows(first, batch) for first, batch in TextBatch.split(texts)], SCHEMA
    )


@once_per_batch
def definitions_in(batch: TextBatch) -> tuple[np.ndarray, np.ndarray]:
    """Rows of the short form's start and end, then the long form's: in characters, and in bytes."""
    codes, byte_offsets = plain_characters(batch)
    is_accent = codes == ACCENT
    if is_accent.any():
        letters = np.flatnonzero(~is_accent)
        spans = letters[definition_spans(codes[letters])]
    else:
        spans = definition_spans(codes)
    return spans, byte_offsets[spans]


def acronym_rows(first_document: int, batch: TextBatch) -> pa.RecordBatch:
    """Rows of `SCHEMA`, for a batch whose first text has this index."""
    spans, byte_spans = definitions_in(batch)
    short_starts, short_ends, long_starts, long_ends = byte_spans.T
    documents, starts_in_text, _ = batch.locate(short_starts, short_ends)
    offsets = spans + (starts_in_text - spans[:, 0])[:, None]
    forms = batch.slices(short_starts, short_ends), batch.slices(long_starts, long_ends)
    return pa.record_batch([documents + first_document, *forms, *offsets.T.astype(np.int32)], schema=SCHEMA)
