"""Entries from the MeSH headings of citations, for a vocabulary that needs no download."""

from collections.abc import Iterator

import pyarrow as pa

from medline_mm.formats.lexicons.entries import Entry, Publication
from medline_mm.formats.lexicons.mesh import TERMS
from medline_mm.text.labels import CHEMICAL, DISEASE

PUBLICATION = Publication("MeSH headings of a run", "", TERMS)
# NLM allows these qualifiers with diseases, and with little else.
DISEASE_QUALIFIERS = (
    *("chemically induced", "complications", "congenital", "diagnosis", "diet therapy", "drug therapy"),
    *("epidemiology", "etiology", "mortality", "prevention & control", "radiotherapy", "therapy"),
)


def heading_entries(headings: pa.Table) -> Iterator[Entry]:
    """Each row has an `identifier`, its `names`, and whether it ever `is_substance` and ever `is_disease`."""
    for row in headings.to_pylist():
        label = CHEMICAL if row["is_substance"] else DISEASE if row["is_disease"] else None
        yield from (Entry(row["identifier"], name, label) for name in row["names"])
