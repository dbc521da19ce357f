"""The options and the output of the commands that write annotated documents."""

import argparse
import sys
from collections.abc import Iterable
from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING

from medline_mm.support.errors import InputError
from medline_mm.text.full_text import SECTION_KINDS, section_kind

if TYPE_CHECKING:
    from medline_mm.text.document import Document

FORMATS = (
    "jsonl",
    "pubtator",
    "bioc",
    "bioc-characters",
    "brat",
    "conll",
    "chemdner",
    "csv",
    "tsv",
    "parquet",
)


def add_output_arguments(parser: argparse.ArgumentParser, *more_formats: str) -> None:
    parser.add_argument(
        "--format",
        type=str.lower,
        choices=(*FORMATS, *more_formats),
        default="jsonl",
        help="(default: jsonl, a line a mention); "
        "bioc counts offsets in bytes, and bioc-characters as PubTator does",
    )
    parser.add_argument(
        "--output",
        type=Path,
        metavar="PATH",
        help="a file to write in place of standard output; for brat, a new or empty folder",
    )


def add_section_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--section", type=section_kind, metavar="KIND", help=f"only one of {', '.join(SECTION_KINDS)}"
    )


def write_documents(documents: "Iterable[Document]", form: str, output: Path | None) -> None:
    from medline_mm.formats.annotated.brat import write_brat_folder
    from medline_mm.formats.annotated.table import write_parquet
    from medline_mm.formats.annotated.writing import chunks
    from medline_mm.store.folder import Folder

    if output and form == "brat":
        write_brat_folder(documents, output)
        return
    if output and output.exists() and not output.is_file():
        raise InputError(f"{output}: not a file; only brat is written to a folder")
    if form == "parquet":
        if not output:
            raise InputError("Parquet is not text; give a file for it as --output")
        with Folder(output.parent).create(output.name) as stream:
            write_parquet(documents, stream)
        return
    documents = iter(documents)
    # An input that fails at once leaves no header behind.
    pieces = chunks(chain(list(islice(documents, 1)), documents), form)
    if not output:
        sys.stdout.writelines(pieces)
        return
    with Folder(output.parent).create(output.name) as stream:
        for piece in pieces:
            stream.write(piece.encode())
