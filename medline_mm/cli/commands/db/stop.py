import argparse
from pathlib import Path


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", metavar="FOLDER", type=Path, help="the folder that `db start` was given")


def run(arguments: argparse.Namespace) -> None:
    from medline_mm.store.postgres.server import stop

    print("The server has stopped." if stop(arguments.folder) else "The server was not running.")
