"""`medline-mm link`: concepts for a run's mentions, or identifiers for its names."""

import argparse

from medline_mm.cli.options.linking import add_linking_arguments, require_linking, vocabulary_from
from medline_mm.cli.options.spark import add_spark_arguments


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("run", metavar="RUN", help="a run folder")
    add_linking_arguments(parser)
    add_spark_arguments(parser)


def run(arguments: argparse.Namespace) -> None:
    from medline_mm.cli.printing.summary import linked_share
    from medline_mm.pipeline.link import link
    from medline_mm.pipeline.readings import link_concepts
    from medline_mm.pipeline.spark.session import Spark
    from medline_mm.store.run_folder import RunFolder

    require_linking(arguments)
    folder, vocabulary = RunFolder(arguments.run), vocabulary_from(arguments)
    with Spark(arguments.master) as spark:
        if arguments.lexicon:
            counts = link(spark, folder, arguments.lexicon)
            print(
                f"Linked {counts['linked']:,} of {counts['names']:,} names; {counts['ambiguous']:,} are "
                f"ambiguous."
            )
        if vocabulary:
            link_concepts(spark, folder, vocabulary)
            print(f"Linked {linked_share(folder)}.")
