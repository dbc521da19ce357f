"""`medline-mm expand`: names as a search strategy for PubMed or Ovid."""

import argparse
import sys
from contextlib import ExitStack, redirect_stdout
from functools import cache
from typing import TYPE_CHECKING

from medline_mm.cli.printing.rows import print_rows
from medline_mm.support.errors import InputError

if TYPE_CHECKING:
    from medline_mm.search.catalogue import Catalogue
    from medline_mm.search.expansion import Expansion
    from medline_mm.search.lookups import RunSearch
    from medline_mm.search.terms import Block
    from medline_mm.store.querying.concept_lookup import Meaning

MAX_NAME_CHARACTERS = 1000
MEANINGS_SHOWN = 10


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("run", metavar="RUN-or-VOCABULARY", help="a run folder, or a vocabulary")
    add("names", nargs="+", metavar="NAME", help="names, acronyms or identifiers, any of which will do")
    add(
        "--and",
        dest="others",
        nargs="+",
        action="append",
        default=[],
        metavar="NAME",
        help="a further block, which must be found too",
    )
    add("--syntax", type=str.lower, choices=["pubmed", "ovid"], default="pubmed", help="(default: pubmed)")
    add("--lines", action="store_true", help="write numbered lines in place of one string")
    add("--cautioned", action="store_true", help="put back every term that was left out with a caution")
    add("--keep", nargs="+", action="extend", default=[], metavar="TERM", help="put back these terms")
    add("--drop", nargs="+", action="extend", default=[], metavar="TERM", help="leave out these terms")
    add("--most", type=int, default=400, metavar="N", help="text words in a block (default: 400)")
    add("--meaning", type=int, default=1, metavar="N", help="which of the first name's meanings (default: 1)")
    add("--counts", choices=["table", "csv", "json"], help="print every term and its counts, not the query")
    add("--check", action="store_true", help="run it against all of a large run, and not against a sample")


def run(arguments: argparse.Namespace) -> None:
    from medline_mm.cli.printing.strategy import TERM_COLUMNS, print_check, print_terms, term_rows
    from medline_mm.search.checking import check
    from medline_mm.search.strategy import MAX_NAMES, Builder, Choices, Strategy, within_wildcards
    from medline_mm.search.texts import all_texts, sample_texts

    groups = [arguments.names, *arguments.others]
    if sum(map(len, groups)) > MAX_NAMES or arguments.most < 1:
        raise InputError(f"give at most {MAX_NAMES} names, and a --most of 1 or more")
    with ExitStack() as stack:
        catalogue, search, sections = _opened(arguments.run, stack)
        database = catalogue.database
        texts = cache(lambda: sample_texts(database) if database else None)
        expansions: list[Expansion] = []
        subjects = [
            [
                _subject(name, catalogue, search, arguments, group is groups[0] and not at, expansions)
                for at, name in enumerate(group)
            ]
            for group in groups
        ]
        if len(expansions) == sum(map(len, groups)) == 1 and not (
            arguments.lines or arguments.keep or arguments.drop or arguments.check
        ):
            _print_expansion(expansions[0], arguments, sections)
            return
        choices = Choices(
            arguments.syntax, arguments.cautioned, arguments.keep, arguments.drop, most_terms=arguments.most
        )
        builder = Builder(catalogue, texts, choices)
        strategy = within_wildcards(Strategy(list(map(builder.block, subjects)), arguments.syntax, sections))
        if arguments.counts:
            print_rows(TERM_COLUMNS, term_rows(strategy, texts()), arguments.counts)
            return
        with redirect_stdout(sys.stderr):
            print_terms(strategy, texts(), [*arguments.keep, *arguments.drop])
            if database and (sample := texts()):
                is_sample = sample.share < 1 and not arguments.check
                batches = all_texts(database) if sample.share < 1 and arguments.check else [sample]
                print_check(strategy, check(strategy, catalogue, batches), is_sample)
    print(strategy.numbered if arguments.lines else strategy.query)


