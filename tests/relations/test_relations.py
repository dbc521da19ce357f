"""The shipped model on made-up sentences, and the parts that it is made of."""

import json
import random

import bioc
import numpy as np
import pytest
from sklearn.ensemble import HistGradientBoostingClassifier

from medline_mm import InputError, load_pipeline
from medline_mm.annotate.relations import given_tables
from medline_mm.formats.annotated.corpus import read_corpus
from medline_mm.models.readers import shipped_relations
from medline_mm.relations.finder import find_relations
from medline_mm.relations.model import RelationModel
from medline_mm.relations.pairs import find_candidates
from medline_mm.relations.trees import Trees
from medline_mm.text.document import Document, Span

CISPLATIN, CURCUMIN, AKI = "MESH:D002945", "MESH:D003474", "MESH:D058186"
CASE = "Cisplatin caused acute kidney injury in rats, and curcumin prevented it."


@pytest.fixture(scope="module")
def pipeline(vocabulary):
    return load_pipeline("biomed", vocabulary)


def claims(pipeline, text):
    return {relation[:3] for relation in pipeline(text).relations}


def test_each_drug_gets_its_own_verb(pipeline):
    assert {claim for claim in claims(pipeline, CASE) if claim[1] == AKI} == {
        (CISPLATIN, AKI, "positive_correlation"),
        (CURCUMIN, AKI, "negative_correlation"),
    }
    assert claims(pipeline, "Imatinib inhibits ABL1.") == {
        ("MESH:D000068877", "NCBIGene:25", "negative_correlation")
    }


@pytest.mark.parametrize(
    "text",
    [
        "Metformin did not cause lactic acidosis.",
        "Lactic acidosis was not caused by metformin.",
        "There was no evidence that metformin causes lactic acidosis.",
        "Neither aspirin nor metformin caused lactic acidosis.",
        "Metformin failed to prevent pain.",
        "Patients on metformin were examined for lactic acidosis. Metformin never caused lactic acidosis.",
        "Metformin may cause lactic acidosis.",
        "Does metformin cause lactic acidosis?",
        "We asked whether metformin causes lactic acidosis.",
        "Metformin did not cause lactic acidosis, but cisplatin caused pain.",
    ],
)
def test_denial_and_doubt_are_no_assertion(pipeline, text):
    assert {name for subject, _, name in claims(pipeline, text) if subject == "MESH:D008687"} <= {
        "association"
    }


def test_not_only_is_no_denial(pipeline):
    text = "Cisplatin not only caused acute kidney injury but also pain."

    assert (CISPLATIN, AKI, "positive_correlation") in claims(pipeline, text)


def test_the_evidence_is_the_sentence_that_asserts_it(pipeline):
    said = "Cisplatin caused acute kidney\ninjury."
    text = f"β: we asked whether cisplatin causes acute kidney injury. Rats were used. {said} They died."

    assert [text[one.start : one.end] for one in pipeline(text).relations] == [said]


def test_without_a_vocabulary_there_are_none():
    assert load_pipeline("biomed")(CASE).relations == []


def made_up_document(chance, sentences, concepts=12):
    """One in which "raises" relates a chemical to a gene, and no other verb does."""
    text, spans, relations = "", [], set()
    for _ in range(sentences):
        one, other = chance.randrange(concepts), chance.randrange(concepts)
        verb = chance.choice(["raises", "lowers", "was stored near"])
        for name, label, after in ((f"C{one}", "chemical", f" {verb} "), (f"G{other}", "gene", ". ")):
            spans.append(Span(len(text), len(text) + len(name), label, name))
            text += name + after
        relations |= {(verb, f"C{one}", f"G{other}")} if " " not in verb else set()
    return Document.plain("1", text).with_spans(spans), relations


def test_a_documents_relations_do_not_depend_on_its_batch():
    chance = random.Random(1)
    documents = [made_up_document(chance, chance.randrange(8))[0] for _ in range(30)]

    def found(some):
        return find_relations(shipped_relations(), *given_tables(some)).drop_columns(["document", "passage"])

    together = found(documents).to_pylist()
    assert together and together == [row for document in documents for row in found([document]).to_pylist()]


def test_the_pairs_of_a_long_text_grow_with_it_and_not_with_its_square():
    def work(sentences, ending):
        document, _ = made_up_document(random.Random(1), sentences, 10**6)
        candidates = find_candidates(
            *given_tables([document._replace(text=document.text.replace(".", ending))])
        )
        return candidates.pairs.size + candidates.instances.size

    assert all(work(3000, ending) < 11 * work(300, ending) for ending in ".,")


@pytest.mark.parametrize("classes", [2, 4])
def test_stored_trees_give_the_librarys_probabilities(classes):
    chance = np.random.default_rng(1)
    features = chance.normal(size=(500, 5)).astype(np.float32)
    learner = HistGradientBoostingClassifier(max_iter=10).fit(
        features, abs(features.sum(1)).astype(int) % classes
    )

    assert np.allclose(Trees.of(learner)(features), learner.predict_proba(features))


def test_trees_that_go_round_in_a_circle_are_refused():
    model = shipped_relations()
    broken = model._replace(related=model.related._replace(nodes=model.related.nodes * 0))

    with pytest.raises(InputError, match="damaged"):
        RelationModel.from_bytes(broken.to_file().to_bytes(), "mine")


def test_a_model_is_trained_on_ones_own_types_and_scored(cli, tmp_path):
    chance = random.Random(1)
    for name in ("train", "test"):
        lines = []
        for pmid in range(120):
            document, relations = made_up_document(chance, 3, 50)
            lines += [f"{pmid}|t|{document.text}", f"{pmid}|a|"]
            lines += [
                f"{pmid}\t{one.start}\t{one.end}\t{one.identifier}\t{one.label}\t{one.identifier}"
                for one in document.spans
            ]
            lines += ["\t".join([str(pmid), *relation]) for relation in sorted(relations)]
        (tmp_path / name).write_text("\n".join(lines))

    assert "raises" in cli("train", "relations", tmp_path / "train", "--output", tmp_path / "model").out
    scores = cli(
        "evaluate", "relations", tmp_path / "test", "--relations", tmp_path / "model", "--format=json"
    )
    assert json.loads(scores.out)[1]["F"] > 95
    assert (
        "finds no relations"
        in cli(
            "evaluate", "relations", tmp_path / "test", "--relations", "medline_mm/models/markov.model"
        ).err
    )


@pytest.mark.parametrize("form", ["pubtator", "bioc", "brat", "jsonl"])
def test_each_format_carries_relations(cli, vocabulary, tmp_path, form):
    (tmp_path / "case.txt").write_text(CASE)
    output = tmp_path / "out"
    cli(
        "tag",
        tmp_path / "case.txt",
        "--model=biomed",
        "--vocabulary",
        vocabulary,
        "--format",
        form,
        "--output",
        output,
    )

    if form == "jsonl":
        [first, *_] = json.loads(output.read_text().splitlines()[0])["relations"]
        assert (first["subject"], first["verb"], first["object"]) == (CISPLATIN, "causes", AKI)
    else:
        assert read_corpus(output)[0].relations[0][:3] == (CISPLATIN, AKI, "positive_correlation")
    if form == "bioc":
        bioc.validate(bioc.biocxml.loads(output.read_text()))


def test_the_headline_scores_with_gold_entities(cli, data):
    scores = json.loads(
        cli("evaluate", "relations", data / "corpora/biored/Test.PubTator.gz", "--format=json").out
    )

    assert scores[0]["F"] > 73.5 and scores[1]["F"] > 53.5
