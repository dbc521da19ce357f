"""`medline-mm train hmm`: a second-order HMM from annotated texts."""

import argparse
from typing import TYPE_CHECKING, cast

from medline_mm.cli.options.crf import add_corpus_arguments, add_language_argument, documents_from
from medline_mm.cli.options.model_output import creating_model
from medline_mm.sequence.hmm.splits import DEFAULT_SPLIT, SPLITS
from medline_mm.support.errors import InputError

if TYPE_CHECKING:
    from medline_mm.sequence.crf.chains import Crf


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_corpus_arguments(parser)
    add_language_argument(parser)
    parser.add_argument("--output", required=True, metavar="MODEL", help="the model file to write")
    parser.add_argument(
        "--split",
        choices=SPLITS,
        default=DEFAULT_SPLIT,
        help="states to split by part of speech: none, those outside names, also those of the two "
        f"commonest labels, all, or all and by common words too (default: {DEFAULT_SPLIT})",
    )
    parser.add_argument(
        "--treebank", metavar="FILE", help="GENIA's or CoNLL-U, for parts of speech (default: jnlpba-hmm's)"
    )


def run(arguments: argparse.Namespace) -> None:
    from medline_mm.sequence.training.corpus import annotated
    from medline_mm.sequence.training.recipe import labels_of, train_hmm_model

    documents = annotated(documents_from(arguments.corpus, arguments.labels))
    labels = labels_of(documents)
    with creating_model(arguments.output) as output:
        model = train_hmm_model(documents, _pos_tagger(arguments), arguments.split, arguments.language)
        output.write(model.to_file().to_bytes())
    names = sum(len(spans) for _, spans in documents)
    print(f"Wrote {arguments.output}: {', '.join(labels)}, from {names:,} names in {len(documents):,} texts")


def _pos_tagger(arguments: argparse.Namespace) -> "Crf | None":
    from medline_mm.formats.treebanks.treebank import read_treebank
    from medline_mm.sequence.features.resources import LexicalResources
    from medline_mm.sequence.training.syntax import train_syntax
    from medline_mm.sources.medline.sections import ENGLISH

    if arguments.split == "none":
        if arguments.treebank:
            raise InputError("--split none uses no parts of speech, so it takes no --treebank")
        return None
    if arguments.treebank:
        return train_syntax(read_treebank(arguments.treebank), LexicalResources(), with_chunks=False).taggers[
            "pos"
        ]
    if arguments.language != ENGLISH:
        raise InputError("the shipped parts of speech are English; give a --treebank, or --split none")
    return shipped_pos_tagger()


def shipped_pos_tagger() -> "Crf":
    from medline_mm.models import SHIPPED
    from medline_mm.sequence.taggers.hmm_model import HmmModel
    from medline_mm.support.model_file import ModelFile

    path = SHIPPED["jnlpba-hmm"]
    model = HmmModel.from_file(ModelFile.from_bytes(path.read_bytes(), path), path)
    return cast("Crf", model.hmm.classes.pos)