def _opened(location: str, stack: ExitStack) -> "tuple[Catalogue, RunSearch | None, tuple[str, ...]]":
    from functools import partial

    from medline_mm.concepts.vocabulary.reader import Vocabulary
    from medline_mm.search.catalogue import Catalogue
    from medline_mm.search.lookups import RunSearch
    from medline_mm.sources.medline.inputs import stat
    from medline_mm.sources.medline.sections import ENGLISH_SECTIONS
    from medline_mm.store.querying import duck
    from medline_mm.store.querying.database import Database
    from medline_mm.store.run_folder import RunFolder
    from medline_mm.store.vocabulary import stored_vocabulary

    if stat(location):
        return Catalogue(Vocabulary.open(location), None), None, tuple(ENGLISH_SECTIONS)
    folder = RunFolder(location)
    connection, manifest = stack.enter_context(duck.connect(folder)), folder.manifest()
    vocabulary = stored_vocabulary(folder, manifest.vocabulary) if manifest.vocabulary else None
    catalogue = Catalogue(vocabulary, Database(partial(duck.execute, connection)))
    return catalogue, RunSearch(folder, connection), manifest.sections.names


def _subject(
    typed: str,
    catalogue: "Catalogue",
    search: "RunSearch | None",
    arguments: argparse.Namespace,
    is_first: bool,
    expansions: "list[Expansion]",
) -> "Meaning | Block":
    """A concept or, for a name that is none, a block of its spellings, whose expansion is noted too."""
    from medline_mm.search.expansion import expand_name
    from medline_mm.search.syntax import phrase
    from medline_mm.store.querying.concept_lookup import nearest_name
    from medline_mm.text.plain import plain_name

    name, number = plain_name(typed).strip(), arguments.meaning if is_first else 1
    if not phrase(name, arguments.syntax) or len(name) > MAX_NAME_CHARACTERS:
        raise InputError(f"give a name with letters or digits, of {MAX_NAME_CHARACTERS:,} characters at most")
    if meanings := catalogue.meanings(name):
        if not 1 <= number <= len(meanings):
            raise InputError(f"--meaning {number}: {name!r} has {len(meanings)} here")
        _say_meanings(name, [f"{one.name}, {one.identifier}" for one in meanings], number)
        return meanings[number - 1]
    expansion = expand_name(search, name, arguments.syntax, number) if search else None
    if not expansion or not expansion.is_known:
        nearest = nearest_name(catalogue.database.rows, "names", name) if catalogue.database else None
        advice = f"; did you mean {nearest!r}?" if nearest else ""
        raise InputError(f"{arguments.run}: has no name, acronym or synonym like {name!r}{advice}")
    if expansion.meanings:
        _say_meanings(name, [f"{one.name} ({one.definitions})" for one in expansion.meanings], number)
    expansions.append(expansion)
    return expansion.block(name)


def _say_meanings(name: str, meanings: list[str], number: int) -> None:
    print(f"{name} is taken as {meanings[number - 1]}.", file=sys.stderr)
    if len(meanings) > 1:
        print(
            f"It has {len(meanings)} meanings; --meaning N or an identifier picks another:", file=sys.stderr
        )
        for place, meaning in enumerate(meanings[: max(MEANINGS_SHOWN, number)], 1):
            print(f"  {place}. {meaning}", file=sys.stderr)


def _print_expansion(
    expansion: "Expansion", arguments: argparse.Namespace, sections: tuple[str, ...]
) -> None:
    """One name that is no concept. Its counts are of the model's mentions, and nothing is folded."""
    from medline_mm.search.syntax import text_words

    spellings = expansion.spellings
    chosen = [term for term in expansion.block("").terms if arguments.cautioned or term.is_wanted]
    if arguments.counts:
        print_rows(spellings[0]._fields, spellings, arguments.counts)
        return
    with redirect_stdout(sys.stderr):
        print_rows(spellings[0]._fields, spellings)
        if left_out := len(spellings) - len(chosen):
            print(f"Left out with a caution: {left_out}. --cautioned includes them.")
    print(text_words(chosen, arguments.syntax, sections))
