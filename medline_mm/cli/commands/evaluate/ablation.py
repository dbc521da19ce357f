import argparse
from collections.abc import Sequence
from typing import TYPE_CHECKING

from medline_mm.cli.options.crf import add_crf_arguments, crf_recipe_from, documents_from, resources_from
from medline_mm.cli.printing.rows import print_rows

if TYPE_CHECKING:
    from medline_mm.papers.campos import Trial


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_crf_arguments(parser)
    parser.add_argument("--development", nargs="+", required=True, metavar="CORPUS", help="to score on")


def run(arguments: argparse.Namespace) -> None:
    from medline_mm.evaluation.ner_labels import keep_scored_labels
    from medline_mm.papers.campos import Ablation
    from medline_mm.sequence.training.corpus import annotated
    from medline_mm.sequence.training.recipe import labels_of

    training = documents_from(arguments.corpus, arguments.labels)
    development = keep_scored_labels(
        documents_from(arguments.development, None), labels_of(annotated(training))
    )
    resources = resources_from(arguments, training)
    recipe = crf_recipe_from(arguments, resources)
    ablation = Ablation(training, development, resources, recipe)

    trials = list(ablation.of_features())
    _print_scores("Table 1: feature groups, with a first-order CRF alone", trials)
    print("\nTable 2: recall by class, then its change without each group")
    recalls = [
        {
            name: 100 * counts.recall
            for name, counts in (trial.scores.by_class or trial.scores.by_label).items()
            if counts.gold
        }
        for trial in trials
    ]
    rows = [[trials[0].title, *(f"{recall:.1f}" for recall in recalls[0].values())]]
    for trial, own in zip(trials[1:], recalls[1:], strict=True):
        rows.append([trial.title, *(f"{own[name] - recall:+.1f}" for name, recall in recalls[0].items())])
    print_rows(["", *recalls[0]], rows)
    print()
    plain = tuple(group for group in recipe.groups if group not in recipe.taggers)
    _print_scores("What follows the CRF, without parts of speech and chunks", list(ablation.of_steps(plain)))


def _print_scores(title: str, trials: "Sequence[Trial]") -> None:
    from medline_mm.papers.campos import PAPER

    print(title, flush=True)
    rows = []
    for name, scores, speed in trials:
        exact = scores["exact"]
        change = 100 * (exact.f - trials[0].scores["exact"].f)
        rows.append(
            [
                name,
                100 * exact.precision,
                100 * exact.recall,
                100 * exact.f,
                f"{change:+.2f}",
                speed,
                PAPER.get(name),
            ]
        )
    print_rows(["", "precision", "recall", "F", "change", "MB/s", "the paper's F"], rows)
