"""`medline-mm vocabulary download`: the publishers' files, into a folder."""

import argparse
import re
import shlex
from pathlib import Path

from medline_mm.mirror.publishers import SOURCES, SPECIES
from medline_mm.support.errors import InputError


def _species(typed: str) -> str:
    path = SPECIES.get(typed.lower(), typed.removesuffix(".gene_info.gz").replace(" ", "_"))
    if not re.fullmatch(r"[\w-]+/\w[\w.-]*", path):
        raise argparse.ArgumentTypeError(
            f"give one of {', '.join(SPECIES)}, or NCBI's path, as Mammalia/Sus_scrofa"
        )
    return path


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("folder", type=Path, metavar="FOLDER", help="the folder to download into")
    add(
        "--only",
        nargs="+",
        action="extend",
        type=lambda name: {"gene": "genes"}.get(name.lower(), name.lower()),
        choices=SOURCES,
        metavar="NAME",
        help=f"of {', '.join(SOURCES)}",
    )
    add(
        "--species",
        nargs="+",
        action="extend",
        type=_species,
        default=[],
        metavar="SPECIES",
        help="more species whose genes to fetch, as Mammalia/Sus_scrofa",
    )
    add("--refresh", action="store_true", help="fetch the files that the folder has, too")
    add("--url", help="a mirror that has each file at URL/HOST/PATH (default: the publishers themselves)")


def run(arguments: argparse.Namespace) -> int:
    import filelock

    from medline_mm.mirror.client import PoliteClient
    from medline_mm.mirror.publishers import PARTIAL, Download
    from medline_mm.support.progress import note

    folder = arguments.folder
    if folder.is_file():
        raise InputError(f"{folder}: is a file; give a folder")
    sources = dict.fromkeys([*(arguments.only or SOURCES), *(["genes"] if arguments.species else [])])
    try:
        with filelock.FileLock(folder / PARTIAL / "lock", timeout=0), PoliteClient() as client:
            download = Download(
                client, folder, f"{arguments.url.rstrip('/')}/" if arguments.url else "https://"
            )
            download.fetch(sources, dict.fromkeys([*SPECIES.values(), *arguments.species]), arguments.refresh)
    except filelock.Timeout:
        raise InputError(f"{folder}: another job is downloading into it; wait for it to end") from None
    for failure in download.failures:
        note(f"medline-mm: {failure}")
    kept = (
        f" {len(download.kept)} more were there already; --refresh fetches them again."
        if download.kept
        else ""
    )
    print(f"Fetched {len(download.fetched)} file(s) into {folder}.{kept}")
    if download.failures:
        return 1
    print(f"Next: medline-mm vocabulary build {shlex.quote(str(folder))} --output vocabulary")
    return 0
