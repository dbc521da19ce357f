"""`medline-mm discover`: the queue of new chemicals, and a curator's decisions on it."""

import argparse
import shlex
import sys
from typing import TYPE_CHECKING

from medline_mm.cli.options.new_files import write_new
from medline_mm.cli.options.spark import add_spark_arguments
from medline_mm.cli.printing.rows import print_rows
from medline_mm.support.errors import InputError

if TYPE_CHECKING:
    from medline_mm.concepts.vocabulary.reader import Vocabulary
    from medline_mm.discovery.decisions import Decision
    from medline_mm.store.run_folder import RunFolder

SHEET, PAGE = "queue.csv", "queue.html"
IN_A_TABLE = ("name", "score", "citations", "first_year", "formula", "nearest_name", "said")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("run", metavar="RUN", help="a run folder that has concepts")
    add("--since", type=int, metavar="YEAR", help="only those first mentioned in this year or later")
    add(
        "--latest",
        type=int,
        nargs="?",
        const=1,
        metavar="N",
        help="only those that the last N files added (1 if not given)",
    )
    add("--limit", type=int, default=50, metavar="N", help="rows to give (default: 50)")
    add(
        "--format",
        type=str.lower,
        choices=["table", "csv", "json", "sdf"],
        default="table",
        help="sdf goes with --accepted",
    )
    add("--output", metavar="FOLDER", help=f"write {SHEET} and {PAGE} there, for a curator")
    add("--record", nargs="+", metavar="SHEET", help="keep the decisions in these sheets, and give no queue")
    add("--accepted", action="store_true", help="give the accepted substances, and no queue")
    add("--decisions", metavar="FILE", help="where decisions are kept (default: RUN/decisions.csv)")
    add_spark_arguments(parser)


def run(arguments: argparse.Namespace) -> None:
    from medline_mm.discovery.decisions import read_decisions
    from medline_mm.sources.medline.inputs import stat
    from medline_mm.store.layout import DECISIONS
    from medline_mm.store.run_folder import RunFolder
    from medline_mm.store.vocabulary import open_vocabulary

    if arguments.limit < 0 or (arguments.latest is not None and arguments.latest < 1):
        raise InputError("--limit must be 0 or more, and --latest 1 or more")
    if arguments.format == "sdf" and not arguments.accepted:
        raise InputError("--format sdf goes with --accepted")
    folder = RunFolder(arguments.run)
    folder.manifest()
    vocabulary, file = (
        open_vocabulary(arguments.run),
        arguments.decisions or f"{arguments.run.rstrip('/')}/{DECISIONS}",
    )
    is_needed = arguments.decisions and not arguments.record
    decisions = read_decisions(file) if stat(file) or is_needed else []
    if arguments.record:
        _record(arguments.record, decisions, file, vocabulary)
    elif arguments.accepted:
        _print_accepted(decisions, arguments.format)
    else:
        _print_queue(folder, vocabulary, decisions, arguments)


def _print_queue(
    folder: "RunFolder", vocabulary: "Vocabulary", decisions: "list[Decision]", arguments: argparse.Namespace
) -> None:
    from medline_mm.discovery.details import COLUMNS
    from medline_mm.discovery.queue import Wanted, queue_rows
    from medline_mm.pipeline.spark.session import Spark
    from medline_mm.pipeline.structures import find_structures
    from medline_mm.reports.curation import curation_files
    from medline_mm.sources.medline.inputs import file_name
    from medline_mm.store.querying.database import open_database
    from medline_mm.support.progress import note

    with Spark(arguments.master) as spark:
        find_structures(spark, folder)
    latest = folder.manifest().inputs[-arguments.latest :] if arguments.latest else []
    wanted = Wanted(arguments.limit, arguments.since, [file_name(entry.location) for entry in latest])
    with open_database(folder.location) as database:
        rows, total = queue_rows(database, vocabulary, decisions, wanted)
    if arguments.output and rows:
        write_new(arguments.output, dict(zip((SHEET, PAGE), curation_files(rows), strict=True)))
    columns = IN_A_TABLE if arguments.format == "table" else COLUMNS
    print_rows(columns, ([row[column] for column in columns] for row in rows), arguments.format)
    note(
        f"\n{len(rows):,} of the {total:,} substances that the vocabulary lacks, and that no decision has "
        f"settled."
    )
    if arguments.output and rows:
        note(
            f"Decide in {arguments.output}/{PAGE} or in {SHEET} beside it, and then give the saved sheet to:"
        )
        note(f"  medline-mm discover {shlex.quote(arguments.run)} --record SHEET")


def _record(sheets: list[str], earlier: "list[Decision]", file: str, vocabulary: "Vocabulary") -> None:
    from collections import Counter

    from medline_mm.discovery.decisions import decisions_bytes, merged, read_decisions
    from medline_mm.store.folder import creating

    def identify(typed: str) -> str | None:
        found = vocabulary.find(typed)
        concepts = {vocabulary.owners[row] for row in vocabulary.spelled(typed)} if found is None else {found}
        return vocabulary.identifiers[concepts.pop()] if len(concepts) == 1 else None

    later = [decision for sheet in sheets for decision in read_decisions(sheet, identify)]
    if not later:
        raise InputError(
            f"{', '.join(sheets)}: no row is decided yet; write accept, reject or map under decision"
        )
    with creating(file) as stream:
        stream.write(decisions_bytes(merged(earlier, later)))
    counts = ", ".join(
        f"{count:,} to {verdict}" for verdict, count in sorted(Counter(one.decision for one in later).items())
    )
    print(
        f"Kept in {file}: {counts}. Give that file to `vocabulary build` too, and the next link will know "
        f"them."
    )


def _print_accepted(decisions: "list[Decision]", form: str) -> None:
    from medline_mm.discovery.decisions import ACCEPT, Decision
    from medline_mm.discovery.drawing import sdf_records

    accepted = [decision for decision in decisions if decision.decision == ACCEPT]
    if form == "sdf":
        sys.stdout.writelines(
            sdf_records(one._asdict() | {"synonyms": "; ".join(one.synonyms)} for one in accepted)
        )
    else:
        print_rows(Decision._fields, accepted, form)
