"""Questions put to a run folder or to Postgres, in one way."""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from itertools import chain
from typing import Any, NamedTuple

from medline_mm.store.postgres import reading
from medline_mm.store.postgres.connection import is_database_url
from medline_mm.store.querying import duck
from medline_mm.store.querying.concept_lookup import meanings_of, nearest_name, one_concept
from medline_mm.store.querying.ready_queries import (
    ANY,
    BELOW,
    CONCEPT,
    EVERY_LABEL,
    LABEL,
    OTHER,
    SECTION,
    TYPE,
    find_query,
)
from medline_mm.store.querying.sql_files import with_fragments
from medline_mm.store.run_folder import RunFolder
from medline_mm.support.errors import InputError
from medline_mm.support.files import Location
from medline_mm.text.full_text import section_kind, shown_id
from medline_mm.text.relation_types import CHEMICALS_VERBS, TYPES, type_or_verb

ROWS_PER_FETCH = 1000
_PLACE_IN_PASSAGE = ["passage", "start_offset", "end_offset"]
_NAMED = (
    "SELECT 1 FROM names WHERE folded(name) = folded($name) AND (NOT $match_case OR name = $name) LIMIT 1"
)
_MEMBERS = with_fragments("WITH RECURSIVE\n@below\nSELECT identifier FROM members")
_MAKERS = {
    "concepts": "`medline-mm link RUN --vocabulary VOCABULARY` gives it some",
    "relations": "`medline-mm relate RUN` finds them, in a run of --model biomed that has concepts",
}

Values = Mapping[str, object]


class Answer(NamedTuple):
    columns: list[str]
    rows: Iterator[tuple[Any, ...]]  # read them before the next question


