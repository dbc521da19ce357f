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
        help=(
            "UTF-8 text, a table of texts, RIS, MEDLINE, JATS, PubTator, BioC, BRAT, CoNLL or CHEMDNER; - "
            "is standard input"
        ),
    )
    parser.add_argument("--plain", action="store_true", help="read each file as text, whatever it looks like")
    parser.add_argument("--id-column", metavar="NAME", help="a table's column of ids, if it is not obvious")
    parser.add_argument(
        "--text-column", nargs="+", action="extend", default=[], metavar="NAME", help="its columns of text"
    )
    add_output_arguments(parser)
    add_linking_arguments(parser)
    add_relations_argument(parser)
    add_model_arguments(parser, "crf")
    add_sections_argument(parser)


def run(arguments: argparse.Namespace) -> None:
    from medline_mm.annotate.documents import annotate_documents
    from medline_mm.formats.texts import read_texts
    from medline_mm.models.readers import relation_model
    from medline_mm.sources.tables.texts import Columns
    from medline_mm.support.files import absolute
    from medline_mm.support.progress import note

    if arguments.output and absolute(arguments.output) in map(absolute, arguments.files):
        raise InputError(f"{arguments.output}: is also an input; give another --output")
    recipe = recipe_from(arguments)
    dropped: Counter[str] = Counter()
    columns = Columns(arguments.id_column, arguments.text_column)
    texts = read_texts(
        arguments.files,
        arguments.format == "jsonl",
        arguments.plain,
        recipe.sections,
        columns=columns if any(columns) else None,
    )
    tagger, linker = recipe.build(), linker_from(arguments)
    relater = relation_model(tagger.labels, linker, arguments.relations)
    documents = annotate_documents(texts, tagger, linker, dropped, relater)
    write_documents(documents, arguments.format, arguments.output)
    if dropped["too_long"]:
        note(f"Names left out as too long: {dropped['too_long']}")
