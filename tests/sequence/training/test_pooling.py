"""Training on made-up corpora, each of which marks only some of the labels."""

import random

import numpy as np
import pytest

import medline_mm
from medline_mm.sequence.crf.descent import Descent, descend
from medline_mm.sequence.crf.states import chains_for
from medline_mm.sequence.features.extraction import Features
from medline_mm.sequence.features.resources import LexicalResources
from medline_mm.sequence.taggers.crf_model import CrfModel
from medline_mm.sequence.training.build_resources import build_resources
from medline_mm.sequence.training.corpus import Corpus
from medline_mm.support.model_file import ModelFile


def write_corpus(path, verb, ending, drug_label, bird_label, first=1, count=60):
    """Each text has a drug and a bird. A label of None leaves that one unmarked."""
    generator, lines = random.Random(first), []
    for number in range(first, first + count):
        drug, bird = ("".join(generator.choices("abdeiklmou", k=6)) for _ in range(2))
        lines += [f"{number}|t|We {verb} {drug}{ending} daily.", f"{number}|a|We saw a grey {bird} fly."]
        lines += [f"{number}\t8\t17\t{drug}{ending}\t{drug_label}"] * bool(drug_label)
        lines += [f"{number}\t34\t45\tgrey {bird}\t{bird_label}"] * bool(bird_label) + [""]
    path.write_text("\n".join(lines))
    return path


def found(model, text):
    return [(mention.text, mention.label) for mention in medline_mm.load_model(model).tag(text)]


def test_what_a_pooled_corpus_leaves_unmarked_is_not_learnt_as_no_name(cli, tmp_path):
    whole = write_corpus(tmp_path / "whole.txt", "gave", "zol", "ChemicalEntity", "Bird", count=30)
    drugs = write_corpus(tmp_path / "drugs.txt", "took", "mab", "Chemical", None, first=100, count=300)

    outcome = cli("train", "crf", whole, "--pool", drugs, "--output", tmp_path / "model")

    assert "Bird, chemical, from 360 names in 330 texts" in outcome.out
    assert found(tmp_path / "model", "We took unknowmab daily. We saw a grey heron fly.") == [
        ("unknowmab", "chemical"),
        ("grey heron", "Bird"),
    ]


def test_no_corpus_needs_to_mark_every_label(cli, tmp_path):
    drugs = write_corpus(tmp_path / "drugs.txt", "gave", "zol", "Drug", None)
    birds = write_corpus(tmp_path / "birds.txt", "gave", "zol", None, "Bird", first=100)

    cli("train", "crf", drugs, "--pool", birds, "--output", tmp_path / "model")

    assert found(tmp_path / "model", "We gave unknowzol daily. We saw a grey heron fly.") == [
        ("unknowzol", "Drug"),
        ("grey heron", "Bird"),
    ]


def test_lists_by_label_are_kept_with_the_model(cli, tmp_path):
    corpus = write_corpus(tmp_path / "corpus.txt", "gave", "zol", "Drug", "Bird")
    lists = [tmp_path / f"{number}.txt" for number in range(9)]
    for file in lists:
        file.write_text(f"name{file.stem}ol\n")
    typed = "--names-of", "drug", *lists[:8], "--names-of", "Bird", lists[8]

    cli("train", "crf", corpus, *typed, "--output", tmp_path / "model")
    refused = cli("train", "crf", corpus, "--names-of", "Fish", lists[0], "--output", tmp_path / "other")

    model = CrfModel.from_file(ModelFile.from_bytes((tmp_path / "model").read_bytes(), "model"), "model")
    assert [(label, bits.bit_count()) for label, bits in model.resources.kind_bits.items()] == [
        ("Drug", 8),
        ("Bird", 1),
    ]
    assert "give one of Bird, Drug" in refused.err


def test_there_is_no_limit_on_the_number_of_lists():
    resources = build_resources([[f"a{number}b"] for number in range(40)], [["water"]] * 5)

    assert resources.name_bits and resources.other_bits and not resources.name_bits & resources.other_bits


@pytest.mark.parametrize("unknown", [[], [2]])
def test_an_unknown_token_teaches_nothing(unknown):
    """The second text leaves urea unmarked, nine times over."""
    features, chains = Features(("bias[0]", "word[0]")), chains_for([1], 1)
    texts = [("We gave urea", [(8, 12, "x")]), ("We gave urea", [])]
    marked, silent = (Corpus.of([text], ["x"]).examples(LexicalResources())[0] for text in texts)
    examples = [marked, *[silent._replace(unknown=np.array(unknown, int))] * 9]

    crf = descend(features, chains, examples, Descent(epochs=30, rate=0.5, dropout=0))

    assert bool(crf.best_path(marked.channels)[2]) == bool(unknown)
