import argparse
import time
from typing import TYPE_CHECKING

from medline_mm.cli.commands.load import add_database_arguments, check_database, load_from
from medline_mm.cli.options.model import add_model_arguments, add_sections_argument, recipe_for
from medline_mm.cli.options.spark import add_spark_arguments

if TYPE_CHECKING:
    from collections.abc import Callable

    from medline_mm.pipeline.spark.session import Spark
    from medline_mm.store.run_folder import RunFolder


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "inputs", nargs="+", metavar="INPUT", help="MEDLINE files, folders or globs, or a run"
    )
    parser.add_argument("--output", required=True, metavar="RUN", help="the run folder to make, or to add to")
    add_model_arguments(parser, "markov")
    add_sections_argument(parser)
    parser.add_argument(
        "--retag",
        action="store_true",
        help="also tag the run's own citations again, where another model, option or release tagged them",
    )
    add_database_arguments(parser, required=False)
    add_spark_arguments(parser)


def run(
    arguments: argparse.Namespace, further_jobs: "Callable[[Spark, RunFolder], None] | None" = None
) -> int:
    from medline_mm.cli.printing.summary import print_failures, print_summary
    from medline_mm.mirror.same_year import check_same_year
    from medline_mm.pipeline.extract import extract
    from medline_mm.pipeline.sources import find_sources
    from medline_mm.pipeline.spark.session import Spark
    from medline_mm.store.run_folder import RunFolder

    files, folder = find_sources(arguments.inputs), RunFolder(arguments.output)
    recipe = recipe_for(folder, arguments, arguments.retag)
    check_same_year((source.file.location for source in files), folder)
    check_database(arguments, folder)
    with Spark(arguments.master) as spark:
        began = time.perf_counter()
        extraction = extract(spark, files, folder, recipe, arguments.retag)
        seconds = time.perf_counter() - began - spark.start_seconds
        print_failures(extraction.manifest.failed)
        if not extraction.manifest.inputs:
            return 1
        if further_jobs:
            further_jobs(spark, folder)
    print_summary(folder, arguments.output, extraction, seconds, spark.start_seconds)
    load_from(arguments, folder)
    return 1 if extraction.manifest.failed else 0
