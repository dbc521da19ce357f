import unicodedata

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from medline_mm.evaluation.ner import Counts, score
from medline_mm.formats.annotated.brat import write_brat_folder
from medline_mm.papers.litl.affixes import prefix_of, suffix_of
from medline_mm.papers.litl.experiments import RUN_1_FEATURES, Experiment
from medline_mm.papers.litl.patterns import Token, entities_of, rebuilt
from medline_mm.papers.litl.repair import repair
from medline_mm.papers.litl.resources import Resources, main_words, train_relations
from medline_mm.papers.litl.system import Prepared
from medline_mm.sequence.features.resources import LexicalResources
from medline_mm.sequence.training.corpus import Corpus
from medline_mm.text.document import Document, Span, labelled_span
from scripts.quaero_models import drug_names, quaero, sequoia


@pytest.mark.parametrize(
    ("tokenised", "repaired"),
    [
        ("Qu ’ a l' enfant ( âgé ), jusqu ' ici .", "Qu’a l'enfant (âgé), jusqu'ici."),
        ("2 , 5 mg d ’ anti - VCAM - 1 , ou 3", "2,5 mg d’anti-VCAM-1, ou 3"),
        ("dit ' non ' \n . ", "dit ' non ' \n. "),
    ],
)
def test_repair(tokenised, repaired):
    assert repair(tokenised).text == repaired


@given(st.lists(st.sampled_from([*"l’'-,.()1é\n", " ", " ", " "])).map("".join))
def test_repair_keeps_every_offset(text):
    repaired = repair(text)

    for at, character in enumerate(text):
        if character != " ":
            start, end = repaired.from_original(at, at + 1)
            assert repaired.text[start:end] == character
            assert repaired.to_original(start, end) == (at, at + 1)


def test_affixes_and_main_words():
    assert (prefix_of("endocrinologie"), suffix_of("leucocytes")) == ("endocrino", "cyte")
    assert (prefix_of("bio"), suffix_of("table")) == ("", "")
    assert main_words(["ABSTRAL 100 µg cp", "caféine", "sodium fluorure", "A 313"]) == {"abstral", "cafeine"}


@pytest.mark.parametrize(
    ("sentence", "longer"),
    [
        ("tuberculose/NOUN/B mediastinale/ADJ/B", [(0, 2)]),
        ("a/NOUN/B b/ADJ/B c/ADJ/B", [(0, 2), (0, 3)]),
        ("a/NOUN/B b/ADJ/B c/ADJ/I", [(0, 3)]),
        ("test/NOUN/B de/ADP/O migration/NOUN/B des/ADP+DET/O leucocytes/NOUN/B", [(0, 3), (2, 5)]),
        ("a/NOUN/B par/ADP/O l/DET/O +'/DET/O +b/NOUN/B", [(0, 5)]),
        ("a/NOUN/B d/ADP/O +'/ADP/O +b/NOUN/B", [(0, 4)]),
        ("vitamine/NOUN/B +2/NUM/I intra/ADJ/B +-/PUNCT/I +x/NOUN/I", [(0, 5)]),
        ("a/NOUN/B par/ADP/O b/NOUN/B", []),
        ("a/NOUN/B b/ADJ/O", []),
        ("a/ADJ/B b/NOUN/I c/ADJ/B", []),
    ],
)
def test_patterns(sentence, longer):
    """A plus joins a token to the one before it. Only the first entity has the label 0."""
    words, tags, marks = zip(*(word.split("/") for word in sentence.split()), strict=True)
    tokens = [Token(word.lstrip("+"), tag, word[0] == "+") for word, tag in zip(words, tags, strict=True)]
    roles = ([at if mark == wanted else -1 for at, mark in enumerate(marks)] for wanted in "BI")

    assert rebuilt(tokens, entities_of(*roles)) == {(first, end, first) for first, end in longer}


