"""`medline-mm tag`: the names in texts, MEDLINE files and corpora, without Spark."""

import argparse
from collections import Counter

from medline_mm.cli.options.document_output import add_output_arguments, write_documents
from medline_mm.cli.options.linking import (
    add_linking_arguments,
    add_relations_argument,
    linker_from,
)
from medline_mm.cli.options.model import add_model_arguments, add_sections_argument, recipe_from
from medline_mm.support.errors import InputError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files",
        nargs="+",
        metavar="FILE",
        help="UTF-8 text, MEDLINE, PubTator, BioC, BRAT, CoNLL or CHEMDNER; - is standard input",
    )
    parser.add_argument("--plain", action="store_true", help="read each file as text, whatever it looks like")
    add_output_arguments(parser)
    add_linking_arguments(parser)
    add_relations_argument(parser)
    add_model_arguments(parser, "crf")
    add_sections_argument(parser)


def run(arguments: argparse.Namespace) -> None:
    from medline_mm.annotate.documents import annotate_documents
    from medline_mm.formats.texts import read_texts
    from medline_mm.models.readers import relation_model
    from medline_mm.support.files import absolute
    from medline_mm.support.progress import note

    if arguments.output and absolute(arguments.output) in map(absolute, arguments.files):
        raise InputError(f"{arguments.output}: is also an input; give another --output")
    recipe = recipe_from(arguments)
    dropped: Counter[str] = Counter()
    texts = read_texts(arguments.files, arguments.format == "jsonl", arguments.plain, recipe.sections)
    tagger, linker = recipe.build(), linker_from(arguments)
    relater = relation_model(tagger.labels, linker, arguments.relations)
    documents = annotate_documents(texts, tagger, linker, dropped, relater)
    write_documents(documents, arguments.format, arguments.output)
    if dropped["too_long"]:
        note(f"Names left out as too long: {dropped['too_long']}")
