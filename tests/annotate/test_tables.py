"""The one annotation path, on made-up texts."""

import random
import re
from collections import Counter

import numpy as np
import pyarrow as pa
import pytest

from medline_mm import find_acronyms, load_model
from medline_mm.annotate.documents import annotate_documents
from medline_mm.annotate.passages import column_passages, document_passages
from medline_mm.annotate.tables import annotate
from medline_mm.concepts.lexicon.linker import Linker
from medline_mm.text import tokens
from medline_mm.text.document import Document
from medline_mm.text.tagger import Found, Tagger

SENTENCES = [
    "Rats got γ-aminobutyric acid (GABA).",
    "GABA and methotrexate rose.",
    "Nothing was seen.",
    "We gave N-acetylcysteine (NAC) with chloroquine sulfate.",
    "NAC fell, as did 𝛼-tocopherol.",
]


class RepeatTagger(Tagger):
    """Tags a word in capitals where the text that it is given has had that word before."""

    labels, cutoff = ("repeat",), 0

    def __init__(self, together):
        self.reads_together = together

    def _find(self, batch):
        spans = []
        for start, end in zip(batch.bounds, batch.bounds[1:], strict=False):
            seen = Counter()
            for word in re.finditer(rb"[A-Z]{3,}", batch.data[start:end].tobytes()):
                seen[word[0]] += 1
                spans += [(start + word.start(), start + word.end())] * (seen[word[0]] > 1)
        starts, ends = np.array(spans, np.int64).reshape(-1, 2).T
        return Found(starts, ends, np.zeros(len(spans), np.int32), np.ones(len(spans)), Counter())


def random_documents(seed):
    generator = random.Random(seed)
    kinds = ["title", "abstract", "caption"]
    return [
        Document.of(
            str(number),
            [
                (kind, " ".join(generator.choices(SENTENCES, k=generator.randrange(3))))
                for kind in kinds[: generator.randrange(4)]
            ],
        )
        for number in range(40)
    ]


@pytest.mark.parametrize("model", ["markov", "crf"])
def test_a_released_model_reads_each_passage_as_tag_does(model):
    tagger, documents = load_model(model), random_documents(1)

    for document, found in zip(documents, annotate_documents(documents, tagger), strict=True):
        texts = [(start, document.text[start:end]) for start, end, _ in document.passages]
        assert [(span.start, span.end, span.score) for span in found.spans] == [
            (start + mention.start, start + mention.end, mention.score)
            for start, text in texts
            for mention in tagger.tag(text)
        ]
        assert found.acronyms == find_acronyms(document.text)


def test_a_model_that_reads_together_sees_the_whole_document():
    tagger, documents = RepeatTagger(together=True), random_documents(2)

    for document, found in zip(documents, annotate_documents(documents, tagger), strict=True):
        assert [span[:2] for span in found.spans] == [mention[:2] for mention in tagger.tag(document.text)]
        assert found.acronyms == find_acronyms(document.text)


@pytest.mark.parametrize(("together", "expected"), [(True, [(1, "abstract", 2, 6)]), (False, [])])
def test_offsets_count_from_the_start_of_each_section(together, expected):
    titles, abstracts = [None, "α GABA.", "GABA."], ["GABA.", "β GABA rose.", None]
    passages = column_passages(
        {"title": pa.chunked_array([titles]), "abstract": pa.chunked_array([abstracts])}
    )

    mentions = annotate(passages, RepeatTagger(together)).mentions

    assert [
        tuple(row.values()) for row in mentions.select(["document", "section", "start", "end"]).to_pylist()
    ] == expected


@pytest.mark.parametrize("together", [True, False])
def test_no_documents_give_empty_tables(together):
    assert list(map(len, annotate(document_passages([]), RepeatTagger(together)))) == [0, 0, 0]


def test_an_acronym_defined_in_the_title_is_linked_in_the_abstract(tmp_path):
    (tmp_path / "own.csv").write_text("id,name\nX:1,gamma-aminobutyric acid\n")
    document = Document.citation("1", "On gamma-aminobutyric acid (GABA).", "GABA rose, and GABA fell.")

    [found] = annotate_documents([document], RepeatTagger(False), Linker.from_files([tmp_path / "own.csv"]))

    assert [(span.identifier, span.links[0].method) for span in found.spans] == [("X:1", "acronym")]


def test_a_batch_is_tokenized_once(monkeypatch):
    tagger, made = load_model("crf", include=["nothing"]), []
    cut = tokens.tokenize_spans
    monkeypatch.setattr(tokens, "tokenize_spans", lambda *spans: made.append(1) or cut(*spans))

    annotate(document_passages([Document.citation("1", "Urea.", "Urea (U) rose.")]), tagger)

    assert made == [1]
