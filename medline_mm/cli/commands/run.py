import argparse

from medline_mm.cli.commands import extract
from medline_mm.cli.commands.link import add_lexicon_argument
from medline_mm.cli.commands.report import write_report


def add_arguments(parser: argparse.ArgumentParser) -> None:
    extract.add_arguments(parser)
    add_lexicon_argument(parser, required=False)


def run(arguments: argparse.Namespace) -> int:
    from medline_mm.names.variants import VariantOptions
    from medline_mm.pipeline.link import link
    from medline_mm.pipeline.spark.session import Spark
    from medline_mm.pipeline.variants import find_variants
    from medline_mm.sources.medline.inputs import stat
    from medline_mm.store.run_folder import RunFolder
    from medline_mm.support.errors import InputError

    for lexicon in arguments.lexicon:
        if not stat(lexicon):  # now, and not after hours of tagging
            raise InputError(f"{lexicon}: no such file")

    def further_jobs(spark: Spark, folder: RunFolder) -> None:
        if folder.manifest().variants is None:  # from then on, extract keeps them current
            find_variants(spark, folder, VariantOptions())
        if arguments.lexicon:
            link(spark, folder, arguments.lexicon)
        write_report(arguments.output)

    return extract.run(arguments, further_jobs)
