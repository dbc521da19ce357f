"""PubMed's text export (.nbib or .txt): tagged fields, wrapped under an indent."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from medline_mm.sources.medline.records import (
    HEADING,
    KEYWORD,
    SUBSTANCE,
    SUPPLEMENTARY,
    Citation,
    Heading,
    IndexedCitation,
)
from medline_mm.sources.medline.values import (
    MAX_RECORD_BYTES,
    first,
    joined,
    one_line,
    parse_pmid,
    too_large,
    year_in,
)
from medline_mm.support.errors import InputError
from medline_mm.support.files import Location

RECORD_START = re.compile(r"\ufeff?(PMID-|PMC - )")
MAX_RECORD_LINES = 500_000

_FIELD = re.compile(r"\ufeff?(?=[A-Z0-9 ]{4}-)([A-Z][A-Z0-9]+) *-(.*)", re.DOTALL)
_SECTION_LABEL = re.compile(r"(?:^|(?<=[.?!)]) )[A-Z]{3}[A-Z ,/&()'-]{0,60}: ")
_OTHER_ABSTRACT_SOURCE = re.compile(r"^(?:Publisher|plain-language-summary): ")
_BEFORE_QUALIFIER = re.compile(r"/(?=\*?[a-z][a-z &]*(?:/|$))")
_NUMBERED = re.compile(r"(?:EC )?[0-9A-Z][0-9A-Z.-]* \((.+)\)")

# A tag and its lines.
Field = tuple[str, list[str]]


def read_text(lines: Iterable[str], source: Location) -> Iterator[Citation]:
    for line, fields in _records(lines, source):
        yield _citation(fields, f"{source}, line {line}")


def _records(lines: Iterable[str], source: Location) -> Iterator[tuple[int, list[Field]]]:
    """Tags, not empty lines, divide records: joined exports lack those lines, and edited ones gain more."""
    fields: list[Field] = []
    start = size = 0
    has_pmid, after_gap = False, True
    for number, line in enumerate(lines, 1):
        if not line.strip():
            after_gap = True
            continue
        if match := _FIELD.match(line):
            tag = match[1]
            if (tag == "PMID" and has_pmid) or (tag == "PMC" and fields and fields[0][0] == "PMC"):
                yield start, fields
                fields, has_pmid, size = [], False, 0
            start = start if fields else number
            has_pmid = has_pmid or tag == "PMID"
            fields.append((tag, [match[2]]))
        elif fields and (line[0] in " \t" or not after_gap) and "\0" not in line:
            fields[-1][1].append(line)
        elif fields:
            raise InputError(f"{source}, line {number}: {line[:40]!r} is no field of PubMed's text format")
        after_gap = False
        size += len(line)
        if size > MAX_RECORD_BYTES:
            raise too_large(f"{source}, line {start}", "a record")
        if fields and number - start > MAX_RECORD_LINES:
            raise InputError(
                f"{source}, line {start}: a record is past the limit of {MAX_RECORD_LINES:,} lines"
            )
    if fields:
        yield start, fields


def _citation(fields: list[Field], place: str) -> Citation:
    values: dict[str, list[str]] = defaultdict(list)
    for tag, lines in fields:
        values[tag].append(one_line("\n".join(lines)))
    if len(values["TI"]) > 1 and len(values["DP"]) > 1:
        raise InputError(f"{place}: the record after this one has no PMID")
    identifiers = values["AID"] + values["LID"]
    citation = Citation(
        pmid=parse_pmid(first(values["PMID"]) or "", place),
        year=year_in(first(values["DP"])),
        journal=first(values["JT"] + values["BTI"]),
        language=joined(values["LA"], ";"),
        doi=first(text.removesuffix("[doi]").strip() for text in identifiers if text.endswith("[doi]")),
        publication_types=tuple(filter(None, values["PT"])),
        title=first(values["TI"] + values["BTI"]) or "",
        vernacular_title=first(values["TT"]),
        abstract=joined(map(_sections, values["AB"]), "\n") or first(_english_other_abstracts(fields)),
    )
    return IndexedCitation.of(citation, (heading for heading in _headings(values) if heading.name))


def _headings(values: dict[str, list[str]]) -> Iterator[Heading]:
    """This format has their names but not their identifiers. A star marks a major topic."""
    for line in values["MH"]:
        name, *qualifiers = (part.strip(" *") for part in _BEFORE_QUALIFIER.split(line))
        yield Heading(HEADING, None, name, "*" in line, tuple(qualifiers))
    for line in values["RN"] + values["NM"]:
        numbered = _NUMBERED.fullmatch(line)
        yield Heading(SUBSTANCE, None, numbered[1]) if numbered else Heading(SUPPLEMENTARY, None, line)
    for line in values["OT"]:
        yield Heading(KEYWORD, None, line.lstrip("*"), line.startswith("*"))


def _english_other_abstracts(fields: list[Field]) -> Iterator[str]:
    for (tag, lines), (next_tag, next_lines) in zip(fields, [*fields[1:], ("", [])], strict=True):
        if tag == "OAB" and (next_tag != "OABL" or next_lines[0].strip() == "eng"):
            yield _sections(_OTHER_ABSTRACT_SOURCE.sub("", one_line("\n".join(lines))))


def _sections(abstract: str) -> str:
    """A line for each labelled section. One label alone may be text, as in "NADPH: quinone reductase"."""
    before, *sections = _SECTION_LABEL.split(abstract)
    if before or len(sections) < 2:
        return abstract
    return "\n".join(filter(None, map(str.strip, sections)))
