"""The options that give names their identifiers."""

import argparse
from typing import TYPE_CHECKING

from medline_mm.support.errors import InputError

if TYPE_CHECKING:
    from medline_mm.annotate.tables import AnyLinker
    from medline_mm.concepts.vocabulary.reader import Vocabulary


def add_linking_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--vocabulary",
        metavar="VOCABULARY",
        help="link each mention to a concept; `vocabulary build` makes one",
    )
    parser.add_argument(
        "--lexicon",
        nargs="+",
        action="extend",
        default=[],
        metavar="FILE",
        help=(
            "link each name by its spelling alone: MeSH or ChemIDplus XML, ChEBI, or a table with id and name"
        ),
    )


def add_relations_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--relations", metavar="FILE", help="a model from `train relations` (default: the shipped one)"
    )


def require_linking(arguments: argparse.Namespace) -> None:
    if not arguments.vocabulary and not arguments.lexicon:
        arguments.refuse("give --vocabulary or --lexicon")


def vocabulary_from(arguments: argparse.Namespace) -> "Vocabulary | None":
    """A run stands for the vocabulary that it keeps."""
    from medline_mm.store.vocabulary import open_vocabulary

    return open_vocabulary(arguments.vocabulary) if arguments.vocabulary else None


def linker_from(arguments: argparse.Namespace) -> "AnyLinker | None":
    from medline_mm.concepts.lexicon.linker import Linker
    from medline_mm.models.readers import concept_linker

    if arguments.vocabulary and arguments.lexicon:
        raise InputError("give --vocabulary or --lexicon, not both; `vocabulary build` reads lexicons too")
    if vocabulary := vocabulary_from(arguments):
        return concept_linker(vocabulary)
    return Linker.from_files(arguments.lexicon) if arguments.lexicon else None
