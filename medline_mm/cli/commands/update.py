"""`medline-mm update`: the command for cron. With nothing new, it prints nothing and starts no Spark."""

import argparse
from typing import TYPE_CHECKING

from medline_mm.cli.commands import sync
from medline_mm.cli.commands.load import add_database_arguments, check_database
from medline_mm.cli.commands.report import write_report
from medline_mm.cli.options.linking import (
    add_linking_arguments,
    vocabulary_from,
)
from medline_mm.cli.options.model import add_model_arguments, add_sections_argument, recipe_for
from medline_mm.cli.options.spark import add_spark_arguments

if TYPE_CHECKING:
    from medline_mm.pipeline.spark.session import Spark
    from medline_mm.store.run_folder import RunFolder


def add_arguments(parser: argparse.ArgumentParser) -> None:
    sync.add_arguments(parser)
    parser.add_argument("--output", required=True, metavar="RUN", help="the run folder to keep current")
    parser.add_argument(
        "--discard", action="store_true", help="delete each file from the mirror once the run has it"
    )
    add_linking_arguments(parser)
    add_model_arguments(parser, "markov")
    add_sections_argument(parser)
    add_database_arguments(parser, required=False)
    add_spark_arguments(parser)


def run(arguments: argparse.Namespace) -> int:
    from medline_mm.cli.printing.summary import print_failures
    from medline_mm.mirror.client import PoliteClient
    from medline_mm.mirror.folder import opened
    from medline_mm.mirror.same_year import inputs_of, nlm_files_of
    from medline_mm.mirror.sync import Sync
    from medline_mm.pipeline.extract import extract
    from medline_mm.pipeline.readings import read_by_default
    from medline_mm.pipeline.spark.session import Spark
    from medline_mm.pipeline.update import Update
    from medline_mm.store.layout import MANIFEST
    from medline_mm.store.run_folder import RunFolder

    folder = RunFolder(arguments.output)
    folder.check_writable()
    recipe = recipe_for(folder, arguments)
    _check_apart(arguments.mirror, folder)
    lexicons = _new_lexicons(arguments.lexicon, folder)
    vocabulary = vocabulary_from(arguments)
    check_database(arguments, folder)
    with opened(arguments.mirror) as mirror, PoliteClient() as client, Spark(arguments.master) as spark:
        if folder.exists(MANIFEST):
            # Before any download: completes a killed publication, and refuses another model.
            extract(spark, [], folder, recipe)
        visit = Sync(client, mirror, arguments.url, arguments.limit, nlm_files_of(folder))
        update = Update(spark, visit, folder, recipe, arguments.discard)
        update.carry_out()
        print_failures(update.failures)
        if inputs_of(folder):
            _derive(spark, folder, lexicons)
            read_by_default(spark, folder, vocabulary)
            _report(folder, arguments.output)
            _load(arguments, folder)
    return 1 if update.failures else 0


def _check_apart(mirror: str, folder: "RunFolder") -> None:
    from medline_mm.support.errors import InputError
    from medline_mm.support.files import absolute

    if f"{absolute(mirror)}/".startswith(f"{folder.location}/"):
        raise InputError(f"{mirror}: the mirror cannot lie in the run folder; give it a folder of its own")


def _new_lexicons(files: list[str], folder: "RunFolder") -> list[str]:
    """Empty, if these are the lexicons that the run has stored."""
    from medline_mm.sources.medline.inputs import stat
    from medline_mm.store.layout import MANIFEST
    from medline_mm.support.errors import InputError
    from medline_mm.support.files import absolute

    stored = folder.manifest().lexicons if folder.exists(MANIFEST) else []
    if set(map(absolute, files)) == {entry["location"] for entry in stored}:
        return []
    for file in files:
        if not stat(file):  # now, and not after hours of tagging
            raise InputError(f"{file}: no such file")
    return files


def _derive(spark: "Spark", folder: "RunFolder", lexicons: list[str]) -> None:
    """Once these tables are there, extract keeps them current."""
    from medline_mm.names.variants import VariantOptions
    from medline_mm.pipeline.link import link
    from medline_mm.pipeline.variants import find_variants

    if folder.manifest().variants is None:
        find_variants(spark, folder, VariantOptions())
    if lexicons:
        link(spark, folder, lexicons)


def _report(folder: "RunFolder", as_typed: str) -> None:
    """Goes by the page's age, not by what was just added, so it makes up for a job that was killed."""
    from medline_mm.mirror.same_year import nlm_files_of
    from medline_mm.sources.medline.inputs import stat
    from medline_mm.store.layout import MANIFEST

    report, manifest = (stat(f"{folder.location}/{name}") for name in ("report.html", MANIFEST))
    if report and manifest and (report.modified_ns or 0) >= (manifest.modified_ns or 0):
        return
    write_report(as_typed)
    if files := nlm_files_of(folder):
        print(f"{as_typed} holds {len(files):,} of NLM's files, up to {files[-1].name}.")


def _load(arguments: argparse.Namespace, folder: "RunFolder") -> None:
    if arguments.db is not None:
        from medline_mm.store.postgres.load import load

        if changed := sum(load(folder, arguments.db, arguments.schema, arguments.replace).values()):
            print(f"Postgres is up to date: {changed:,} rows were added, changed or removed.")
