"""What the shipped CRF models are made from."""

from pathlib import Path

from medline_mm.formats.annotated.corpus import read_corpus
from medline_mm.formats.lexicons.name_lists import distinct_names, read_name_list
from medline_mm.formats.texts import read_texts
from medline_mm.sequence.training.build_resources import build_resources
from medline_mm.sequence.training.corpus import annotated
from medline_mm.sequence.training.recipe import Recipe, train_model
from scripts.mesh import LARGE_MOLECULE_BRANCHES, mesh_names, mesh_small_molecules


def listed(data: Path, lexicon: str) -> list[str]:
    return distinct_names(read_name_list(data / f"lexicons/{lexicon}-names.tsv.gz"))


def bulk_texts(data: Path) -> list[str]:
    return [document.text for document in read_texts([str(data / "medline/bulk")])]


def build_crf(data: Path, output: Path) -> None:
    documents = annotated(
        read_corpus(data / "corpora/chemdner" / split for split in ("training", "development"))
    )
    chemicals = [
        listed(data, "chebi"),
        distinct_names(mesh_small_molecules(data)),
        listed(data, "chemidplus"),
        listed(data, "pubchem"),
    ]
    others = [distinct_names(mesh_names(data, LARGE_MOLECULE_BRANCHES)), listed(data, "hgnc")]
    resources = build_resources(chemicals, others, bulk_texts(data) + [text for text, _ in documents])
    (output / "crf.model").write_bytes(train_model(documents, resources, Recipe()).to_file().to_bytes())
