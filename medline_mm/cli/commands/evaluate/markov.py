"""`medline-mm evaluate markov`: the paper's experiments on your name lists and texts."""

import argparse
import json
import random
from pathlib import Path
from typing import Any

from medline_mm.cli.options.markov import add_training_arguments


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_training_arguments(parser)
    parser.add_argument(
        "--test-text", required=True, metavar="FILE", help="text without chemicals, such as War and Peace"
    )
    parser.add_argument(
        "--top-up",
        nargs="+",
        action="extend",
        default=[],
        metavar="NAMES",
        help="name lists for training only",
    )
    parser.add_argument("--seed", type=int, default=0, help="chooses the held-out fifth of the substances")
    parser.add_argument("--output", type=Path, required=True, metavar="FOLDER", help="for plots and figures")


def run(arguments: argparse.Namespace) -> None:
    from medline_mm.formats.background import read_background
    from medline_mm.formats.books import read_book
    from medline_mm.formats.lexicons.name_lists import read_name_list
    from medline_mm.markov.model import MarkovModel
    from medline_mm.markov.tagger import MarkovTagger
    from medline_mm.papers.wren import experiments
    from medline_mm.papers.wren.plots import plot_convergence, plot_cutoffs
    from medline_mm.support.progress import note

    entries = [entry for path in arguments.names for entry in read_name_list(path)]
    top_up = [entry for path in arguments.top_up for entry in read_name_list(path)]
    background = list(read_background(arguments.background))
    test_text = list(read_book(arguments.test_text))
    training, tested = experiments.hold_out(entries, top_up, arguments.seed)

    note(f"Training on {len(training):,} names, testing on {len(tested):,}")
    tagger = MarkovTagger(MarkovModel.train(training, background, arguments.order), as_published=True)
    cutoffs = experiments.by_cutoff(
        experiments.scored_words(tagger, tested, "the held-out names"),
        experiments.scored_words(tagger, test_text, arguments.test_text),
    )
    all_words = experiments.scored_words(tagger, tested, "the held-out names", min_length=1)
    results = {
        "format_version": 1,
        "order": arguments.order,
        "seed": arguments.seed,
        "training_names": len(training),
        "test_names": len(tested),
        "cutoffs": [result._asdict() for result in cutoffs],
        "full_names": experiments.full_names(all_words, len(tested), tagger.cutoff)._asdict(),
    }

    note("Measuring convergence")
    random.Random(arguments.seed).shuffle(training)
    examples = {
        "Test text (words)": " ".join(test_text).split(),
        "Background (words)": " ".join(background).split(),
        "Chemical names": training,
    }
    output = arguments.output
    output.mkdir(parents=True, exist_ok=True)
    curves = {title: experiments.convergence(texts) for title, texts in examples.items()}
    plot_convergence(curves, output / "markov-convergence.png")
    plot_cutoffs(cutoffs, output / "markov-cutoffs.png")
    (output / "markov-results.json").write_text(json.dumps(results, indent=1) + "\n")
    _print_results(results)
    note(f"Plots and figures are in {output}")


def _print_results(results: dict[str, Any]) -> None:
    print("cutoff  recall  rejected  precision")
    for row in results["cutoffs"]:
        precision = "-" if row["precision"] is None else f"{row['precision']:.1%}"
        print(f"{row['cutoff']:6}  {row['recall']:6.1%}  {row['rejection']:8.2%}  {precision:>9}")
    shares = (f"{count / results['test_names']:.1%} {kind}" for kind, count in results["full_names"].items())
    print(f"Full names at cutoff 1: {', '.join(shares)}")
