"""The relations of a selection's concepts, and their evidence."""

from collections import defaultdict

from starlette.exceptions import HTTPException

from medline_mm.store.querying.database import relation_ends
from medline_mm.store.querying.ready_queries import ANY
from medline_mm.web.explore.rows import Row, as_rows, ask, citations_with_passages, sql_of
from medline_mm.web.explore.selection import Selection, marked, meaning_of
from medline_mm.web.explore.served_run import Reading

MOST_RELATIONS = 10_000  # how far a list can be paged
RETRACTED = "Retracted Publication"


def relations_of(selection: Selection, name: str, limit: int, offset: int) -> tuple[list[Row], list[Row]]:
    """Those of its first group: with its later groups or, if it has none, with anything. Then the verbs."""
    database, (own, *others) = selection.reading.database, selection.members
    if not selection.reading.catalog.totals["has_relations"]:
        return [], []
    ends = relation_ends(own, sorted(set().union(*others)) if others else None)
    values = ends | {"type": name, "label": ANY, "limit": min(offset + limit, MOST_RELATIONS)}
    rows = as_rows(database.bound(sql_of("relations"), values, selection.section))[offset:]
    return rows, as_rows(database.bound(sql_of("verbs"), ends, selection.section))


def evidence_of(
    reading: Reading, subject: str, other: str, name: str, limit: int, offset: int
) -> tuple[list[Row], int]:
    if not reading.catalog.totals["has_relations"]:
        raise HTTPException(404, "this run has no relations; `medline-mm relate` finds them")
    ends = [meaning_of(reading, typed).identifier for typed in (subject, other)]
    found = ask(reading.database, "evidence", subject=ends[0], object=ends[1], type=name)
    page = found[offset : offset + limit]
    pmids, places = [row["pmid"] for row in page] or [0], defaultdict(list)
    for place in ask(reading.database, "concept-places", pmids=pmids):
        if place["identifier"] in ends:
            places[place["pmid"]].append(place)
    citations = citations_with_passages(reading.database, pmids)
    rows = []
    for row in page:
        citation = citations[row["pmid"]]
        sentence = marked(citation, row, places[row["pmid"]])
        is_retracted = RETRACTED in (citation["publication_types"] or ())
        rows.append(citation | row | {"sentences": [sentence], "is_retracted": is_retracted})
    return rows, len(found)
