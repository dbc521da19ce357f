import random
import unicodedata
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, strategies

import medline_mm
from medline_mm.evaluation.ner import evaluate
from medline_mm.formats.annotated.conll import conll_text
from medline_mm.formats.annotated.corpus import read_corpus
from medline_mm.formats.treebanks.treebank import read_treebank
from medline_mm.models import SHIPPED, ModelRecipe
from medline_mm.papers.ponomareva import unseen
from medline_mm.sequence.features import extraction
from medline_mm.sequence.hmm.splits import SPLITS
from medline_mm.support.model_file import ModelFile
from scripts import jnlpba_models

TEXT = "Interleukin-2 (IL-2) activates the c-fos promoter in human T lymphocytes."
UNSEEN = "We gave unknowzol daily. We saw a grey heron fly."


@pytest.fixture(scope="module")
def shipped():
    return medline_mm.load_model("jnlpba-hmm")


@pytest.fixture
def corpus(tmp_path):
    """Made-up CoNLL: drugs end in -zol, and birds are always seen."""
    generator, lines = random.Random(0), []
    for _ in range(40):
        drug, bird = ("".join(generator.choices("abdeiklmou", k=6)) for _ in range(2))
        lines += ["We O", "gave O", f"{drug}zol B-Drug", "daily O", ". O", ""]
        lines += ["We O", "saw O", "a O", "grey B-Bird", f"{bird} I-Bird", "fly O", ". O", ""]
    (tmp_path / "corpus.conll").write_text("\n".join(lines))
    return tmp_path / "corpus.conll"


def names(tagger, text):
    return [(mention.text, mention.label) for mention in tagger.tag(text)]


@pytest.mark.parametrize("split", SPLITS)
def test_a_users_own_labels_are_learnt(cli, corpus, tmp_path, split):
    outcome = cli("train", "hmm", corpus, "--split", split, "--output", tmp_path / "own.model")

    assert outcome.status == 0, outcome.err
    assert names(medline_mm.load_model(tmp_path / "own.model"), UNSEEN) == [
        ("unknowzol", "Drug"),
        ("grey heron", "Bird"),
    ]


def test_a_model_holds_its_own_treebank_and_language(cli, corpus, tmp_path):
    words = {"We": "PRON", "gave": "VERB", "it": "PRON", ".": "PUNCT"}
    rows = [
        f"{at}\t{word}\t_\t{tag}\t_\t_\t0\tdep\t_\t_\n" for at, (word, tag) in enumerate(words.items(), 1)
    ]
    treebank, model = tmp_path / "made-up.conllu", tmp_path / "own.model"
    treebank.write_text(("".join(rows) + "\n") * 5)
    options = ["--treebank", treebank, "--language", "GER", "--labels", "drug"]

    assert cli("train", "hmm", corpus, *options, "--output", model).status == 0
    treebank.unlink()
    assert names(medline_mm.load_model(model), UNSEEN) == [("unknowzol", "Drug")]
    assert ModelRecipe.resolve(model).kind.language == "ger"
    assert ModelFile.from_bytes(model.read_bytes(), model).settings["pos"]["chains"][0][:3] == ["S", 1, 3]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--language", "fre"], "give a --treebank"),
        (["--language", "fr"], "three letters"),
        (["--split", "none", "--treebank", "x"], "takes no --treebank"),
        (["--labels", "fish"], "no label 'fish'"),
    ],
)
def test_wrong_options_write_nothing(cli, corpus, tmp_path, options, message):
    outcome = cli("train", "hmm", corpus, *options, "--output", tmp_path / "own.model")

    assert outcome.status and message in outcome.err and outcome.err.count("\n") == 1
    assert not (tmp_path / "own.model").exists()


def test_one_name_is_enough_to_train_on(cli, tmp_path):
    (tmp_path / "one.conll").write_text("zinc B-Metal\n. O\n")

    assert cli("train", "hmm", tmp_path / "one.conll", "--output", tmp_path / "own.model").status == 0
    assert names(medline_mm.load_model(tmp_path / "own.model"), "zinc.") == [("zinc", "Metal")]


@pytest.mark.parametrize(
    ("settings", "arrays", "message"),
    [
        ({"features_version": 2}, {}, "newer"),
        ({"labels": ["one"]}, {}, "damaged"),
        ({"pos": None}, {}, "damaged"),
        ({}, {"triples": np.full((4, 1), 9999, np.uint32)}, "damaged"),
        ({}, {"word": np.full((4, 1), 21, np.uint32)}, "damaged"),
        ({}, {"stem": np.zeros(3)}, "damaged"),
    ],
)
def test_a_damaged_or_newer_model_is_refused(cli, tmp_path, settings, arrays, message):
    file = ModelFile.from_bytes(SHIPPED["jnlpba-hmm"].read_bytes(), "shipped")
    changed = replace(file, settings=file.settings | settings, arrays=file.arrays | arrays)
    (tmp_path / "bad.model").write_bytes(changed.to_bytes())

    with pytest.raises(medline_mm.InputError, match=message):
        medline_mm.load_model(tmp_path / "bad.model")


