"""What XML means, and what is refused: the same with the scanner and without."""

import pytest

from medline_mm.sources.medline.read import read_medline
from medline_mm.sources.medline.records import Citation, Deletion
from medline_mm.support.errors import InputError
from tests.sources.medline.samples import MATH, abstract, article, article_set

pytestmark = pytest.mark.usefixtures("both_xml_readers")


def other(text, language):
    return abstract(text, tag="OtherAbstract", attributes=f' Language="{language}"')


@pytest.mark.parametrize(
    ("sections", "text"),
    [
        (["B<sub>12</sub> and <i>N</i>-acetylcysteine"], "B12 and N-acetylcysteine"),
        (["One.", "<b>Two.</b>", " ", "Three."], "One.\nTwo.\nThree."),
        ([" a \r\n   b\tc  d\u00a0e&#10;f\u2009"], "a b c  d\u00a0e f"),
        ([f"Was {MATH}>\n <mml:mi>Cu</mml:mi>\n <mml:mn>\n2</mml:mn>\n</mml:math> here"], "Was Cu2 here"),
        (["&lt;&gt;&amp;&quot;&apos;&#946;&#x1D6FC;&#xe9;&#x2009;]]"], "<>&\"'β𝛼é\u2009]]"),
        (["a<![CDATA[<b>]]><!-- note -->c<?nihms ?>d"], "a<b>cd"),
        (["", "\u00a0"], None),
    ],
)
def test_abstract_text(records, sections, text):
    assert records(article_set(article(inside=abstract(*sections))))[0].abstract == text


@pytest.mark.parametrize(
    ("parts", "field", "value"),
    [
        ({"date": "<MedlineDate>Winter 1998-1999</MedlineDate>"}, "year", 1998),
        ({"date": "<MedlineDate>Winter</MedlineDate>"}, "year", None),
        ({"date": ""}, "year", None),
        ({"version": ""}, "version", 1),
        ({"version": " Version='2'"}, "version", 2),
        ({"inside": "<ArticleTitle/>"}, "title", ""),
        ({"inside": "<ArticleTitle>CO<sub>2</sub></ArticleTitle>"}, "title", "CO2"),
        ({"inside": "<Language>eng</Language><Language>fre</Language>"}, "language", "eng;fre"),
        ({"citation": other("Uno", "spa") + other("One", "eng") + other("Two", "eng")}, "abstract", "One"),
        ({"citation": other("Uno", "spa")}, "abstract", None),
        ({"inside": abstract("Own"), "citation": other("Other", "eng")}, "abstract", "Own"),
        ({"inside": '<ELocationID EIdType="doi" ValidYN="Y">10.1/a</ELocationID>'}, "doi", "10.1/a"),
        ({"inside": '<ELocationID EIdType="doi" ValidYN="N">10.1/a</ELocationID>'}, "doi", None),
        (
            {"data": '<ArticleIdList><ArticleId IdType="doi">10.1/b</ArticleId></ArticleIdList>'},
            "doi",
            "10.1/b",
        ),
    ],
)
def test_fields(records, parts, field, value):
    assert getattr(records(article_set(article(**parts)))[0], field) == value


def test_identifiers_of_other_articles_are_not_the_citations(records):
    comments = "<CommentsCorrectionsList><CommentsCorrections><PMID>8</PMID></CommentsCorrections>"
    references = '<ReferenceList><Reference><ArticleIdList><ArticleId IdType="doi">10.1/c</ArticleId>'
    content = article_set(
        article(
            citation=f"{comments}</CommentsCorrectionsList>",
            data=f"{references}</ArticleIdList></Reference></ReferenceList>",
        ),
        '<DeleteCitation><PMID Version="2">5</PMID><PMID>6</PMID></DeleteCitation>',
    )
    assert records(content) == [Citation(1, 1, 2001, "Made-up Letters"), Deletion(5, 2), Deletion(6, 1)]


def test_a_chapter_has_its_own_title(data):
    (chapter,) = read_medline(data / "medline/forms/efetch-2025-book-chapter.xml")
    (book,) = read_medline(data / "medline/forms/efetch-2013-book.xml")
    assert chapter.journal and chapter.title not in ("", chapter.journal)
    assert book.title == book.journal


@pytest.mark.parametrize("encoding", ["ISO-8859-1", "UTF-16"])
def test_a_declared_encoding_is_followed(records, encoding):
    content = article_set(
        article(inside=abstract("Ã©")), prolog=f'<?xml version="1.0" encoding="{encoding}"?>'
    )
    assert records(content.decode().encode(encoding))[0].abstract == "Ã©"


def test_the_dtd_is_not_loaded(records, tmp_path):
    (dtd := tmp_path / "set.dtd").write_text('<!ENTITY word "loaded">')
    prolog = f'<!DOCTYPE PubmedArticleSet SYSTEM "{dtd.as_uri()}">'
    with pytest.raises(InputError, match="Entity 'word' not defined"):
        records(article_set(article(inside=abstract("&word;")), prolog=prolog))


def declaring(entity):
    return article_set(article(inside=abstract("&a;")), prolog=f"<!DOCTYPE PubmedArticleSet [{entity}]>")


BAD = {
    "truncated": lambda: article_set(article(), article(2))[:-60],
    "truncated .the XML": lambda: article_set(article()).removesuffix(b"</PubmedArticleSet>\n"),
    "were joined": lambda: article_set(article()) * 2,
    "<Other> is no citation": lambda: b"<Other>" + article().encode() + b"</Other>",
    "<Wrap> is no citation": lambda: article_set(f"<Wrap>{article()}</Wrap>"),
    "error reply.*busy": lambda: article_set(article(), "<ERROR>busy</ERROR>", article(2)),
    "line 4: 'x1' is not a PMID": lambda: article_set(article(), article("x1")),
    "'9999999999999999999' is not a PMID": lambda: article_set(article("9" * 19)),
    "'' is not a PMID": lambda: article_set("<PubmedArticle/>"),
    "not a PMID's version": lambda: article_set(article(version=' Version="4294967296"')),
    "corrupt XML.*line 5003": lambda: article_set(article() * 5000, article(inside="<a></b>")),
    "corrupt XML": lambda: article_set(article(inside=abstract("@"))).replace(b"@", b"\xff"),
    "declares XML entities": lambda: declaring('<!ENTITY a "b">'),
    "declares XML entities,": lambda: declaring('<!ENTITY a SYSTEM "absent.txt">'),
    "nested over 256": lambda: article_set(article(inside="<b>" * 300 + "</b>" * 300)),
    "over 10 MB": lambda: article_set(article(inside=abstract("a" * (11 << 20)))),
    "over 20 MB": lambda: article_set(article(inside=abstract(*["a" * (1 << 20)] * 21))),
    "tags and attributes": lambda: article_set(article(inside="<a/>" * 1_100_000)),
}


@pytest.mark.parametrize("cause", BAD)
def test_bad_xml_is_named_with_its_cause(records, cause):
    with pytest.raises(InputError, match=f"input.dat.*{cause}"):
        records(BAD[cause]())
