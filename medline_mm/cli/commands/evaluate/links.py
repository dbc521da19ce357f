"""`medline-mm evaluate links`: linking, scored on gold spans."""

import argparse
from collections import Counter

from medline_mm.cli.commands.link import add_lexicon_argument
from medline_mm.cli.printing.rows import print_rows
from medline_mm.support.errors import InputError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "corpora", nargs="+", metavar="CORPUS", help="annotated files with identifiers, such as BC5CDR's"
    )
    add_lexicon_argument(parser, required=True)
    parser.add_argument(
        "--mistakes", type=int, default=15, metavar="N", help="wrong links to list (default: 15)"
    )
    parser.epilog = "Links into the first lexicon are scored; the others lend it their synonyms."


def run(arguments: argparse.Namespace) -> None:
    from medline_mm.concepts.index import lexicon_table
    from medline_mm.evaluation.links import VERDICTS, score_links
    from medline_mm.formats.annotated.corpus import read_corpus
    from medline_mm.formats.lexicons.terms import read_lexicon

    def shares(verdicts: Counter[str]) -> list[object]:
        return [verdicts.total(), *(100 * verdicts[verdict] / verdicts.total() for verdict in VERDICTS)]

    documents = read_corpus(arguments.corpora)
    terms = [term for file in arguments.lexicon for term in read_lexicon(file)]
    scores = score_links(documents, lexicon_table(terms), terms[0].lexicon)
    if not scores.linker:
        raise InputError(f"{arguments.lexicon[0]}: has the identifier of no chemical span in the corpus")
    methods = sorted(scores.by_method.items(), key=lambda item: -item[1].total())
    rows = [("plain look-up", scores.plain), ("medline-mm", scores.linker)]
    rows += [(f"  by {method}", verdicts) for method, verdicts in methods]
    columns = ["linker", "spans", *(f"{verdict} %" for verdict in VERDICTS)]
    print_rows(columns, ([title, *shares(verdicts)] for title, verdicts in rows))
    print(
        f"\nSpans with no identifier in the lexicon: {scores.other_spans}; "
        f"linked all the same: {scores.stray_links}\n"
    )
    mistakes = scores.mistakes.most_common(arguments.mistakes)
    print_rows(["wrong link", "method", "linked to", "gold", "spans"], ([*row, n] for row, n in mistakes))
