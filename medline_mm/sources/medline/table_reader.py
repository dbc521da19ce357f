"""A CSV or TSV with PMID, title and abstract columns, PubMed's own CSV export included."""

import re
from collections.abc import Iterable, Iterator, Sequence

from medline_mm.sources.medline.records import Citation
from medline_mm.sources.medline.values import joined, one_line, parse_pmid, year_in
from medline_mm.support.delimited import Header, find_header, read_rows
from medline_mm.support.files import Location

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
# What R, pandas, databases and spreadsheets write for a missing value.
MISSING = frozenset({"NA", "N/A", "n/a", "#N/A", "NaN", "nan", "NULL", "null", "None", r"\N"})

# Spreadsheets and data frames write a number as 123.0, '123, ="123" or 1,234,567.
_DRESSED_PMID = re.compile(
    r"""(?:PMID:? ?|'|=")?(?P<digits>\d+|\d{1,3}(?P<mark>[,.' \xa0\u202f])\d{3}(?:(?P=mark)\d{3})*)"""
    r"""(?:[.,]00?)?"?""",
    re.IGNORECASE,
)
_EXPONENT = re.compile(r"([1-9])[.,](\d+)[Ee]\+?(\d{1,2})")


def find_citation_header(first_lines: Sequence[str]) -> Header | None:
    return find_header(first_lines, HEADINGS, ["pmid", "title"]) or find_header(
        first_lines, HEADINGS, ["pmid", "abstract"]
    )


def read_table(lines: Iterable[str], header: Header, source: Location) -> Iterator[Citation]:
    for line, raw_cells in read_rows(lines, header, source):
        cells = dict.fromkeys(HEADINGS, "")
        cells |= {column: one_line(cell) for column, cell in raw_cells.items() if cell not in MISSING}
        yield Citation(
            pmid=parse_pmid(_plain_pmid(raw_cells["pmid"]), f"{source}, line {line}"),
            year=year_in(re.sub(r"^([12])[,. ](?=\d{3}\b)", r"\1", cells["year"])),
            journal=cells["journal"] or None,
            language=joined(_items(cells["language"]), ";"),
            doi=cells["doi"] or None,
            publication_types=_items(cells["publication_types"]),
            title=cells["title"],
            vernacular_title=cells["vernacular_title"] or None,
            abstract=cells["abstract"] or None,
        )


def _plain_pmid(cell: str) -> str:
    if match := _EXPONENT.fullmatch(cell):
        # With fewer decimals than that, the spreadsheet may have rounded the PMID to another.
        return match[1] + match[2] if len(match[2]) == int(match[3]) else cell
    match = _DRESSED_PMID.fullmatch(cell)
    return re.sub(r"\D", "", match["digits"]) if match else cell


def _items(cell: str) -> tuple[str, ...]:
    return tuple(filter(None, map(str.strip, cell.split(";"))))
