"""`medline-mm sync`: a mirror of NLM's bulk files."""

import argparse

NLM_URL = "https://ftp.ncbi.nlm.nih.gov/pubmed"


def _count(typed: str) -> int:
    if not typed.strip().isdecimal() or int(typed) < 1:
        raise argparse.ArgumentTypeError(f"give a whole number of files, 1 or more, not {typed!r}")
    return int(typed)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("mirror", metavar="MIRROR", help="the folder to download into")
    parser.add_argument(
        "--url", default=NLM_URL, help=f"the folder with baseline/ and updatefiles/ (default: {NLM_URL})"
    )
    parser.add_argument("--limit", type=_count, metavar="N", help="only the first N files, in NLM's order")


def run(arguments: argparse.Namespace) -> int:
    from medline_mm.mirror.client import PoliteClient
    from medline_mm.mirror.folder import opened
    from medline_mm.mirror.sync import Sync
    from medline_mm.support.progress import note

    with opened(arguments.mirror) as mirror, PoliteClient() as client:
        sync = Sync(client, mirror, arguments.url, arguments.limit)
        sync.fetch(sync.missing())
        sync.finish()
        year = mirror.year or sync.year
        held = len(mirror.held(year))
    for failure in sync.failures:
        note(f"medline-mm: {failure}")
    aside = f" The {sync.year} baseline is kept aside until it is whole." if sync.year != year else ""
    print(f"Fetched {len(sync.fetched):,} file(s). {arguments.mirror} holds {held:,} of {year}.{aside}")
    return 1 if sync.failures else 0
