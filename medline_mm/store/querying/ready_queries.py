"""The questions in sql/queries/, and the values that they take.

A file opens with a summary and its parameters. `$name` is a bound value; a line `@name` is a file of
sql/fragments/. A query that takes a name may have a twin in by-concept/, which answers for `concept=`.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cache

from medline_mm.store.querying.sql_files import SQL_FOLDER, read_sql, with_fragments
from medline_mm.support.errors import InputError
from medline_mm.text.plain import plain_name
from medline_mm.text.relation_types import type_or_verb, usual_type

WHOLE_NUMBERS = {"limit", "since"}  # every other parameter is a name
LONGEST_NAME = 10_000
# It is only ever given by name, or the second word of an unquoted name would be taken for it.
LABEL, EVERY_LABEL = "label", "*"
CONCEPT, OTHER, TYPE, BELOW = "concept", "other", "type", "below"
ANY = "*"
SECTION = "section"  # every query that reads mentions takes it, and only by name
_YES_OR_NO = {"yes": True, "true": True, "1": True, "no": False, "false": False, "0": False}


@dataclass(frozen=True)
class ReadyQuery:
    name: str
    summary: str
    parameters: dict[str, str | None]  # each with its default, if it has one
    sql: str

    @property
    def usage(self) -> str:
        shown = (
            f"[{name}={default}]" if default else "concept=CONCEPT" if name == CONCEPT else name.upper()
            for name, default in self.parameters.items()
        )
        return " ".join([self.name, *shown])

    @property
    def reads_mentions(self) -> bool:
        return self.name not in ("variants", "meanings")

    def values_from(self, words: Sequence[str]) -> dict[str, str]:
        """Words as typed: `limit=5` names its parameter, and the others fill the rest in order."""
        pairs, keys = [word.partition("=") for word in words], (*self.parameters, SECTION)
        # A name such as `C=O` holds an equals sign too.
        named = {key.lower(): value for key, sign, value in pairs if sign and key.lower() in keys}
        plain = ["".join(pair) for pair in pairs if not (pair[1] and pair[0].lower() in keys)]
        unnamed = [name for name in self.parameters if name not in (*named, LABEL, BELOW)]
        if len(plain) > len(unnamed):
            raise self._misused("too many values (put a name with spaces in quotes)")
        return dict(zip(unnamed, plain, strict=False)) | named

    def bind(self, values: Mapping[str, object]) -> dict[str, object]:
        if unknown := sorted(
            set(values) - set(self.parameters) - ({SECTION} if self.reads_mentions else set())
        ):
            raise self._misused(f"no parameter is called {unknown[0]}")
        return {
            name: self._checked(name, values.get(name, default)) for name, default in self.parameters.items()
        }

    def _checked(self, name: str, value: object) -> int | str | bool:
        text = plain_name("" if value is None else str(value)).strip()
        if not text and name == LABEL:
            return EVERY_LABEL
        if not text:
            raise self._misused(f"{name} is missing")
        if name == TYPE:
            return type_or_verb(text) or usual_type(text[:LONGEST_NAME])
        if name == BELOW:
            if text.lower() not in _YES_OR_NO:
                raise self._misused(f"below must be yes or no, not {text[:40]!r}")
            return _YES_OR_NO[text.lower()]
        if name in WHOLE_NUMBERS:
            if not re.fullmatch(r"[0-9]{1,18}", text):
                raise self._misused(
                    f"{name} must be a whole number, not {text!r} (put a name with spaces in quotes)"
                )
            return int(text)
        if len(text) > LONGEST_NAME or re.search("[\0\ud800-\udfff]", text):
            raise self._misused(f"{name} must be text of at most {LONGEST_NAME:,} characters")
        return text

    def _misused(self, cause: str) -> InputError:
        return InputError(f"{cause}; usage: {self.usage}")


@cache
def ready_queries() -> dict[str, ReadyQuery]:
    return {path.stem: _read(path.stem) for path in sorted((SQL_FOLDER / "queries").glob("*.sql"))}


@cache
def concept_twins() -> dict[str, ReadyQuery]:
    return {
        path.stem: _read(f"by-concept/{path.stem}")
        for path in (SQL_FOLDER / "queries/by-concept").glob("*.sql")
    }


def find_query(name: str, given: Iterable[str] = ()) -> ReadyQuery:
    """`given` are the names of the values, or the words as typed."""
    queries, wanted = ready_queries(), name.lower().replace("_", "-")
    if wanted not in queries:
        choices = get_close_matches(wanted, queries, 1) or queries
        raise InputError(f"no ready query is called {name}; try {', '.join(choices)}")
    by_concept = any(word.lower().partition("=")[0] == CONCEPT for word in given)
    return concept_twins().get(wanted, queries[wanted]) if by_concept else queries[wanted]


def _read(name: str) -> ReadyQuery:
    summary, declared, body = read_sql(f"queries/{name}").split("\n", 2)
    pairs = (word.partition("=") for word in declared.removeprefix("-- parameters:").split())
    body = with_fragments(body)
    parameters = {key: default or None for key, _, default in pairs}
    return ReadyQuery(
        name.rpartition("/")[2], summary.removeprefix("-- "), parameters, re.sub(r"(?m)^ *--.*\n", "", body)
    )
