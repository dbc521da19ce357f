from dataclasses import replace

import pytest

import medline_mm
from medline_mm.evaluation.ner import evaluate
from medline_mm.models import SHIPPED
from medline_mm.support.model_file import ModelFile
from scripts import jnlpba_models

MADE_UP = [
    "Interleukin-2 activates NF-kappa B in human T lymphocytes.",
    "",
    "The IL-2 promoter was silent in Jurkat cells, which lacked c-fos mRNA.",
]


@pytest.fixture(scope="module")
def model():
    return medline_mm.load_model("jnlpba-crf")


def test_it_finds_all_five_classes_whatever_the_batch(model):
    alone = [(mention.text, mention.label) for text in MADE_UP for mention in model.tag(text)]

    assert alone == [
        ("Interleukin-2", "protein"),
        ("NF-kappa B", "protein"),
        ("human T lymphocytes", "cell_type"),
        ("IL-2 promoter", "DNA"),
        ("Jurkat cells", "cell_line"),
        ("c-fos mRNA", "RNA"),
    ]
    assert [(row["text"], row["label"]) for row in model.tag_batch(MADE_UP).to_pylist()] == alone


def test_it_reaches_71_and_loses_little_on_raw_text(model, data):
    tokenised, raw = (
        evaluate(model, jnlpba_models.scored_documents(data, files))["exact"].f
        for files in (jnlpba_models.TOKENISED, jnlpba_models.RAW)
    )

    assert tokenised >= 0.71 and raw >= tokenised - 0.015


@pytest.mark.parametrize("array", ["hmm/split", "hmm/triples", "memory/values"])
def test_a_damaged_helper_is_refused(tmp_path, array):
    file = ModelFile.from_bytes(SHIPPED["jnlpba-crf"].read_bytes(), "shipped")
    cut = file.arrays[array][..., :-1] if array == "memory/values" else file.arrays[array][:-1]
    (tmp_path / "model").write_bytes(replace(file, arrays=file.arrays | {array: cut}).to_bytes())

    with pytest.raises(medline_mm.InputError, match="damaged"):
        medline_mm.load_model(tmp_path / "model")
