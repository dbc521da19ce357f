import argparse
from typing import TYPE_CHECKING

from medline_mm.cli.commands import extract
from medline_mm.cli.commands.report import write_report
from medline_mm.cli.options.linking import (
    add_linking_arguments,
    vocabulary_from,
)

if TYPE_CHECKING:
    from medline_mm.concepts.vocabulary.reader import Vocabulary
    from medline_mm.store.run_folder import RunFolder

FULL_VOCABULARY = (
    "For synonyms, classes, genes and species, run `medline-mm vocabulary download FOLDER`, then "
    "`medline-mm vocabulary build FOLDER --output VOCABULARY`, and give that as --vocabulary."
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    extract.add_arguments(parser)
    add_linking_arguments(parser)


def run(arguments: argparse.Namespace) -> int:
    from medline_mm.names.variants import VariantOptions
    from medline_mm.pipeline.link import link
    from medline_mm.pipeline.readings import read_by_default
    from medline_mm.pipeline.spark.session import Spark
    from medline_mm.pipeline.variants import find_variants
    from medline_mm.sources.medline.inputs import stat
    from medline_mm.store.run_folder import RunFolder
    from medline_mm.support.errors import InputError

    for lexicon in arguments.lexicon:
        if not stat(lexicon):  # now, and not after hours of tagging
            raise InputError(f"{lexicon}: no such file")
    given = vocabulary_from(arguments)

    def further_jobs(spark: Spark, folder: RunFolder) -> None:
        if folder.manifest().variants is None:  # from then on, extract keeps them current
            find_variants(spark, folder, VariantOptions())
        if arguments.lexicon:
            link(spark, folder, arguments.lexicon)
        read_by_default(spark, folder, given or _from_headings(folder))
        write_report(arguments.output)

    return extract.run(arguments, further_jobs)


def _from_headings(folder: "RunFolder") -> "Vocabulary | None":
    """A vocabulary for a run that has all six kinds of name and nothing yet to link them to."""
    from medline_mm.concepts.vocabulary.build import build_vocabulary
    from medline_mm.concepts.vocabulary.headings import PUBLICATION
    from medline_mm.store.vocabulary import run_entries
    from medline_mm.support.progress import note
    from medline_mm.text.labels import KINDS

    manifest = folder.manifest()
    if manifest.vocabulary or manifest.lexicons or set(manifest.labels) != set(KINDS):
        return None
    vocabulary = build_vocabulary(run_entries(folder), [PUBLICATION])
    if not vocabulary.counts:
        note(
            f"No --vocabulary, and the citations have no MeSH identifiers, so nothing is linked. "
            f"{FULL_VOCABULARY}"
        )
        return None
    count = sum(vocabulary.counts.values())
    note(
        f"No --vocabulary, so one was built from the citations' own {count:,} MeSH headings. "
        f"{FULL_VOCABULARY}"
    )
    return vocabulary
