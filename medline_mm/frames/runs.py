"""`open_run`: a finished run's tables and queries, as Arrow tables."""

import warnings

import pyarrow as pa

from medline_mm.store.querying.database import Answer, open_database
from medline_mm.store.tables import TABLES
from medline_mm.support.errors import InputError
from medline_mm.support.files import Location


class Run:
    """What `open_run` gives. It holds nothing open, so each answer is of the run as it then is."""

    def __init__(self, source: Location, schema: str | None) -> None:
        self._source, self._schema = source, schema

    @property
    def tables(self) -> list[str]:
        """The names of those that have rows."""
        with open_database(self._source, self._schema) as database:
            return list(filter(database.has_rows, TABLES))

    def table(self, name: str) -> pa.Table:
        """A whole table. For a large one, ask `sql` for the part that you need."""
        if name not in TABLES:
            raise InputError(f"no table is called {name!r}; a run has {', '.join(TABLES)}")
        return (
            self.sql(f"SELECT * FROM {name}").cast(TABLES[name])
            if name in self.tables
            else TABLES[name].empty_table()
        )

    def query(self, query: str, /, *, match_case: bool = False, **values: object) -> pa.Table:
        """One of the ready queries. If it finds nothing, a warning says why."""
        with open_database(self._source, self._schema) as database:
            rows = _table(database.ask(query, values, match_case))
            if not len(rows):
                warnings.warn(database.why_empty(query, values, match_case), stacklevel=2)
            return rows

    def sql(self, text: str, /, **values: object) -> pa.Table:
        """Your own query, in which `$name` stands for the value given as `name`."""
        with open_database(self._source, self._schema) as database:
            return _table(database.sql(text, values or None))


def _table(answer: Answer) -> pa.Table:
    columns = list(zip(*answer.rows, strict=True)) or [()] * len(answer.columns)
    # An article with no PMID shows its PMCID in that column.
    is_mixed = (len({type(value) for value in own} & {int, str}) > 1 for own in columns)
    arrays = [pa.array(map(str, own) if mixed else own) for own, mixed in zip(columns, is_mixed, strict=True)]
    return pa.table(arrays, answer.columns)


def open_run(source: Location, schema: str | None = None) -> Run:
    """A run's folder, or a Postgres URL with the `schema` that holds it. It needs no Java.

    Each answer is an Arrow table, whose `to_pandas()` gives a DataFrame:

        run = medline_mm.open_run("out/run")
        run.query("trend", concept="ibuprofen").to_pandas()
        run.sql("SELECT * FROM names WHERE label = $label", label="disease")
    """
    with open_database(source, schema):  # so that a mistyped one fails now
        return Run(source, schema)
