"""Keeping text as text when a spreadsheet opens our CSV."""

import re

_FORMULA = re.compile(r"\s*[=+@-]|[\t\r]")
# The only words that can be part of a date, a time or a number, in the main European languages.
_VALUE_WORD = re.compile(
    r"[ae]|[ap]m?|t|jan(uary?|v|vier)?|f[eé][bv](ruary?|r|rier)?|m[aä]r(ch|s|z)?|mrz|a[pvb]r(il)?|ma[yi]"
    r"|ju[nl][eiy]?|juin|juil(let)?|aug(ust)?|ao[uû]t|ago|ene|sep(t|tember|tembre)?|o[ck]t(ober|obre)?"
    r"|nov(ember|embre)?|d[eéi][cz](ember|embre)?"
)
TRUE_WORDS = ("true", "wahr", "vrai", "verdadero")
FALSE_WORDS = ("false", "falsch", "faux", "falso")


def as_cell(text: str) -> str:
    """An apostrophe goes before text that would be run as a formula, such as `-OH`."""
    return f"'{text}" if _FORMULA.match(text) else text


def as_text_cell(text: str) -> str:
    """As `as_cell`, and also for text that would become a date or a number, such as `1-2` or `SEPT2`."""
    return f"'{text}" if _reads_as_value(text.strip().lower()) else as_cell(text)


def _reads_as_value(text: str) -> bool:
    if text in TRUE_WORDS or text in FALSE_WORDS or text.startswith("#"):
        return True
    words = re.findall(r"[^\W\d_]+", text)
    return any(map(str.isdigit, text)) and all(map(_VALUE_WORD.fullmatch, words))
