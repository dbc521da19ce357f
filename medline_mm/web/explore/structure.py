"""The structure that a page shows."""

from collections.abc import Sequence

from medline_mm.discovery.drawing import picture
from medline_mm.store.querying.database import Database
from medline_mm.web.explore.rows import Row, ask


def structure_of(database: Database, names: Sequence[str]) -> Row | None:
    """That of the first of these names that has one."""
    rows = ask(database, "structure", names=list(names)) if names else []
    first = min(rows, key=lambda row: names.index(row["name"]), default=None)
    return first and first | {"picture": picture(first["smiles"])}
