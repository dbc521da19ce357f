"""`medline-mm train crf`: a CRF model from annotated texts, with settings that suit the corpus."""

import argparse
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from medline_mm.cli.options.crf import (
    add_crf_arguments,
    add_language_argument,
    crf_recipe_from,
    documents_from,
    resources_from,
)
from medline_mm.cli.options.model_output import creating_model
from medline_mm.sequence.features.templates import DEFAULT_STEPS, HELPERS, STEPS

if TYPE_CHECKING:
    from medline_mm.sequence.training.corpus import Annotated
    from medline_mm.sequence.training.recipe import Recipe

MOST_LABELS_FOR_SECOND_ORDER = 3  # its states go by the square of the labels


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_crf_arguments(parser)
    add_language_argument(parser)
    parser.add_argument("--output", required=True, metavar="MODEL", help="the model file to write")
    parser.add_argument(
        "--orders", nargs="+", type=int, choices=[1, 2], help="(default: both, or 1 for over 3 labels)"
    )
    parser.add_argument(
        "--nested",
        action=argparse.BooleanOptionalAction,
        help="learn names within names (default: if 1 name in 50 lies within another)",
    )
    parser.add_argument(
        "--helpers",
        nargs="+",
        choices=HELPERS,
        default=[],
        help="to vote beside the CRFs: a memory of annotated phrases, an HMM",
    )
    parser.add_argument(
        "--steps",
        nargs="*",
        choices=STEPS,
        default=DEFAULT_STEPS,
        help=f"after the CRFs (default: {' '.join(DEFAULT_STEPS)})",
    )
    parser.add_argument(
        "--folds",
        type=int,
        default=2,
        choices=range(2, 11),
        metavar="N",
        help="for the confidence (default: 2)",
    )


def run(arguments: argparse.Namespace) -> None:
    from medline_mm.sequence.training.corpus import annotated
    from medline_mm.sequence.training.recipe import labels_of, train_model

    documents = documents_from(arguments.corpus, arguments.labels)
    texts = annotated(documents)
    labels = labels_of(texts)
    with creating_model(arguments.output) as output:
        resources = resources_from(arguments, documents)
        recipe = _suited(crf_recipe_from(arguments, resources), arguments, texts, len(labels))
        output.write(train_model(texts, resources, recipe).to_file().to_bytes())
    names = sum(len(spans) for _, spans in texts)
    print(f"Wrote {arguments.output}: {', '.join(labels)}, from {names:,} names in {len(documents):,} texts")


def _suited(
    recipe: "Recipe", arguments: argparse.Namespace, texts: "Sequence[Annotated]", label_count: int
) -> "Recipe":
    from medline_mm.sequence.crf.nesting import FLAT, NESTED
    from medline_mm.sequence.training.corpus import is_nested, is_tokenised
    from medline_mm.support.progress import note

    nested = arguments.nested
    if nested is None and (nested := is_nested(texts)):
        note("Names lie within names, so both are learnt; --no-nested learns only the outer ones")
    if "spacing" in recipe.groups and is_tokenised(texts):
        note("The texts have spaces around their punctuation, unlike MEDLINE's, so spacing is ignored")
        recipe = replace(recipe, groups=tuple(group for group in recipe.groups if group != "spacing"))
    orders = arguments.orders or ([1, 2] if label_count <= MOST_LABELS_FOR_SECOND_ORDER else [1])
    return replace(
        recipe,
        orders=tuple(sorted(set(orders))),
        layers=NESTED if nested else FLAT,
        helpers=tuple(arguments.helpers),
        steps=tuple(arguments.steps),
        folds=arguments.folds,
        language=arguments.language,
    )
