"""`medline-mm export`: a run's citations in an annotation format, or its relations as a graph."""

import argparse
from pathlib import Path
from typing import TYPE_CHECKING

from medline_mm.cli.options.document_output import add_output_arguments, add_section_argument, write_documents
from medline_mm.support.errors import InputError

if TYPE_CHECKING:
    from medline_mm.store.run_folder import RunFolder

GRAPH = "kgx"
_NODES = """
    SELECT identifier, name, label, xrefs FROM concepts
    WHERE identifier IN (SELECT subject FROM relations UNION SELECT object FROM relations) ORDER BY
    identifier"""
_EDGES = """
    SELECT subject, type, object, min(verb) AS verb, max(score) AS score, list(pmid ORDER BY pmid) AS pmids
    FROM relations GROUP BY ALL ORDER BY subject, object, type"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("run", metavar="RUN", help="a run folder")
    add_output_arguments(parser, GRAPH)
    add_section_argument(parser)


def run(arguments: argparse.Namespace) -> None:
    from medline_mm.store.export import run_documents
    from medline_mm.store.run_folder import RunFolder
    from medline_mm.support.progress import progress

    folder = RunFolder(arguments.run)
    manifest = folder.finished_manifest()
    if arguments.format == GRAPH:
        if arguments.section:
            raise InputError("a graph has no sections, so --section does not go with kgx")
        _write_graph(folder, arguments.output)
        return
    parts = progress("Exporting files", list(folder.parts("citations")))
    documents = (
        document for part in parts for document in run_documents(folder, part, manifest, arguments.section)
    )
    write_documents(documents, arguments.format, arguments.output)


def _write_graph(run: "RunFolder", output: Path | None) -> None:
    from medline_mm.formats.kgx import edge_lines, node_lines
    from medline_mm.store.folder import Folder
    from medline_mm.store.querying.database import open_database

    if not output or output.is_file():
        raise InputError("KGX is two files, nodes.tsv and edges.tsv; give a folder for them as --output")
    with open_database(run.location) as database:
        database.require("relations")
        for name, query, lines in (("nodes", _NODES, node_lines), ("edges", _EDGES, edge_lines)):
            columns, rows = database.sql(query)
            with Folder(output).create(f"{name}.tsv") as stream:
                for line in lines(dict(zip(columns, row, strict=True)) for row in rows):
                    stream.write(line.encode())
