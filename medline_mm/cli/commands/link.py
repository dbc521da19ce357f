"""`medline-mm link`: identifiers for a run's names."""

import argparse


def add_lexicon_argument(parser: argparse.ArgumentParser, required: bool) -> None:
    parser.add_argument(
        "--lexicon",
        nargs="+",
        action="extend",
        default=[],
        required=required,
        metavar="FILE",
        help="names with identifiers: MeSH or ChemIDplus XML, ChEBI OBO or TSV, or a table with id and name",
    )


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("run", metavar="RUN", help="a run folder")
    add_lexicon_argument(parser, required=True)
    parser.add_argument("--master", help="Spark's master, such as local[2] (default: every core here)")


def run(arguments: argparse.Namespace) -> None:
    from medline_mm.pipeline.link import link
    from medline_mm.pipeline.spark.session import Spark
    from medline_mm.store.run_folder import RunFolder

    with Spark(arguments.master) as spark:
        counts = link(spark, RunFolder(arguments.run), arguments.lexicon)
    print(f"Linked {counts['linked']:,} of {counts['names']:,} names; {counts['ambiguous']:,} are ambiguous.")
