"""The sections of a name's page. Each is asked for on its own."""

from collections import Counter
from typing import NamedTuple

import numpy as np
from starlette.exceptions import HTTPException

from medline_mm.names.spelling import case_agrees
from medline_mm.text.excerpts import sentence_around
from medline_mm.text.labels import other_kinds
from medline_mm.text.plain import plain_name
from medline_mm.web.explore.catalog import search_keys
from medline_mm.web.explore.rows import Row, as_rows, ask, citations_with_passages
from medline_mm.web.explore.served_run import Reading
from medline_mm.web.explore.structure import structure_of

# Past this, the ranking of companions hardly changes, and Postgres would read much of `mentions`.
TOGETHER_CITATIONS = 5000
_ALL = 10**9


class Wanted(NamedTuple):
    name: str
    label: str = ""
    match_case: bool = False


class NamePage:
    def __init__(self, reading: Reading, wanted: Wanted) -> None:
        self.reading, self._match_case = reading, wanted.match_case
        typed = plain_name(wanted.name).strip()
        self._every_form = ask(reading.memory, "forms", name=typed)
        self._any_label = [row for row in self._every_form if not wanted.match_case or row["name"] == typed]
        self._forms = [row for row in self._any_label if wanted.label in ("", row["label"])]
        if not self._forms:
            label = f" with the label {wanted.label[:80]!r}" if wanted.label else ""
            raise HTTPException(404, f"this run has no name {typed[:200]!r}{label}")
        self.names = [form["name"] for form in _totals(self._forms, "name")]
        self.name = typed if typed in self.names and not case_agrees(typed, self.names[0]) else self.names[0]
        # A label that changes nothing is left out, which spares reading its column.
        label = wanted.label if len(self._forms) < len(self._any_label) else ""
        self._mentions: Row = {"names": self.names, "label": label}

    def summary(self) -> Row:
        years = [row[end] for row in self._forms for end in ("first_year", "last_year") if row[end]]
        forms = self._every_form
        if len(forms) > len(spellings := list({row["name"] for row in forms})):
            forms = ask(self.reading.database, "places", names=spellings)
        own = self._forms if self._mentions["label"] else [row for row in forms if row["name"] in self.names]
        # `links` is by name alone, and insulin the gene must not get the identifier of insulin the drug.
        unlinked = other_kinds([row["label"] for row in self._every_form])
        linked = [row["name"] for row in self._forms if row["label"] not in unlinked]
        return {
            "name": self.name,
            "mentions": sum(row["mentions"] for row in own),
            "score": max(row["score"] for row in self._forms),
            "first_year": min(years, default=None),
            "last_year": max(years, default=None),
            "labels": _totals(self._any_label, "label"),
            "forms": _totals(forms, "name"),
            "links": ask(self.reading.memory, "identifiers", names=linked) if linked else [],
            "structure": structure_of(self.reading.database, self.names)
            if self.reading.catalog.has_structures
            else None,
            "concepts": ask(self.reading.memory, "named-concepts", names=[self.name]),
        }

    def _pmids(self) -> np.ndarray:
        return self.reading.catalog.citations.pmids(self.reading.database, "pmids", **self._mentions)

    def trend(self) -> Row:
        return self.reading.catalog.citations.trend(self._pmids())

    def sentences(self, limit: int, offset: int) -> tuple[list[Row], int]:
        database, found = self.reading.database, self._pmids()
        pmids = found[offset : offset + limit].tolist()
        if not pmids:
            return [], len(found)
        citations = citations_with_passages(database, pmids)
        rows = []
        for mention in ask(database, "first-mentions", **self._mentions, pmids=pmids):
            citation = citations[mention["pmid"]]
            sentence = sentence_around(citation[mention["section"]], mention["start"], mention["end"])
            rows.append(citation | mention | sentence._asdict())
        return rows, len(found)

    def together(self, limit: int, offset: int) -> tuple[list[Row], Row]:
        """With the number of companions, and how many citations were looked at."""
        found = self._pmids()
        pmids = found[:TOGETHER_CITATIONS].tolist()
        values: Row = {"names": self.names, "match_case": self._match_case, "limit": limit, "offset": offset}
        rows = ask(self.reading.database, "together", pmids=pmids or [0], **values)
        sizes = {"total": rows[0]["total"], "citations": len(pmids), "is_complete": len(pmids) == len(found)}
        return [row for row in rows if row["name"] is not None], sizes

    def acronyms(self) -> list[Row]:
        """Those that stand for the name, and then what the name stands for."""
        [key] = search_keys([self.name])
        short = ask(self.reading.memory, "acronyms", name=self.name, key=key)
        values = {"acronym": self.name, "limit": _ALL}
        meanings = as_rows(self.reading.memory.ask("meanings", values, self._match_case))
        rows = [row | {"is_meaning": False} for row in short] + [
            row | {"is_meaning": True} for row in meanings
        ]
        other_ends = [row["definition" if row["is_meaning"] else "acronym"] for row in rows]
        known = {row["name"] for row in ask(self.reading.memory, "known", names=other_ends)} if rows else ()
        return [row | {"is_name": end in known} for row, end in zip(rows, other_ends, strict=True)]


def _totals(forms: list[Row], column: str) -> list[Row]:
    """The commonest first."""
    counts: Counter[str] = Counter()
    for form in sorted(forms, key=lambda form: form[column]):
        counts[form[column]] += form["mentions"]
    return [{column: value, "mentions": mentions} for value, mentions in counts.most_common()]
