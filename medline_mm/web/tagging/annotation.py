"""Tagged documents with all that the page shows, and as files to download."""

import io
import tempfile
import zipfile
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

import pyarrow as pa

from medline_mm.concepts.linker import Linker
from medline_mm.formats.annotated.brat import write_brat_folder
from medline_mm.formats.annotated.writing import chunks
from medline_mm.names.acronyms.finder import Acronym, find_acronyms
from medline_mm.sources.medline.documents import citation_documents
from medline_mm.sources.medline.sections import Sections
from medline_mm.store.tables import TABLES
from medline_mm.text.document import Document, Link
from medline_mm.text.plain import plain_name
from medline_mm.text.tagger import Tagger
from medline_mm.web.explore.rows import Row, ask
from medline_mm.web.explore.served_run import Reading

# Each format's file ending and media type. BRAT has two files for a document, so it comes zipped.
DOWNLOADS = {
    "jsonl": ("jsonl", "application/x-ndjson"),
    "pubtator": ("pubtator.txt", "text/plain"),
    "bioc": ("bioc.xml", "application/xml"),
    "brat": ("brat.zip", "application/zip"),
    "conll": ("conll", "text/plain"),
    "chemdner": ("chemdner.tsv", "text/tab-separated-values"),
}


class RunLinker(Linker):
    """Gives the names in some documents the links that they have in a run, if it has any."""

    def __init__(self, reading: Reading, documents: Iterable[Document]) -> None:
        self.has_links = bool(list(reading.database.sql("SELECT 1 FROM links LIMIT 1").rows))
        texts: set[str] = set()
        for document in documents if self.has_links else ():
            texts.update(map(document.text_of, document.spans))
            texts.update(acronym.long for acronym in find_acronyms(document.text))
        names = {plain_name(text) for text in texts if "\0" not in text}  # which Postgres cannot hold
        wanted = list(names | set(map(_uncapitalised, names)))
        self._links: dict[str, list[Link]] = defaultdict(list)
        for row in ask(reading.database, "links", names=wanted) if wanted else ():
            self._links[row.pop("name")].append(Link(**row))

    def link(self, name: str) -> list[Link]:
        return self._links.get(name) or self._links.get(_uncapitalised(name), [])


def _uncapitalised(name: str) -> str:
    """A word as it is inside a sentence. Shorter ones may be symbols, such as Co."""
    return name.lower() if len(name) > 3 and name[1:].islower() else name


def documents_of(citations: list[Row], sections: Sections) -> list[Document]:
    return list(citation_documents(pa.Table.from_pylist(citations, TABLES["citations"]), sections))


def section_mentions(tagger: Tagger, document: Document) -> list[Row]:
    return [
        mention._asdict() | {"section": section}
        for start, end, section in document.passages
        for mention in tagger.tag(document.text[start:end])
    ]


def described(document: Document) -> Row:
    """Its mentions, and its names ranked by them."""
    definitions = _definitions(find_acronyms(document.text))
    mentions = []
    for span in document.spans:
        name = plain_name(text := document.text_of(span))
        defined = definitions.get(name) or definitions.get(name.removesuffix("s"), [])
        # A text that defines an acronym twice means the last definition so far.
        before = [acronym for acronym in defined if acronym.short_start <= span.start] or defined[:1]
        mentions.append(
            {"start": span.start, "end": span.end, "text": text, "label": span.label, "score": span.score}
            | {"name": name, "definition": plain_name(before[-1].long) if before else None}
            | {"links": [link._asdict() for link in span.links or ()]}
        )
    return {"id": document.id, "mentions": mentions, "names": _ranked(mentions)}


def _definitions(acronyms: Iterable[Acronym]) -> dict[str, list[Acronym]]:
    """By short form, in the singular. Repeats of the last definition are left out."""
    definitions: dict[str, list[Acronym]] = defaultdict(list)
    for acronym in acronyms:
        known = definitions[plain_name(acronym.short).removesuffix("s")]
        if not known or known[-1].long != acronym.long:
            known.append(acronym)
    return definitions


def _ranked(mentions: list[Row]) -> list[Row]:
    places: dict[tuple[str, str], list[int]] = defaultdict(list)
    for place, mention in enumerate(mentions):
        places[_uncapitalised(mention["name"]), mention["label"]].append(place)
    names = [
        {
            "name": max(mentions[place]["name"] for place in found),  # in lower case, if it ever is
            "label": label,
            "score": max(mentions[place]["score"] for place in found),
            "mentions": found,
        }
        for (_, label), found in places.items()
    ]
    return sorted(names, key=lambda name: (-len(name["mentions"]), -name["score"]))


def exported(documents: list[Document], form: str) -> bytes:
    if form != "brat":
        return "".join(chunks(documents, form)).encode()
    packed = io.BytesIO()
    with (
        tempfile.TemporaryDirectory(prefix="medline-mm-") as folder,
        zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive,
    ):
        write_brat_folder(documents, Path(folder))
        for path in sorted(Path(folder).iterdir()):
            archive.write(path, path.name)
    return packed.getvalue()
