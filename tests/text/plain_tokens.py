"""The tokenizer as a regular expression over the kinds of a text's characters."""

import re
from functools import cache
from typing import NamedTuple

from medline_mm.text.sentences import sentence_spans
from medline_mm.text.tokens import MAX_SENTENCE_TOKENS, alphabet

# A letter for each kind: space, other, digit, Greek, upper case, lower case, and an accent's mark.
_KIND_LETTERS = " .0gAa~"
_TOKEN = re.compile(r"A[A~]*[a~]*|a[a~]*|0[0~]*|g[g~]*|\.~*")


class Token(NamedTuple):
    start: int
    end: int
    text: str


class _Translation(dict[int, str]):
    """One column of the alphabet, for `str.translate`."""

    def __init__(self, column: list[str]) -> None:
        self._column = column

    def __missing__(self, code: int) -> str:
        return self.setdefault(code, self._column[min(code, len(self._column) - 1)])


@cache
def _translations() -> tuple[_Translation, _Translation, _Translation]:
    plain, lower, kinds = (column.tolist() for column in alphabet())
    letters = [_KIND_LETTERS[kind] for kind in kinds]
    unmarked = ["" if letter == "~" else chr(code) for code, letter in zip(plain, letters, strict=True)]
    return _Translation(unmarked), _Translation(list(map(chr, lower))), _Translation(letters)


def plain_form(text: str) -> str:
    return text.translate(_translations()[0])


def lower_case(text: str) -> str:
    return text.translate(_translations()[1])


def kinds_of(text: str) -> str:
    return text.translate(_translations()[2])


def loose_form(text: str) -> str:
    """In lower case, without a plural's s."""
    plain = plain_form(text)
    return lower_case(plain[:-1] if plain.endswith("s") and len(plain) > 3 else plain)


def plain_sentences(text: str) -> list[list[Token]]:
    kinds, sentences = kinds_of(text), []
    for start, end in sentence_spans(text):
        tokens = [Token(*at.span(), text[at.start() : at.end()]) for at in _TOKEN.finditer(kinds, start, end)]
        sentences += [
            tokens[at : at + MAX_SENTENCE_TOKENS] for at in range(0, len(tokens), MAX_SENTENCE_TOKENS)
        ]
    return sentences
