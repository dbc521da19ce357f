"""`medline-mm evaluate litl`: the experiments of the LITL team's paper on QUAERO."""

import argparse
from collections.abc import Sequence
from typing import TYPE_CHECKING

from medline_mm.cli.printing.rows import print_rows
from medline_mm.support.errors import InputError

if TYPE_CHECKING:
    from medline_mm.papers.litl.experiments import Trial


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("corpus", nargs="+", metavar="CORPUS", help="to train on; a folder is a subset")
    parser.add_argument(
        "--development", nargs="+", required=True, metavar="CORPUS", help="for the features' table"
    )
    parser.add_argument(
        "--test", nargs="+", metavar="CORPUS", help="for the final figures, after training on both"
    )
    parser.add_argument(
        "--treebank", required=True, metavar="CONLLU", help="a file or a folder, such as UD French Sequoia"
    )
    parser.add_argument(
        "--names",
        nargs="+",
        action="extend",
        default=[],
        metavar="FILE",
        help="a word list for each category",
    )


def run(arguments: argparse.Namespace) -> None:
    from medline_mm.formats.annotated.corpus import read_corpus
    from medline_mm.formats.lexicons.name_lists import distinct_names, read_name_list
    from medline_mm.formats.treebanks.treebank import read_treebank
    from medline_mm.papers.litl.experiments import Experiment
    from medline_mm.papers.litl.resources import Resources

    splits = [files for files in (arguments.corpus, arguments.development, arguments.test) if files]
    training, development, *test = corpora = list(map(read_corpus, splits))
    for files, documents in zip(splits, corpora, strict=True):
        if not any(document.spans for document in documents):
            raise InputError(f"{', '.join(files)}: has no annotated names")
    name_lists = [distinct_names(read_name_list(file)) for file in arguments.names]
    treebank = read_treebank(arguments.treebank)
    if not any(tag == "NOUN" for sentence in treebank for *_, tag in sentence.tags):
        raise InputError(f"{arguments.treebank}: has no NOUN; the patterns need Universal Dependencies' tags")
    resources = Resources.of(treebank, name_lists)

    experiment = Experiment(training, development, resources)
    _print_features([*experiment.runs(), *experiment.lesions()])
    if test:
        _print_runs(list(Experiment(training + development, test[0], resources).runs()))


def _print_features(trials: "Sequence[Trial]") -> None:
    print("What each feature adds: F by typed, exact spans on the development set")
    rows = []
    for trial in trials:
        row = [trial.title]
        for subset, scores in trial.scores.items():
            f = scores["exact"].f
            row += [f"{f:.3f}", f"{f - trials[0].scores[subset]['exact'].f:+.3f}"]
        rows.append(row)
    print_rows(["", *(heading for subset in trials[0].scores for heading in (subset or "F", "change"))], rows)


def _print_runs(trials: "Sequence[Trial]") -> None:
    from medline_mm.papers.litl.experiments import PAPER

    print("\nThe test set, after training on the training and development sets")
    rows = []
    for title, by_subset in trials:
        for subset, scores in by_subset.items():
            ours = (scores["exact"].precision, scores["exact"].recall, scores["exact"].f, scores["overlap"].f)
            paper = " / ".join(f"{share:.2f}" for share in PAPER.get((title, subset), ()))
            rows.append([title, subset, *(f"{share:.3f}" for share in ours), paper])
    print_rows(["", "subset", "precision", "recall", "F", "F by overlap", "the paper's P / R / F"], rows)
