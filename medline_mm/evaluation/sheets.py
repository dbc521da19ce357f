"""The CSV sheet that a reviewer fills in.

Every row carries the whole design, so a sheet can be sorted, cut up or sent on alone. The cells that are read
back are ASCII words, which a spreadsheet has no reason to change.
"""

import csv
import hashlib
import io
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, islice

from medline_mm.evaluation.sampling import Design, Place, Pool, Role, Sample, Sentence
from medline_mm.support import delimited
from medline_mm.support.errors import InputError
from medline_mm.support.files import Location, open_text
from medline_mm.support.spreadsheet import FALSE_WORDS, TRUE_WORDS, as_text_cell
from medline_mm.support.versions import Format
from medline_mm.text.full_text import shown_id

FORMAT = "medline-mm sheet"
VERSIONS: Format[dict[str, str]] = Format()
COLUMNS = (
    *("row", "name", "verdict", "sentence", "note", "pmid", "label"),
    *("band", "draw", "design", "sample", "format", "judge", "saved"),
)
NEEDED = ("row", "verdict", "band", "draw", "design", "sample", "format")

YES, NO, UNSURE = "yes", "no", "unsure"
VERDICTS = {
    **dict.fromkeys([YES, "y", "1", "correct", "right", "ok", "ja", "oui", "si", "sí", *TRUE_WORDS], YES),
    **dict.fromkeys([NO, "n", "0", "incorrect", "wrong", "nein", "non", *FALSE_WORDS], NO),
    **dict.fromkeys([UNSURE, "u", "?", "maybe"], UNSURE),
}
_MENTIONS = "mentions"


@dataclass
class Sheet:
    source: str
    sample: str
    design: Design
    roles: dict[str, Role] = field(default_factory=dict)  # by the row's id
    verdicts: dict[str, str] = field(default_factory=dict)
    judge: str = ""
    saved: str = ""  # when the review page saved it, in a form that sorts


def sheet_rows(sample: Sample, sentences: Mapping[Place, Sentence]) -> list[dict[str, str]]:
    pools = sample.design.bands | {_MENTIONS: sample.design.mentions}
    design = " / ".join(f"{name}: {pool.drawn} of {pool.total}" for name, pool in pools.items())
    drawn = [(*place, *role) for place, role in sample.roles.items()]
    identity = "s" + hashlib.sha256(f"{design} {drawn}".encode()).hexdigest()[:12]
    return [
        {
            "row": f"r{number:04}",
            "name": as_text_cell(place.name),
            "verdict": "",
            "sentence": as_text_cell(" ".join("".join(sentences[place]).split())),
            "note": "",
            "pmid": shown_id(place.pmid),
            "label": as_text_cell(place.label),
            "band": as_text_cell(role.band),
            "draw": " and ".join(
                [f"names {role.repeat}"] * bool(role.repeat) + [_MENTIONS] * role.as_mention
            ),
            "design": as_text_cell(design),
            "sample": identity,
            "format": f"{FORMAT} {VERSIONS.version}",
            "judge": "",
            "saved": "",
        }
        for number, (place, role) in enumerate(sample.roles.items(), 1)
    ]


def sheet_bytes(rows: Sequence[Mapping[str, str]]) -> bytes:
    text = io.StringIO()
    writer = csv.DictWriter(text, COLUMNS, quoting=csv.QUOTE_ALL)
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue().encode("utf-8-sig")  # without the mark, Excel garbles Greek letters


def read_sheet(location: Location) -> Sheet:
    sheet = None
    for line, cells in _rows(location):
        values = {column: " ".join(cells[column].lstrip("'").lower().split()) for column in NEEDED}
        try:
            values = VERSIONS.migrated(values, _version(values["format"]), "the sheet")
            sheet = sheet or Sheet(str(location), values["sample"], _design(values["design"]))
            _add_row(sheet, values)
            _add_judge(sheet, " ".join(cells.get("judge", "").lstrip("'").split()), cells.get("saved", ""))
        except InputError as error:
            row = ", ".join(filter(None, [cells["row"], cells.get("name")]))[:80]
            raise InputError(f"{location}, line {line} ({row or 'no row id'}): {error}") from None
    if sheet is None:
        raise InputError(f"{location}: has no rows")
    return sheet


