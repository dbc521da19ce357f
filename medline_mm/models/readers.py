"""The shipped models that read what a tagger has found."""

from collections.abc import Collection
from functools import cache
from pathlib import Path

from medline_mm.concepts.linking.linker import ConceptLinker
from medline_mm.concepts.linking.model import LinkingModel
from medline_mm.concepts.vocabulary.reader import Vocabulary
from medline_mm.relations.model import RelationModel
from medline_mm.support.errors import InputError
from medline_mm.support.files import Location, open_bytes
from medline_mm.support.model_file import ModelFile
from medline_mm.text.relation_types import RELATED_KINDS

LINKER = Path(__file__).with_name("linker.model")
# Raise it when the same model and vocabulary give other links: a run's next job then links it again.
LINKING_VERSION = 1
RELATIONS = Path(__file__).with_name("relations.model")
RELATING_VERSION = 1  # likewise


def linking_model(content: bytes) -> LinkingModel:
    return LinkingModel.from_file(ModelFile.from_bytes(content, LINKER.name))


def concept_linker(vocabulary: Vocabulary) -> ConceptLinker:
    return ConceptLinker(vocabulary, linking_model(LINKER.read_bytes()))


def relates_by_default(labels: Collection[str]) -> bool:
    """The shipped model learnt from texts in which all these were marked."""
    return set(labels) >= set(RELATED_KINDS)


def relation_content(location: Location | None = None) -> bytes:
    with open_bytes(location or RELATIONS) as stream:
        return stream.read()


@cache
def shipped_relations() -> RelationModel:
    return RelationModel.from_bytes(relation_content(), RELATIONS.name)


def relation_model(
    labels: Collection[str], linker: object, own: Location | None = None
) -> RelationModel | None:
    """The one that follows a tagger with these labels, and this linker."""
    if not isinstance(linker, ConceptLinker):
        if own:
            raise InputError(f"{own}: relations are between concepts, so they need a vocabulary too")
        return None
    if own:
        return RelationModel.from_bytes(relation_content(own), own)
    return shipped_relations() if relates_by_default(labels) else None
