"""Citations as reviewers take them away: for a spreadsheet, for a reference manager, or as a list."""

import csv
from collections.abc import Iterable, Mapping
from typing import Any, TextIO

from medline_mm.support.spreadsheet import as_cell
from medline_mm.text.full_text import shown_id

_COLUMNS = ("pmid", "year", "journal", "title", "abstract", "doi")
_RIS_TAGS = {"TI": "title", "PY": "year", "JO": "journal", "AB": "abstract", "DO": "doi"}

Citations = Iterable[Mapping[str, Any]]


def write_csv(citations: Citations, stream: TextIO) -> None:
    stream.write("\ufeff")  # or Excel would not read it as UTF-8
    shown = ({**citation, "pmid": shown_id(citation["pmid"])} for citation in citations)
    rows = ([as_cell(str(citation[column] or "")) for column in _COLUMNS] for citation in shown)
    writer = csv.writer(stream)
    writer.writerow(_COLUMNS)
    writer.writerows(rows)


def write_ris(citations: Citations, stream: TextIO) -> None:
    """Each value is on one line, so that no text can pass for a tag."""
    for citation in citations:
        fields = {tag: " ".join(str(citation[column] or "").split()) for tag, column in _RIS_TAGS.items()}
        number = shown_id(citation["pmid"])
        site = "pubmed.ncbi.nlm.nih.gov" if citation["pmid"] > 0 else "pmc.ncbi.nlm.nih.gov/articles"
        fields = {"TY": "JOUR", **fields, "AN": number, "UR": f"https://{site}/{number}/"}
        stream.writelines(f"{tag}  - {value}\r\n" for tag, value in fields.items() if value)
        stream.write("ER  - \r\n\r\n")