def test_the_scorer_counts_nested_and_discontinuous_gold():
    gold = [
        Span(0, 16, "DISO"),
        Span(0, 9, "DISO"),
        Span(0, 9, "ANAT"),
        labelled_span([(0, 9), (15, 16)], "DISO"),
    ]
    document = Document.plain("made-up", "hépatites B et C").with_spans(gold)

    assert score([document], [gold[:2]])["exact"] == Counts(gold=4, predicted=2, right=2, found=2)


@pytest.fixture(scope="module")
def resources(data):
    return Resources.of(sequoia(data, "dev"), [drug_names(data)])


def test_lemmas_and_relations_come_from_the_treebank(data, resources):
    crf, relations = train_relations(sequoia(data, "dev")[:200], resources.syntax)
    unseen = [
        (one.text, [(*span[:2], span[2].partition(":")[0]) for span in one.relations if span[2] in relations])
        for one in sequoia(data, "train")[:100]
    ]
    [(channels, (firsts, _, labels), _)] = Corpus.of(unseen, relations).examples(LexicalResources())

    assert np.mean(crf.best_path(channels)[firsts] == labels + 1) > 0.7
    assert (resources.lemma_of("est", "AUX"), resources.lemma_of("zzz", "NOUN")) == ("etre", "zzz")


def test_the_shortest_are_learnt_and_the_longer_rebuilt_in_any_spelling(resources):
    text = "Il a , dit - on , une lésion de l ' artère ."
    gold = [Span(22, 42, "DISO"), Span(22, 28, "DISO"), Span(36, 42, "ANAT")]
    labels = ("ANAT", "DISO")
    crf = Prepared(3 * [Document.plain("made-up", text).with_spans(gold)], labels, resources).train(
        RUN_1_FEATURES, ""
    )

    for spelling in (text, unicodedata.normalize("NFD", text).replace("'", "’")):
        prepared = Prepared([Document.plain("", ""), Document.plain("", spelling)], labels, resources)
        for patterns, expected in (False, gold[1:]), (True, gold):
            nothing, spans = prepared.tag(crf, patterns)
            found = {
                (unicodedata.normalize("NFC", spelling[span.start : span.end]).replace("’", "'"), span.label)
                for span in spans
            }
            assert not nothing and found == {(text[span.start : span.end], span.label) for span in expected}


def test_it_reaches_the_papers_figures_on_the_development_set(data, resources):
    training, development = (
        [one for subset in quaero(data, split).values() for one in subset] for split in ("train", "dev")
    )

    scores = next(Experiment(training, development, resources).runs()).scores

    assert scores["EMEA"]["exact"].f > 0.53 and scores["MEDLINE"]["exact"].f > 0.43
    assert (scores["EMEA"]["exact"].gold, scores["MEDLINE"]["exact"].gold) == (2260, 2977)


def test_the_command_prints_both_tables(cli, tmp_path):
    words = [("Le", "DET", "det"), ("foie", "NOUN", "root")]
    (tmp_path / "trees").write_text(
        "".join(
            f"{at}\t{word}\t{word}\t{tag}\t_\t_\t0\t{relation}\t_\t_\n"
            for at, (word, tag, relation) in enumerate(words, 1)
        )
    )
    corpus = tmp_path / "EMEA"
    write_brat_folder(3 * [Document.plain("made-up", "Le foie").with_spans([Span(3, 7, "ANAT")])], corpus)

    out = cli(
        "evaluate",
        "litl",
        corpus,
        "--development",
        corpus,
        "--test",
        corpus,
        "--treebank",
        tmp_path / "trees",
    ).out

    lines = [" ".join(line.split()) for line in out.splitlines()]
    assert {"without suffix 1.000 +0.000", "run 2: with relation 1.000 +0.000"} <= set(lines)
    assert "run 1 EMEA 1.000 1.000 1.000 1.000 0.78 / 0.40 / 0.53" in lines
