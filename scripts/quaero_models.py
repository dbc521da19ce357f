"""What the French models are made from."""

from pathlib import Path

from medline_mm.formats.annotated.corpus import read_corpus
from medline_mm.formats.lexicons.name_lists import distinct_names, read_name_list
from medline_mm.formats.treebanks.treebank import Parsed, read_treebank
from medline_mm.sequence.crf.fit import Fitting
from medline_mm.sequence.crf.nesting import NESTED
from medline_mm.sequence.features.resources import LexicalResources
from medline_mm.sequence.features.templates import DEFAULT_STEPS, groups_without
from medline_mm.sequence.training.build_resources import build_resources
from medline_mm.sequence.training.corpus import annotated
from medline_mm.sequence.training.recipe import Recipe, train_model
from medline_mm.sources.medline.read import read_medline
from medline_mm.sources.medline.records import Citation
from medline_mm.sources.medline.sections import FRENCH
from medline_mm.text.document import Document
from scripts.cognates import as_french, headings_by_kind
from scripts.mesh import mesh_names

SUBSETS = ("EMEA", "MEDLINE")
RECIPE = Recipe(
    groups_without("pos", "chunk", "spacing"),
    orders=(1,),
    steps=(*DEFAULT_STEPS, "relatives"),
    layers=NESTED,
    helpers=("memory",),
    folds=5,
    fitting=Fitting(penalty=0.5, iterations=40),
    language=FRENCH,
)
# Longer English names put their words in another order than French does.
MAX_COGNATE_WORDS, MAX_COGNATE_LENGTH = 2, 29


def quaero(data: Path, split: str) -> dict[str, list[Document]]:
    """The documents of "train", "dev" or "test", by subset."""
    documents = read_corpus(data / f"corpora/quaero/{split}.tar.gz")
    return {subset: [one for one in documents if f"/{split}/{subset}/" in one.source] for subset in SUBSETS}


def sequoia(data: Path, split: str = "*") -> list[Parsed]:
    files = sorted(data.glob(f"corpora/ud-french-sequoia/*-{split}.conllu.gz"))
    return [sentence for file in files for sentence in read_treebank(file)]


def drug_names(data: Path) -> list[str]:
    """Brands, in capitals, and ingredients. None has accents."""
    return distinct_names(read_name_list(data / "corpora/french-wordlists/drugs.json"))


def french_resources(data: Path, documents: list[Document]) -> LexicalResources:
    bulk = sorted(data.glob("medline/bulk/*.xml.gz"))
    titles = [
        record.vernacular_title
        for file in bulk
        for record in read_medline(file)
        if isinstance(record, Citation) and record.vernacular_title and FRENCH in (record.language or "")
    ]
    chemicals = [
        as_french(name)
        for name in distinct_names(mesh_names(data, None))
        if len(name.split()) <= MAX_COGNATE_WORDS and len(name) <= MAX_COGNATE_LENGTH
    ]
    headings = headings_by_kind(bulk)
    return build_resources(
        [drug_names(data), chemicals, headings["disorders"], headings["anatomy"]],
        [headings["procedures"], headings["organisms"]],
        [document.text for document in documents] + [sentence.text for sentence in sequoia(data)] + titles,
    )


def build_quaero(data: Path, output: Path) -> None:
    documents = [
        one for split in ("train", "dev") for subset in quaero(data, split).values() for one in subset
    ]
    model = train_model(annotated(documents), french_resources(data, documents), RECIPE)
    (output / "quaero.model").write_bytes(model.to_file().to_bytes())