class Database:
    """For one thread at a time. A failed query ends the `with` block in an `InputError`."""

    def __init__(self, execute: Callable[[str, Values | None], Any]) -> None:
        self._execute = execute  # gives a cursor

    def sql(self, text: str, values: Values | None = None) -> Answer:
        """`$name` in the text is bound to `values["name"]`."""
        cursor = self._execute(text, values)
        first = cursor.fetchmany(ROWS_PER_FETCH)  # a streaming cursor has no columns before this
        rest = chain.from_iterable(iter(lambda: cursor.fetchmany(ROWS_PER_FETCH), []))
        return Answer([column[0] for column in cursor.description or []], chain(first, rest))

    def rows(self, text: str, values: Values | None = None) -> list[tuple[Any, ...]]:
        return list(self.sql(text, values).rows)

    def has_rows(self, table: str) -> bool:
        """A schema that the first release loaded lacks the later tables."""
        listed = (
            "SELECT 1 FROM information_schema.tables WHERE table_name = $name AND table_schema = "
            "current_schema()"
        )
        return bool(self.rows(listed, {"name": table}) and self.rows(f"SELECT 1 FROM {table} LIMIT 1"))

    def fitted(self, sql: str) -> str:
        """Without each line that ends in `-- if TABLE`, unless that table has rows."""
        return re.sub(r"(?m)^(.*) -- if (\w+)$", lambda line: line[1] * self.has_rows(line[2]), sql)

    def ask(self, query: str, values: Values | None = None, match_case: bool = False) -> Answer:
        ready = find_query(query, values or ())
        bound = {BELOW: True, "match_case": match_case} | ready.bind(values or {})
        if bound.get(LABEL, EVERY_LABEL) != EVERY_LABEL:
            self._check_label(bound[LABEL])
        if CONCEPT in ready.name or CONCEPT in bound:
            self.require("relations" if OTHER in bound else "concepts")
        for name in (CONCEPT, OTHER):
            if (typed := str(bound.get(name, ANY))) != ANY:
                meaning = one_concept(meanings_of(self.rows, typed), typed, str(bound.get(LABEL, "")))
                bound[name] = meaning.identifier if meaning else ""
        if OTHER in bound:
            self._check_type(bound[TYPE])
            bound |= relation_ends(*(self._members(bound[name], bound[BELOW]) for name in (CONCEPT, OTHER)))
        answer = self.bound(
            ready.sql, bound, section_kind(str(values[SECTION])) if values and SECTION in values else None
        )
        return _with_sentences(answer) if answer.columns[-3:] == _PLACE_IN_PASSAGE else answer

    def bound(self, sql: str, values: Values, section: str | None = None) -> Answer:
        """For SQL that is to be `fitted`, and that need not use every value.

        It sees one kind of `section`.
        """
        sql = self.fitted(sql)
        if section:
            [(schema,)] = self.rows("SELECT current_schema()")
            views = "@in-section" + "\n,\n@concepts-in-section" * self.has_rows("concepts")
            views = re.sub(r"(?m)^--.*", "", with_fragments(views)).format(schema=f'"{schema}"')
            sql, values = f"WITH {views}\nSELECT * FROM ({sql}\n) AS answer", {**values, SECTION: section}
        return self.sql(
            sql, {name: value for name, value in values.items() if re.search(rf"\${name}\b", sql)}
        )

    def _members(self, concept: object, below: object) -> list[str] | None:
        rows = self.rows(_MEMBERS, {CONCEPT: concept, BELOW: below}) if concept != ANY else None
        return None if rows is None else [identifier for (identifier,) in rows]

    def require(self, table: str) -> None:
        if not self.has_rows(table):
            raise InputError(f"this run has no {table}; {_MAKERS[table]}")

    def _check_type(self, name: object) -> None:
        if name in (ANY, type_or_verb(str(name))):
            return
        if name not in {own for (own,) in self.rows("SELECT DISTINCT type FROM relations")}:
            known = ", ".join([*CHEMICALS_VERBS.values(), *TYPES])
            raise InputError(f"no relation has the type or verb {name!r:.60}; give one of {known}")

    def why_empty(self, query: str, values: Values, match_case: bool = False) -> str:
        """For a ready query that gave no rows."""
        bound = find_query(query, values).bind(values)
        given = [
            str(bound[name]) for name in (CONCEPT, OTHER, "name", "acronym") if bound.get(name, ANY) != ANY
        ]
        unknown = (one for one in given if CONCEPT in bound and not meanings_of(self.rows, one))
        typed = next(unknown, "".join(given[:1]))
        meanings = meanings_of(self.rows, typed) if typed and self.has_rows("concepts") else []
        if CONCEPT in bound and typed and not meanings:
            cause, table = f"No concept that this run mentions is called {typed!r:.80}.", "concept_names"
        elif (
            typed
            and CONCEPT not in bound
            and not self.rows(_NAMED, {"name": typed, "match_case": match_case})
        ):
            cause, table = f"This run has no name {typed!r:.80}.", "names"
        else:
            return (
                "Nothing in this run fits these values."
                if not typed
                else f"The run has {typed!r:.80}, but nothing fits."
            )
        if meanings:
            return f"{cause} It knows the concept under other names: try concept={meanings[0].identifier}"
        nearest = nearest_name(self.rows, table, typed)
        return f"{cause} Did you mean {nearest!r}?" if nearest else cause

    def _check_label(self, label: object) -> None:
        sql = "SELECT 1 FROM names WHERE folded(label) = folded($label) LIMIT 1"
        if not list(self.sql(sql, {LABEL: label}).rows):
            known = ", ".join(row[0] for row in self.sql("SELECT DISTINCT label FROM names ORDER BY 1").rows)
            raise InputError(f"no name has the label {label!r:.60}; the run has {known or 'none'}")


def relation_ends(own: list[str] | None, others: list[str] | None) -> dict[str, object]:
    """The values of the fragment `related`. None stands for any concept."""
    return {"own": own or [""], "any_own": own is None, "others": others or [""], "any_other": others is None}


@contextmanager
def open_database(source: Location, schema: str | None = None) -> Iterator[Database]:
    if is_database_url(str(source)):
        with reading.connect(str(source), schema) as server:
            yield Database(partial(reading.execute, server))
    elif schema:
        raise InputError("--schema goes with a Postgres URL, not with a run folder")
    else:
        with duck.connect(RunFolder(source)) as connection:
            yield Database(partial(duck.execute, connection))


def _with_sentences(answer: Answer) -> Answer:
    from medline_mm.text.excerpts import sentence_around  # loads compiled code, which takes a moment

    at = answer.columns.index("pmid")
    rows = (
        (
            *row[:at],
            row[at] if row[at] > 0 else shown_id(row[at]),
            *row[at + 1 : -3],
            "".join(sentence_around(*row[-3:])),
        )
        for row in answer.rows
    )
    return Answer([*answer.columns[:-3], "sentence"], rows)
