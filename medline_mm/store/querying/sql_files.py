"""The files of sql/, which a wheel holds inside the package and a checkout beside it."""

import re
from pathlib import Path

_PACKAGE = Path(__file__).resolve().parents[2]
SQL_FOLDER = _PACKAGE / "sql" if (_PACKAGE / "sql").is_dir() else _PACKAGE.parent / "sql"


def read_sql(name: str) -> str:
    return (SQL_FOLDER / f"{name}.sql").read_text(encoding="utf-8")


def with_fragments(sql: str) -> str:
    """A line `@name` stands for a file of sql/fragments/."""
    return re.sub(r"(?m)^ *@([\w-]+)$", lambda line: with_fragments(read_sql(f"fragments/{line[1]}")), sql)
