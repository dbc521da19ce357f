"""`medline-mm evaluate relations`: relations, with a corpus's own entities and from its raw text."""

import argparse

from medline_mm.cli.options.linking import add_relations_argument
from medline_mm.cli.printing.rows import add_format_argument, print_rows
from medline_mm.support.errors import InputError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("corpora", nargs="+", metavar="CORPUS", help="annotated files with relations, such as BioRED's")
    add("--vocabulary", metavar="VOCABULARY", help="also score from raw text, with these concepts")
    add("--model", default="biomed", help="finds the names in raw text (default: biomed)")
    add_relations_argument(parser)
    add_format_argument(parser)


def run(arguments: argparse.Namespace) -> None:
    from medline_mm.annotate.documents import annotate_documents
    from medline_mm.evaluation.relations import claims, given_entities, score_claims
    from medline_mm.formats.annotated.corpus import read_corpus
    from medline_mm.models import load_model
    from medline_mm.models.readers import concept_linker, relation_content
    from medline_mm.relations.model import RelationModel
    from medline_mm.store.vocabulary import open_vocabulary

    documents = read_corpus(arguments.corpora)
    if not (gold := claims(documents)):
        raise InputError(
            f"{', '.join(arguments.corpora)}: no relations; give PubTator, BioC or BRAT that has some"
        )
    model = RelationModel.from_bytes(relation_content(arguments.relations), arguments.relations)
    scores = {"gold": score_claims(gold, claims(given_entities(documents, model)), is_linked=False)}
    if arguments.vocabulary:
        vocabulary = open_vocabulary(arguments.vocabulary)
        found = annotate_documents(
            documents, load_model(arguments.model), concept_linker(vocabulary), relater=model
        )
        scores["raw text"] = score_claims(claims(documents, vocabulary), claims(found), is_linked=True)
    rows = (
        [entities, what, own.gold, 100 * own.precision, 100 * own.recall, 100 * own.f]
        for entities, counted in scores.items()
        for what, own in counted.items()
    )
    print_rows(["entities", "scored", "relations", "precision", "recall", "F"], rows, arguments.format)
