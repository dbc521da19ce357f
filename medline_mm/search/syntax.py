"""Writing names as search phrases in which nothing acts as an operator, a field tag or a wildcard."""

import re
import unicodedata
from collections.abc import Iterable

from medline_mm.names.spelling import spelled_out
from medline_mm.sources.medline.sections import ENGLISH_SECTIONS, VERNACULAR_TITLE

# Neither engine can escape a character, and neither searches punctuation. So all but the harmless goes.
_PHRASE_WORD = re.compile(r"[^\W_]+(?:[-,][^\W_]+)*")
_OPERATOR = re.compile(r"\b(?:AND|OR|NOT)\b")
# The field of the English title and abstract, and that of the title in the article's own language.
_FIELDS = {"pubmed": ("tiab", "tt"), "ovid": ("ti,ab", "ot")}


def phrase(name: str, syntax: str) -> str:
    """What goes between the quotes. Empty if the name has no letter or digit."""
    text = unicodedata.normalize("NFKC", name)
    if syntax == "ovid":
        text = "".join(letter if letter.isascii() else spelled_out(letter) for letter in text)
    return _OPERATOR.sub(lambda word: word[0].lower(), " ".join(_PHRASE_WORD.findall(text)))


def search_words(name: str, syntax: str) -> str:
    """Equal for names whose phrases find the same citations."""
    return re.sub("[-,]", " ", phrase(name, syntax)).lower()


def or_query(names: Iterable[str], syntax: str, sections: Iterable[str] = ENGLISH_SECTIONS) -> str:
    distinct: dict[str, str] = {}
    for name in names:
        distinct.setdefault(search_words(name, syntax), phrase(name, syntax))
    quoted = [f'"{text}"' for text in distinct.values() if text]
    fields = dict.fromkeys(_FIELDS[syntax][section == VERNACULAR_TITLE] for section in sections)
    if syntax == "ovid":
        return f"({' or '.join(quoted)}).{','.join(fields)}."
    return f"({' OR '.join(f'{text}[{field}]' for text in quoted for field in fields)})"
