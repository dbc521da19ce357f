"""The options that say how a CRF is trained, shared by `train crf` and `evaluate ablation`."""

import argparse
import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

from medline_mm.sequence.features.templates import GROUPS, groups_without
from medline_mm.support.errors import InputError
from medline_mm.text.labels import spelled_as

if TYPE_CHECKING:
    from medline_mm.sequence.features.resources import LexicalResources
    from medline_mm.sequence.training.recipe import Recipe
    from medline_mm.text.document import Document


def add_corpus_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "corpus", nargs="+", metavar="CORPUS", help="CHEMDNER, PubTator, BioC, BRAT or CoNLL files"
    )
    parser.add_argument("--labels", nargs="+", metavar="LABEL", help="learn only these (default: all)")


def add_language_argument(parser: argparse.ArgumentParser) -> None:
    def code(typed: str) -> str:
        if not re.fullmatch("[A-Za-z]{3}", typed):
            raise argparse.ArgumentTypeError(f"{typed!r} is not three letters, as MEDLINE's eng, fre and ger")
        return typed.lower()

    parser.add_argument("--language", type=code, default="eng", help="the corpus's: eng (default), fre, ger")


def add_crf_arguments(parser: argparse.ArgumentParser) -> None:
    add_corpus_arguments(parser)
    known = parser.add_argument_group("what the model knows besides its corpus")
    for option, summary in (
        ("--names", "lists of the names to find"),
        ("--other-names", "lists of names that only look like them"),
        ("--text", "unannotated text or MEDLINE files, for word clusters"),
    ):
        known.add_argument(option, nargs="+", action="extend", default=[], metavar="FILE", help=summary)
    known.add_argument(
        "--names-of",
        nargs="+",
        action="append",
        default=[],
        metavar=("LABEL", "FILE"),
        help="lists of the names that have one label; can be repeated",
    )
    known.add_argument(
        "--knowledge", metavar="MODEL", help="in place of those four, a model's own, such as crf"
    )
    known.add_argument("--treebank", metavar="FILE", help="GENIA's or CoNLL-U, for parts of speech")
    training = parser.add_argument_group("training")
    training.add_argument(
        "--without",
        nargs="+",
        action="extend",
        default=[],
        choices=GROUPS,
        metavar="GROUP",
        help=f"feature groups to leave out: {', '.join(GROUPS)}",
    )
    training.add_argument("--penalty", type=float, default=1.0, help="on large weights (default: 1)")
    training.add_argument("--iterations", type=int, default=80, help="of L-BFGS (default: 80)")


def documents_from(locations: Sequence[str], labels: Sequence[str] | None) -> "list[Document]":
    from medline_mm.formats.annotated.corpus import read_corpus

    documents = read_corpus(locations)
    if not labels:
        return documents
    present = {span.label for document in documents for span in document.spans}
    wanted = {label.lower() for label in labels}
    if unknown := wanted - set(map(str.lower, present)):
        raise InputError(f"the corpus has no label {min(unknown)!r}; it has {', '.join(sorted(present))}")
    return [
        document.with_spans(span for span in document.spans if span.label.lower() in wanted)
        for document in documents
    ]


def resources_from(arguments: argparse.Namespace, documents: "Sequence[Document]") -> "LexicalResources":
    from medline_mm.formats.lexicons.name_lists import distinct_names, read_name_list
    from medline_mm.formats.texts import read_texts
    from medline_mm.models import ModelRecipe
    from medline_mm.sequence.taggers.crf_model import KIND, CrfModel
    from medline_mm.sequence.training.build_resources import build_resources
    from medline_mm.support.model_file import ModelFile

    if arguments.knowledge:
        file = ModelFile.from_bytes(ModelRecipe.resolve(arguments.knowledge).content, arguments.knowledge)
        if (
            arguments.names
            or arguments.names_of
            or arguments.other_names
            or arguments.text
            or file.kind != KIND
        ):
            raise InputError("--knowledge takes a CRF model, and no name lists or --text beside it")
        return CrfModel.from_file(file, arguments.knowledge).resources
    lists = (
        [distinct_names(read_name_list(file)) for file in files]
        for files in (arguments.names, arguments.other_names)
    )
    texts = [document.text for document in read_texts(arguments.text, in_pieces=True)]
    labels = {span.label for document in documents for span in document.spans}
    typed: dict[str, list[list[str]]] = {}
    for label, *files in arguments.names_of:
        if not files or spelled_as(label, labels) not in labels:
            raise InputError(
                f"--names-of {label}: give one of {', '.join(sorted(labels))}, and then its lists"
            )
        typed.setdefault(spelled_as(label, labels), []).extend(
            distinct_names(read_name_list(file)) for file in files
        )
    return build_resources(next(lists), next(lists), texts + [document.text for document in documents], typed)


def crf_recipe_from(arguments: argparse.Namespace, resources: "LexicalResources") -> "Recipe":
    from medline_mm.formats.treebanks.treebank import read_treebank
    from medline_mm.sequence.crf.fit import Fitting
    from medline_mm.sequence.training.recipe import Recipe
    from medline_mm.sequence.training.syntax import train_syntax

    fitting = Fitting(arguments.penalty, arguments.iterations)
    taggers = {}
    if arguments.treebank:
        taggers = dict(
            train_syntax(
                read_treebank(arguments.treebank), resources, "chunk" not in arguments.without
            ).taggers
        )
    left_out = {*arguments.without, *({"pos", "chunk"} - taggers.keys())}
    return Recipe(groups_without(*left_out), fitting=fitting, taggers=taggers)
