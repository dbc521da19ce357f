import numpy as np
import pytest

import medline_mm
from medline_mm.annotate.documents import annotate_documents
from medline_mm.evaluation.ner import evaluate
from medline_mm.formats.annotated.corpus import read_corpus
from medline_mm.models import SHIPPED


@pytest.fixture(scope="module")
def crf():
    return medline_mm.load_model("crf")


def names(model, text):
    return [mention.text for mention in model.tag(text)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Cells took up iron(III) citrate and vitamin K(2).", ["iron(III) citrate", "vitamin K(2)"]),
        ("Ethyl (S)-2-hydroxy-4-phenylbutanoate (7b) was dried.", ["Ethyl (S)-2-hydroxy-4-phenylbutanoate"]),
        ("Ammonia was trapped and NH3 was measured.", ["Ammonia", "NH3"]),
        ("Patients with COVID-19 were examined for chronic pain.", []),
        ("", []),
        (" \n\u0301", []),
    ],
)
def test_names(crf, text, expected):
    assert names(crf, text) == expected


@pytest.mark.parametrize(
    ("text", "last"),
    [
        ("α-Pinene and menthol", (13, 20)),
        ("Add urea.\r\nAdd zinc.", (15, 19)),
        ("𝛼-tocopherol or zinc", (16, 20)),
    ],
)
def test_offsets_count_code_points(crf, text, last):
    assert crf.tag(text)[-1][:2] == last


def test_an_acronym_follows_its_definition(crf):
    later = " TCA was then measured twice."

    assert names(crf, "We added trichloroacetic acid (TCA)." + later) == [
        "trichloroacetic acid",
        "TCA",
        "TCA",
    ]
    assert names(crf, "We used transcranial Doppler angiography (TCA)." + later) == []


def test_a_long_text_is_tagged_in_passages_whatever_its_batch(crf, monkeypatch):
    monkeypatch.setattr("medline_mm.sequence.taggers.crf_tagger.PASSAGE_BYTES", 200)
    text = "We mixed α-pinene with sodium chloride. " * 50

    alone = crf.tag(text)
    beside = crf.tag_batch(["Add zinc.", None, text, "Add urea."]).to_pylist()

    assert [text[mention.start : mention.end] for mention in alone] == ["α-pinene", "sodium chloride"] * 50
    assert [tuple(row.values())[1:] for row in beside if row["document"] == 2] == alone
    assert [(row["document"], row["text"]) for row in (beside[0], beside[-1])] == [(0, "zinc"), (3, "urea")]


def test_a_higher_cutoff_only_takes_names_away(crf):
    text = "Rats were given lipid A, NO donors, iron, 5-HT, BSA and Tween 80 with L-NAME."
    strict = medline_mm.load_model("crf", cutoff=0.9).tag(text)

    assert strict == [mention for mention in crf.tag(text) if mention.score > 0.9]
    assert 0 < len(strict) < len(crf.tag(text))


def test_accuracy_calibration_and_brackets_on_a_corpus_that_it_has_not_seen(crf, data):
    documents = read_corpus(data / "corpora/bc5cdr/CDR_DevelopmentSet.PubTator.txt.gz")
    assert evaluate(crf, documents)["exact"].f > 0.88

    judged = []
    for gold, found in zip(documents, annotate_documents(documents, crf), strict=True):
        right = {span[:3] for span in gold.spans}
        judged += [(span.score, span[:3] in right) for span in found.spans]
        assert all(found.text_of(span).count("(") == found.text_of(span).count(")") for span in found.spans)
    scores, is_right = np.array(judged).T
    assert abs(scores.mean() - is_right.mean()) < 0.05
    assert is_right[scores < 0.7].mean() < 0.85 < is_right[scores > 0.9].mean()


def test_chemdners_test_set_is_read_whole_with_its_empty_spans(data):
    with pytest.warns(UserWarning, match=r"line \d+: an empty span"):
        documents = read_corpus(data / "corpora/chemdner/evaluation")

    assert sum(len(document.spans) for document in documents) == 25_351


@pytest.mark.parametrize("model", ["markov", "crf"])
def test_include_and_exclude_lists(model, tmp_path):
    (tmp_path / "include.txt").write_text("\nwater\nCa\nchloroquine\ngreen tea\ntea\n")
    listed = medline_mm.load_model(model, include=tmp_path / "include.txt", exclude=["METHOTREXATE"])

    found = names(listed, "Water, methotrexate, green teas, Ca, the ca. 3 teams and chloroquine phosphate.")

    assert found == ["Water", "green teas", "Ca", "chloroquine phosphate"]
    assert "Ca" not in names(listed, "It was CaCl2.")


def test_a_cutoff_on_the_markov_scale_is_refused():
    with pytest.raises(medline_mm.InputError, match="from 0 to 1"):
        medline_mm.load_model("crf", cutoff=1)


def test_every_shipped_model_is_under_20_mb():
    assert all(path.stat().st_size < 20e6 for path in SHIPPED.values())
