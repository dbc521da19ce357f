"""BRAT standoff: a text in NAME.txt and its annotations in NAME.ann."""

import io
import re
import tarfile
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path, PurePosixPath

from medline_mm.support.errors import InputError
from medline_mm.support.files import as_text
from medline_mm.text.document import Document, Relation, Span, checked, labelled_span, one_line
from medline_mm.text.identifiers import text_identifier
from medline_mm.text.relation_types import usual_type

MAX_MEMBER_BYTES = 256 << 20
MAX_NAME_BYTES = 200

_SPAN = re.compile(r"(T\S*)\t(\S+) ([0-9]{1,12} [0-9]{1,12}(?: ?; ?[0-9]{1,12} [0-9]{1,12})*)(?:\t(.*)| *)")
_REFERENCE = re.compile(r"N\S*\t\S+ (\S+) (\S+)")
# Notes are free text. QUAERO's hold identifiers, and each of those has a digit.
_NOTE = re.compile(r"#\S*\t\S+ (\S+)\t((?:(?=\S*[0-9])\S++ *+)++)$")
_RELATION = re.compile(r"R\S*\t(\S+) \S+?:(T\S*) \S+?:(T\S*)")
_OTHER_LINE = re.compile(r"[REAMN#*]\S*\t")


def brat_document(text: str, annotations: Iterable[str], source: str) -> Document:
    """`source` names the .ann file. Events and attributes are passed over."""
    spans: list[tuple[str, Span]] = []
    identifiers: dict[str, dict[str, None]] = {}
    related: list[tuple[str, ...]] = []
    for number, raw_line in enumerate(annotations, 1):
        line, place = raw_line.rstrip("\r\n"), f"{source}, line {number}"
        if match := _SPAN.fullmatch(line):
            ranges = [(int(start), int(end)) for start, end in map(str.split, match[3].split(";"))]
            spans.append((match[1], checked(text, labelled_span(ranges, match[2]), match[4], place)))
        elif match := _REFERENCE.match(line) or _NOTE.match(line):
            identifiers.setdefault(match[1], {})[match[2].strip()] = None
        elif match := _RELATION.match(line):
            related.append(match.groups())
        elif line.strip() and not _OTHER_LINE.match(line):
            raise InputError(
                f"{place}: expected an id such as T1, a tab, `type start end`, a tab and the text"
            )
    name = PurePosixPath(source.removesuffix(".gz")).stem
    named = {key: "|".join(identifiers.get(key, ())) for key, _ in spans}
    document = Document.plain(name, text, source).with_spans(
        span._replace(identifier=named[key]) for key, span in spans
    )
    # Where a corpus gives no identifiers, spans with the same text are one concept.
    ends = {key: named[key] or text_identifier(document.text_of(span)) for key, span in spans}
    relations = [
        Relation(ends[one], ends[other], usual_type(kind))
        for kind, one, other in related
        if {one, other} <= ends.keys()
    ]
    return document._replace(relations=tuple(relations))


def read_brat_archive(stream: io.BufferedReader, source: str) -> Iterator[Document]:
    """Reads a tar archive without unpacking it. A text with no .ann file is not part of the corpus."""
    waiting: dict[str, dict[str, bytes]] = {}
    for path, content in _members(stream, source):
        stem = str(path.with_suffix(""))
        pair = waiting.setdefault(stem, {})
        pair[path.suffix] = content
        if len(pair) == 2:
            del waiting[stem]
            text = as_text(io.BytesIO(pair[".txt"])).read()
            yield brat_document(text, as_text(io.BytesIO(pair[".ann"])), f"{source}/{stem}.ann")
    for stem, pair in waiting.items():
        if ".ann" in pair:
            raise InputError(f"{source}: holds {stem}.ann but not {stem}.txt")


def _members(stream: io.BufferedReader, source: str) -> Iterator[tuple[PurePosixPath, bytes]]:
    try:
        with tarfile.open(fileobj=stream, mode="r|") as archive:
            for member in archive:
                path = PurePosixPath(member.name)
                if not member.isfile() or path.suffix not in (".txt", ".ann") or path.name.startswith("."):
                    continue
                if member.size > MAX_MEMBER_BYTES:
                    raise InputError(f"{source}: {path} is past the limit of {MAX_MEMBER_BYTES >> 20} MB")
                if content := archive.extractfile(member):
                    yield path, content.read()
    except tarfile.TarError as error:
        raise InputError(f"{source}: a broken or truncated tar archive ({error})") from error


def brat_annotations(document: Document) -> str:
    """The content of the .ann file."""
    lines = []
    for number, span in enumerate(document.spans, 1):
        ranges = ";".join(f"{start} {end}" for start, end in span.ranges)
        text = one_line(document.text_of(span))
        lines.append(f"T{number}\t{'_'.join(span.label.split())} {ranges}\t{text}\n")
        concepts = [link.identifier for link in span.links or () if link.score is not None]
        for identifier in filter(None, map(one_line, concepts or span.identifier.split("|"))):
            if re.fullmatch(r"[^\s:]+:\S+", identifier):
                lines.append(f"N{len(lines)}\tReference T{number} {identifier}\t{text}\n")
            else:  # a reference must name its database
                lines.append(f"#{len(lines)}\tAnnotatorNotes T{number}\t{identifier}\n")
    for number, (relation, subject, other) in enumerate(document.placed_relations(), 1):
        lines.append(f"R{number}\t{relation.type} Arg1:T{subject + 1} Arg2:T{other + 1}\n")
    return "".join(lines)


def write_brat_folder(documents: Iterable[Document], folder: Path) -> None:
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise InputError(f"{folder}: is in use; give a new or empty folder as --output")
    repeats: Counter[str] = Counter()
    for document in documents:
        folder.mkdir(parents=True, exist_ok=True)
        name = stem = _file_stem(document.id)
        while (folder / f"{name}.ann").exists():
            repeats[stem] += 1
            name = f"{stem}-{repeats[stem] + 1}"
        (folder / f"{name}.txt").write_bytes(document.text.encode())
        (folder / f"{name}.ann").write_bytes(brat_annotations(document).encode())


def _file_stem(identifier: str) -> str:
    """A name that stays in its folder and is not hidden."""
    safe = re.sub(r"[^\w.-]|^[.-]", "_", identifier)
    return safe.encode()[:MAX_NAME_BYTES].decode(errors="ignore") or "_"
