"""What the shipped JNLPBA models are made from."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from medline_mm.formats.annotated.corpus import read_corpus
from medline_mm.formats.lexicons.name_lists import distinct_names
from medline_mm.formats.treebanks.treebank import Parsed, read_treebank
from medline_mm.sequence.crf.fit import Fitting
from medline_mm.sequence.features.resources import LexicalResources
from medline_mm.sequence.features.templates import DEFAULT_STEPS, HELPERS, groups_without
from medline_mm.sequence.training.build_resources import build_resources
from medline_mm.sequence.training.corpus import annotated
from medline_mm.sequence.training.recipe import Recipe, train_hmm_model, train_model
from medline_mm.sequence.training.syntax import train_syntax
from medline_mm.text.document import Document
from scripts.crf_models import bulk_texts, listed
from scripts.mesh import LARGE_MOLECULE_BRANCHES, mesh_names, mesh_small_molecules

FOLDER = "corpora/jnlpba"
# The same mentions, on the abstracts as MEDLINE has them and on the task's own tokens.
RAW = {"training": "standoff-train.tar.gz", "test": "standoff-test.tar.gz"}
TOKENISED = {"training": "Genia4ERtask2.iob2.gz", "test": "Genia4EReval2.iob2.gz"}
# Without spacing, raw text and the task's tokens look the same.
RECIPE = Recipe(
    groups_without("chunk", "spacing"),
    orders=(1,),
    steps=(*DEFAULT_STEPS, "relatives"),
    helpers=HELPERS,
    folds=3,
    fitting=Fitting(penalty=2.0, iterations=50),
)


def medline_id(document: Document) -> str:
    """The raw form names the second copy of an abstract `ID-2`."""
    return document.id.partition("-")[0]


def scored_documents(data: Path, files: dict[str, str] = RAW) -> list[Document]:
    """The task's test set."""
    return read_corpus(data / FOLDER / files["test"])


def training_documents(data: Path, files: dict[str, str] = RAW) -> list[Document]:
    """In order of id, each once, and without the ten abstracts that the test set repeats."""
    scored = set(map(medline_id, scored_documents(data)))
    by_id = {medline_id(document): document for document in read_corpus(data / FOLDER / files["training"])}
    return [by_id[number] for number in sorted(by_id.keys() - scored)]


def treebank_without(data: Path, documents: Sequence[Document]) -> list[Parsed]:
    """GENIA's treebank, less these abstracts. It has PMIDs where JNLPBA has MEDLINE's older ids."""
    pmids = dict(line.split() for line in (data / FOLDER / "MUID-PMID-map.txt").read_text().splitlines())
    left_out = {pmids[medline_id(document)] for document in documents}
    treebank = read_treebank(data / "corpora/genia-treebank/GENIA_treebank_v1.tar.gz")
    return [parsed for parsed in treebank if parsed.id not in left_out]


def training_treebank(data: Path) -> list[Parsed]:
    return treebank_without(data, scored_documents(data))


def build_jnlpba_hmm(data: Path, output: Path) -> None:
    pos = train_syntax(training_treebank(data), LexicalResources(), with_chunks=False).taggers["pos"]
    model = train_hmm_model(annotated(training_documents(data)), pos)
    (output / "jnlpba-hmm.model").write_bytes(model.to_file().to_bytes())


def build_jnlpba_crf(data: Path, output: Path) -> None:
    documents = annotated(training_documents(data))
    resources = build_resources(
        [listed(data, "hgnc"), distinct_names(mesh_names(data, LARGE_MOLECULE_BRANCHES))],
        [distinct_names(mesh_small_molecules(data))],
        bulk_texts(data) + [text for text, _ in documents],
    )
    taggers = train_syntax(training_treebank(data), resources, with_chunks=False).taggers
    model = train_model(documents, resources, replace(RECIPE, taggers=taggers))
    (output / "jnlpba-crf.model").write_bytes(model.to_file().to_bytes())
