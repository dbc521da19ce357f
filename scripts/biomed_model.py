"""What the `biomed` model is made from. docs/methods/biomed.md gives the reasons."""

from collections.abc import Sequence
from pathlib import Path

from medline_mm.formats.texts import read_texts
from medline_mm.sequence.features.templates import STEPS
from medline_mm.sequence.training.build_resources import build_resources
from medline_mm.sequence.training.corpus import Annotated, annotated
from medline_mm.sequence.training.pooling import PartlyAnnotated, train_pooled
from medline_mm.sequence.training.recipe import Recipe
from medline_mm.text.document import Document
from medline_mm.text.labels import CELL_LINE, CHEMICAL, KINDS
from scripts.biomed_corpora import BIORED, PARTLY_ANNOTATED, TEST_SETS, corpus
from scripts.biomed_lists import typed_lists, with_other_drugs
from scripts.crf_models import lean_templates

PLAIN_ABSTRACTS = 6000
MIN_ABSTRACT, MAX_ARTICLE = 600, 4000  # characters


def recipe() -> Recipe:
    needless = {f"usage{kind}[{offset}]" for kind in (3, 4, 5) for offset in (-2, -1, 1, 2)}
    return Recipe(
        templates=tuple(template for template in lean_templates(len(KINDS)) if template not in needless),
        orders=(1,),
        steps=tuple(step for step in STEPS if step != "exclusion"),
        folds=5,
        reads_together=True,
    )


def training_documents(data: Path) -> dict[str, list[Document]]:
    """Each abstract once, under the first corpus that has it. Only BioRED's may be in another's test set."""
    tested = {name: {document.id for document in corpus(data, file)} for name, file in TEST_SETS.items()}
    corpora = {"BioRED": corpus(data, BIORED["Train"], BIORED["Dev"])}
    taken = {document.id for document in corpora["BioRED"]}.union(*tested.values())
    for name, (_, files) in PARTLY_ANNOTATED.items():
        corpora[name] = [document for document in corpus(data, *files) if document.id not in taken]
        taken |= {document.id for document in corpora[name]}
    bulk = read_texts([str(data / "medline/bulk")])
    corpora["MEDLINE"] = [document for document in bulk if document.id not in taken]
    for name, documents in corpora.items():
        assert not tested["BioRED"] & {document.id for document in documents}, f"{name} has BioRED's test set"
    return corpora


def _trimmed(name: str, documents: Sequence[Document]) -> list[Annotated]:
    texts = annotated(documents)
    if name == "LINNAEUS":  # whole articles, which would outweigh the abstracts
        return [
            (text[:MAX_ARTICLE], [span for span in spans if span[1] <= MAX_ARTICLE]) for text, spans in texts
        ]
    if name == "Bio-ID":  # captions, which repeat each other
        return [(text, spans) for text, spans in texts if any(span[2] == CELL_LINE for span in spans)][::2]
    return texts


def plain_abstracts(medline: Sequence[Document]) -> list[Document]:
    return [document for document in medline if len(document.text) > MIN_ABSTRACT][-PLAIN_ABSTRACTS:]


def build_biomed(data: Path, output: Path) -> None:
    corpora, (lists, other_lists) = training_documents(data), typed_lists(data)
    texts = [document.text for documents in corpora.values() for document in documents]
    resources, biored = build_resources((), other_lists, texts, lists), annotated(corpora["BioRED"])
    pool = {
        name: PartlyAnnotated(_trimmed(name, corpora[name]), labels)
        for name, (labels, _) in PARTLY_ANNOTATED.items()
    }
    renamed = pool["BC5CDR"]._replace(
        documents=with_other_drugs(pool["BC5CDR"].documents, lists[CHEMICAL][0])
    )
    # The first model only teaches the second, so it is spared the largest corpus.
    smaller = [own for name, own in pool.items() if name != "CHEMDNER"]
    teacher = train_pooled(biored, [*smaller, renamed], resources, recipe())
    plain = PartlyAnnotated(annotated(plain_abstracts(corpora["MEDLINE"])), ())
    model = train_pooled(
        biored, [*pool.values(), pool["tmVar"], renamed, plain], resources, recipe(), teacher
    )
    (output / "biomed.model").write_bytes(model.to_file().to_bytes())
