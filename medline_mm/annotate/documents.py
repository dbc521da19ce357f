"""A stream of `Document`s through the annotation path, for the formats and the pages."""

from collections import Counter
from collections.abc import Iterable, Iterator

from medline_mm.annotate.passages import document_passages
from medline_mm.annotate.tables import annotate
from medline_mm.concepts.linker import Linker
from medline_mm.text.document import Acronym, Document, Link, Span
from medline_mm.text.tagger import Tagger

BATCH_CHARACTERS = 1 << 20
BATCH_DOCUMENTS = 5000


def annotate_documents(
    documents: Iterable[Document],
    tagger: Tagger,
    linker: Linker | None = None,
    dropped: Counter[str] | None = None,
) -> Iterator[Document]:
    """Each document with the model's spans in place of its own, and with the acronyms that it defines."""
    for batch in _batches(documents):
        mentions, definitions = annotate(document_passages(batch), tagger, linker, dropped)
        starts = [passage.start for document in batch for passage in document.passages]
        spans: list[list[Span]] = [[] for _ in batch]
        acronyms: list[list[Acronym]] = [[] for _ in batch]
        for row in mentions.to_pylist():
            start = starts[row["passage"]]
            span = Span(start + row["start"], start + row["end"], row["label"], score=row["score"])
            if "links" in row:
                span = span.linked([Link(**link) for link in row["links"]])
            spans[row["document"]].append(span)
        for row in definitions.to_pylist():
            offsets = (starts[row["passage"]] + row[name] for name in Acronym._fields[2:])
            acronyms[row["document"]].append(Acronym(row["short"], row["long"], *offsets))
        for document, its_spans, its_acronyms in zip(batch, spans, acronyms, strict=True):
            yield document.with_spans(its_spans)._replace(acronyms=its_acronyms)


def _batches(documents: Iterable[Document]) -> Iterator[list[Document]]:
    batch, size = [], 0
    for document in documents:
        batch.append(document)
        size += len(document.text)
        if size >= BATCH_CHARACTERS or len(batch) >= BATCH_DOCUMENTS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch
