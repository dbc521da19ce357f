import argparse
import re
from itertools import chain, islice

from medline_mm.cli.printing.rows import add_format_argument, print_rows
from medline_mm.support.errors import InputError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("source", nargs="?", metavar="RUN-or-URL", help="a run folder or a Postgres URL")
    parser.add_argument(
        "query", nargs="?", metavar="QUERY", help="SQL or a ready query; leave out to list them"
    )
    parser.add_argument("values", nargs="*", metavar="VALUE", help="its values, in order or as limit=5")
    parser.add_argument("--match-case", action="store_true", help="keep names apart that differ only in case")
    parser.add_argument("--schema", metavar="NAME", help="the Postgres schema of the run (default: public)")
    add_format_argument(parser)


def run(arguments: argparse.Namespace) -> None:
    from medline_mm.store.querying.database import open_database
    from medline_mm.store.querying.ready_queries import concept_twins, find_query, ready_queries
    from medline_mm.support.progress import note
    from medline_mm.text.relation_types import CAVEAT

    if arguments.query is None:
        listed = [
            (query.usage, query.summary) for query in (*ready_queries().values(), *concept_twins().values())
        ]
        print_rows(["query", "answer"], sorted(listed), arguments.format)
        return
    ready = (
        find_query(arguments.query, (word for word in arguments.values if "=" in word))
        if re.fullmatch(r"[\w-]+", arguments.query)
        else None
    )
    if not ready and (arguments.values or arguments.match_case):
        raise InputError(
            "values and --match-case go with a ready query; put all of the SQL in one pair of quotes"
        )
    with open_database(arguments.source, arguments.schema) as database:
        values = ready.values_from(arguments.values) if ready else {}
        columns, rows = (
            database.ask(ready.name, values, arguments.match_case) if ready else database.sql(arguments.query)
        )
        first = list(islice(rows, 1))
        print_rows(columns, chain(first, rows), arguments.format)
        if ready and first and "verb" in columns:
            note(CAVEAT)
        if ready and not first:
            note(database.why_empty(ready.name, values, arguments.match_case))
