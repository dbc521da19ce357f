"""What we write, as the `bioc` package reads it."""

import io

import bioc
import pytest
from bioc import biocxml, pubtator

from medline_mm.formats.annotated.corpus import read_corpus
from medline_mm.formats.annotated.writing import chunks
from medline_mm.text.document import Document, Span

DOCUMENT = Document.citation("1", "β-Carotene and urea", "α-Pinene or urea, then urea.").with_spans(
    [Span(0, 10, "chemical", "MESH:D019207"), Span(15, 19, "chemical"), Span(32, 36, "chemical")]
)


def written(form):
    return "".join(chunks([DOCUMENT], form))


def test_an_unlinked_mention_in_pubtator_is_a_mention_and_no_relation():
    [document] = pubtator.load(io.StringIO(written("pubtator")))

    assert [(one.text, one.id) for one in document.annotations] == [
        ("β-Carotene", "MESH:D019207"),
        ("urea", "-"),
        ("urea", "-"),
    ]
    assert not document.relations


def test_bioc_in_characters_is_valid():
    collection = biocxml.loads(written("bioc-characters"))

    bioc.validate(collection)
    assert collection.documents[0].passages[1].annotations[0].locations[0].offset == 32


@pytest.mark.parametrize("form", ["pubtator", "bioc", "bioc-characters"])
def test_we_read_back_what_we_wrote(form, tmp_path):
    (tmp_path / "file").write_text(written(form))

    assert [document.spans for document in read_corpus(tmp_path / "file")] == [DOCUMENT.spans]
