"""Citations as documents, with a passage for each section that is tagged."""

from collections.abc import Iterator

import pyarrow as pa

from medline_mm.sources.medline.sections import Sections
from medline_mm.text.document import Document
from medline_mm.text.full_text import shown_id

ROWS_AT_ONCE = 2000


def citation_documents(citations: pa.Table, sections: Sections, source: str = "") -> Iterator[Document]:
    """A citation that has none of the sections gives no document."""
    table = pa.table({"pmid": citations["pmid"], **sections.texts(citations)})
    for name in {"headings", "passages"}.intersection(citations.column_names):
        table = table.append_column(name, citations[name])
    for batch in table.to_batches(ROWS_AT_ONCE):
        for row in batch.to_pylist():
            pmid, headings = row.pop("pmid"), row.pop("headings", None) or ()
            body = row.pop("passages", None) or ()
            texts = {name: text for name, text in row.items() if text}
            texts |= {passage["section"]: passage["text"] for passage in body if sections.has_body}
            if "title" in row or "abstract" in texts:  # formats would take a lone abstract for a title
                texts = {"title": "", **texts}
            if texts:
                identifiers = [heading["identifier"] for heading in headings if heading["identifier"]]
                yield Document.of(shown_id(pmid), texts.items(), source)._replace(headings=identifiers)
