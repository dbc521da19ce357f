"""A batch of documents in Arrow: a row for each passage, and the texts that a model reads of them."""

from collections.abc import Mapping, Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from medline_mm.text.document import Document

# `document` is an index that never falls from one row to the next. `section` is a passage's kind.
PASSAGES = pa.schema([("document", pa.int32()), ("section", pa.string()), ("text", pa.large_string())])


def column_passages(sections: Mapping[str, pa.ChunkedArray]) -> pa.Table:
    """From a column of text for each section, with a row for each document. A null gives no passage."""
    tables = [
        pa.table([np.arange(len(texts)), pa.repeat(section, len(texts)), texts], PASSAGES.names).cast(
            PASSAGES
        )
        for section, texts in sections.items()
    ]
    passages = pa.concat_tables(tables)
    present = np.flatnonzero(passages["text"].is_valid().to_numpy())
    return passages.take(present[np.argsort(passages["document"].to_numpy()[present], kind="stable")])


def with_body(passages: pa.Table, documents: np.ndarray, body: pa.Table) -> pa.Table:
    """Each of the `body`'s rows has a `section` and a `text`, and follows the passages of its document."""
    if not len(body):
        return passages
    added = pa.table([documents, body["section"], body["text"]], PASSAGES.names).cast(PASSAGES)
    passages = pa.concat_tables([passages, added])
    return passages.take(np.argsort(passages["document"].to_numpy(), kind="stable"))


def document_passages(documents: Sequence[Document]) -> pa.Table:
    rows = [
        {"document": index, "section": passage.kind, "text": document.text[passage.start : passage.end]}
        for index, document in enumerate(documents)
        for passage in document.passages
    ]
    return pa.Table.from_pylist(rows, PASSAGES)


class ModelTexts:
    """The texts that a model reads: each passage, or each document with a line break between passages."""

    def __init__(self, passages: pa.Table, texts: pa.Array, together: bool) -> None:
        self._passages, self._together = passages, together
        self.texts = texts
        if together:
            self._firsts = np.flatnonzero(np.diff(passages["document"].to_numpy(), prepend=-1))
            # Where each passage would start if all of the texts stood in one row.
            self._starts = np.r_[0, np.cumsum(pc.utf8_length(self.texts).to_numpy() + 1)]
            lists = pa.LargeListArray.from_arrays(np.r_[self._firsts, len(passages)], self.texts)
            self.texts = pc.binary_join(lists, pa.scalar("\n", pa.large_string()))

    def placed(self, spans: pa.Table, offsets: Sequence[str]) -> pa.Table:
        """Rows whose `document` is an index in `texts`, with their passage and their `offsets` within it."""
        passage = spans["document"].to_numpy()
        columns = dict(zip(spans.column_names, spans.columns, strict=True))
        if self._together:
            text_starts = self._starts[self._firsts[passage]]
            passage = np.searchsorted(self._starts, text_starts + spans[offsets[0]].to_numpy(), "right") - 1
            shifts = (self._starts[passage] - text_starts).astype(np.int32)
            columns |= {name: spans[name].to_numpy() - shifts for name in offsets}
        places = {name: self._passages[name].take(passage) for name in ("document", "section")}
        return pa.table(columns | places | {"passage": passage})
