import random
import tarfile
from dataclasses import replace

import pytest

import medline_mm
from medline_mm.formats.treebanks.treebank import read_treebank
from medline_mm.sequence.features.resources import LexicalResources
from medline_mm.sequence.taggers.crf_model import CrfModel
from medline_mm.sequence.training.corpus import Corpus
from medline_mm.sequence.training.syntax import train_syntax
from medline_mm.support.model_file import ModelFile


def made_up_corpus(path, documents=40, seed=0):
    """Made-up PubTator: drugs end in -zol, and birds are always seen."""
    generator = random.Random(seed)
    lines = []
    for number in range(1, documents + 1):
        drug, bird = ("".join(generator.choices("abdeiklmou", k=6)) for _ in range(2))
        lines += [f"{number}|t|We gave {drug}zol daily.", f"{number}|a|We saw a grey {bird} fly."]
        lines += [f"{number}\t8\t17\t{drug}zol\tDrug", f"{number}\t34\t45\tgrey {bird}\tBird", ""]
    path.write_text("\n".join(lines))
    return path


@pytest.fixture
def model(cli, tmp_path):
    outcome = cli("train", "crf", made_up_corpus(tmp_path / "corpus.txt"), "--output", tmp_path / "own.model")
    assert outcome.status == 0, outcome.err
    return tmp_path / "own.model"


def test_a_users_own_labels_are_learnt(model):
    mentions = medline_mm.load_model(model).tag("We gave unknowzol daily. We saw a grey heron fly.")

    assert [(mention.text, mention.label) for mention in mentions] == [
        ("unknowzol", "Drug"),
        ("grey heron", "Bird"),
    ]


def test_one_document_is_enough_to_train_on(cli, tmp_path):
    corpus = made_up_corpus(tmp_path / "corpus.txt", documents=1)

    cli("train", "crf", corpus, "--labels", "drug", "--penalty", "0.01", "--output", tmp_path / "model")

    title = corpus.read_text().splitlines()[0][4:]
    assert [mention[:2] for mention in medline_mm.load_model(tmp_path / "model").tag(title)] == [(8, 17)]


def test_name_lists_are_used_but_not_stored(cli, tmp_path):
    corpus = made_up_corpus(tmp_path / "corpus.txt")
    (tmp_path / "names.txt").write_text("secretazol\nothermycin\n")

    cli("train", "crf", corpus, "--names", tmp_path / "names.txt", "--output", tmp_path / "model")

    file = ModelFile.from_bytes((tmp_path / "model").read_bytes(), "model")
    assert len(CrfModel.from_file(file, "model").resources.gazetteer.keys) == 2
    assert all(b"secretazol" not in array.tobytes() for array in file.arrays.values())


@pytest.mark.parametrize("array", ["crf/weights", "crf/transitions0", "confidence/outer"])
def test_a_damaged_model_is_refused(model, array):
    file = ModelFile.from_bytes(model.read_bytes(), model)
    model.write_bytes(replace(file, arrays=file.arrays | {array: file.arrays[array][:-1]}).to_bytes())

    with pytest.raises(medline_mm.InputError, match="damaged"):
        medline_mm.load_model(model)


def test_the_corpus_is_not_overwritten_by_its_model(cli, tmp_path):
    corpus = made_up_corpus(tmp_path / "corpus.txt")
    before = corpus.read_bytes()

    assert cli("train", "crf", corpus, "--output", corpus).status == 1
    assert corpus.read_bytes() == before


def test_parts_of_speech_and_chunks_are_learnt_from_genia(data):
    treebank = read_treebank(data / "corpora/genia-treebank/GENIA_treebank_v1.tar.gz")
    first = treebank[0]
    assert [(first.text[start:end], kind) for start, end, kind in first.chunks[:3]] == [
        ("Glucocorticoid resistance", "NP"),
        ("in", "PP"),
        ("the squirrel monkey", "NP"),
    ]

    syntax = train_syntax(treebank[:100], LexicalResources(), with_chunks=False)

    unseen = [
        (document.text, [span for span in document.tags if span[2] in syntax.tags])
        for document in treebank[-30:]
    ]
    [(channels, spans, _)] = Corpus.of(unseen, syntax.tags).examples(LexicalResources())
    pos = syntax.taggers["pos"]
    assert (pos.best_path(channels) == pos.chains[0].path(spans, channels.sentences)).mean() > 0.9


def test_the_ablation_prints_its_tables(cli, tmp_path):
    tree = tmp_path / "1.xml"
    tree.write_text(
        '<a><sentence><cons cat="NP"><tok cat="DT">a</tok> <tok cat="NN">fly</tok></cons></sentence></a>'
    )
    with tarfile.open(tmp_path / "trees.tar.gz", "w:gz") as archive:
        archive.add(tree, "1.xml")
    training, development = (made_up_corpus(tmp_path / f"{seed}.txt", 20, seed) for seed in (1, 2))

    outcome = cli(
        "evaluate",
        "ablation",
        training,
        "--development",
        development,
        "--treebank",
        tmp_path / "trees.tar.gz",
    )

    rows = {line[:24].strip(): line[24:].split() for line in outcome.out.splitlines()}
    assert rows["without chunk"][:2] == ["+0.0", "+0.0"]
    assert "100.00" in next(line for line in outcome.out.splitlines() if line.startswith("and exclusion"))


def stored(path):
    return CrfModel.from_file(ModelFile.from_bytes(path.read_bytes(), path), path)


def test_language_and_helpers_are_kept_in_the_model(cli, tmp_path):
    corpus, path = made_up_corpus(tmp_path / "corpus.txt"), tmp_path / "model"

    cli("train", "crf", corpus, "--language", "FRE", "--helpers", "hmm", "memory", "--output", path)

    model = stored(path)
    assert (
        model.language == "fre"
        and model.proposers.hmm
        and model.proposers.memory
        and not model.proposers.is_nested
    )
    assert [one.text for one in medline_mm.load_model(path).tag("We gave newzol daily.")] == ["newzol"]


def test_a_corpus_of_tokens_gives_a_model_for_raw_text(cli, tmp_path):
    sentences = [
        f"We O\ngave O\n( O\n{start}zol B-Drug\n) O\n. O\n" for start in ("aba", "eki", "omu", "uld")
    ]
    (tmp_path / "corpus.conll").write_text("\n".join(sentences * 3))

    outcome = cli("train", "crf", tmp_path / "corpus.conll", "--output", tmp_path / "model")

    tagger = medline_mm.load_model(tmp_path / "model")
    [raw], [spaced] = tagger.tag("We gave (newzol)."), tagger.tag("We gave ( newzol ) .")
    assert "spacing is ignored" in outcome.err and raw.text == spaced.text == "newzol"
    assert not any(
        "gap" in template for template in stored(tmp_path / "model").proposers.crf.features.templates
    )
