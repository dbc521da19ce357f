"""A stream of `Document`s through the annotation path, for the formats and the pages."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from operator import itemgetter

from medline_mm.annotate.passages import document_passages
from medline_mm.annotate.tables import AnyLinker, annotate
from medline_mm.concepts.linking.linker import Headings
from medline_mm.relations.model import RelationModel
from medline_mm.text.document import Acronym, Document, Link, Relation, Span
from medline_mm.text.tagger import Tagger

BATCH_CHARACTERS = 1 << 20
BATCH_DOCUMENTS = 5000


def annotate_documents(
    documents: Iterable[Document],
    tagger: Tagger,
    linker: AnyLinker | None = None,
    dropped: Counter[str] | None = None,
    relater: RelationModel | None = None,
) -> Iterator[Document]:
    """Each document with the model's spans in place of its own, and with its acronyms and relations."""
    for batch in _batches(documents):
        headings = Headings.of(
            (index, one) for index, document in enumerate(batch) for one in document.headings
        )
        mentions, definitions, related = annotate(
            document_passages(batch), tagger, linker, dropped, headings, relater
        )
        starts = [passage.start for document in batch for passage in document.passages]
        spans: list[list[Span]] = [[] for _ in batch]
        acronyms: list[list[Acronym]] = [[] for _ in batch]
        meanings: dict[tuple[int, str], list[tuple[int, str]]] = defaultdict(list)
        for row in definitions.to_pylist():
            offsets = [starts[row["passage"]] + row[name] for name in Acronym._fields[2:]]
            acronyms[row["document"]].append(Acronym(row["short"], row["long"], *offsets))
            meanings[row["document"], row["acronym"].removesuffix("s")].append(
                (offsets[0], row["definition"])
            )
        for row in mentions.to_pylist():
            start, end = (starts[row["passage"]] + row[edge] for edge in ("start", "end"))
            meaning = _meaning_at(start, meanings.get((row["document"], row["name"].removesuffix("s")), []))
            span = Span(start, end, row["label"], score=row["score"], name=row["name"], definition=meaning)
            if "links" in row:
                span = span.linked([Link(**link) for link in row["links"]], bool(linker and linker.has_mesh))
            spans[row["document"]].append(span)
        relations: list[list[Relation]] = [[] for _ in batch]
        for row in related.to_pylist():
            offsets = [starts[row["passage"]] + row[edge] for edge in ("start", "end")]
            relations[row["document"]].append(
                Relation(*(row[name] for name in Relation._fields[:4]), *offsets)
            )
        for at, document in enumerate(batch):
            yield document.with_spans(spans[at])._replace(
                acronyms=acronyms[at], labels=tagger.labels, relations=relations[at]
            )


def _meaning_at(offset: int, definitions: list[tuple[int, str]]) -> str | None:
    """A text that defines an acronym twice means the last definition so far."""
    if not definitions:
        return None
    return definitions[max(bisect_right(definitions, offset, key=itemgetter(0)) - 1, 0)][1]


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
