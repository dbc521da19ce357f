"""The shipped models that read what a tagger has found."""

from pathlib import Path

from medline_mm.concepts.linking.linker import ConceptLinker
from medline_mm.concepts.linking.model import LinkingModel
from medline_mm.concepts.vocabulary.reader import Vocabulary
from medline_mm.support.model_file import ModelFile

LINKER = Path(__file__).with_name("linker.model")
# Raise it when the same model and vocabulary give other links: a run's next job then links it again.
LINKING_VERSION = 1


def linking_model(content: bytes) -> LinkingModel:
    return LinkingModel.from_file(ModelFile.from_bytes(content, LINKER.name))


def concept_linker(vocabulary: Vocabulary) -> ConceptLinker:
    return ConceptLinker(vocabulary, linking_model(LINKER.read_bytes()))
