"""Relations among a corpus's own spans, on which a relation model is trained and scored."""

from collections.abc import Sequence

import numpy as np
import pyarrow as pa

from medline_mm.annotate.given import given_mentions
from medline_mm.annotate.links import LINKS
from medline_mm.annotate.passages import document_passages
from medline_mm.annotate.sentences import Sentences
from medline_mm.relations.model import RelationModel
from medline_mm.relations.pairs import find_candidates
from medline_mm.relations.training import Examples, train_relations
from medline_mm.support.errors import InputError
from medline_mm.text.document import Document, Link, Relation
from medline_mm.text.identifiers import read_identifiers, text_identifier


def span_identifiers(document: Document) -> list[list[str]]:
    if not any(span.identifier for span in document.spans):
        return [[text_identifier(document.text_of(span))] for span in document.spans]
    return [read_identifiers(span.identifier, span.label) for span in document.spans]


def given_tables(documents: Sequence[Document]) -> tuple[pa.Table, pa.Table, pa.Table]:
    """The passages, sentences and linked mentions."""
    passages = document_passages(documents)
    links = [
        [Link(one, "", "", "", False, 1.0) for one in identifiers]
        for document in documents
        for identifiers in span_identifiers(document)
    ]
    mentions = given_mentions(documents, passages)[0].append_column("links", pa.array(links, LINKS))
    return passages, Sentences(passages).table, mentions


def gold_relations(document: Document) -> list[Relation]:
    """With the prefixes that their mentions' identifiers get. One of a list of concepts is one of each."""
    labels = {
        written: span.label
        for span in document.spans
        for written in (span.identifier, *span.identifier.replace("|", ",").split(","))
    }
    return [
        relation._replace(subject=subject, object=other)
        for relation in document.relations
        for subject in read_identifiers(relation.subject, labels.get(relation.subject, ""))
        for other in read_identifiers(relation.object, labels.get(relation.object, ""))
    ]


def examples_of(documents: Sequence[Document]) -> Examples:
    gold = {
        (index, frozenset(relation[:2])): relation.type
        for index, document in enumerate(documents)
        for relation in gold_relations(document)
    }
    if not gold or not (candidates := find_candidates(*given_tables(documents))):
        raise InputError("the corpus has no relations between its chemicals, diseases, genes and mutations")
    return Examples.of(candidates, gold)


def train_on(documents: Sequence[Document], pooled: np.ndarray) -> RelationModel:
    """Each title is also a text of its own, since so many citations have no abstract."""
    titled = [number for number, document in enumerate(documents) if len(document.passages) > 1]
    titles = [_title_of(documents[number]) for number in titled]
    return train_relations(
        examples_of([*documents, *titles]), pooled, np.r_[: len(documents), titled].astype(int)
    )


def _title_of(document: Document) -> Document:
    end = document.title_end()
    spans = [span for span in document.spans if span.end <= end]
    return document._replace(text=document.text[:end], passages=document.passages[:1], spans=spans)
