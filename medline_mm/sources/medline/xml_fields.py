"""Where a citation's fields stand in NLM's XML."""

from collections.abc import Iterator
from itertools import takewhile
from typing import TypeAlias

from lxml import etree

from medline_mm.sources.medline.records import (
    HEADING,
    KEYWORD,
    SUBSTANCE,
    SUPPLEMENTARY,
    Citation,
    Deletion,
    Heading,
    IndexedCitation,
    Record,
)
from medline_mm.sources.medline.values import (
    first,
    joined,
    one_line,
    parse_pmid,
    parse_version,
    replace_layout,
    year_in,
)

Element: TypeAlias = etree._Element

MATHML = "http://www.w3.org/1998/Math/MathML"
CITATION_TAGS = ("PubmedArticle", "MedlineCitation", "PubmedBookArticle", "BookDocument")
DELETION_TAGS = ("DeleteCitation", "DeleteDocument")
HEADING_PATHS = {
    HEADING: "MeshHeadingList/MeshHeading/DescriptorName",
    SUBSTANCE: "ChemicalList/Chemical/NameOfSubstance",
    SUPPLEMENTARY: "SupplMeshList/SupplMeshName",
    KEYWORD: "KeywordList/Keyword",
}


def records_of(element: Element, place: str) -> Iterator[Record]:
    """What one child of a set stands for: a citation, or any number of deletions."""
    if element.tag in DELETION_TAGS:
        yield from (Deletion(*_key(pmid, place)) for pmid in element.iterfind("PMID"))
    elif "Book" in element.tag:
        yield _book(element, "" if element.tag == "BookDocument" else "BookDocument/", place)
    else:
        citation = "" if element.tag == "MedlineCitation" else "MedlineCitation/"
        yield IndexedCitation.of(_article(element, citation, place), _headings(element, citation))


def _headings(record: Element, citation: str) -> Iterator[Heading]:
    for heading in record.iterfind(f"{citation}MeshHeadingList/MeshHeading"):
        for descriptor in heading.iterfind("DescriptorName"):
            following = takewhile(lambda other: other.tag != "DescriptorName", descriptor.itersiblings())
            yield from _heading(
                HEADING, descriptor, [other for other in following if other.tag == "QualifierName"]
            )
    for kind, path in HEADING_PATHS.items():
        for element in record.iterfind(citation + path) if kind != HEADING else ():
            yield from _heading(kind, element, [])


def _heading(kind: str, element: Element, qualifiers: list[Element]) -> Iterator[Heading]:
    if name := _text(element):
        identifier = element.get("UI", "").strip()
        is_major = any(own.get("MajorTopicYN") == "Y" for own in (element, *qualifiers))
        names = tuple(filter(None, map(_text, qualifiers)))
        yield Heading(kind, f"MESH:{identifier}" if identifier else None, name, is_major, names)


def _article(record: Element, citation: str, place: str) -> Citation:
    article = f"{citation}Article/"
    date = f"{article}Journal/JournalIssue/PubDate/"
    return Citation(
        *_key(record.find(f"{citation}PMID"), place),
        year=year_in(first(_texts(record, f"{date}Year", f"{date}MedlineDate"))),
        journal=first(_texts(record, f"{article}Journal/Title")),
        language=joined(_texts(record, f"{article}Language"), ";"),
        doi=first(_texts(record, "PubmedData/ArticleIdList/ArticleId[@IdType='doi']"))
        or _doi_of_location(record, article),
        publication_types=tuple(_texts(record, f"{article}PublicationTypeList/PublicationType")),
        title=first(_texts(record, f"{article}ArticleTitle")) or "",
        vernacular_title=first(_texts(record, f"{article}VernacularTitle")),
        abstract=joined(_texts(record, f"{article}Abstract/AbstractText"), "\n")
        or _other_abstract(record, citation),
    )


def _book(record: Element, document: str, place: str) -> Citation:
    book, date = f"{document}Book/", f"{document}Book/PubDate/"
    doi = "ArticleIdList/ArticleId[@IdType='doi']"
    return Citation(
        *_key(record.find(f"{document}PMID"), place),
        year=year_in(first(_texts(record, f"{date}Year", f"{date}MedlineDate"))),
        journal=first(_texts(record, f"{book}BookTitle")),
        language=joined(_texts(record, f"{document}Language"), ";"),
        doi=first(_texts(record, f"{document}{doi}", f"PubmedBookData/{doi}")),
        publication_types=tuple(_texts(record, f"{document}PublicationType")),
        title=first(_texts(record, f"{document}ArticleTitle", f"{book}BookTitle")) or "",
        vernacular_title=first(_texts(record, f"{document}VernacularTitle")),
        abstract=joined(_texts(record, f"{document}Abstract/AbstractText"), "\n"),
    )


def _key(pmid: Element | None, place: str) -> tuple[int, int]:
    if pmid is None:
        return parse_pmid("", place), 1
    return parse_pmid(_text(pmid), place), parse_version(pmid.get("Version", "1"), place)


def _doi_of_location(record: Element, article: str) -> str | None:
    locations = record.iterfind(f"{article}ELocationID[@EIdType='doi']")
    return first(_text(location) for location in locations if location.get("ValidYN") != "N")


def _other_abstract(record: Element, citation: str) -> str | None:
    """The first English one. The DTD makes English the default."""
    return first(
        "\n".join(_texts(other, "AbstractText"))
        for other in record.iterfind(f"{citation}OtherAbstract")
        if other.get("Language", "eng") == "eng"
    )


def _texts(parent: Element, *paths: str) -> Iterator[str]:
    return (text for path in paths for element in parent.iterfind(path) if (text := _text(element)))


def _text(element: Element) -> str:
    return one_line("".join(_text_nodes(element)) if len(element) else element.text or "")


def _text_nodes(element: Element) -> Iterator[str]:
    if element.tag == f"{{{MATHML}}}math":
        yield from (replace_layout(text, "") for text in element.itertext())
        return
    yield element.text or ""
    for child in element:
        yield from _text_nodes(child)
        yield child.tail or ""