def _rows(location: Location) -> Iterator[delimited.Row]:
    with open_text(location) as stream:
        # Excel's plain "CSV" is in the local code page. That spoils only names and sentences.
        stream.reconfigure(errors="replace")  # type: ignore[attr-defined]
        first = list(islice(stream, delimited.HEADER_SEARCH_LINES))
        headings = {column: [column] for column in COLUMNS}
        header = delimited.find_header(first, headings, ["verdict", "row"])
        if header is None:
            raise InputError(
                f"{location}: no header with the columns row and verdict; "
                "give a sheet from `medline-mm sample`, saved as 'CSV UTF-8'"
            )
        if missing := [column for column in NEEDED if column not in header.columns]:
            raise InputError(
                f"{location}: lacks the columns {', '.join(missing)}; keep all of a sheet's columns"
            )
        yield from delimited.read_rows(chain(first, stream), header, location)


def _version(cell: str) -> int:
    version = re.fullmatch(rf"{FORMAT} (\d{{1,9}})", cell)
    if version is None:
        raise InputError("not a row that `medline-mm sample` wrote, or cut short; restore it or delete it")
    return int(version[1])


def _design(cell: str) -> Design:
    pools = {}
    for part in cell.split(" / "):
        match = re.fullmatch(r"(.+): (\d{1,15}) of (\d{1,15})", part)
        if match is None or int(match[2]) > int(match[3]) or int(match[3]) == 0:
            raise InputError("its design cell has been changed")
        pools[match[1]] = Pool(int(match[2]), int(match[3]))
    if _MENTIONS not in pools:
        raise InputError("its design cell has been changed")
    mentions = pools.pop(_MENTIONS)
    return Design(pools, mentions)


def _add_row(sheet: Sheet, values: Mapping[str, str]) -> None:
    if values["sample"] != sheet.sample or _design(values["design"]) != sheet.design:
        raise InputError("from another sample than the rows above it; keep each sample in its own sheet")
    row, role = values["row"], _role(values, sheet.design)
    if not row or sheet.roles.setdefault(row, role) != role:
        raise InputError("its row cell is empty or has been changed")
    if values["verdict"]:
        verdict = _verdict(values["verdict"])
        if sheet.verdicts.setdefault(row, verdict) != verdict:
            raise InputError("is there twice with different verdicts; keep each person's in their own sheet")


def _add_judge(sheet: Sheet, judge: str, saved: str) -> None:
    if judge and sheet.judge and judge.casefold() != sheet.judge.casefold():
        raise InputError(f"judged by {judge[:60]}, not {sheet.judge[:60]}; keep each person's own sheet")
    sheet.judge, sheet.saved = sheet.judge or judge, max(sheet.saved, saved)


def one_for_each_judge(sheets: Sequence[Sheet]) -> list[Sheet]:
    """A judge's sheets count as one, in which later saves prevail. One that names no judge stands alone."""
    by_judge: dict[object, list[Sheet]] = {}
    for place, sheet in enumerate(sheets):
        by_judge.setdefault(sheet.judge.casefold() or place, []).append(sheet)
    merged = []
    for own in by_judge.values():
        saves = sorted(own, key=lambda sheet: sheet.saved)
        verdicts = {row: verdict for sheet in saves for row, verdict in sheet.verdicts.items()}
        merged.append(replace(saves[-1], verdicts=verdicts))
    return merged


def _role(values: Mapping[str, str], design: Design) -> Role:
    if values["draw"] == _MENTIONS:
        return Role(as_mention=True)
    match = re.fullmatch(rf"names ([1-9]\d{{0,8}})( and {_MENTIONS})?", values["draw"])
    if match is None or values["band"] not in design.bands:
        raise InputError("its band or draw cell has been changed")
    return Role(values["band"], int(match[1]), bool(match[2]))


def _verdict(cell: str) -> str:
    word = re.sub(r"(?<=^[01])[.,]0{1,9}$|(?<=\w)[.!]$", "", cell)
    if word not in VERDICTS:
        raise InputError(f"cannot read the verdict {cell[:40]!r}; write yes, no or unsure, or leave it empty")
    return VERDICTS[word]
