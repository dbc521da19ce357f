"""The text of a JATS element, as a reader sees it."""

import re
from typing import TypeAlias

from lxml import etree

Element: TypeAlias = etree._Element

_NOTE_TYPES = ("bibr", "fn", "table-fn", "aff", "author-notes")
_NUMBERS = re.compile(r"[0-9]{1,3}(?:\s?[,–−-]\s?[0-9]{1,3})*")
_ENDS_IN_WORD = re.compile(r"[a-z]{4}[.,;:]?$")
_MATH = ("{*}math", "inline-formula", "disp-formula")


def tidy(article: Element) -> None:
    """Takes out, in place, all that is not an article's own words, and every mark that would stick to one."""
    etree.strip_elements(
        article,
        "ref-list",
        "sub-article",
        "response",
        "tex-math",
        "{*}annotation",
        "object-id",
        with_tail=False,
    )
    for element in list(article.iter("xref", "sup", "break", *_MATH)):
        tag, parent = element.tag, element.getparent()
        if parent is None:  # it was in one that has gone
            continue
        if tag == "xref":
            if element.get("ref-type") in _NOTE_TYPES and parent.tag != "sup":
                _set_apart(element)
        elif tag == "sup":
            is_note = len(element) and element.find("xref") is not None
            if is_note or (_NUMBERS.fullmatch(element.text or "") and _ENDS_IN_WORD.search(_before(element))):
                _replace(element, " " * (element.tail or "")[:1].isalnum())
        elif tag == "break":
            element.text = " "
        else:
            formula = "".join(piece.strip() for piece in element.itertext())
            _replace(element, f" {formula} " if tag == "disp-formula" else formula)


def _before(element: Element) -> str:
    previous = element.getprevious()
    if previous is None:
        return (element.getparent().text or "")[-8:]
    return (previous.tail or previous.text or "")[-8:]


def _set_apart(reference: Element) -> None:
    if len(reference) and reference.find("sup") is not None:
        _replace(reference, "")
    elif _before(reference)[-1:] not in " [(,;–-\n\xa0":
        reference.text = f" {reference.text or ''}"


def _replace(element: Element, text: str) -> None:
    element.clear(keep_tail=True)
    element.text = text


def text_of(element: Element | None) -> str:
    if element is None:
        return ""
    text = (
        etree.tostring(element, method="text", encoding=str, with_tail=False)
        if len(element)
        else element.text
    )
    text = (text or "").strip()
    return re.sub(r"[ \t\r\n]+", " ", text) if "\n" in text or "  " in text or "\t" in text else text
