"""The annotated corpora that `biomed` learns from and is scored on, with their labels in its own spelling."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from medline_mm.formats.annotated.corpus import read_corpus
from medline_mm.formats.annotated.pubtator import read_pubtator
from medline_mm.support.errors import InputError
from medline_mm.support.files import open_text
from medline_mm.text.document import Document, Relation, Span
from medline_mm.text.labels import CELL_LINE, CHEMICAL, DISEASE, GENE, MUTATION, SPECIES, usual_label

BIORED = {split: f"biored/{split}.PubTator.gz" for split in ("Train", "Dev", "Test")}
TEST_SETS = {
    "BioRED": BIORED["Test"],
    "BC5CDR": "bc5cdr/CDR_TestSet.PubTator.txt.gz",
    "NCBI-Disease": "ncbi-disease/NCBItestset_corpus.txt.gz",
    "NLM-Gene": "single-type/NLMgene_Test.PubTator.gz",
    "tmVar": "single-type/tmVar3_Test.PubTator.gz",
    "GNormPlus": "single-type/GNormPlus_Test.PubTator.gz",
    "LINNAEUS": "single-type/Linnaeus_Test.PubTator.gz",
    "Species-800": "single-type/SPECIES_Test.PubTator.gz",
    "CHEMDNER": "chemdner/evaluation",
}
# The labels that each corpus marks throughout, and its files. An abstract in two goes with the first.
PARTLY_ANNOTATED = {
    "BC5CDR": (
        {CHEMICAL, DISEASE},
        ["bc5cdr/CDR_TrainingSet.PubTator.txt.gz", "bc5cdr/CDR_DevelopmentSet.PubTator.txt.gz"],
    ),
    "NCBI-Disease": (
        {DISEASE},
        ["ncbi-disease/NCBItrainset_corpus.txt.gz", "ncbi-disease/NCBIdevelopset_corpus.txt.gz"],
    ),
    "tmVar": ({MUTATION, GENE}, ["single-type/tmVar3_Train.PubTator.gz"]),
    "NLM-Gene": ({GENE}, ["single-type/NLMgene_Train.PubTator.gz"]),
    "GNormPlus": ({GENE}, ["single-type/GNormPlus_Train.PubTator.gz"]),
    "Species-800": ({SPECIES}, ["single-type/SPECIES_Train.PubTator.gz"]),
    "LINNAEUS": ({SPECIES}, ["single-type/Linnaeus_Train.PubTator.gz"]),
    "Bio-ID": ({CELL_LINE}, ["single-type/BioID_Train_revision.PubTator.gz"]),
    "DrugProt": ({CHEMICAL, GENE}, ["drugprot/drugprot_training", "drugprot/drugprot_development"]),
    "CHEMDNER": ({CHEMICAL}, ["chemdner/training", "chemdner/development"]),
}


def corpus(data: Path, *names: str) -> list[Document]:
    documents: list[Document] = []
    for path in (data / "corpora" / name for name in names):
        read = {"drugprot": _drugprot, "chemdner": read_corpus}.get(path.parent.name, _pubtator)
        documents += read(path)
    return [
        document.with_spans(span._replace(label=usual_label(span.label)) for span in document.spans)
        for document in documents
    ]


def _pubtator(path: Path) -> Iterator[Document]:
    """A few abstracts have a mention that does not match its text. They are left out."""
    with open_text(path) as file:
        for block in re.split(r"\n\s*\n", file.read()):
            with suppress(InputError):
                yield from list(read_pubtator(block.split("\n"), path))


def _drugprot(stem: Path) -> Iterator[Document]:
    """Its relations are between mentions, so each mention's own number stands for a concept."""
    spans, relations = defaultdict(list), defaultdict(list)
    for pmid, name, first, second in _rows(f"{stem}_relations.tsv.gz"):
        relations[pmid].append(Relation(first.partition(":")[2], second.partition(":")[2], name))
    for pmid, number, label, start, end, _ in _rows(f"{stem}_entities.tsv.gz"):
        spans[pmid].append(Span(int(start), int(end), label.partition("-")[0], number))
    for pmid, title, abstract in _rows(f"{stem}_abstracs.tsv.gz"):
        yield (
            Document.citation(pmid, title, abstract)
            .with_spans(spans[pmid])
            ._replace(relations=relations[pmid])
        )


def _rows(path: str) -> Iterable[list[str]]:
    with open_text(path) as lines:
        return [line.rstrip("\r\n").split("\t") for line in lines]
