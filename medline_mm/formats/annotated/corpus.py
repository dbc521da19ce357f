"""Reading annotated corpora in any format, from the files that a user names."""

import io
import os
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from pyarrow import fs

from medline_mm.formats.annotated import chemdner
from medline_mm.formats.annotated.bioc import read_bioc
from medline_mm.formats.annotated.brat import brat_document, read_brat_archive
from medline_mm.formats.annotated.conll import read_conll
from medline_mm.formats.annotated.pubtator import read_pubtator
from medline_mm.formats.annotated.recognition import Form, recognised
from medline_mm.sources.medline.inputs import file_name, stat
from medline_mm.support.errors import InputError
from medline_mm.support.files import Location, absolute, as_text, locate, open_text
from medline_mm.text.document import Document

_BRAT_NAME = re.compile(r"(.*)\.(txt|ann)(?:\.gz)?")
_CHEMDNER_NAME = re.compile(r"(.*)(abstracts|annotations)([^/]*?)(?:\.gz)?")
_HALVES = {Form.CHEMDNER_ABSTRACTS: "abstracts", Form.CHEMDNER_ANNOTATIONS: "annotations"}


class Source(NamedTuple):
    """A file of texts, and the file of their annotations if those stand apart."""

    texts: str
    brat: str | None = None
    chemdner: str | None = None


def read_corpus(locations: Location | Iterable[Location]) -> list[Document]:
    """The documents of CHEMDNER, PubTator, BioC, BRAT and CoNLL files, with their gold spans."""
    documents: list[Document] = []
    for source in find_sources([locations] if isinstance(locations, str | os.PathLike) else locations):
        count = len(documents)
        documents += read_source(source)
        if len(documents) == count:
            raise InputError(f"{source.texts}: holds no annotated documents")
    return documents


def find_sources(locations: Iterable[Location]) -> list[Source]:
    """In the order given. A pair counts once, however many of its names are given."""
    sources: dict[tuple[str, ...], Source] = {}
    for location in locations:
        for source in _sources(os.fspath(location)):
            sources.setdefault(tuple(absolute(name) for name in source if name), source)
    return _paired_by_content(list(sources.values()))


def _sources(location: str) -> list[Source]:
    filesystem, path = locate(location)
    kind = filesystem.get_file_info(path).type
    if kind == fs.FileType.Directory:
        entries = filesystem.get_file_info(fs.FileSelector(path, recursive=True))
        names = sorted(entry.path[len(path) :] for entry in entries)
        names = [name for name in names if name.endswith((".ann", ".ann.gz")) and "/." not in name]
        return [_source(location.rstrip("/") + name) for name in names] or [Source(location)]
    if kind == fs.FileType.NotFound:
        prefix = location.rstrip("._")
        endings = (".abstracts.txt", "_abstracts.txt", ".abstracts.tsv", "_abstracts.tsv", ".ann")
        location = _existing(*(prefix + ending for ending in endings)) or location
    return [_source(location)]


def _source(location: str) -> Source:
    if not stat(location):
        return Source(location)
    if name := _BRAT_NAME.fullmatch(location):
        text, annotations = _existing(f"{name[1]}.txt"), _existing(f"{name[1]}.ann")
        if text and annotations:
            return Source(text, brat=annotations)
        if annotations:
            raise InputError(f"{location}: its text, {file_name(name[1])}.txt, is not beside it")
    if name := _CHEMDNER_NAME.fullmatch(location):
        halves = [
            location if half == name[2] else _existing(name[1] + half + name[3]) for half in _HALVES.values()
        ]
        if halves[0] and halves[1] and _form_of(halves[0]) in (Form.CHEMDNER_ABSTRACTS, Form.MEDLINE):
            return Source(halves[0], chemdner=halves[1])
    return Source(location)


def _existing(*locations: str) -> str | None:
    return next((name + ending for name in locations for ending in ("", ".gz") if stat(name + ending)), None)


def _form_of(location: str) -> Form:
    with recognised(location) as (form, _):
        return form


def _paired_by_content(sources: list[Source]) -> list[Source]:
    """CHEMDNER's two tables under names of the user's own."""
    single = [source for source in sources if source == Source(source.texts) and _is_regular(source.texts)]
    forms = {_form_of(source.texts): source for source in single} if len(single) == 2 else {}
    if forms.keys() != _HALVES.keys():
        return sources
    abstracts, annotations = (forms[form] for form in _HALVES)
    pair = Source(abstracts.texts, chemdner=annotations.texts)
    return [pair if source == abstracts else source for source in sources if source != annotations]


def _is_regular(location: str) -> bool:
    """A pipe can be read only once, so it is never looked into."""
    return not location.startswith("/dev/") and stat(location) is not None


def read_source(source: Source) -> Iterator[Document]:
    if source.brat:
        with open_text(source.texts) as stream:
            text = stream.read()
        with open_text(source.brat) as lines:
            yield brat_document(text, lines, source.brat)
    elif source.chemdner:
        with open_text(source.chemdner) as lines:
            annotations = chemdner.read_annotations(lines, source.chemdner)
        with open_text(source.texts) as lines:
            yield from chemdner.annotated(chemdner.read_abstracts(lines, source.texts), annotations)
    elif is_folder(source.texts):
        raise InputError(f"{source.texts}: a folder with no BRAT .ann files; name the corpus's own files")
    else:
        with recognised(source.texts) as (form, content):
            yield from read_single_file(form, content, source.texts)


def is_folder(location: str) -> bool:
    filesystem, path = locate(location)
    return filesystem.get_file_info(path).type == fs.FileType.Directory


def read_single_file(form: Form, stream: io.BufferedReader, source: str) -> Iterator[Document]:
    """The formats that keep texts and annotations together."""
    if form == Form.ARCHIVE:
        return read_brat_archive(stream, source)
    if form == Form.BIOC:
        return read_bioc(stream, source)
    if form == Form.PUBTATOR:
        return read_pubtator(as_text(stream), source)
    if form == Form.CONLL:
        return read_conll(as_text(stream), source)
    if form in _HALVES:
        [missing] = set(_HALVES.values()) - {_HALVES[form]}
        raise InputError(
            f"{source}: CHEMDNER {_HALVES[form]} without their {missing}; "
            "name that file too, saved with tabs and without quotes"
        )
    raise InputError(f"{source}: not an annotated corpus in CHEMDNER, PubTator, BioC, BRAT or CoNLL format")
