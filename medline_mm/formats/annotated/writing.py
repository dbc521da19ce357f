"""Annotated documents as the text of any format. Each writer streams."""

import json
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import islice
from typing import Any

from medline_mm.formats.annotated.bioc import bioc_chunks
from medline_mm.formats.annotated.brat import brat_annotations
from medline_mm.formats.annotated.chemdner import chemdner_text
from medline_mm.formats.annotated.conll import conll_text
from medline_mm.formats.annotated.pubtator import pubtator_text
from medline_mm.formats.annotated.table import delimited_chunks
from medline_mm.support.errors import InputError
from medline_mm.text.document import BARE, LINES, Document, Span
from medline_mm.text.labels import usual_label
from medline_mm.text.relation_types import verb_of


def chunks(documents: Iterable[Document], form: str) -> Iterator[str]:
    """Joined, the chunks are a file of that format. For BRAT, it is the .ann file of a single document."""
    return iter(_WRITERS[form](documents))


def _jsonl_text(document: Document) -> str:
    """A relation goes on the line of its subject, so that every line is a mention."""
    mentions = [_mention(document, span) for span in document.spans]
    for relation, subject, other in document.placed_relations():
        verb = verb_of(relation.type, *(usual_label(document.spans[end].label) for end in (subject, other)))
        offsets = {"start": document.offset + relation.start, "end": document.offset + relation.end}
        mentions[subject].setdefault("relations", []).append(relation._asdict() | offsets | {"verb": verb})
    return "".join(json.dumps(mention) + "\n" for mention in mentions)


def _mention(document: Document, span: Span) -> dict[str, Any]:
    mention: dict[str, Any] = {
        "document": document.id,
        "start": document.offset + span.start,
        "end": document.offset + span.end,
        "text": document.text[span.start : span.end],
        "label": span.label,
        "score": span.score,
    }
    if span.name and span.name != mention["text"]:
        mention["name"] = span.name
    if len(document.passages) > 1 or any(passage.kind not in (BARE, LINES) for passage in document.passages):
        index = bisect_right(document.passages, span.start, key=lambda passage: passage.start) - 1
        base, _, kind = document.passages[index]
        mention |= {"section": kind, "start_offset": span.start - base, "end_offset": span.end - base}
    if span.links is not None:
        mention["links"] = [link.as_json() for link in span.links]
        mention["identifiers"] = [link.identifier for link in span.links if not link.ambiguous]
    return mention


def _single_brat(documents: Iterable[Document]) -> Iterable[str]:
    first = list(islice(documents, 2))
    if len(first) > 1:
        raise InputError("BRAT has two files for each document; for several documents give --output FOLDER")
    return map(brat_annotations, first)


_WRITERS: dict[str, Callable[[Iterable[Document]], Iterable[str]]] = {
    "jsonl": partial(map, _jsonl_text),
    "pubtator": partial(map, pubtator_text),
    "bioc": bioc_chunks,
    "bioc-characters": partial(bioc_chunks, in_bytes=False),
    "csv": partial(delimited_chunks, separator=","),
    "tsv": partial(delimited_chunks, separator="\t"),
    "brat": _single_brat,
    "conll": partial(map, conll_text),
    "chemdner": partial(map, chemdner_text),
}
