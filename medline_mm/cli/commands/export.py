"""`medline-mm export`: a run's citations and mentions in an annotation format."""

import argparse

from medline_mm.cli.options.document_output import add_output_arguments, write_documents


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("run", metavar="RUN", help="a run folder")
    add_output_arguments(parser)


def run(arguments: argparse.Namespace) -> None:
    from medline_mm.store.export import run_documents
    from medline_mm.store.run_folder import RunFolder
    from medline_mm.support.progress import progress

    folder = RunFolder(arguments.run)
    manifest = folder.finished_manifest()
    parts = progress("Exporting files", list(folder.parts("citations")))
    documents = (document for part in parts for document in run_documents(folder, part, manifest))
    write_documents(documents, arguments.format, arguments.output)
