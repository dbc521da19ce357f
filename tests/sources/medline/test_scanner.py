"""The scanner against lxml: the same rows, or a refusal from both."""

import io
from unittest.mock import patch

import pyarrow as pa
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from medline_mm.sources.medline.records import RECORDS, to_batches
from medline_mm.sources.medline.scanner import stream
from medline_mm.sources.medline.xml_reader import read_xml
from medline_mm.support.errors import InputError
from medline_mm.support.files import blocks, open_bytes
from tests.sources.medline.samples import MATH, abstract, article, article_set

RICH = article(
    7,
    inside="<ArticleTitle>T <i a='1' b=\"'\">é</i><br/></ArticleTitle>"
    '<ELocationID EIdType="doi" ValidYN="Y">10.1/a</ELocationID>'
    + abstract(f"A &lt; {MATH} display='x'>\n <mml:mi>x</mml:mi> </mml:math>\n b", "C&#x3b2;")
    + "<Language>eng</Language><?nihms ?><VernacularTitle>V</VernacularTitle>"
    "<PublicationTypeList><PublicationType>Review</PublicationType></PublicationTypeList>",
    data='<ArticleIdList><ArticleId IdType="pii">1</ArticleId>'
    '<ArticleId IdType="doi">2</ArticleId></ArticleIdList>',
)
OTHER = article(8, citation=abstract("O", "P", tag="OtherAbstract", attributes=' Language="eng"'))
SAMPLE = article_set(RICH, OTHER, '<DeleteCitation><PMID Version="2">9</PMID></DeleteCitation>')
BODY = SAMPLE.index(b"<PubmedArticle>")
INSERTS = [
    *(bytes([byte]) for byte in b"<>&/\"'=?!:;# \t\r\n0x\0\x0b\x7f\xc3\xff"),
    *(b"]]>", b"\xef\xbf\xbe", b"\xef\xbf\xbd", b"\xed\xa0\x80", b"\xc2\xa0", b"\xc2\x85", b"<b>", b"</b>"),
    *(
        b"&#0;",
        b"&#;",
        b"&#x;",
        b"&#X41;",
        b"&#13;",
        b"&#32;",
        b"&#xD800;",
        b"&#x110000;",
        b"&amp",
        b"&nbsp;",
    ),
    *(b' a="1"', b' a="1" a="2"', b' a="<"', b' xmlns="u"', b' p:a="1"', b"<mml:mi/>", f"{MATH}/>".encode()),
    *(b"<!--c-->", b"<![CDATA[c]]>", b"<?a?>", b"<?xml ?>", b"<PMID>3</PMID>", b"<Year>1999</Year>"),
    *(b"</PubmedArticle>", b"</PubmedArticleSet>", b"<PubmedArticle/>", b"<DeleteCitation/>", OTHER.encode()),
]


def table(batches):
    return pa.concat_tables([RECORDS.empty_table(), *batches])


def scanned(content):
    return table(stream.scan_xml(content[:400], io.BytesIO(content[400:]), "file"))


def plain(content):
    return table(to_batches(read_xml([content], "file")))


def assert_same_outcome(content):
    try:
        expected = plain(content)
    except InputError:
        with pytest.raises(InputError):
            scanned(content)
    else:
        assert scanned(content).to_pylist() == expected.to_pylist(), content


def refuse_to_help(*arguments):
    assert not list(read_xml(*arguments)), "the scanner declined"
    return []


def test_real_files_are_scanned_whole_and_as_lxml_reads_them(data):
    compared = 0
    for path in sorted((data / "medline").rglob("*.xml*")):
        with open_bytes(path) as file:
            head = file.read(1 << 16)
            if b"<PubmedArticleSet>" not in head or "book" in path.name:
                continue
            with patch.object(stream, "read_xml", refuse_to_help):
                found = table(stream.scan_xml(head, file, path))
        with open_bytes(path) as file:
            assert found.equals(table(to_batches(read_xml(blocks(file), path)))), path
        compared += 1
    assert compared >= 18


@given(st.integers(1, 2000), st.integers(1, 200))
def test_chunk_and_batch_sizes_change_nothing(chunk_bytes, batch_text):
    with patch.multiple(stream, CHUNK_BYTES=chunk_bytes, BATCH_TEXT=batch_text, read_xml=refuse_to_help):
        assert scanned(SAMPLE).equals(plain(SAMPLE))


@pytest.mark.parametrize("insert", INSERTS)
def test_each_oddity_in_each_kind_of_place(insert):
    places = (b"<PubmedArticle>", b"<Artic", b"T <i", b"a='1", b"A &lt;", b"<mml:mi>", b">7", b'n="2', b"doi")
    for place in (*places, b"</Language", b"<?nihms", b"<PubDate>", b"</DeleteCitation>"):
        assert_same_outcome(SAMPLE.replace(place, place + insert, 1))


@settings(max_examples=1000)
@given(
    st.lists(
        st.tuples(
            st.integers(BODY, len(SAMPLE)), st.sampled_from([0, 0, 1, 3]), st.sampled_from([b"", *INSERTS])
        ),
        min_size=1,
        max_size=2,
    ),
    st.sampled_from([64, 700, 1 << 16]),
)
def test_mutated_xml(edits, chunk_bytes):
    content = SAMPLE
    for position, removed, insert in edits:
        content = content[:position] + insert + content[position + removed :]
    with patch.object(stream, "CHUNK_BYTES", chunk_bytes):
        assert_same_outcome(content)


@given(st.lists(st.sampled_from([" ", "\n", "\t", "\r\n", "&#9;", "\u2009", "a", "<b/>", "&#x1F9EA;", "]"])))
def test_white_space_in_text_and_formulas(parts):
    text = "".join(parts)
    assert_same_outcome(
        article_set(article(inside=abstract(text, f"a{text}{MATH}>{text}</mml:math>{text}b")))
    )


@pytest.mark.parametrize("limit", [{"BATCH_PIECES": 4}, {"MAX_CHUNK_BYTES": 600}])
def test_lxml_reads_what_outgrows_the_buffers(limit):
    content = article_set(OTHER, RICH, OTHER)
    with patch.multiple(stream, CHUNK_BYTES=100, **limit):
        assert scanned(content).equals(plain(content))
