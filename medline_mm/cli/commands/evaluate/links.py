"""`medline-mm evaluate links`: linking, scored on gold spans."""

import argparse
from collections import Counter

from medline_mm.cli.options.linking import (
    add_linking_arguments,
    linker_from,
    require_linking,
)
from medline_mm.cli.printing.rows import print_rows
from medline_mm.support.errors import InputError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "corpora", nargs="+", metavar="CORPUS", help="annotated files with identifiers, such as BC5CDR's"
    )
    add_linking_arguments(parser)
    parser.add_argument(
        "--mistakes", type=int, default=15, metavar="N", help="wrong links to list (default: 15)"
    )
    parser.add_argument(
        "--model", default="biomed", help="finds the names in raw text, for --vocabulary (default: biomed)"
    )
    parser.epilog = (
        "With --lexicon, links into the first lexicon are scored; the others lend it their synonyms."
    )


def run(arguments: argparse.Namespace) -> None:
    require_linking(arguments)
    if arguments.vocabulary:
        _score_concepts(arguments)
    else:
        _score_lexicon(arguments)


def _score_concepts(arguments: argparse.Namespace) -> None:
    from medline_mm.annotate.documents import annotate_documents
    from medline_mm.concepts.linking.linker import ConceptLinker
    from medline_mm.evaluation.concepts import score_sets, score_spans
    from medline_mm.formats.annotated.corpus import read_corpus
    from medline_mm.models import load_model

    linker, documents = linker_from(arguments), read_corpus(arguments.corpora)
    assert isinstance(linker, ConceptLinker)
    scores, verdicts = score_spans(documents, linker), ("right", "wrong", "unlinked")
    if not scores.by_label:
        raise InputError(f"{arguments.vocabulary}: has the identifier of no span in the corpus")
    print("Gold spans that have one identifier, which the vocabulary has:")
    for title, counted in (("label", scores.by_label), ("method", scores.by_method)):
        ranked = sorted(counted.items(), key=lambda item: -item[1].total())
        rows = (
            [name, own.total(), *(100 * own[one] / own.total() for one in verdicts)] for name, own in ranked
        )
        print_rows([title, "spans", *(f"{verdict} %" for verdict in verdicts)], rows)
        print()
    print(f"Each text's set of identifiers, from raw text with {arguments.model}:")
    sets = score_sets(
        documents, annotate_documents(documents, load_model(arguments.model), linker), linker.vocabulary
    )
    rows = (
        [label, own.gold, 100 * own.precision, 100 * own.recall, 100 * own.f] for label, own in sets.items()
    )
    print_rows(["label", "identifiers", "precision", "recall", "F"], rows)
    print()
    mistakes = scores.mistakes.most_common(arguments.mistakes)
    print_rows(["name", "label", "method", "linked to", "gold", "spans"], ([*row, n] for row, n in mistakes))


def _score_lexicon(arguments: argparse.Namespace) -> None:
    from medline_mm.concepts.lexicon.index import lexicon_table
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
