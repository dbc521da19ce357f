"""One `<article>` of JATS, or of the NLM formats before it."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from medline_mm.sources.medline.records import Citation
from medline_mm.sources.medline.values import first, parse_pmid, year_in
from medline_mm.sources.pmc.inline import Element, text_of, tidy
from medline_mm.support.errors import InputError
from medline_mm.text.document import Document
from medline_mm.text.full_text import ABBREVIATIONS, ABSTRACT, CAPTION, OTHER, TABLE, section_key, shown_id

MAX_PASSAGES, MAX_VERSION = 99_999, 9999
_KINDS = re.compile(
    r"(?P<abbreviations>abbreviation|acronym)|(?P<introduction>intro|background)|(?P<results>result|finding)"
    r"|(?P<methods>method|material(?!$)|experimental|procedure|study "
    r"design)|(?P<discussion>discussion|conclu)"
)
_BLOCKS = (
    "fig",
    "fig-group",
    "table-wrap",
    "table-wrap-group",
    "list",
    "def-list",
    "boxed-text",
    "disp-quote",
    "supplementary-material",
)
_PASSED_OVER = frozenset(
    ("title", "label", "ack", "graphic", "media", "disp-formula", "permissions", "sec-meta", "bio")
)
_LISTED = re.compile(r"\s*([^\s,:=;]{2,15})\s*(?:[,:=]| [–—-] )\s*(.{3,200}?)\.?\s*")
_LICENCE_URL = re.compile(r"https?://creativecommons\.org/[\w./-]*\w/?")
_LANGUAGES = {"en": "eng", "fr": "fre", "de": "ger", "es": "spa", "pt": "por", "zh": "chi"}


class Passage(NamedTuple):
    section: str
    kind: str
    heading: str | None
    text: str


class Article(NamedTuple):
    citation: Citation  # whose `pmid` is 0 if the article has no number of either kind
    pmcid: str | None
    version: int
    licence: str | None
    passages: list[Passage]

    def document(self, name: str, source: str) -> Document:
        """`name` stands in for a number that it lacks."""
        pmid, title, abstract = self.citation.pmid, self.citation.title, self.citation.abstract
        texts = [("title", title), *([(ABSTRACT, abstract)] if abstract else [])]
        texts += ((passage.section, passage.text) for passage in self.passages)
        return Document.of(shown_id(pmid) if pmid else name, texts, source)


def read_article(article: Element, source: str) -> Article:
    """`source` is the name of its file, which may say its version."""
    if (meta := article.find("front/article-meta")) is None:
        raise InputError(f"{source}: an <article> with no <article-meta>, so not JATS")
    tidy(article)
    ids = {one.get("pub-id-type", ""): text_of(one) for one in meta.iterfind("article-id")}
    pmc = first(ids.get(name, "") for name in ("pmcid", "pmc", "pmcaid", "pmcid-ver"))
    number = parse_pmid(pmc.upper().removeprefix("PMC").partition(".")[0], source) if pmc else 0
    abstracts = sorted(meta.iterfind("abstract"), key=lambda one: one.get("abstract-type") is not None)
    parts = [
        *((one, ABSTRACT) for one in abstracts[1:]),
        *((one, OTHER) for one in article if one.tag != "front"),
    ]
    found = [passage for part, kind in parts for passage in _passages(part, kind, None) if passage[2]]
    if len(found) > MAX_PASSAGES:
        raise InputError(f"{source}: an article has over {MAX_PASSAGES:,} paragraphs, which is the limit")
    language = article.get("{http://www.w3.org/XML/1998/namespace}lang", "en")[:2].lower()
    citation = Citation(
        pmid=parse_pmid(ids["pmid"], source) if ids.get("pmid", "").strip("0") else -number,
        year=_year(meta),
        journal=text_of(article.find("front/journal-meta//journal-title")) or None,
        language=_LANGUAGES.get(language),
        doi=ids.get("doi") or None,
        title=text_of(meta.find("title-group/article-title")),
        abstract="\n".join(
            text for one in abstracts[:1] for *_, text in _passages(one, ABSTRACT, None) if text
        )
        or None,
    )
    passages = [Passage(section_key(at, passage[0]), *passage) for at, passage in enumerate(found, 1)]
    return Article(
        citation, f"PMC{number}" if number else None, _version(meta, ids, source), _licence(meta), passages
    )


def _year(meta: Element) -> int | None:
    """That of the issue, which MEDLINE has too, before that of its first appearance online."""
    dates = {
        one.get("pub-type") or one.get("date-type"): one.findtext("year", "")
        for one in meta.iterfind("pub-date")
    }
    return year_in(
        first([*(dates.get(kind, "") for kind in ("ppub", "collection", "epub", "pub")), *dates.values()])
    )


def _version(meta: Element, ids: dict[str, str], source: str) -> int:
    stated = re.search(
        r"PMC[0-9]+\.([0-9]{1,4})\b", f"{ids.get('pmcid-ver', '')} {source.rpartition('/')[2]}"
    )
    number = (
        stated[1] if stated else text_of(meta.find(".//article-version[@article-version-type='pmc-version']"))
    )
    return min(max(int(number[:9]), 1), MAX_VERSION) if number.isdecimal() else 1


def _licence(meta: Element) -> str | None:
    """Its address if it has one, or else its words."""
    if (licence := meta.find(".//license")) is None:
        return text_of(meta.find(".//copyright-statement")) or None
    links = (
        one.get("{http://www.w3.org/1999/xlink}href", "")
        for one in licence.iter("license", "ext-link", "uri")
    )
    text = " ".join(filter(None, map(text_of, licence))) or text_of(licence)
    stated = first([text_of(licence.find("{*}license_ref")), *links, *_LICENCE_URL.findall(text)])
    return stated or text or licence.get("license-type") or None


def _kind_of(words: str) -> str | None:
    found = _KINDS.search(
        words.lower().replace("supplementary", "|").replace("| material", "").replace("|-material", "")
    )
    return found.lastgroup if found else None


def _passages(parent: Element, kind: str, heading: str | None) -> Iterator[tuple[str, str | None, str]]:
    """The kind, heading and text of each. A subsection is of the kind of its section."""
    if kind != ABSTRACT and (title := text_of(parent.find("title"))):
        heading = title
    if kind == OTHER and parent.tag != "body":
        named = _kind_of(heading or "") or _kind_of(parent.get("sec-type") or parent.get("fn-type") or "")
        kind = ABBREVIATIONS if parent.tag == "glossary" else named or OTHER
    # What stands before the first section is the introduction, though it has no heading.
    is_opening = parent.tag == "body" and parent.find("sec") is not None
    for child in parent:
        is_opening &= child.tag != "sec"
        if child.tag == "p":
            yield from _paragraph(child, "introduction" if is_opening else kind, heading)
        elif child.tag in _BLOCKS:
            yield from _block(child, kind, heading)
        elif child.tag not in _PASSED_OVER:
            yield from _passages(child, kind, heading)


def _paragraph(paragraph: Element, kind: str, heading: str | None) -> Iterator[tuple[str, str | None, str]]:
    inner: list[tuple[str, str | None, str]] = []
    for block in list(paragraph.iterchildren(*_BLOCKS)):
        inner += _block(block, kind, heading)
        block.clear(keep_tail=True)
        block.text = " "
    text = text_of(paragraph)
    if kind == ABBREVIATIONS or text.startswith("Abbreviations"):
        items = re.sub(r"^(?:The )?[Aa]bbreviations[^:]{0,20}:", "", text).split(";")
        if all(pairs := [_LISTED.fullmatch(item) for item in items if item.strip()]):
            kind, text = ABBREVIATIONS, "\n".join(f"{pair[2]} ({pair[1]})" for pair in pairs if pair)
    yield kind, heading, text
    yield from inner


def _block(block: Element, kind: str, heading: str | None) -> Iterator[tuple[str, str | None, str]]:
    if block.tag == "def-list":
        items = [
            (text_of(item.find("term")).rstrip(":,"), text_of(item.find("def")).rstrip(".;"))
            for item in block.iter("def-item")
        ]
        is_short = all(len(term) <= 20 for term, _ in items)
        lines = (
            f"{long} ({term})" if is_short else f"{term}: {long}" for term, long in items if term and long
        )
        yield ABBREVIATIONS if is_short else kind, heading, "\n".join(lines)
    elif block.tag in ("list", "boxed-text", "disp-quote"):
        yield from _passages(block, kind, heading)
    else:
        label = text_of(block.find("label")) or heading
        for caption in block.iter("caption"):
            yield CAPTION, label, " ".join(filter(None, map(text_of, caption))) or text_of(caption)
        yield TABLE, label, "\n".join(filter(None, map(text_of, block.iter("th", "td", "{*}entry"))))
        for note in block.iterfind(".//table-wrap-foot//p"):
            yield from _paragraph(note, CAPTION, label)
