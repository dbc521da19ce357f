"""The documents to tag: plain texts, tables of them, MEDLINE, PMC and annotated corpora, streamed."""

import io
import warnings
from collections.abc import Callable, Iterable, Iterator
from pathlib import PurePosixPath
from typing import Any, TextIO

from medline_mm.formats.annotated.chemdner import read_abstracts
from medline_mm.formats.annotated.corpus import find_sources, is_folder, read_single_file
from medline_mm.formats.annotated.recognition import HEAD_BYTES, STANDARD_INPUT, Form, recognised
from medline_mm.sources.medline.documents import citation_documents
from medline_mm.sources.medline.inputs import find_inputs
from medline_mm.sources.medline.read import Warn, stream_batches
from medline_mm.sources.medline.sections import Sections
from medline_mm.sources.plain_text import passages
from medline_mm.sources.pmc.files import read_articles
from medline_mm.sources.tables.ris import read_ris
from medline_mm.sources.tables.texts import Columns, read_delimited, read_json_lines, read_parquet
from medline_mm.support.files import as_text, open_text, prepend
from medline_mm.text.document import Document

_TABLE_READERS: dict[Form, Callable[[Any, Columns, str], Iterator[Document]]] = {
    Form.DELIMITED: read_delimited,
    Form.JSON_LINES: read_json_lines,
    Form.PARQUET: read_parquet,
}


def read_texts(
    locations: Iterable[str],
    in_pieces: bool = False,
    as_plain: bool = False,
    sections: Sections | None = None,
    warn: Warn = warnings.warn,
    columns: Columns | None = None,
) -> Iterator[Document]:
    """A plain text is one document, named after its file. `in_pieces` cuts it up and keeps its path."""
    if as_plain:
        sources = [(location, True) for location in locations]
    else:
        sources = [(source.texts, bool(source.brat)) for source in find_sources(locations)]
    for name, is_plain in sources:
        for location in [file.location for file in find_inputs([name])] if is_folder(name) else [name]:
            if is_plain:
                with open_text("/dev/stdin" if location == STANDARD_INPUT else location) as text:
                    yield from _plain(text, location, in_pieces)
            else:
                with recognised(location, columns is not None) as (form, stream):
                    if form in _TABLE_READERS:
                        content = stream if form == Form.PARQUET else as_text(stream)
                        yield from _TABLE_READERS[form](content, columns or Columns(), location)
                    else:
                        yield from _documents(form, stream, location, in_pieces, sections or Sections(), warn)


def _documents(
    form: Form, stream: io.BufferedReader, location: str, in_pieces: bool, sections: Sections, warn: Warn
) -> Iterator[Document]:
    if form == Form.TEXT:
        return _plain(as_text(stream), location, in_pieces)
    if form == Form.MEDLINE:
        return _citations(stream, location, sections, warn)
    if form == Form.JATS:
        head = stream.read(HEAD_BYTES)
        articles = read_articles(head, prepend(head, stream), location, warn)
        return (article.document(_stem(location), location) for article in articles)
    if form == Form.RIS:
        return read_ris(as_text(stream), location)
    if form == Form.CHEMDNER_ABSTRACTS:
        return read_abstracts(as_text(stream), location)
    return read_single_file(form, stream, location)


def _plain(text: TextIO, location: str, in_pieces: bool) -> Iterator[Document]:
    if in_pieces:
        for offset, piece in passages(text):
            yield Document.plain(location, piece, location)._replace(offset=offset)
    else:
        yield Document.plain(_stem(location), text.read(), location)


def _stem(location: str) -> str:
    return "stdin" if location == STANDARD_INPUT else PurePosixPath(location.removesuffix(".gz")).stem


def _citations(
    stream: io.BufferedReader, location: str, sections: Sections, warn: Warn
) -> Iterator[Document]:
    citations = documents = 0
    for batch in stream_batches(stream, location, warn):
        living = batch.filter(~batch["deleted"].to_numpy())
        citations += len(living)
        for document in citation_documents(living, sections, location):
            documents += 1
            yield document
    if citations and not documents:
        warn(f"{location}: {sections.absence}")
    elif blank := citations - documents:
        warn(f"{location}: {blank:,} of its {citations:,} citations are left out, with no text in {sections}")
