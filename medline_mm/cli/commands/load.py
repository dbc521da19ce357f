import argparse
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from medline_mm.store.run_folder import RunFolder


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("run", metavar="RUN", help="a run folder")
    add_database_arguments(parser, required=True)


def add_database_arguments(parser: argparse.ArgumentParser, required: bool) -> None:
    parser.add_argument(
        "--db",
        required=required,
        metavar="URL",
        help="load into Postgres at postgresql://USER@HOST/DATABASE; the PG* variables fill in the rest",
    )
    parser.add_argument("--schema", metavar="NAME", help="the schema that holds this run (default: public)")
    parser.add_argument("--replace", action="store_true", help="overwrite whatever run the schema holds")


def run(arguments: argparse.Namespace) -> None:
    from medline_mm.store.run_folder import RunFolder

    load_from(arguments, RunFolder(arguments.run))


def check_database(arguments: argparse.Namespace, run_folder: "RunFolder") -> None:
    """Fail before long work if `load_from` would be refused after it."""
    from medline_mm.support.errors import InputError

    if arguments.db is not None:
        from medline_mm.store.postgres.load import check

        check(run_folder, arguments.db, arguments.schema, arguments.replace)
    elif arguments.schema or arguments.replace:
        raise InputError("--schema and --replace go with --db")


def load_from(arguments: argparse.Namespace, run_folder: "RunFolder") -> None:
    """Does nothing without --db."""
    if arguments.db is None:
        return
    from medline_mm.store.postgres.load import load
    from medline_mm.store.postgres.schema import schema_name

    changed = load(run_folder, arguments.db, arguments.schema, arguments.replace)
    counts = ", ".join(f"{count:,} in {table}" for table, count in changed.items() if count)
    outcome = f"Rows added, changed or removed: {counts}." if counts else "Nothing had changed."
    print(f"Schema {schema_name(arguments.schema)} is up to date. {outcome}")
