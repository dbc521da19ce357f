"""A CSV or TSV with PMID, title and abstract columns, PubMed's own CSV export included."""

import re
from collections.abc import Iterable, Iterator, Sequence

from medline_mm.sources.medline.records import Citation
from medline_mm.sources.medline.values import joined, one_line, parse_pmid, year_in
from medline_mm.support.delimited import Header, find_header, read_rows
from medline_mm.support.files import Location
from medline_mm.support.spreadsheet import MISSING, plain_number

HEADINGS = {
    "pmid": ("PMID", "PubMed ID", "PubMed identifier", "PubMed"),
    "year": ("Year", "Publication Year", "Pub Year", "Publication Date", "Pub Date", "DP"),
    "journal": ("Journal", "Journal/Book", "Journal Title", "Source Title", "JT"),
    "language": ("Language", "LA"),
    "doi": ("DOI",),
    "publication_types": ("Publication Types", "Publication Type", "PT"),
    "title": ("Title", "Article Title", "TI"),
    "vernacular_title": ("Vernacular Title", "TT"),
    "abstract": ("Abstract", "Abstract Text", "Abstract Note", "Abstracts", "AB"),
}


def find_citation_header(first_lines: Sequence[str]) -> Header | None:
    return find_header(first_lines, HEADINGS, ["pmid", "title"]) or find_header(
        first_lines, HEADINGS, ["pmid", "abstract"]
    )


def read_table(lines: Iterable[str], header: Header, source: Location) -> Iterator[Citation]:
    for line, raw_cells in read_rows(lines, header, source):
        cells = dict.fromkeys(HEADINGS, "")
        cells |= {column: one_line(cell) for column, cell in raw_cells.items() if cell not in MISSING}
        yield Citation(
            pmid=parse_pmid(plain_number(raw_cells["pmid"]), f"{source}, line {line}"),
            year=year_in(re.sub(r"^([12])[,. ](?=\d{3}\b)", r"\1", cells["year"])),
            journal=cells["journal"] or None,
            language=joined(_items(cells["language"]), ";"),
            doi=cells["doi"] or None,
            publication_types=_items(cells["publication_types"]),
            title=cells["title"],
            vernacular_title=cells["vernacular_title"] or None,
            abstract=cells["abstract"] or None,
        )


def _items(cell: str) -> tuple[str, ...]:
    return tuple(filter(None, map(str.strip, cell.split(";"))))
