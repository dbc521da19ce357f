"""Telling a file's format from its first bytes."""

import codecs
import io
import re
from collections.abc import Iterator
from contextlib import contextmanager
from enum import Enum, auto

from medline_mm.formats.annotated import chemdner, conll, pubtator
from medline_mm.sources.medline.refusals import binary_cause, export_cause
from medline_mm.sources.medline.table_reader import find_citation_header
from medline_mm.sources.medline.text_reader import RECORD_START
from medline_mm.sources.pmc.files import holds_articles
from medline_mm.sources.tables import ris
from medline_mm.sources.tables.texts import Columns, find_text_header
from medline_mm.support.delimited import HEADER_SEARCH_LINES
from medline_mm.support.errors import InputError
from medline_mm.support.files import open_bytes, prepend

HEAD_BYTES = 1 << 16
STANDARD_INPUT = "-"

_XML_ROOT = re.compile(r"\s*(?:(?:<!--.*?-->|<[?!][^>]*>)[\s\]>]*)*+<(?:\w+:)?(\w+)", re.DOTALL)
_JSON_OBJECT = re.compile(r'[\s\[]*\{\s*"[^"]*"\s*:')
_MEDLINE_ROOT = re.compile(r"Pubmed|Medline|DeleteCitation")


class Form(Enum):
    ARCHIVE = auto()
    BIOC = auto()
    PUBTATOR = auto()
    CONLL = auto()
    CHEMDNER_ABSTRACTS = auto()
    CHEMDNER_ANNOTATIONS = auto()
    MEDLINE = auto()
    JATS = auto()
    RIS = auto()
    DELIMITED = auto()
    JSON_LINES = auto()
    PARQUET = auto()
    TEXT = auto()


@contextmanager
def recognised(location: str, has_columns: bool = False) -> Iterator[tuple[Form, io.BufferedReader]]:
    """A file's form and its content. It is opened once, so it can be a pipe.

    With `has_columns`, the user has said that it is a table of texts.
    """
    with open_bytes("/dev/stdin" if location == STANDARD_INPUT else location) as stream:
        head = stream.read(HEAD_BYTES)
        yield _form(head, location, has_columns), prepend(head, stream)


def _form(head: bytes, location: str, has_columns: bool) -> Form:
    if head.startswith(b"PAR1"):
        return Form.PARQUET
    if holds_articles(head):
        return Form.JATS
    if head[257:262] == b"ustar" and b"\0" in head:
        return Form.ARCHIVE
    if cause := binary_cause(head):
        raise InputError(f"{location}: {cause.removesuffix(', not MEDLINE')}")
    text = codecs.getincrementaldecoder("utf-8-sig")().decode(head)
    if root := _XML_ROOT.match(text):
        if root[1] in ("collection", "document"):
            return Form.BIOC
        if _MEDLINE_ROOT.match(root[1]) or text.lstrip().startswith(("<?xml", "<!")):
            return Form.MEDLINE  # whose reader says what other XML is
    lines = [line.rstrip("\r\n") for line in io.StringIO(text, newline="") if line.strip()]
    if _JSON_OBJECT.match(text) or _most([bool(_JSON_OBJECT.match(line)) for line in lines]):
        return Form.JSON_LINES  # whose reader says what is wrong with other JSON
    form = Form.DELIMITED if has_columns else _text_form(lines[:HEADER_SEARCH_LINES])
    if form == Form.TEXT and (cause := export_cause(text)):
        raise InputError(f"{location}: {cause}")
    is_named_a_table = re.search(r"\.(?:csv|tsv)(?:\.gz)?$", location, re.IGNORECASE)
    return Form.DELIMITED if form == Form.TEXT and is_named_a_table and lines else form


def _text_form(lines: list[str]) -> Form:
    """A few bad lines do not hide a format: its reader reports them."""
    if any((match := pubtator.PASSAGE_LINE.match(line)) and " " not in match[1].strip() for line in lines):
        return Form.PUBTATOR
    if _most([bool(chemdner.ANNOTATION_LINE.match(line)) for line in lines]):
        return Form.CHEMDNER_ANNOTATIONS
    if any(map(RECORD_START.match, lines)) or find_citation_header(lines):
        return Form.MEDLINE
    if any(map(ris.START.match, lines)):
        return Form.RIS
    if find_text_header(lines, Columns()):
        return Form.DELIMITED
    if _is_conll([line for line in lines if not line.startswith("# ")]):
        return Form.CONLL
    if _most([bool(chemdner.ABSTRACT_LINE.match(line)) for line in lines]):
        return Form.CHEMDNER_ABSTRACTS
    return Form.TEXT


def _is_conll(lines: list[str]) -> bool:
    """Prose can end in what looks like a tag too: "vitamin B", "blood group O", "give L-dopa"."""
    if lines and conll.DOCUMENT_MARKER.match(lines[0]):
        return True
    tags = [
        token[1] if (token := conll.token_and_tag(line)) and not _is_prose(line) else "" for line in lines
    ]
    return len(lines) > 1 and _most(list(map(bool, tags))) and any(tag[:2] in ("O", "B-") for tag in tags)


def _is_prose(line: str) -> bool:
    return "\t" not in line and any(word.islower() for word in line.split()[1:-1])


def _most(verdicts: list[bool]) -> bool:
    return any(verdicts) and 2 * sum(verdicts) >= len(verdicts)
