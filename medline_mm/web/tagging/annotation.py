"""Tagged documents with all that the page shows, and as files to download."""

import io
import tempfile
import zipfile
from collections import defaultdict
from collections.abc import Collection, Sequence
from pathlib import Path

import pyarrow as pa

from medline_mm.annotate.passages import document_passages
from medline_mm.annotate.tables import annotate
from medline_mm.concepts.lexicon.linker import Linker
from medline_mm.formats.annotated.brat import write_brat_folder
from medline_mm.formats.annotated.writing import chunks
from medline_mm.sources.medline.documents import citation_documents
from medline_mm.sources.medline.sections import Sections
from medline_mm.sources.pmc.records import PASSAGES
from medline_mm.store.tables import TABLES
from medline_mm.text.document import Document, Link
from medline_mm.text.relation_types import verb_of
from medline_mm.text.tagger import Mention, Tagger
from medline_mm.web.explore.rows import Row, ask
from medline_mm.web.explore.served_run import Reading, ServedRun

# Each format's file ending and media type. BRAT has two files for a document, so it comes zipped.
DOWNLOADS = {
    "jsonl": ("jsonl", "application/x-ndjson"),
    "pubtator": ("pubtator.txt", "text/plain"),
    "bioc": ("bioc.xml", "application/xml"),
    "bioc-characters": ("bioc.xml", "application/xml"),
    "brat": ("brat.zip", "application/zip"),
    "csv": ("csv", "text/csv"),
    "conll": ("conll", "text/plain"),
    "chemdner": ("chemdner.tsv", "text/tab-separated-values"),
}


class RunLinker(Linker):
    """Gives names the links that they have in a run, if it has any. It serves one request."""

    def __init__(self, run: ServedRun) -> None:
        self._run = run
        self._links: dict[str, list[Link]] = {}

    def for_names(self, names: Collection[str]) -> Linker | None:
        storable = {name for name in names if "\0" not in name}  # Postgres cannot hold a NUL
        wanted = list(storable | set(map(_uncapitalised, storable)))

        def read(reading: Reading) -> Linker | None:
            if not list(reading.database.sql("SELECT 1 FROM links LIMIT 1").rows):
                return None
            self._links = {}
            for row in ask(reading.database, "links", names=wanted) if wanted else ():
                self._links.setdefault(row.pop("name"), []).append(Link(**row))
            return self

        return self._run.read(read)

    def link(self, name: str) -> list[Link]:
        return self._links.get(name) or self._links.get(_uncapitalised(name), [])


def _uncapitalised(name: str) -> str:
    """A word as it is inside a sentence. Shorter ones may be symbols, such as Co."""
    return name.lower() if len(name) > 3 and name[1:].islower() else name


def documents_of(citations: list[Row], sections: Sections) -> list[Document]:
    schema = TABLES["citations"].append(pa.field("passages", PASSAGES))
    return list(citation_documents(pa.Table.from_pylist(citations, schema), sections))


def mentions_in(documents: Sequence[Document], tagger: Tagger) -> list[list[Row]]:
    """Each document's mentions, with their `section` and their offsets within it."""
    found: list[list[Row]] = [[] for _ in documents]
    mentions = annotate(document_passages(documents), tagger).mentions
    for row in mentions.select(["document", "section", *Mention._fields]).to_pylist():
        found[row.pop("document")].append(row)
    return found


def described(document: Document) -> Row:
    """Its mentions, its names ranked by them, and its relations."""
    fields = "start", "end", "label", "score", "name", "definition"
    mentions = [
        {field: getattr(span, field) for field in fields}
        | {"text": document.text_of(span), "links": [link._asdict() for link in span.links or ()]}
        for span in document.spans
    ]
    relations = [
        relation._asdict()
        | {"verb": verb_of(relation.type, *(document.spans[end].label for end in ends)), "mentions": ends}
        for relation, *ends in document.placed_relations()
    ]
    return {"id": document.id, "mentions": mentions, "names": _ranked(mentions), "relations": relations}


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


def with_labels(documents: list[Document], labels: Collection[str] | None) -> list[Document]:
    if labels is None:
        return documents
    wanted = set(labels)
    return [one.with_spans(span for span in one.spans if span.label in wanted) for one in documents]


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
