"""HTML and JATS that an export left in a text. Only known tags count, so "p<0.05 and n>3" stays."""

import re
from html import unescape
from html.entities import html5

from medline_mm.text.cleaning.rule import Rule

_INLINE = (
    "a|b|i|u|em|strong|sub|sup|inf|span|small|font|mark|sc|scp|italic|bold|underline|named-content|ext-link"
)
_BLOCK = "p|br|div|h[1-6]|li|ul|ol|sec|title|abstract|abstracttext|list|list-item|table|tr|td|th"
_ATTRIBUTES = r"""(?:\s{1,9}[\w:.-]{1,40}=(?:"[^"<>]{0,500}"|'[^'<>]{0,500}')){0,20}\s{0,9}"""


def _without_tag(tag: re.Match[str]) -> str:
    return "\n\n" if tag["block"] else ""


def _character(entity: re.Match[str]) -> str:
    name = entity["name"]
    return unescape(f"&{name}") if name.startswith("#") else html5.get(name, entity[0])


# Entities come first, because exports escape tags too. Some escape twice.
ENTITIES = Rule.of(
    "&#?[0-9A-Za-z]+;",
    "&(?:amp;){0,2}(?P<name>(?:#[0-9]{1,7}|#[xX][0-9A-Fa-f]{1,6}|[A-Za-z][0-9A-Za-z]{1,30});)",
    _character,
)
TAGS = Rule.of(
    "</?[A-Za-z]",
    f"(?ai)</?(?:jats:|ce:|o:)?(?:{_INLINE}|(?P<block>{_BLOCK})){_ATTRIBUTES}/?>",
    _without_tag,
)
