"""`medline-mm evaluate hmm`: Tables 3 to 6 of Ponomareva et al. (2007), with our figures beside theirs."""

import argparse

from medline_mm.cli.commands.train.hmm import shipped_pos_tagger
from medline_mm.cli.printing.rows import print_rows
from medline_mm.support.errors import InputError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("corpus", nargs="+", metavar="CORPUS", help="JNLPBA's training set, as BRAT or CoNLL")
    parser.add_argument("--test", nargs="+", required=True, metavar="CORPUS", help="to score on")
    parser.add_argument("--iterations", type=int, default=80, help="of L-BFGS, for the CRFs (default: 80)")


def run(arguments: argparse.Namespace) -> None:
    from medline_mm.formats.annotated.corpus import read_corpus
    from medline_mm.papers.ponomareva import paper_tables, unseen
    from medline_mm.sequence.crf.fit import Fitting

    fitting, test = Fitting(iterations=arguments.iterations), read_corpus(arguments.test)
    if not any(document.spans for document in test):
        raise InputError(f"{', '.join(arguments.test)}: no gold spans to score against")
    training = unseen(read_corpus(arguments.corpus), test)
    if not training:
        raise InputError("every training text is in the test set too, so none is left to train on")
    print(f"Training on {len(training):,} texts that the {len(test):,} test texts do not repeat.")
    for title, columns, rows in paper_tables(training, test, shipped_pos_tagger(), fitting):
        print(f"\n{title}")
        print_rows(columns, rows)
