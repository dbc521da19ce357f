"""Writing names as search phrases in which nothing acts as an operator, a field tag or a wildcard."""

import re
import unicodedata
from collections.abc import Iterable

from medline_mm.names.spelling import spelled_out
from medline_mm.search.terms import HEADING, TEXT, Term
from medline_mm.sources.medline.sections import ENGLISH_SECTIONS, VERNACULAR_TITLE

# Neither engine can escape a character, and neither searches punctuation. So all but the harmless goes.
_PHRASE_WORD = re.compile(r"[^\W_]+(?:[-,][^\W_]+)*")
_OPERATOR = re.compile(r"\b(?:AND|OR|NOT)\b")
PUBMED, OVID = "pubmed", "ovid"
# The field of the English title and abstract, and that of the title in the article's own language.
_FIELDS = {PUBMED: (TEXT, "tt"), OVID: ("ti,ab", "ot")}
_NOT_IN_HEADING = re.compile(r"[^\w ,()'+.-]")


def phrase(name: str, syntax: str) -> str:
    """What goes between the quotes. Empty if the name has no letter or digit."""
    text = unicodedata.normalize("NFKC", name)
    if syntax == OVID:
        text = "".join(letter if letter.isascii() else spelled_out(letter) for letter in text)
    return _OPERATOR.sub(lambda word: word[0].lower(), " ".join(_PHRASE_WORD.findall(text)))


def search_words(name: str, syntax: str) -> str:
    """Equal for names whose phrases find the same citations."""
    return re.sub("[-,]", " ", phrase(name, syntax)).lower()


def text_words(terms: Iterable[Term], syntax: str, sections: Iterable[str] = ENGLISH_SECTIONS) -> str:
    """The terms joined by OR, or nothing if none has a letter or digit."""
    distinct: dict[str, tuple[str, bool]] = {}
    for term in terms:
        if text := phrase(term.text, syntax):
            star = "*" * term.is_truncated
            distinct.setdefault(
                search_words(term.text, syntax) + star, (f'"{text}{star}"', len(term.words) > 1)
            )
    fields = dict.fromkeys(_FIELDS[syntax][section == VERNACULAR_TITLE] for section in sections)
    if not distinct:
        return ""
    if syntax == OVID:
        return f"({' or '.join(text for text, _ in distinct.values())}).{','.join(fields)}."
    # PubMed drops or splits a phrase that is not in its phrase index, but a proximity search needs none.
    tagged = (
        f"{text}[{field}{':~0' * (is_phrase and field == TEXT)}]"
        for text, is_phrase in distinct.values()
        for field in fields
    )
    return f"({' OR '.join(tagged)})"


def subject_headings(terms: Iterable[Term], syntax: str) -> str:
    """Both engines explode a heading that is written like this."""
    names = [(" ".join(_NOT_IN_HEADING.sub(" ", term.text).split()), term.field) for term in terms]
    if syntax == OVID:
        return joined(
            [f'exp "{name}"/' if field == HEADING else f'"{name}".nm.' for name, field in names], "or", syntax
        )
    return joined([f'"{name}"[{field}]' for name, field in names], "or", syntax)


def joined(parts: Iterable[str], operator: str, syntax: str) -> str:
    parts = list(filter(None, parts))
    text = f" {operator if syntax == OVID else operator.upper()} ".join(parts)
    return f"({text})" if len(parts) > 1 else text


def line_name(number: int, syntax: str) -> str:
    return f"{number}" if syntax == OVID else f"#{number}"
