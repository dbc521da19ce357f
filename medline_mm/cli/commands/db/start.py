import argparse
from pathlib import Path


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", metavar="FOLDER", type=Path, help="where the server keeps its data")


def run(arguments: argparse.Namespace) -> None:
    from medline_mm.store.postgres.server import start

    print(start(arguments.folder))
