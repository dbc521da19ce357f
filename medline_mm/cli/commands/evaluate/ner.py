"""`medline-mm evaluate ner`: a model's precision, recall and F on annotated corpora."""

import argparse
import json

from medline_mm.cli.options.model import add_model_arguments, recipe_from
from medline_mm.cli.printing.rows import print_rows
from medline_mm.support.errors import InputError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "gold",
        nargs="+",
        metavar="GOLD",
        help="CHEMDNER, PubTator, BioC, BRAT or CoNLL, scored as one corpus",
    )
    parser.add_argument(
        "--gold-label",
        action="append",
        default=[],
        metavar="LABEL",
        help="a gold label that counts as the model's only label; can be repeated",
    )
    parser.add_argument(
        "--errors", type=int, default=10, metavar="N", help="errors of each kind (default: 10)"
    )
    parser.add_argument("--format", choices=["table", "json"], default="table", help="(default: table)")
    add_model_arguments(parser)


def run(arguments: argparse.Namespace) -> None:
    from medline_mm.evaluation.ner import evaluate
    from medline_mm.evaluation.ner_tables import tables
    from medline_mm.formats.annotated.corpus import read_corpus

    if arguments.errors < 0:
        raise InputError("--errors must be 0 or more")
    model = recipe_from(arguments).build()
    documents = read_corpus(arguments.gold)
    if not any(document.spans for document in documents):
        raise InputError(f"{', '.join(arguments.gold)}: no gold spans to score against")
    report = tables(evaluate(model, documents, arguments.gold_label), arguments.errors)
    if arguments.format == "json":
        heading = {"format_version": 1, "model": arguments.model, "documents": len(documents)}
        print(json.dumps(heading | report, ensure_ascii=False, indent=1))
        return
    print(
        f"Model {arguments.model} on {len(documents):,} documents. f_low to f_high: 95% bootstrap interval."
    )
    for name, rows in report.items():
        if len(rows) > (name == "labels"):  # a single label's row repeats the exact one
            print()
            print_rows(list(rows[0]), [list(row.values()) for row in rows])
