import argparse
import re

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
    from medline_mm.store.database import open_database
    from medline_mm.store.ready_queries import find_query, ready_queries

    if arguments.query is None:
        listed = [(query.usage, query.summary) for query in ready_queries().values()]
        print_rows(["query", "answer"], listed, arguments.format)
        return
    ready = find_query(arguments.query) if re.fullmatch(r"[\w-]+", arguments.query) else None
    if not ready and (arguments.values or arguments.match_case):
        raise InputError(
            "values and --match-case go with a ready query; put all of the SQL in one pair of quotes"
        )
    with open_database(arguments.source, arguments.schema) as database:
        if ready:
            answer = database.ask(ready.name, ready.values_from(arguments.values), arguments.match_case)
        else:
            answer = database.sql(arguments.query)
        print_rows(answer.columns, answer.rows, arguments.format)
