"""What a typesetter or a text editor adds: ligatures, invisible characters and line breaks."""

import re
import unicodedata

from medline_mm.text.cleaning.hyphens import is_one_word
from medline_mm.text.cleaning.rule import Rule

_LIGATURES = "\ufb00-\ufb06"
# The soft hyphen, zero-width spaces and joiners, and marks of direction and byte order.
_INVISIBLE = "\xad\u200b-\u200f\u202a-\u202e\u2060-\u2064\ufeff"
_BREAKS = "\n\r\x85\u2028"
_HYPHENS = "-\u2010\u2011\u2013"
_BLANKS = "[ \t\xa0]*"
_ONE_BREAK = rf"{_BLANKS}(?:\r\n|[{_BREAKS}]){_BLANKS}(?=\S)"
# After these a hyphen hangs, as in "3- and 4-nitrophenol", or is a charge, as in "Cl- ions".
_AFTER_HANGING_HYPHEN = re.compile(
    r"(?:and|or|nor|but|to|vs|versus|et|ou|in|of|at|by|as|is|was|were|the|with|from|ions?)(?![\w-])"
)
_LETTERS = re.compile(r"[^\W\d_]{0,40}")


def _plain_letters(character: re.Match[str]) -> str:
    return unicodedata.normalize("NFKC", character["ligature"] or "")


def _rejoined(hyphen: re.Match[str]) -> str:
    """What stands for a hyphen at the end of a line: nothing, the hyphen, or the hyphen and a space."""
    text, (start, end) = hyphen.string, hyphen.span()
    before, after = _leading_letters(text[max(start - 40, 0) : start][::-1])[::-1], text[end : end + 40]
    if is_one_word(before, _leading_letters(after)):
        return ""
    return text[start] + (" " if _AFTER_HANGING_HYPHEN.match(after) else "")


def _leading_letters(text: str) -> str:
    return _LETTERS.findall(text)[0]


CHARACTERS = Rule.of(
    f"[{_LIGATURES}{_INVISIBLE}]",
    f"(?P<ligature>[{_LIGATURES}])|\xad{_ONE_BREAK}|[{_INVISIBLE}]",
    _plain_letters,
)
WRAPPED_WORDS = Rule.of(f"[{_HYPHENS}]{_BLANKS}[{_BREAKS}]", rf"[{_HYPHENS}](?<=\S.){_ONE_BREAK}", _rejoined)
PADDED_LINES = Rule.of(f"[ \t\xa0][{_BREAKS}]", rf"(?<=\S){_ONE_BREAK}", lambda _: " ")
# The usual case of that, in a pattern that opens with the break, which is many times quicker to find.
WRAPPED_LINES = Rule.of(
    f"[{_BREAKS}]", rf"(?s)[{_BREAKS}](?<=\S.)(?:(?<=\r)\n)?{_BLANKS}(?=\S)", lambda _: " "
)
