"""A corpus's own spans in the form of a model's, on which the later steps are trained and scored."""

from bisect import bisect_right
from collections.abc import Sequence

import pyarrow as pa

from medline_mm.names.acronyms.finder import SCHEMA, acronym_rows
from medline_mm.text.batch import TextBatch
from medline_mm.text.document import Document
from medline_mm.text.plain import plain_name, plain_names

_NUMBERS = [(name, pa.int32()) for name in ("document", "passage", "start", "end")]
_MENTIONS = pa.schema([*_NUMBERS, ("name", pa.string()), ("label", pa.string()), ("score", pa.float64())])


def given_mentions(documents: Sequence[Document], passages: pa.Table) -> tuple[pa.Table, pa.Table]:
    """A row for each span, in order, and the definitions. `passages` are those of the documents."""
    rows, first_passage = [], 0
    for index, document in enumerate(documents):
        starts = [passage.start for passage in document.passages]
        for span in document.spans:
            own = bisect_right(starts, span.start) - 1
            offsets = span.start - starts[own], span.end - starts[own]
            row = index, first_passage + own, *offsets, plain_name(document.text_of(span)), span.label, 1.0
            rows.append(dict(zip(_MENTIONS.names, row, strict=True)))
        first_passage += len(starts)
    pairs = pa.Table.from_batches(
        [acronym_rows(*batch) for batch in TextBatch.split(passages["text"])], SCHEMA
    )
    definitions = {
        "document": passages["document"].take(pairs["document"]),
        "passage": pairs["document"],
        "long_start": pairs["long_start"],
        "acronym": plain_names(pairs["short"]),
        "definition": plain_names(pairs["long"]),
    }
    return pa.Table.from_pylist(rows, _MENTIONS), pa.table(definitions)
