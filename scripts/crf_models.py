"""What the shipped CRF models are made from."""

from pathlib import Path

from medline_mm.formats.annotated.corpus import read_corpus
from medline_mm.formats.lexicons.name_lists import distinct_names, read_name_list
from medline_mm.formats.texts import read_texts
from medline_mm.sequence.crf.descent import Descent
from medline_mm.sequence.features.templates import DEFAULT_STEPS, groups_without, templates_for
from medline_mm.sequence.training.build_resources import build_resources
from medline_mm.sequence.training.corpus import annotated
from medline_mm.sequence.training.recipe import Recipe, train_model
from scripts.mesh import LARGE_MOLECULE_BRANCHES, mesh_names, mesh_small_molecules

# These cost time, and the development sets did not miss them.
_NEEDLESS = """
    lemma[-2] lemma[-1], lemma[1] lemma[2], lemma[-1] lemma[1], cluster0[-1] cluster0[0],
    cluster0[0] cluster0[1], listed[0] cluster1[1], listed[-1] gap[0], listed[1] gap[0],
    compound[0] word_after[0], gap[0] outline[0], word_ending[0] gap[0] outline[0], listed_other[0] shape[0],
    listed4[0], listed5[0], lemma[-1] shape[0], word[-1], word[1], cluster2[-1], cluster2[1], suffix3[-2],
    suffix3[2], usage[-2], usage[2]
"""


def lean_templates(kinds: int = 0) -> tuple[str, ...]:
    needless = {template.strip() for template in _NEEDLESS.split(",")}
    return tuple(one for one in templates_for(groups_without("pos", "chunk"), kinds) if one not in needless)


def crf_recipe() -> Recipe:
    """With dropout, one lean chain is as accurate as two full ones."""
    descent = Descent(epochs=10, rate=0.07, damping=0.01, dropout=0.4, min_batches=2, negligible=0.05)
    return Recipe(
        templates=lean_templates(), orders=(1,), steps=(*DEFAULT_STEPS, "relatives"), fitting=descent
    )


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
    (output / "crf.model").write_bytes(train_model(documents, resources, crf_recipe()).to_file().to_bytes())
