"""The options that choose and tune a model, the same in every command."""

import argparse
from dataclasses import replace
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from medline_mm.models import ModelRecipe
    from medline_mm.store.run_folder import RunFolder


def add_model_arguments(parser: argparse.ArgumentParser, default: str = "markov") -> None:
    group = parser.add_argument_group("model")
    group.add_argument(
        "--model",
        default=default,
        help=f"a shipped model's name, or a file from `train` (default: {default})",
    )
    group.add_argument(
        "--cutoff", type=float, help="the score to exceed; higher is stricter (default: the model's own)"
    )
    group.add_argument(
        "--as-published",
        action="store_true",
        help="the paper's method alone: keep letterless words, MEDLINE's notes and false words",
    )
    group.add_argument(
        "--false-words", metavar="FILE", help="words never to tag, one a line, in place of the shipped list"
    )
    group.add_argument("--include", metavar="FILE", help="names always to tag, one a line")
    group.add_argument("--exclude", metavar="FILE", help="names never to tag, one a line")
    parser.set_defaults(sections=None)


def add_sections_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--sections",
        nargs="+",
        action="extend",
        metavar="SECTION",
        help="which of a citation's title, abstract and vernacular_title to tag "
        "(default: the first two, or the last for a model that is not English)",
    )


def recipe_from(arguments: argparse.Namespace, model: str | None = None) -> "ModelRecipe":
    from medline_mm.models import ModelRecipe

    return ModelRecipe.resolve(
        model or arguments.model,
        cutoff=arguments.cutoff,
        as_published=arguments.as_published,
        false_words=arguments.false_words,
        include=arguments.include,
        exclude=arguments.exclude,
        sections=arguments.sections,
    )


def recipe_for(run: "RunFolder", arguments: argparse.Namespace, retag: bool = False) -> "ModelRecipe":
    """A run goes on with the shipped model that it began with, until it is tagged again."""
    from medline_mm.pipeline.run_model import earlier_training

    recipe = recipe_from(arguments)
    earlier = None if retag else earlier_training(run, recipe)
    return replace(recipe_from(arguments, earlier), name=recipe.name) if earlier else recipe
