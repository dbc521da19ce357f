"""`medline-mm expand`: a name as a search for all its spellings."""

import argparse
import sys
from contextlib import redirect_stdout
from typing import TYPE_CHECKING

from medline_mm.cli.printing.rows import print_rows
from medline_mm.support.errors import InputError

if TYPE_CHECKING:
    from medline_mm.search.expansion import Meaning, Spelling

MAX_NAME_CHARACTERS = 1000
MEANINGS_SHOWN = 10


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("run", metavar="RUN", help="a run folder")
    parser.add_argument("name", metavar="NAME", help="a name or an acronym")
    parser.add_argument("--syntax", choices=["pubmed", "ovid"], default="pubmed", help="(default: pubmed)")
    parser.add_argument(
        "--cautioned", action="store_true", help="include spellings that may be another chemical's"
    )
    parser.add_argument(
        "--meaning", type=int, default=1, metavar="N", help="which of an acronym's meanings (default: 1)"
    )
    parser.add_argument(
        "--counts",
        choices=["table", "csv", "json"],
        help="print the spellings and their counts, not the query",
    )


def run(arguments: argparse.Namespace) -> None:
    from medline_mm.search import expansion
    from medline_mm.search.lookups import RunSearch
    from medline_mm.search.syntax import phrase
    from medline_mm.store import duck
    from medline_mm.store.run_folder import RunFolder
    from medline_mm.text.plain import plain_name

    name = plain_name(arguments.name).strip()
    if not phrase(name, arguments.syntax) or len(name) > MAX_NAME_CHARACTERS:
        raise InputError(f"give a name with letters or digits, of {MAX_NAME_CHARACTERS:,} characters at most")
    folder = RunFolder(arguments.run)
    with duck.connect(folder) as connection:
        search = RunSearch(folder, connection)
        meanings = expansion.meanings(search, name)
        if meanings and expansion.is_plain_name(search, name):
            meanings = []
        found = expansion.find_spellings(search, _choose(name, meanings, arguments.meaning))
        if meanings:
            found = {
                spelling: reason for spelling, reason in found.items() if spelling.lower() != name.lower()
            }
            doubt = f"has {len(meanings)} meanings in this run" if len(meanings) > 1 else None
            for acronym in dict.fromkeys(row[0] for row in search.definitions_of(name)):
                found[acronym] = expansion.Reason("acronym", doubt)
        spellings = expansion.count_spellings(search, found, arguments.syntax)
    if not any(spelling.citations for spelling in spellings):
        raise InputError(f"{arguments.run}: has no name, acronym or synonym like {name!r}")
    _print(spellings, arguments, folder.manifest().sections.names)


def _choose(name: str, meanings: "list[Meaning]", number: int) -> str:
    if not 1 <= number <= max(1, len(meanings)):
        raise InputError(f"--meaning {number}: {name!r} has {max(1, len(meanings))} in this run")
    if not meanings:
        return name
    print(f"{name} is taken as {meanings[number - 1].name}.", file=sys.stderr)
    if len(meanings) > 1:
        print(f"It has {len(meanings)} meanings; --meaning N picks another:", file=sys.stderr)
        for place, meaning in enumerate(meanings[: max(MEANINGS_SHOWN, number)], 1):
            print(f"  {place}. {meaning.name} ({meaning.definitions})", file=sys.stderr)
    return meanings[number - 1].name


def _print(spellings: "list[Spelling]", arguments: argparse.Namespace, sections: tuple[str, ...]) -> None:
    from medline_mm.search.syntax import or_query

    chosen = [row.spelling for row in spellings if arguments.cautioned or not row.caution]
    if arguments.counts:
        print_rows(spellings[0]._fields, spellings, arguments.counts)
        return
    with redirect_stdout(sys.stderr):
        print_rows(spellings[0]._fields, spellings)
        if left_out := len(spellings) - len(chosen):
            print(f"Left out with a caution: {left_out}. --cautioned includes them.")
    print(or_query(chosen, arguments.syntax, sections))
