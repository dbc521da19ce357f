"""`medline-mm verify`: check every file of a run against its manifest, and repair it."""

import argparse
import shlex
from typing import TYPE_CHECKING

from medline_mm.cli.options.spark import add_spark_arguments

if TYPE_CHECKING:
    from medline_mm.store.manifest import Input, Manifest


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("run", metavar="RUN", help="a run folder")
    parser.add_argument(
        "--repair",
        action="store_true",
        help="rebuild what the sound files can give, and say which inputs to tag again",
    )
    add_spark_arguments(parser)


def run(arguments: argparse.Namespace) -> int:
    from medline_mm.pipeline.repair import repair
    from medline_mm.pipeline.spark.session import Spark
    from medline_mm.store.damage import MISSING, repair_command
    from medline_mm.store.inspection import inspect
    from medline_mm.store.layout import SET_ASIDE
    from medline_mm.store.run_folder import RunFolder
    from medline_mm.store.vocabulary import check_vocabulary

    folder = RunFolder(arguments.run)
    if arguments.repair:
        with Spark(arguments.master) as spark:
            faults, to_tag_again = repair(spark, folder)
    else:
        faults, to_tag_again = inspect(folder, folder.finished_manifest(kinds=())), []
    manifest = folder.finished_manifest(kinds=())
    for fault in faults:
        print(str(fault).encode(errors="backslashreplace").decode())
    check_vocabulary(folder, manifest.vocabulary)
    if not faults:
        files = sum(map(len, manifest.parts.values()))
        print(f"{arguments.run} is sound: all {files:,} of its files are whole.")
        return 0
    if not arguments.repair:
        print(f"\n{arguments.run} is damaged. To mend it: {repair_command(folder)}")
        return 1
    if any(fault.cause != MISSING for fault in faults):
        print(f"\nThe files that were taken out are in {arguments.run.rstrip('/')}/{SET_ASIDE}.")
    if to_tag_again:
        _print_inputs(to_tag_again, manifest, arguments.run)
        return 1
    print(f"\n{arguments.run} is repaired.")
    return 0


def _print_inputs(inputs: "list[Input]", manifest: "Manifest", as_typed: str) -> None:
    print("\nThe run's other files cannot give back what is lost. Tag these inputs again:")
    for entry in inputs:
        print(f"  {entry.location}")
    files = shlex.join(entry.location for entry in inputs) if len(inputs) <= 5 else "FILE..."
    model = shlex.quote(manifest.model["name"])
    print("This command does so and mends the rest, if you add any other options that the run was made with:")
    print(f"  medline-mm extract {files} --output {shlex.quote(as_typed)} --model {model}")
