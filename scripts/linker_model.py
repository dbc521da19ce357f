"""What the linking model is made from. docs/methods/linking.md gives the reasons."""

import os
import re
from collections.abc import Mapping, Sequence
from pathlib import Path

from medline_mm.annotate.concepts import named_and_defined
from medline_mm.annotate.documents import annotate_documents
from medline_mm.annotate.given import given_mentions
from medline_mm.annotate.passages import document_passages
from medline_mm.annotate.sentences import Sentences
from medline_mm.concepts.linking.model import LinkingModel
from medline_mm.concepts.linking.training import Annotated, train_linker
from medline_mm.concepts.vocabulary.reader import Vocabulary
from medline_mm.models import load_model
from medline_mm.support.errors import InputError
from medline_mm.text.document import Document, Span
from medline_mm.text.identifiers import read_identifiers
from medline_mm.text.labels import KINDS, MUTATION
from scripts.biomed_model import training_documents

WITH_IDENTIFIERS = (
    "BioRED",
    "BC5CDR",
    "NCBI-Disease",
    "tmVar",
    "NLM-Gene",
    "GNormPlus",
    "Species-800",
    "Bio-ID",
)
MOST_TEXTS = 1500


def _gold(span: Span) -> frozenset[str] | None:
    if span.label == MUTATION:
        return frozenset(f"NCBIGene:{gene}" for gene in re.findall(r"Gene:([0-9]+)", span.identifier)) or None
    identifiers = frozenset(read_identifiers(span.identifier, span.label))
    # NCBI-Disease prefers OMIM even where MeSH has the disease.
    is_unknown = (
        span.score is not None or not span.identifier or any(one.startswith("OMIM") for one in identifiers)
    )
    return None if is_unknown else identifiers


def fit_linker(corpora: Mapping[str, Sequence[Document]], vocabulary: Vocabulary) -> LinkingModel:
    """Most corpora mark no species, which a gene's link depends on, so `biomed` adds the kinds that they
    lack.
    """
    documents = []
    for name in WITH_IDENTIFIERS:
        marked = [one for one in corpora[name] if any(span.label in KINDS for span in one.spans)]
        marked = marked[:: len(marked) // MOST_TEXTS + 1]
        labels = {span.label for document in marked for span in document.spans}
        for document, tagged in zip(marked, annotate_documents(marked, load_model("biomed")), strict=True):
            own = [span for span in document.spans if span.label in KINDS]
            documents.append(
                document.with_spans([*own, *(span for span in tagged.spans if span.label not in labels)])
            )
    passages = document_passages(documents)
    named, defined = named_and_defined(*given_mentions(documents, passages), Sentences(passages))
    gold = [_gold(span) for document in documents for span in document.spans]
    return train_linker(Annotated(named, defined, gold), vocabulary)


def full_vocabulary() -> Vocabulary:
    if "VOCABULARY" not in os.environ:
        raise InputError(
            "this model needs the full vocabulary; give its path, as in `make models "
            "VOCABULARY=out/vocabulary`"
        )
    return Vocabulary.open(os.environ["VOCABULARY"])


def build_linker(data: Path, output: Path) -> None:
    model = fit_linker(training_documents(data), full_vocabulary())
    (output / "linker.model").write_bytes(model.to_file().to_bytes())
