"""CHEMDNER: a table of abstracts, and one of annotations whose offsets restart in the abstract."""

import re
import warnings
from collections import defaultdict
from collections.abc import Iterable, Iterator

from medline_mm.support.errors import InputError
from medline_mm.text.document import (
    CHEMDNER_CLASSES,
    OFFSET,
    Document,
    Span,
    checked,
    labelled_span,
    one_line,
)

ANNOTATION_LINE = re.compile(r"[^\t]+\t[TAta]\t[^\t]*\t[^\t]*\t")
ABSTRACT_LINE = re.compile(r"(?:[0-9]+|[A-Z]{2}[0-9]+[A-Z][0-9]?)\t[^\t]*\t[^\t]*\t*$")

_Row = tuple[str, list[str]]  # where it stands, and its cells


def read_abstracts(lines: Iterable[str], source: object) -> Iterator[Document]:
    for place, cells in _rows(lines, source):
        if len(cells) < 2 or any(cell.strip() for cell in cells[3:]):
            raise InputError(f"{place}: expected a PMID, a title and an abstract, with tabs between them")
        yield Document.citation(cells[0].strip(), cells[1], "".join(cells[2:3]), source)


def read_annotations(lines: Iterable[str], source: object) -> dict[str, list[_Row]]:
    rows = defaultdict(list)
    for place, cells in _rows(lines, source):
        bare = [cell.strip() for cell in cells]
        complete = len(cells) > 5 and bare[5] and bare[1].upper() in ("T", "A")
        if not complete or not all(map(OFFSET.fullmatch, bare[2:4])):
            raise InputError(
                f"{place}: expected a PMID, T or A, two offsets, a text and a class, with tabs between them"
            )
        rows[bare[0]].append((place, [*bare[1:4], cells[4], bare[5]]))
    return rows


def annotated(documents: Iterable[Document], annotations: dict[str, list[_Row]]) -> Iterator[Document]:
    unclaimed = dict(annotations)
    for document in documents:
        unclaimed.pop(document.id, None)
        yield document.with_spans(_span(document, *row) for row in annotations.get(document.id, ()))
    for identifier, rows in unclaimed.items():
        raise InputError(f"{rows[0][0]}: the abstracts have no document {identifier}")


def _rows(lines: Iterable[str], source: object) -> Iterator[_Row]:
    for number, line in enumerate(lines, 1):
        cells = line.rstrip("\r\n").split("\t")
        if line.strip() and cells[0].strip().lower() != "pmid":
            yield f"{source}, line {number}", cells


def _span(document: Document, place: str, cells: list[str]) -> Span:
    section, start, end, text, kind = cells
    kind = kind.upper() if kind.upper() in CHEMDNER_CLASSES else kind
    cut = document.title_end()
    base, passage = (0, document.text[:cut]) if section in "Tt" else (cut + 1, document.text[cut + 1 :])
    span = labelled_span([(int(start), int(end))], kind)
    if span.start == span.end <= len(passage) and not text:  # the published test set has four
        warnings.warn(f"{place}: an empty span, which counts as gold that cannot be found", stacklevel=2)
    else:
        checked(passage, span, text, place)
    return span._replace(start=base + span.start, end=base + span.end)


def chemdner_text(document: Document) -> str:
    """The document's rows in the table of annotations."""
    cut, rows = document.title_end(), []
    for span in document.spans:
        if span.start <= cut < span.end:
            raise InputError(f"{document.id}: CHEMDNER cannot hold a span that runs on from the title")
        section, base = ("T", 0) if span.start < cut else ("A", cut + 1)
        cells = [document.id, section, str(span.start - base), str(span.end - base)]
        cells += [document.text[span.start : span.end], span.subclass or span.label]
        rows.append("\t".join(map(one_line, cells)) + "\n")
    return "".join(rows)
