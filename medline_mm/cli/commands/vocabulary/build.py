"""`medline-mm vocabulary build`: one vocabulary from publishers' files, users' tables and runs' headings."""

import argparse
from collections.abc import Iterator
from itertools import chain
from pathlib import Path

from medline_mm.cli.printing.rows import print_rows
from medline_mm.support.errors import InputError

_NO_SOURCES = (".md5", ".md", ".dtd", ".pdf")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "sources",
        nargs="+",
        metavar="SOURCE",
        help="files from `vocabulary download`, tables with id and name, folders of those, or a run",
    )
    parser.add_argument("--output", required=True, metavar="VOCABULARY", help="the file to write")


def run(arguments: argparse.Namespace) -> None:
    from medline_mm.concepts.vocabulary import headings
    from medline_mm.concepts.vocabulary.build import build_vocabulary, entries_of
    from medline_mm.concepts.vocabulary.layout import write_batch
    from medline_mm.sources.medline.inputs import stat
    from medline_mm.store.folder import creating
    from medline_mm.store.layout import MANIFEST
    from medline_mm.store.run_folder import RunFolder
    from medline_mm.store.vocabulary import run_entries, run_structures
    from medline_mm.support.files import absolute

    output = absolute(arguments.output)
    if Path(output).is_dir() and any(Path(output).iterdir()):
        raise InputError(f"{arguments.output}: is a folder; a vocabulary is one file, so give a file's name")
    if output in map(absolute, arguments.sources):
        raise InputError(f"{arguments.output}: is also a source; give another --output")
    runs = [source for source in arguments.sources if stat(f"{source}/{MANIFEST}")]
    files = [
        file
        for source in arguments.sources
        if source not in runs
        for file in source_files(source)
        if absolute(file) != output
    ]
    if missing := [file for file in files if not stat(file)]:
        raise InputError(f"{missing[0]}: no such file")
    sources = [headings.PUBLICATION] if runs else []
    # The files come first, so that their names and labels are the ones that stand.
    vocabulary = build_vocabulary(
        chain(entries_of(files, sources), *(run_entries(RunFolder(run)) for run in runs)),
        sources,
        (pair for run in runs for pair in run_structures(RunFolder(run))),
    )
    if not vocabulary.counts:
        raise InputError(
            f"{', '.join(arguments.sources)}: no concept in them; a run needs headings with identifiers"
        )
    if Path(output).is_dir():
        Path(output).rmdir()
    with creating(output) as stream:
        write_batch(vocabulary.batch, stream)
    print_rows(["source", "version", "terms"], [list(source.values()) for source in vocabulary.sources])
    counts = ", ".join(f"{count:,} {label}" for label, count in sorted(vocabulary.counts.items()))
    print(f"\nWrote {arguments.output}, with these concepts: {counts}.")


def source_files(source: str) -> Iterator[str]:
    if not Path(source).is_dir():
        yield source
        return
    for path in sorted(Path(source).rglob("*")):
        is_hidden = any(part.startswith(".") for part in path.relative_to(source).parts)
        is_note = path.suffix.lower() in _NO_SOURCES or path.stem.lower() in (
            "readme",
            "license",
            "thumbs",
            "desktop",
        )
        if path.is_file() and not is_hidden and not is_note:
            yield str(path)
