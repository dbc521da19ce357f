"""PubTator: a title line, an abstract line, then a line for each annotation.

Offsets count through the title, one separator and the abstract, as they do in a `Document`.
"""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress

from medline_mm.support.errors import InputError
from medline_mm.text.document import OFFSET, Document, Relation, Span, checked, labelled_span, one_line
from medline_mm.text.identifiers import relation_cells
from medline_mm.text.labels import ncbi_type
from medline_mm.text.relation_types import ncbi_relation, usual_type

PASSAGE_LINE = re.compile(r"\ufeff?([^|\t]+)\|([taTA])\|(.*)", re.DOTALL)
# Other tools take a row that ends in an empty cell for a relation.
NO_IDENTIFIER = "-"


def read_pubtator(lines: Iterable[str], source: object) -> Iterator[Document]:
    document: Document | None = None
    rows: list[tuple[list[str], str]] = []
    for number, raw_line in enumerate(lines, 1):
        line, place = raw_line.rstrip("\r\n"), f"{source}, line {number}"
        passage = PASSAGE_LINE.fullmatch(line)
        if passage and passage[2] in "tT":
            if document:
                yield _annotated(document, rows)
            document, rows = Document.citation(passage[1].strip(), passage[3], None, source), []
        elif not line.strip():
            continue
        elif not document:
            raise InputError(f"{place}: not PubTator, which starts with `PMID|t|title`")
        elif passage:
            _check_owner(passage[1], document, place)
            if len(document.passages) > 1:
                raise InputError(f"{place}: a second abstract for {document.id}")
            document = Document.citation(document.id, document.text, passage[3], source)
        else:
            rows.append((line.rstrip().split("\t"), place))
    if document:
        yield _annotated(document, rows)


def _annotated(document: Document, rows: list[tuple[list[str], str]]) -> Document:
    """Spaces after the title count, unless the offsets fit only without them."""
    try:
        return _with_rows(document, rows)
    except InputError:
        cut = document.title_end()
        title, abstract = document.text[:cut].rstrip(), document.text[cut + 1 :]
        with suppress(InputError):
            return _with_rows(Document.citation(document.id, title, abstract, document.source), rows)
        raise


def _with_rows(document: Document, rows: list[tuple[list[str], str]]) -> Document:
    spans, relations = [], []
    for cells, place in rows:
        if len(cells) in (4, 5) and cells[1][:1].isalpha() and not _looks_like_mention(cells, document):
            relations.append(Relation(cells[2].strip(), cells[3].strip(), usual_type(cells[1])))
        else:
            spans.append(_span(cells, document, place))
    return document.with_spans(spans)._replace(relations=tuple(relations))


def _span(cells: list[str], document: Document, place: str) -> Span:
    if len(cells) < 5 or not all(OFFSET.fullmatch(cell.strip()) for cell in cells[1:3]):
        raise InputError(f"{place}: expected a PMID, two offsets, a text and a type, with tabs between them")
    _check_owner(cells[0], document, place)
    identifier = "".join(cells[5:6]).strip()
    ranges = [(int(cells[1]), int(cells[2]))]
    span = labelled_span(ranges, cells[4].strip(), "" if identifier == NO_IDENTIFIER else identifier)
    return checked(document.text, span, cells[3], place)


def _looks_like_mention(cells: list[str], document: Document) -> bool:
    """Tells a mention with a mistyped start from a relation between two numeric identifiers."""
    if len(cells) == 4:
        return False
    return cells[4].strip().lower() not in ("novel", "no", "none") and (
        cells[3] in document.text or not any(map(str.isdigit, cells[3]))
    )


def _check_owner(identifier: str, document: Document, place: str) -> None:
    if identifier.strip() != document.id:
        raise InputError(
            f"{place}: belongs to {identifier[:40]}, but stands under the title of {document.id}"
        )


def pubtator_text(document: Document) -> str:
    identifier = one_line(document.id).replace("|", "_").strip() or "_"
    text, cut = one_line(document.text), document.title_end()
    lines = [f"{identifier}|t|{text[:cut]}", f"{identifier}|a|{text[cut + 1 :]}"]
    for span in document.spans:
        cells = [
            text[span.start : span.end],
            ncbi_type(span.label, document.labels),
            span.identifier or NO_IDENTIFIER,
        ]
        lines.append("\t".join([identifier, str(span.start), str(span.end), *map(one_line, cells)]))
    for relation, *ends in document.placed_relations():
        if written := relation_cells(relation, [document.spans[end].identifier for end in ends]):
            lines.append("\t".join([identifier, ncbi_relation(relation.type), *map(one_line, written)]))
    return "\n".join(lines) + "\n\n"
