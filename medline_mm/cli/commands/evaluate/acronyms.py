"""`medline-mm evaluate acronyms`: precision, recall and F on annotated corpora."""

import argparse
from pathlib import Path

from medline_mm.cli.printing.rows import add_format_argument, print_rows


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "gold", nargs="+", metavar="GOLD", help="BioC XML whose relations link ShortForm to LongForm"
    )
    parser.add_argument("--mistakes", action="store_true", help="list the wrong and missed pairs instead")
    add_format_argument(parser)


def run(arguments: argparse.Namespace) -> None:
    from medline_mm.evaluation.acronyms import Mistake, score_acronyms
    from medline_mm.formats.annotated.abbreviation_corpora import read_abbreviation_corpus

    scores = [(Path(path).name, score_acronyms(read_abbreviation_corpus(path))) for path in arguments.gold]
    if arguments.mistakes:
        mistakes = [(corpus, *mistake) for corpus, score in scores for mistake in score.mistakes]
        print_rows(["corpus", *Mistake._fields], mistakes, arguments.format)
        return
    rows = [
        (corpus, score.gold, score.found, score.right, *_percent(score.precision, score.recall, score.f))
        for corpus, score in scores
    ]
    print_rows(["corpus", "gold", "found", "right", "precision", "recall", "f"], rows, arguments.format)


def _percent(*shares: float) -> list[float]:
    return [round(100 * share, 2) for share in shares]
