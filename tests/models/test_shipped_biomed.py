"""The `biomed` model on made-up sentences."""

import pytest

import medline_mm
from medline_mm.annotate.documents import annotate_documents
from medline_mm.annotate.passages import document_passages
from medline_mm.annotate.tables import annotate
from medline_mm.concepts.lexicon.linker import Linker
from medline_mm.formats.annotated.pubtator import pubtator_text
from medline_mm.models import SHIPPED
from medline_mm.text.document import Document
from scripts.biomed_corpora import BIORED, corpus

EVERY_KIND = "Imatinib slowed leukemia in mice with the ABL1 T315I mutation, and killed K562 cells."


@pytest.fixture(scope="module")
def model():
    return medline_mm.load_model("biomed")


def named(model, text, label):
    return [mention.text for mention in model.tag(text) if mention.label == label]


def test_the_six_kinds(model):
    assert [(mention.text, mention.label) for mention in model.tag(EVERY_KIND)] == [
        ("Imatinib", "chemical"),
        ("leukemia", "disease"),
        ("mice", "species"),
        ("ABL1", "gene"),
        ("T315I", "mutation"),
        ("K562", "cell_line"),
    ]
    assert SHIPPED["biomed"].stat().st_size < 20_000_000


@pytest.mark.parametrize(
    ("text", "drugs"),
    [
        ("She took Provera®, Lipitor™, Advil and Voltaren, made by Bayer.", "Provera|Lipitor|Advil|Voltaren"),
        (
            "Patients got natalizumab, rituximab, insulin glargine and heparin.",
            "natalizumab|rituximab|insulin glargine|heparin",
        ),
        ("NSAIDs and statins were stopped.", "NSAIDs|statins"),
        (
            "He was switched from Zoloft to Prozac, and later got pembrolizumab.",
            "Zoloft|Prozac|pembrolizumab",
        ),
    ],
)
def test_drugs(model, text, drugs):
    assert named(model, text, "chemical") == drugs.split("|")


@pytest.mark.parametrize(
    ("definition", "labels"),
    [
        ("Multiple sclerosis (MS)", ["disease"]),
        ("Morphine sulfate (MS)", ["chemical"]),
        ("Methionine synthase (MS)", ["gene"]),
        ("Mass spectrometry (MS)", []),
    ],
)
def test_an_acronym_of_the_title_has_its_definitions_kind_in_the_abstract(model, definition, labels):
    citation = Document.citation("1", f"{definition} in a new study.", "Little is known of MS.")

    mentions = annotate(document_passages([citation]), model).mentions.to_pylist()

    assert [row["label"] for row in mentions if row["section"] == "abstract"] == labels


def test_only_a_chemicals_definition_has_a_score(model):
    text = "Acute kidney injury (AKI) and cisplatin nephrotoxicity (CN) followed cyclosporine A (CsA)."

    rows = annotate(document_passages([Document.plain("1", text)]), model).definitions.to_pylist()

    assert {row["acronym"]: row["score"] is not None for row in rows} == {
        "AKI": False,
        "CN": False,
        "CsA": True,
    }


def test_a_lexicon_links_only_the_chemicals(model, tmp_path):
    (tmp_path / "lexicon.tsv").write_text("id\tname\nX1\timatinib\nX2\tABL1\n")
    linker = Linker.from_files([tmp_path / "lexicon.tsv"])

    [document] = annotate_documents([Document.plain("1", EVERY_KIND)], model, linker)

    rows = [line.split("\t")[4:] for line in pubtator_text(document).splitlines()[2:-1]]
    assert rows == [["Chemical", "X1"]] + [
        [kind, "-"] for kind in ("Disease", "Species", "Gene", "Variant", "CellLine")
    ]


def test_a_text_gives_the_same_in_any_batch(model, data):
    texts = [document.text for document in corpus(data, BIORED["Dev"])[:30]]

    together = model.tag_batch(texts).drop_columns("document").to_pylist()

    assert together == [mention._asdict() for text in texts for mention in model.tag(text)]


def test_scores_are_calibrated(model, data):
    documents = corpus(data, BIORED["Test"])
    gold = {(index, *span[:3]) for index, document in enumerate(documents) for span in document.spans}
    rows = model.tag_batch([document.text for document in documents]).to_pylist()

    for low, high in ((0.4, 0.7), (0.7, 0.9), (0.9, 1.01)):
        band = [row for row in rows if low <= row["score"] < high]
        right = sum((row["document"], row["start"], row["end"], row["label"]) in gold for row in band)
        assert right / len(band) == pytest.approx(sum(row["score"] for row in band) / len(band), abs=0.1)
