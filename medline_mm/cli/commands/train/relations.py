"""`medline-mm train relations`: a relation model from annotated texts."""

import argparse

from medline_mm.cli.options.model_output import creating_model


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("corpora", nargs="+", metavar="CORPUS", help="PubTator, BioC or BRAT, with relations")
    parser.add_argument("--output", required=True, metavar="MODEL", help="the model file to write")


def run(arguments: argparse.Namespace) -> None:
    from medline_mm.annotate.relations import train_on
    from medline_mm.formats.annotated.corpus import read_corpus
    from medline_mm.models.readers import shipped_relations
    from medline_mm.relations.model import POOLED_HEADS

    documents = read_corpus(arguments.corpora)
    with creating_model(arguments.output) as output:
        model = train_on(documents, shipped_relations().heads.instance_weights[:, -POOLED_HEADS:])
        output.write(model.to_file().to_bytes())
    count = sum(len(document.relations) for document in documents)
    print(
        f"Wrote {arguments.output}: {', '.join(model.types)}, from {count:,} relations in "
        f"{len(documents):,} texts"
    )
