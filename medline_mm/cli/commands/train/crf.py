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
from medline_mm.text.labels import spelled_as, usual_label

if TYPE_CHECKING:
    from medline_mm.sequence.training.corpus import Annotated
    from medline_mm.sequence.training.recipe import Recipe
    from medline_mm.text.document import Document

MOST_LABELS_FOR_SECOND_ORDER = 3  # its states go by the square of the labels


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_crf_arguments(parser)
    add_language_argument(parser)
    parser.add_argument("--output", required=True, metavar="MODEL", help="the model file to write")
    parser.add_argument(
        "--pool",
        nargs="+",
        action="append",
        default=[],
        metavar="CORPUS",
        help="a further corpus that marks only some labels, and says nothing of the rest; can be repeated",
    )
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
        help=f"after the CRFs (default: {' '.join(DEFAULT_STEPS)}, and with --pool also kinds)",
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
    from medline_mm.sequence.training.pooling import PartlyAnnotated, train_pooled
    from medline_mm.sequence.training.recipe import labels_of, train_model

    documents = documents_from(arguments.corpus, None if arguments.pool else arguments.labels)
    documents, *others = _in_one_spelling(documents, arguments) if arguments.pool else [documents]
    everything = [document for corpus in (documents, *others) for document in corpus]
    texts, pool = (
        annotated(documents),
        [PartlyAnnotated(own, labels_of(own)) for own in map(annotated, others)],
    )
    label_count = len(labels_of(annotated(everything)))
    with creating_model(arguments.output) as output:
        resources = resources_from(arguments, everything)
        recipe = _suited(crf_recipe_from(arguments, resources), arguments, texts, label_count)
        model = (
            train_pooled(texts, pool, resources, recipe) if pool else train_model(texts, resources, recipe)
        )
        output.write(model.to_file().to_bytes())
    names = sum(len(spans) for _, spans in annotated(everything))
    print(
        f"Wrote {arguments.output}: {', '.join(model.labels)}, "
        f"from {names:,} names in {len(everything):,} texts"
    )


def _in_one_spelling(first: "list[Document]", arguments: argparse.Namespace) -> "list[list[Document]]":
    """The first corpus and those of the pool, with "Disease" and "SpecificDisease" made one label."""
    known: set[str] = set()
    corpora = []
    for documents in (first, *(documents_from(files, None) for files in arguments.pool)):
        own = {span.label for document in documents for span in document.spans}
        labels = {label: spelled_as(usual_label(label), known) for label in own}
        labels = {
            old: new
            for old, new in labels.items()
            if not arguments.labels or spelled_as(new, arguments.labels) in arguments.labels
        }
        known |= set(labels.values())
        corpora.append(
            [
                document.with_spans(
                    span._replace(label=labels[span.label]) for span in document.spans if span.label in labels
                )
                for document in documents
            ]
        )
    return corpora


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
    usual_steps = (*DEFAULT_STEPS, "kinds") if arguments.pool else DEFAULT_STEPS
    orders = arguments.orders or ([1, 2] if label_count <= MOST_LABELS_FOR_SECOND_ORDER else [1])
    return replace(
        recipe,
        orders=tuple(sorted(set(orders))),
        layers=NESTED if nested else FLAT,
        helpers=tuple(arguments.helpers),
        steps=tuple(usual_steps if arguments.steps is None else arguments.steps),
        reads_together=bool(arguments.pool),
        folds=arguments.folds,
        language=arguments.language,
    )
