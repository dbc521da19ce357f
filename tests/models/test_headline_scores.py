"""Each shipped model keeps the F that the manual gives for it."""

import pytest

import medline_mm
from medline_mm.evaluation.ner import evaluate
from medline_mm.formats.annotated.corpus import read_corpus
from medline_mm.models import SHIPPED
from scripts import jnlpba_models
from scripts.quaero_models import quaero

TEST_SETS = {
    "chemdner": lambda data: read_corpus([str(data / "corpora/chemdner/evaluation")]),
    "bc5cdr": lambda data: read_corpus([str(data / "corpora/bc5cdr/CDR_TestSet.PubTator.txt.gz")]),
    "biored": lambda data: read_corpus([str(data / "corpora/biored/Test.PubTator.gz")]),
    "jnlpba": lambda data: jnlpba_models.scored_documents(data, jnlpba_models.TOKENISED),
    "jnlpba-raw": lambda data: jnlpba_models.scored_documents(data, jnlpba_models.RAW),
    "emea": lambda data: quaero(data, "test")["EMEA"],
    "french-medline": lambda data: quaero(data, "test")["MEDLINE"],
}
HEADLINES = {
    "crf": {"chemdner": 91.9, "bc5cdr": 91.9},
    "biomed": {"biored": 89.7},
    "markov-plus": {"chemdner": 70.7, "bc5cdr": 82.3},
    "markov": {"chemdner": 39.1, "bc5cdr": 45.4},
    "jnlpba-crf": {"jnlpba": 71.4, "jnlpba-raw": 71.5},
    "jnlpba-hmm": {"jnlpba": 66.7},
    "quaero": {"emea": 72.9, "french-medline": 67.6},
}


@pytest.mark.parametrize("name", SHIPPED)
def test_the_f_on_each_test_set(data, name):
    model = medline_mm.load_model(name)

    scores = {corpus: 100 * evaluate(model, TEST_SETS[corpus](data))["exact"].f for corpus in HEADLINES[name]}

    assert scores == pytest.approx(HEADLINES[name], abs=0.1)