def test_the_shipped_model_finds_genes_and_cells(shipped):
    assert names(shipped, TEXT) == [
        ("Interleukin-2", "protein"),
        ("IL-2", "protein"),
        ("c-fos promoter", "DNA"),
        ("human T lymphocytes", "cell_type"),
    ]


def test_accents_and_hyphens_of_any_form_give_the_same_names(shipped):
    text = "In Sézary cells, " + TEXT
    varied = unicodedata.normalize("NFD", text).replace("-", "\u2010").replace(" ", "\xa0")

    assert [mention[3:] for mention in shipped.tag(varied)] == [mention[3:] for mention in shipped.tag(text)]


@given(
    strategies.lists(strategies.text() | strategies.text("IL-2 cells.\n") | strategies.just(TEXT), max_size=6)
)
def test_spans_never_depend_on_the_batch(shipped, texts):
    alone = [(number, *mention) for number, text in enumerate(texts) for mention in shipped.tag(text)]

    assert [tuple(row.values()) for row in shipped.tag_batch(texts).to_pylist()] == alone
    assert all(
        texts[number][start:end] == text and 0.5 < score <= 1 for number, start, end, text, _, score in alone
    )


def test_runs_of_any_size_give_the_same_spans(shipped, monkeypatch):
    whole = shipped.tag_batch([TEXT] * 300)
    monkeypatch.setattr(extraction, "RUN_TOKENS", 1000)

    assert shipped.tag_batch([TEXT] * 300) == whole


def test_an_endless_sentence_does_not_underflow(shipped):
    assert names(shipped, "IL-2 and " * 2000).count(("IL-2", "protein")) > 1980


def test_an_endless_name_is_dropped_and_counted(cli, corpus, tmp_path):
    cli("train", "hmm", corpus, "--output", tmp_path / "own.model")
    dropped, text = Counter(), UNSEEN.replace("unknow", "ab" * 300)

    found = medline_mm.load_model(tmp_path / "own.model").tag_batch([text], dropped)

    assert found["text"].to_pylist() == ["grey heron"] and dropped == {"too_long": 1}


def test_the_shipped_model_beats_the_paper_and_loses_little_on_raw_text(data, shipped):
    tokenised, raw = (
        evaluate(shipped, jnlpba_models.scored_documents(data, files))["exact"]
        for files in (jnlpba_models.TOKENISED, jnlpba_models.RAW)
    )

    assert tokenised.gold == raw.gold == 8662
    assert tokenised.f >= 0.657 and raw.f >= tokenised.f - 0.015


def test_a_higher_cutoff_trades_recall_for_precision(data):
    documents = jnlpba_models.scored_documents(data)[:100]
    loose, strict = (
        evaluate(medline_mm.load_model("jnlpba-hmm", cutoff=cutoff), documents)["exact"]
        for cutoff in (0.1, 0.9)
    )

    assert strict.precision > loose.precision + 0.05 and strict.recall < loose.recall - 0.05


def test_no_test_abstract_trains_the_names_or_the_parts_of_speech(data):
    test, training = jnlpba_models.scored_documents(data), jnlpba_models.training_documents(data)
    whole = read_treebank(data / "corpora/genia-treebank/GENIA_treebank_v1.tar.gz")

    def titles_shared(documents):  # by their letters, which checks the map of ids too
        ours, theirs = (
            {"".join(filter(str.isalnum, one.text.partition("\n")[0])) for one in side}
            for side in (documents, test)
        )
        return len(ours & theirs)

    assert titles_shared(whole) == 10
    assert titles_shared(jnlpba_models.training_treebank(data)) == titles_shared(training) == 0
    as_published = read_corpus(data / jnlpba_models.FOLDER / jnlpba_models.RAW["training"])
    kept = unseen(as_published, jnlpba_models.scored_documents(data, jnlpba_models.TOKENISED))
    assert sorted(map(jnlpba_models.medline_id, kept)) == list(map(jnlpba_models.medline_id, training))


def test_the_papers_tables_are_printed_beside_ours(cli, data, tmp_path):
    documents = jnlpba_models.training_documents(data)
    for name, part in (("training", documents[:110]), ("test", documents[100:130])):
        (tmp_path / name).write_text("".join(map(conll_text, part)))

    outcome = cli("evaluate", "hmm", tmp_path / "training", "--test", tmp_path / "test", "--iterations", 20)

    heading, *tables = (table.splitlines() for table in outcome.out.split("\n\n"))
    assert "100 texts" in heading[0]
    assert [table[0][:7] for table in tables] == ["Table 3", "Table 4", "Table 5", "Table 6"]
    rows = [row.split() for table in tables[:2] for row in table[3:] if not row.startswith("Not in")]
    assert [float(row[-1]) for row in rows] == [61.9, 64.7, 65.6, 65.7, 66.7, 68.7]
    assert all(25 < float(row[-2]) < 80 for row in rows) and len({row[-2] for row in rows}) == 6


def test_the_papers_tables_need_its_labels_and_unseen_texts(cli, corpus, tmp_path):
    (tmp_path / "other.conll").write_text("zinc B-Drug\n. O\n")

    assert "no protein" in cli("evaluate", "hmm", corpus, "--test", tmp_path / "other.conll").err
    assert "none is left" in cli("evaluate", "hmm", corpus, "--test", corpus).err
