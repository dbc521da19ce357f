"""Questions put to a run folder or to Postgres, in one way."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from itertools import chain
from typing import Any, NamedTuple

from medline_mm.store import duck
from medline_mm.store.postgres import reading
from medline_mm.store.postgres.connection import is_database_url
from medline_mm.store.ready_queries import EVERY_LABEL, LABEL, find_query
from medline_mm.store.run_folder import RunFolder
from medline_mm.support.errors import InputError
from medline_mm.support.files import Location

ROWS_PER_FETCH = 1000
_PLACE_IN_PASSAGE = ["passage", "start_offset", "end_offset"]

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

    def ask(self, query: str, values: Values | None = None, match_case: bool = False) -> Answer:
        ready = find_query(query)
        bound = ready.bind(values or {})
        if bound.get(LABEL, EVERY_LABEL) != EVERY_LABEL:
            self._check_label(bound[LABEL])
        answer = self.sql(ready.sql, bound | {"match_case": match_case})
        return _with_sentences(answer) if answer.columns[-3:] == _PLACE_IN_PASSAGE else answer

    def _check_label(self, label: object) -> None:
        sql = "SELECT 1 FROM names WHERE folded(label) = folded($label) LIMIT 1"
        if not list(self.sql(sql, {LABEL: label}).rows):
            known = ", ".join(row[0] for row in self.sql("SELECT DISTINCT label FROM names ORDER BY 1").rows)
            raise InputError(f"no name has the label {label!r:.60}; the run has {known or 'none'}")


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

    rows = ((*row[:-3], "".join(sentence_around(*row[-3:]))) for row in answer.rows)
    return Answer([*answer.columns[:-3], "sentence"], rows)
