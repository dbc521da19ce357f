"""CoNLL: a token a line with its tag last, and an empty line after each sentence."""

import re
import warnings
from collections.abc import Iterable, Iterator
from itertools import chain, pairwise

from medline_mm.support.errors import InputError
from medline_mm.text.document import LINES, Document, Span, labelled_span, one_line

TAG = re.compile(r"O|[BIESLU](?:-\S.*)?")
DOCUMENT_MARKER = re.compile(
    r"(?:-DOCSTART-(?: (?!-X-)([^\t]+)(?=\t))?|###MEDLINE:(\S+)|# newdoc(?: id = (.+))?)"
)

_TOKEN = re.compile(r"\w+|\S")

_Sentence = list[tuple[str, str]]


def token_and_tag(line: str) -> tuple[str, str] | None:
    cells = line.strip("\r\n\t ").split("\t") if "\t" in line.strip() else line.split()
    return (
        (cells[0].strip(), cells[-1].strip()) if len(cells) > 1 and TAG.fullmatch(cells[-1].strip()) else None
    )


def read_conll(lines: Iterable[str], source: object) -> Iterator[Document]:
    """Where no marker starts a document, each sentence is one, named by its line."""
    identifier: str | None = None
    sentences: list[_Sentence] = []
    for number, item in _items(lines, source):
        if isinstance(item, str):
            if identifier is not None:
                yield _document(identifier, sentences, source)
            identifier, sentences = item or f"line-{number}", []
        elif identifier is None:
            yield _document(f"line-{number}", [item], source)
        else:
            sentences.append(item)
    if identifier is not None:
        yield _document(identifier, sentences, source)


def _items(lines: Iterable[str], source: object) -> Iterator[tuple[int, str | _Sentence]]:
    """Each sentence, and each marker's identifier, with its first line."""
    sentence: _Sentence = []
    for number, line in enumerate(chain(lines, [""]), 1):
        marker = DOCUMENT_MARKER.match(line)
        if marker or not line.strip():
            if sentence:
                yield number - len(sentence), sentence
            sentence = []
            if marker:
                yield number, "".join(marker.groups("")).strip()
        elif token := token_and_tag(line):
            sentence.append(token)
        elif sentence or not line.startswith("#"):
            raise InputError(
                f"{source}, line {number}: expected a token and a tag such as O, B-type or I-type"
            )


def _document(identifier: str, sentences: list[_Sentence], source: object) -> Document:
    runs: list[tuple[int, int, str]] = []
    start = 0
    for sentence in sentences:
        open_kind = None
        for token, tag in sentence:
            kind = tag[2:] or "entity"
            if tag[0] in "IEL" and kind == open_kind:
                runs[-1] = (runs[-1][0], start + len(token), kind)
            elif tag != "O":  # I also starts a span, as in IOB1
                runs.append((start, start + len(token), kind))
            open_kind = kind if tag[0] in "BI" else None
            start += len(token) + 1
    text = "\n".join(" ".join(token for token, _ in sentence) for sentence in sentences)
    spans = (labelled_span([(start, end)], kind) for start, end, kind in runs)
    return Document.of(identifier, [(LINES, text)], source).with_spans(spans)


def conll_text(document: Document) -> str:
    """IOB2. Tokens are cut at the ends of spans, so that each span keeps its exact letters."""
    from medline_mm.text.sentences import sentence_spans  # readers never wait for numba

    sentence_ends = {end for _, end in sentence_spans(document.text)}
    lines = [f"-DOCSTART- {one_line(document.id)}\tO", ""]
    for start, end, label in _stretches(document):
        for index, token in enumerate(tokens := list(_TOKEN.finditer(document.text, start, end))):
            lines.append(f"{token[0]}\t{'I-' if index else 'B-'}{label}" if label else f"{token[0]}\tO")
            if token.end() in sentence_ends and (not label or token is tokens[-1]):
                lines.append("")
    return "\n".join(lines).rstrip("\n") + "\n\n"


def _stretches(document: Document) -> Iterator[tuple[int, int, str]]:
    """The whole text, as spans and the unlabelled gaps between them."""
    outermost: list[Span] = []
    for span in sorted(document.spans, key=lambda span: (span.start, -span.end, -(span.score or 0))):
        if not outermost or span.start >= outermost[-1].end:
            outermost.append(span)
    if len(outermost) < len(document.spans):
        warnings.warn(
            "CoNLL has one tag a token, so spans that start inside another, and second labels, are left out",
            stacklevel=1,
        )
    edges = [0, *(edge for span in outermost for edge in (span.start, span.end)), len(document.text)]
    for index, (start, end) in enumerate(pairwise(edges)):
        yield start, end, "_".join(outermost[index // 2].label.split()) if index % 2 else ""
