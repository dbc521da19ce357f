"""Which of a citation's texts a model tags."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

import pyarrow as pa
import pyarrow.compute as pc

from medline_mm.support.errors import InputError

ENGLISH, FRENCH = "eng", "fre"
VERNACULAR_TITLE = "vernacular_title"
# MEDLINE has these in English, whatever the article's language.
ENGLISH_SECTIONS = ("title", "abstract")
SECTIONS = (*ENGLISH_SECTIONS, VERNACULAR_TITLE)


@dataclass(frozen=True)
class Sections:
    names: tuple[str, ...] = ENGLISH_SECTIONS
    language: str = ENGLISH  # the model's

    @classmethod
    def of(cls, language: str, typed: Iterable[str] | None = None) -> "Sections":
        """Those that a user typed, in a fixed order, or else those in the model's language."""
        words = {word for item in typed or () for word in re.findall(r"[^,\s]+", item)}
        wanted = {word.lower().replace("-", "_") for word in words}
        if unknown := wanted - set(SECTIONS):
            raise InputError(
                f"no section is called {min(unknown)!r}; --sections takes {', '.join(SECTIONS)}, "
                "and goes after the files"
            )
        default = ENGLISH_SECTIONS if language == ENGLISH else (VERNACULAR_TITLE,)
        return cls(tuple(name for name in SECTIONS if name in wanted) or default, language)

    def __str__(self) -> str:
        own = f"{VERNACULAR_TITLE} (language {self.language})"
        return ", ".join(own if self._is_by_language(name) else name for name in self.names)

    @property
    def absence(self) -> str:
        return f"nothing was tagged, as no citation has text in {self}; --sections chooses other texts"

    @property
    def has_body(self) -> bool:
        """A full text is tagged if abstracts are."""
        return "abstract" in self.names

    def texts(self, citations: pa.Table) -> dict[str, pa.ChunkedArray]:
        """Each section's column, with null for what is not to be tagged."""
        return {
            name: pc.if_else(self._in_language(citations["language"]), citations[name], None)
            if self._is_by_language(name)
            else citations[name]
            for name in self.names
        }

    def _is_by_language(self, name: str) -> bool:
        return name == VERNACULAR_TITLE and self.language != ENGLISH

    def _in_language(self, listed: pa.ChunkedArray) -> pa.ChunkedArray:
        """A user's own table may state no language, and is then taken to be in the model's."""
        pattern = rf"\b{re.escape(self.language)}\b"
        return pc.match_substring_regex(listed, pattern, ignore_case=True).fill_null(True)
