"""Made-up MEDLINE files, and reading a run's tables back."""

import gzip
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple
from xml.sax.saxutils import escape

import pyarrow.parquet as pq

from medline_mm.store.tables import TABLES

REPOSITORY = Path(__file__).resolve().parents[1]
SAMPLE = REPOSITORY / "examples" / "made-up-citations.xml"


class Record(NamedTuple):
    pmid: int
    title: str = "Chloroquine in rats."
    abstract: str | None = None
    version: int = 1
    year: int | None = 2000
    languages: Sequence[str] = ()
    vernacular: str | None = None
    headings: Sequence[tuple[str, ...]] = ()  # each an identifier, a name and any qualifiers


def _headings(headings):
    listed = "".join(
        f'<MeshHeading><DescriptorName UI="{identifier}" MajorTopicYN="N">{escape(name)}</DescriptorName>'
        + "".join(f'<QualifierName MajorTopicYN="Y">{escape(one)}</QualifierName>' for one in qualifiers)
        + "</MeshHeading>"
        for identifier, name, *qualifiers in headings
    )
    return listed and f"<MeshHeadingList>{listed}</MeshHeadingList>"


def write_xml(path, records, deletions=()):
    """`deletions` are PMIDs, or pairs of PMID and version."""
    lines = ["<PubmedArticleSet>"]
    for record in records:
        date = f"<Year>{record.year}</Year>" if record.year else ""
        abstract = (
            f"<Abstract><AbstractText>{escape(record.abstract)}</AbstractText></Abstract>"
            if record.abstract
            else ""
        )
        foreign = "".join(f"<Language>{language}</Language>" for language in record.languages)
        if record.vernacular:
            foreign += f"<VernacularTitle>{escape(record.vernacular)}</VernacularTitle>"
        lines.append(
            f'<PubmedArticle><MedlineCitation><PMID Version="{record.version}">{record.pmid}</PMID><Article>'
            f"<Journal><JournalIssue><PubDate>{date}</PubDate></JournalIssue></Journal>"
            f"<ArticleTitle>{escape(record.title)}</ArticleTitle>{abstract}{foreign}"
            f"</Article>{_headings(record.headings)}</MedlineCitation></PubmedArticle>"
        )
    if deletions:
        keys = [key if isinstance(key, tuple) else (key, 1) for key in deletions]
        pmids = "".join(f'<PMID Version="{version}">{pmid}</PMID>' for pmid, version in keys)
        lines.append(f"<DeleteCitation>{pmids}</DeleteCitation>")
    content = "\n".join([*lines, "</PubmedArticleSet>"]).encode()
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(gzip.compress(content, mtime=0) if path.suffix == ".gz" else content)
    return path


def rows(run, table, *columns):
    """A table's rows, sorted, read as any outside program would."""
    content = pq.read_table(run / table, columns=list(columns) or None).to_pydict()
    return sorted(zip(*content.values(), strict=True), key=repr)


def rounded(tables):
    """Scores that another processor worked out may differ in their last digit."""
    return {
        name: [tuple(round(cell, 9) if isinstance(cell, float) else cell for cell in row) for row in rows]
        for name, rows in tables.items()
    }


def tables(run):
    return {table: rows(run, table) for table in TABLES if (run / table).exists()}
