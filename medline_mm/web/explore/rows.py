"""Running the questions of sql/web/."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from medline_mm.store.querying.database import Answer, Database
from medline_mm.store.querying.sql_files import read_sql, with_fragments

Row = dict[str, Any]

# DuckDB passes a list of constants down to Parquet's reader; a list value it only joins with.
LONGEST_SPELLED_LIST = 250


def as_rows(answer: Answer) -> list[Row]:
    return [dict(zip(answer.columns, row, strict=True)) for row in answer.rows]


def ask(database: Database, question: str, section: str | None = None, **values: Any) -> list[Row]:
    """A list is bound where the SQL says `IN ($name)`. It must not be empty."""
    text = sql_of(question)
    for name, items in list(values.items()):
        if isinstance(items, list):
            text = text.replace(f"(${name})", f"({_placeholders(name, items, values)})")
    return as_rows(database.bound(text, values, section) if section else database.sql(text, values))


def _placeholders(name: str, items: Sequence[object], values: dict[str, object]) -> str:
    if len(items) > LONGEST_SPELLED_LIST:
        return f"SELECT unnest(${name})"
    del values[name]
    spelled = {f"{name}_{place}": item for place, item in enumerate(items)}
    values.update(spelled)
    return ", ".join(f"${key}" for key in spelled)


@cache
def sql_of(question: str) -> str:
    lines = with_fragments(read_sql(f"web/{question}")).splitlines()
    return "\n".join(line for line in lines if not line.lstrip().startswith("--"))


def citations_with_passages(database: Database, pmids: list[int]) -> dict[int, Row]:
    """A full text's are in `passages`, and each is also under its section's key, as the abstract is."""
    citations: dict[int, Row] = {
        row["pmid"]: row | {"passages": []} for row in ask(database, "citations", pmids=pmids or [0])
    }
    for passage in ask(database, "passages", pmids=pmids) if pmids and database.has_rows("passages") else ():
        citation = citations[passage.pop("pmid")]
        citation["passages"].append(passage)
        citation[passage["section"]] = passage["text"]
    return citations
