import argparse

from medline_mm.cli.options.spark import add_spark_arguments
from medline_mm.cli.printing.rows import print_rows


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("run", metavar="RUN", help="a run folder")
    parser.add_argument(
        "--min-identity", type=float, default=0.75, help="share of characters that must align (default: 0.75)"
    )
    parser.add_argument("--min-count", type=int, default=2, help="times a spelling is defined (default: 2)")
    parser.add_argument(
        "--min-score", type=float, help="the model's score for it (default: the run's cutoff)"
    )
    add_spark_arguments(parser)


def run(arguments: argparse.Namespace) -> None:
    from medline_mm.evaluation.variant_statistics import variant_statistics
    from medline_mm.names.variants import VariantOptions
    from medline_mm.pipeline.spark.session import Spark
    from medline_mm.pipeline.variants import find_variants
    from medline_mm.store.querying import duck
    from medline_mm.store.run_folder import RunFolder

    folder = RunFolder(arguments.run)
    options = VariantOptions(arguments.min_identity, arguments.min_count, arguments.min_score)
    with Spark(arguments.master) as spark:
        find_variants(spark, folder, options)
    with duck.connect(folder) as connection:
        print_rows(["", "this run", "Wren (2006)"], variant_statistics(connection))
