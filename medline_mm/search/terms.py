"""The terms of a search, and the blocks that they make."""

import re
import unicodedata
from dataclasses import dataclass, field

# PubMed's names for the fields.
TEXT, HEADING, ACTION, SUPPLEMENTARY = "tiab", "mh", "pa", "nm"


def words_in(text: str) -> tuple[str, ...]:
    """As both engines index it: with no case and no punctuation."""
    return tuple(re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", text).lower()))


def choice_key(choice: str) -> tuple[tuple[str, ...], bool]:
    return words_in(choice), choice.endswith("*")


@dataclass
class Term:
    text: str
    source: str
    field: str = TEXT
    uses: int = 0  # how many of the run's citations have it as a name
    caution: str | None = None  # why it is left out unless it is asked for
    is_ambiguous: bool = False  # known to be, so that no indexing can speak for it
    is_truncated: bool = False
    is_wanted: bool = True
    folded_into: str | None = None  # a term that finds all that this one would

    @property
    def words(self) -> tuple[str, ...]:
        return words_in(self.text)

    @property
    def shown(self) -> str:
        return self.text + "*" * self.is_truncated

    @property
    def choice(self) -> str:
        """How `--keep` and `--drop` name it."""
        return self.shown if self.field == TEXT else f"{self.text}[{self.field}]"

    @property
    def is_used(self) -> bool:
        return self.is_wanted and not self.folded_into


@dataclass
class Block:
    """Terms that are joined by OR."""

    title: str
    terms: list[Term] = field(default_factory=list)
    identifiers: list[str] = field(default_factory=list)  # of its concepts and all their members

    def used(self, *fields: str) -> list[Term]:
        return [term for term in self.terms if term.is_used and term.field in fields]

    @property
    def headings(self) -> list[Term]:
        return self.used(HEADING, ACTION, SUPPLEMENTARY)


def fold(terms: list[Term]) -> None:
    """Marks each wanted text word that holds another, as "acute kidney injury" holds "kidney injury"."""
    phrases: dict[tuple[str, ...], Term] = {}
    stems: dict[str, Term] = {}
    wanted = [term for term in terms if term.field == TEXT and term.is_wanted]
    for term in sorted(
        wanted, key=lambda term: (len(term.words), not term.is_truncated, len(term.text) * term.is_truncated)
    ):
        words = term.words
        parts = (words[first:end] for first in range(len(words)) for end in range(first + 1, len(words) + 1))
        beginnings = (word[:size] for word in words for size in range(4, len(word) + 1))
        holder = next(filter(None, map(stems.get, beginnings)), None) or next(
            filter(None, map(phrases.get, parts)), None
        )
        term.folded_into = holder.shown if holder else None
        if not holder and term.is_truncated:
            stems[words[0]] = term
        elif not holder:
            phrases[words] = term
