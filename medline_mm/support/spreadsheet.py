"""Spreadsheets' cells: keeping our text as text, and reading their numbers and missing values."""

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

# What R, pandas, databases and spreadsheets write for a missing value.
MISSING = frozenset({"NA", "N/A", "n/a", "#N/A", "NaN", "nan", "NULL", "null", "None", r"\N"})

# Spreadsheets and data frames write a number as 123.0, '123, ="123" or 1,234,567.
_DRESSED_NUMBER = re.compile(
    r"""(?:PMID:? ?|'|=")?(?P<digits>\d+|\d{1,3}(?P<mark>[,.' \xa0\u202f])\d{3}(?:(?P=mark)\d{3})*)"""
    r"""(?:[.,]00?)?"?""",
    re.IGNORECASE,
)
_EXPONENT = re.compile(r"([1-9])[.,](\d+)[Ee]\+?(\d{1,2})")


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


def plain_number(cell: str) -> str:
    """The digits of a whole number, or else the cell as it is."""
    if match := _EXPONENT.fullmatch(cell):
        # With fewer decimals than that, the spreadsheet may have rounded the number to another.
        return match[1] + match[2] if len(match[2]) == int(match[3]) else cell
    match = _DRESSED_NUMBER.fullmatch(cell)
    return re.sub(r"\D", "", match["digits"]) if match else cell
