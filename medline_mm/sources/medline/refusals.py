"""Saying what a file is instead, when it holds no citations that can be read."""

import re
from collections.abc import Sequence

from medline_mm.sources.medline.table_reader import HEADINGS
from medline_mm.sources.tables import ris
from medline_mm.support.delimited import find_header

ADVICE = "in PubMed choose Save, then the format 'PubMed'"

_SIGNATURES = {
    b"PK\x03\x04": "a zip archive or an Excel workbook; unpack it, or save the sheet as 'CSV UTF-8'",
    b"\xd0\xcf\x11\xe0": "an old Excel or Word file; save it as 'CSV UTF-8'",
    b"%PDF-": f"a PDF, not MEDLINE; {ADVICE}",
    b"PAR1": "a Parquet file, not MEDLINE; save it as CSV",
    b"BZh9": "packed with bzip2; unpack it, or use gzip",
    b"\xfd7zXZ": "packed with xz; unpack it, or use gzip",
    b"\x28\xb5\x2f\xfd": "packed with zstd; unpack it, or use gzip",
    b"\x1f\x8b": "gzipped twice; unpack it once",
    b"\xff\xfe": "UTF-16 text; save it as UTF-8 (in Excel, 'CSV UTF-8')",
    b"\xfe\xff": "UTF-16 text; save it as UTF-8 (in Excel, 'CSV UTF-8')",
}
# What each export opens with or holds, and a second sign that tells it from prose that happens to match.
_EXPORTS = {
    "a list of PMIDs, without titles or abstracts": (r"\A\s*(?:\d+[\s,;]*?[\r\n,; ]\s*+)*+\d*\Z", r"\d{5}"),
    "a 'Summary (text)' export, without abstracts": (r"\A\s*1: ", r"PMID:\s+\d+"),
    "an 'Abstract (text)' export, whose fields are unmarked": (
        r"\A\s*1\. |^PMID: \d+",
        r"^(?:(?:DOI|PMCID): .*\s+|\r?\n)PMID: \d+(?: +\[.*)?\s*$",
    ),
    "the old PubMed site's CSV, without abstracts": (r"^Title,URL,Description,.*EntrezUID", ""),
    "a RIS file": (rf"^TY  {ris.DASH} ", rf"^(?:ER|TI|T1|AU)  {ris.DASH}"),
}


def binary_cause(head: bytes) -> str | None:
    for signature, cause in _SIGNATURES.items():
        if head.startswith(signature):
            return cause
    if head[257:263] in (b"ustar\0", b"ustar "):
        return "a tar archive; unpack it"
    return "binary data, not MEDLINE" if b"\0" in head else None


def export_cause(head: str, is_sure: bool = True) -> str | None:
    """Which of PubMed's unreadable exports this is. Where the file might be prose, be sure."""
    for form, signs in _EXPORTS.items():
        if all(re.search(sign, head, re.MULTILINE) for sign in signs[: 1 + is_sure]):
            return f"{form}; {ADVICE}"
    return None


def text_cause(first_lines: Sequence[str]) -> str:
    text = "".join(first_lines)[:20_000]
    if not text.strip():
        return "the file is empty; fetch or export it again"
    if cause := export_cause(text, is_sure=False):
        return cause
    if text.lstrip().startswith(("{", "[")):
        return f"JSON, not MEDLINE; {ADVICE}"
    if find_header(first_lines, HEADINGS, ["pmid"]):
        return f"a table of PMIDs without a title or abstract column; add them, or {ADVICE}"
    if find_header(first_lines, HEADINGS, ["title"]) or find_header(first_lines, HEADINGS, ["abstract"]):
        return "a table without a PMID column; head that column 'PMID'"
    return "not MEDLINE XML, PubMed's text format, or a table headed PMID, title and abstract"
