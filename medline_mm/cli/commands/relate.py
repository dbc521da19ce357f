"""`medline-mm relate`: the relations between the concepts of each citation."""

import argparse

from medline_mm.cli.options.spark import add_spark_arguments


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("run", metavar="RUN", help="a run folder that has concepts")
    parser.add_argument(
        "--model", metavar="FILE", help="one from `train relations` (default: the shipped one)"
    )
    add_spark_arguments(parser)


def run(arguments: argparse.Namespace) -> None:
    from medline_mm.cli.printing.summary import relation_count
    from medline_mm.models.readers import relates_by_default
    from medline_mm.pipeline.readings import link_concepts
    from medline_mm.pipeline.spark.session import Spark
    from medline_mm.store.run_folder import RunFolder
    from medline_mm.support.errors import InputError
    from medline_mm.text.relation_types import CAVEAT

    folder = RunFolder(arguments.run)
    if not arguments.model and not relates_by_default(folder.manifest().labels):
        raise InputError(
            f"{arguments.run}: relations need chemicals, diseases, genes and mutations; "
            "tag it again with `medline-mm run RUN --model biomed --output NEW`"
        )
    with Spark(arguments.master) as spark:
        link_concepts(spark, folder, None, relate=True, own=arguments.model)
    print(f"Found {relation_count(folder)}. {CAVEAT}")
