"""Which citations have a name or a concept, and in which years."""

import threading
from functools import lru_cache
from typing import Any

import numpy as np
import pyarrow as pa

from medline_mm.store.querying.database import Database
from medline_mm.web.explore.rows import Row, ask

NAMES_KEPT = 32
_NO_YEAR = 0


class _Lookup:
    def __init__(self) -> None:
        self.turn = threading.Lock()
        self.pmids: np.ndarray | None = None


class CitationIndex:
    def __init__(self, citations: pa.Table) -> None:
        pmids = citations["pmid"].to_numpy()
        order = np.argsort(pmids, kind="stable")
        self._pmids = pmids[order]
        self._years = citations["year"].fill_null(_NO_YEAR).to_numpy()[order]
        self._all_by_year = _counts(self._years)
        self._lookups = lru_cache(NAMES_KEPT)(lambda *_: _Lookup())
        self._choosing = threading.Lock()

    def __len__(self) -> int:
        return len(self._pmids)

    def pmids(self, database: Database, question: str, **values: Any) -> np.ndarray:
        """Highest first. In a folder this reads a whole table, so a page's sections share one reading."""
        with self._choosing:
            lookup = self._lookups(question, repr(values))
        with lookup.turn:
            if lookup.pmids is None:
                [found] = ask(database, question, **values)
                lookup.pmids = np.sort(np.array(found["pmids"] or [], np.int64))[::-1]
            return lookup.pmids

    def trend(self, pmids: np.ndarray) -> Row:
        found = _counts(self._years.take(np.searchsorted(self._pmids, pmids), mode="clip"))
        years = [
            {"year": year, "documents": found.get(year, 0), "citations": citations}
            | {"per_1000": 1000 * found.get(year, 0) / citations}
            for year, citations in self._all_by_year.items()
            if year != _NO_YEAR
        ]
        return {"documents": len(pmids), "undated": found.get(_NO_YEAR, 0), "years": years}


def _counts(years: np.ndarray) -> dict[int, int]:
    return dict(zip(*(column.tolist() for column in np.unique(years, return_counts=True)), strict=True))
