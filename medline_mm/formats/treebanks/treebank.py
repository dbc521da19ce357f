"""GENIA's phrase trees or CoNLL-U's dependency trees, as texts with a span for each tag."""

import os
import tarfile
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, groupby
from typing import IO, NamedTuple

from lxml import etree
from pyarrow import fs

from medline_mm.formats.treebanks.conllu import Word, read_conllu
from medline_mm.support.errors import InputError
from medline_mm.support.files import Location, as_text, locate, open_bytes, prepend

CHUNKS = ("NP", "VP", "PP", "ADJP", "ADVP")
_PUNCTUATION = {"PERIOD", "COMMA", "COLON", "LRB", "RRB", "LQT", "RQT"}


class Parsed(NamedTuple):
    """A sentence a line. Each span is a start, an end and a tag."""

    id: str
    text: str
    tags: list[tuple[int, int, str]]
    chunks: list[tuple[int, int, str]]  # only from phrase trees
    relations: Sequence[tuple[int, int, str]] = ()  # each word's to its head; only from dependency trees
    lemmas: Sequence[tuple[int, int, str]] = ()  # likewise


def read_treebank(location: Location) -> list[Parsed]:
    """From the .tar.gz in which GENIA ships it, a CoNLL-U file, or a folder of those files."""
    documents = [
        document for file in _files(os.fspath(location)) for document in _read(file) if document.tags
    ]
    if not documents:
        raise InputError(f"{location}: holds no phrase trees, nor CoNLL-U words with parts of speech")
    return documents


def _files(location: str) -> list[str]:
    filesystem, path = locate(location)
    if filesystem.get_file_info(path).type != fs.FileType.Directory:
        return [location]
    entries = filesystem.get_file_info(fs.FileSelector(path, recursive=True))
    names = sorted(entry.path[len(path) :] for entry in entries if entry.is_file)
    return [
        location.rstrip("/") + name
        for name in names
        if name.lower().endswith((".conllu", ".conllu.gz")) and "/." not in name
    ]


def _read(location: str) -> list[Parsed]:
    with open_bytes(location) as stream:
        head = stream.read(tarfile.BLOCKSIZE)
        content = prepend(head, stream)
        if b"\0" not in head:  # a tar header is padded with zeros
            return [_sentence(*sentence) for sentence in read_conllu(as_text(content), location)]
        try:
            with tarfile.open(fileobj=content, mode="r|") as archive:
                members = (archive.extractfile(member) for member in archive if member.name.endswith(".xml"))
                return [_parsed(member) for member in members if member]
        except (tarfile.TarError, etree.XMLSyntaxError) as error:
            raise InputError(
                f"{location}: not the GENIA treebank's archive of XML files ({error}), nor CoNLL-U in UTF-8"
            ) from error


def _sentence(identifier: str, words: Sequence[Word]) -> Parsed:
    written = [word.form + " " * word.space_after for word in words]
    starts = list(accumulate(map(len, written), initial=0))

    def spans(values: Iterable[str]) -> list[tuple[int, int, str]]:
        places = zip(starts, words, values, strict=False)
        return [(start, start + len(word.form), value) for start, word, value in places if value]

    return Parsed(
        identifier,
        "".join(written).rstrip() + "\n",
        tags=spans(word.tag for word in words),
        chunks=[],
        relations=spans(word.relation for word in words),
        lemmas=spans(word.lemma for word in words),
    )


def _parsed(stream: IO[bytes]) -> Parsed:
    root = etree.parse(stream, etree.XMLParser(resolve_entities=False, no_network=True))
    text, tags, chunks = "", [], []
    for sentence in root.iter("sentence"):
        words = []
        for piece, token in _pieces(sentence):
            if token is not None:
                tag = token.get("cat", "X")
                tags.append((len(text), len(text) + len(piece), "PUNCT" if tag in _PUNCTUATION else tag))
                words.append((token.getparent(), *tags[-1]))
            text += piece
        text += "\n"
        # A base chunk is a run of words that hang straight from one phrase.
        for phrase, members in groupby(words, lambda word: None if word[3] == "PUNCT" else word[0]):
            run = list(members)
            if phrase is not None and phrase.get("cat") in CHUNKS:
                chunks.append((run[0][1], run[-1][2], phrase.get("cat")))
    return Parsed(root.findtext(".//PMID", ""), text, tags, chunks)


def _pieces(element: etree._Element) -> Iterator[tuple[str, etree._Element | None]]:
    yield element.text or "", element if element.tag == "tok" else None
    for child in element:
        yield from _pieces(child)
        yield child.tail or "", None
