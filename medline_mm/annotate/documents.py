"""A model's spans on a stream of documents."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from medline_mm.text.document import Document, Span

if TYPE_CHECKING:
    from medline_mm.concepts.linker import Linker
    from medline_mm.text.tagger import Tagger

BATCH_CHARACTERS = 1 << 20
BATCH_DOCUMENTS = 5000


def tagged(
    tagger: "Tagger", documents: Iterable[Document], dropped: Counter[str] | None = None
) -> Iterator[Document]:
    """Each document with the model's spans in place of its own."""
    for batch in _batches(documents):
        spans: list[list[Span]] = [[] for _ in batch]
        for row in tagger.tag_batch([document.text for document in batch], dropped).to_pylist():
            spans[row["document"]].append(Span(row["start"], row["end"], row["label"], score=row["score"]))
        yield from map(Document.with_spans, batch, spans)


def linked(linker: "Linker", document: Document) -> Document:
    from medline_mm.concepts.context import link_mentions
    from medline_mm.names.acronyms.finder import find_acronyms

    links = link_mentions(linker, map(document.text_of, document.spans), find_acronyms(document.text))
    return document.with_spans(map(Span.linked, document.spans, links))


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
