"""From passages to tables of mentions and definitions."""

from collections import Counter
from typing import NamedTuple

import pyarrow as pa

from medline_mm.annotate.definitions import definition_scores
from medline_mm.annotate.links import with_links
from medline_mm.annotate.passages import ModelTexts
from medline_mm.concepts.linker import Linker
from medline_mm.names.acronyms.finder import SCHEMA, acronym_rows
from medline_mm.text.batch import TextBatch
from medline_mm.text.plain import plain_names
from medline_mm.text.tagger import SPANS, Tagger, span_rows

# Raise it when the same model finds other names in the same text: `extract --retag` then renews old parts.
ANNOTATION_VERSION = 2


class Annotations(NamedTuple):
    """Rows are in text order. Each has its `document`, its `section`, and its row in the input as `passage`.

    Offsets count code points within the passage. A mention has `start`, `end`, `text`, `name`, `label` and
    `score`, and `links` if it was linked. A definition has the fields of an `Acronym`, the plain forms
    `acronym` and `definition`, and a `score` if the definition is itself a name.
    """

    mentions: pa.Table
    definitions: pa.Table


def annotate(
    passages: pa.Table, tagger: Tagger, linker: Linker | None = None, dropped: Counter[str] | None = None
) -> Annotations:
    """`passages` is a table of `PASSAGES`. What the model leaves out is counted into `dropped`, by reason."""
    read = ModelTexts(passages, tagger.reads_together)
    span_batches, acronym_batches = [], []
    for first, batch in TextBatch.split(read.texts, tagger.batch_bytes):
        span_batches.append(span_rows(tagger, first, batch, dropped))
        acronym_batches.append(acronym_rows(first, batch))
    spans, pairs = pa.Table.from_batches(span_batches, SPANS), pa.Table.from_batches(acronym_batches, SCHEMA)

    long_forms = pairs.select(["document", "long_start", "long_end"]).rename_columns(SPANS.names[:3])
    definitions = (
        read.placed(pairs, ["short_start", "short_end", "long_start", "long_end"])
        .append_column("acronym", plain_names(pairs["short"]))
        .append_column("definition", plain_names(pairs["long"]))
        .append_column("score", definition_scores(long_forms, spans))
    )
    mentions = read.placed(spans, ["start", "end"]).append_column("name", plain_names(spans["text"]))
    return Annotations(with_links(mentions, definitions, linker) if linker else mentions, definitions)
