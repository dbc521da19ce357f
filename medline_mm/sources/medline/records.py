"""What a MEDLINE file holds, as Python tuples and as Arrow rows."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import pyarrow as pa

BATCH_TEXT = 8 << 20
BATCH_ROWS = 100_000


class Citation(NamedTuple):
    """One record of MEDLINE. An abstract has a line for each section, and languages are joined by ";".

    >>> Citation(pmid=1, title="A made-up title.").version
    1
    """

    pmid: int
    version: int = 1
    year: int | None = None
    journal: str | None = None
    language: str | None = None
    doi: str | None = None
    publication_types: tuple[str, ...] = ()
    title: str = ""
    vernacular_title: str | None = None
    abstract: str | None = None


HEADING, SUBSTANCE, SUPPLEMENTARY, KEYWORD = HEADING_KINDS = (
    "heading",
    "substance",
    "supplementary",
    "keyword",
)


class Heading(NamedTuple):
    """A subject that NLM or the authors gave a citation. It is major if it or any of its qualifiers is."""

    kind: str
    identifier: str | None
    name: str
    major: bool = False
    qualifiers: tuple[str, ...] = ()


class IndexedCitation(Citation):
    """The headings are no field of the tuple, since users' programs unpack it."""

    headings: Sequence[Heading] = ()

    @classmethod
    def of(cls, citation: Citation, headings: Iterable[Heading]) -> "IndexedCitation":
        indexed = cls(*citation)
        indexed.headings = list(headings)
        return indexed


class Deletion(NamedTuple):
    """NLM's order to remove one version of a citation.

    >>> Deletion(pmid=1)
    Deletion(pmid=1, version=1)
    """

    pmid: int
    version: int = 1


Record = Citation | Deletion

HEADINGS = pa.list_(
    pa.struct(
        zip(
            Heading._fields,
            (pa.string(), pa.string(), pa.string(), pa.bool_(), pa.list_(pa.string())),
            strict=True,
        )
    )
)
RECORDS = pa.schema(
    [
        ("pmid", pa.int64()),
        ("version", pa.int32()),
        ("year", pa.int32()),
        ("journal", pa.string()),
        ("language", pa.string()),
        ("doi", pa.string()),
        ("publication_types", pa.list_(pa.string())),
        ("title", pa.string()),
        ("vernacular_title", pa.string()),
        ("abstract", pa.string()),
        ("deleted", pa.bool_()),
        # A table's row without an abstract does not say that the article has none.
        ("abstract_unknown", pa.bool_()),
        ("headings", HEADINGS),
    ]
)


def to_batches(records: Iterable[Record], may_omit_abstracts: bool = False) -> Iterator[pa.Table]:
    """Tables of about `BATCH_TEXT` characters each. A deletion's row is an empty citation, flagged."""
    rows: list[tuple[object, ...]] = []
    size = 0
    for record in records:
        deleted = isinstance(record, Deletion)
        citation = record if isinstance(record, Citation) else Citation(record.pmid, record.version)
        headings = record.headings if isinstance(record, IndexedCitation) else ()
        rows.append((*citation, deleted, may_omit_abstracts and citation.abstract is None, headings))
        size += sum(len(heading.name) + sum(map(len, heading.qualifiers)) for heading in headings)
        size += sum(len(text) for text in (*citation, *citation.publication_types) if isinstance(text, str))
        if size >= BATCH_TEXT or len(rows) >= BATCH_ROWS:
            yield _to_table(rows)
            rows, size = [], 0
    if rows:
        yield _to_table(rows)


def from_batch(batch: pa.Table) -> Iterator[Record]:
    for row in batch.drop_columns("headings").to_pylist():
        if row["deleted"]:
            yield Deletion(row["pmid"], row["version"])
        else:
            row["publication_types"] = tuple(row["publication_types"])
            yield Citation(*(row[name] for name in Citation._fields))


def _to_table(rows: list[tuple[object, ...]]) -> pa.Table:
    return pa.Table.from_arrays(list(zip(*rows, strict=True)), schema=RECORDS)
