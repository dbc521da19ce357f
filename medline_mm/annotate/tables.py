"""From passages to tables of mentions, definitions and relations."""

from collections import Counter
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from medline_mm.annotate.abbreviation_lists import with_listed
from medline_mm.annotate.concepts import with_concepts
from medline_mm.annotate.definitions import definition_scores
from medline_mm.annotate.links import with_links
from medline_mm.annotate.passages import ModelTexts
from medline_mm.annotate.sentences import Sentences
from medline_mm.concepts.lexicon.linker import Linker
from medline_mm.concepts.linking.linker import NO_HEADINGS, ConceptLinker, Headings
from medline_mm.names.acronyms.finder import SCHEMA, acronym_rows
from medline_mm.relations.finder import RELATIONS, find_relations
from medline_mm.relations.model import RelationModel
from medline_mm.text.batch import TextBatch, as_arrow
from medline_mm.text.cleaning.texts import CleanColumn
from medline_mm.text.document import BARE
from medline_mm.text.labels import other_kinds
from medline_mm.text.plain import plain_names
from medline_mm.text.tagger import SPAN_SLICES, SPANS, Tagger, span_rows

# Raise it when the same model finds other names in the same text: `extract --retag` then renews old parts.
ANNOTATION_VERSION = 2

AnyLinker = Linker | ConceptLinker

_ACRONYM_SLICES = {"short": ("short_start", "short_end"), "long": ("long_start", "long_end")}


class Annotations(NamedTuple):
    """Rows are in text order. Each has its `document`, its `section`, and its row in the input as `passage`.

    Offsets count code points within the passage. A mention has `start`, `end`, `text`, `name`, `label` and
    `score`, and `links` if it was linked. A definition has the fields of an `Acronym`, the plain forms
    `acronym` and `definition`, and a `score` if the definition is itself a name. `text`, `short` and
    `long` are slices of the passage as it was given, and the plain forms come from the cleaned passage.
    Relations are by document, the surest first, and their `passage` and offsets are those of their evidence.
    """

    mentions: pa.Table
    definitions: pa.Table
    relations: pa.Table


def annotate(
    passages: pa.Table,
    tagger: Tagger,
    linker: AnyLinker | None = None,
    dropped: Counter[str] | None = None,
    headings: Headings = NO_HEADINGS,
    relater: RelationModel | None = None,
) -> Annotations:
    """`passages` is a table of `PASSAGES`. What the model leaves out is counted into `dropped`, by reason."""
    is_bare = np.asarray(pc.equal(passages["section"], BARE))
    clean = CleanColumn(as_arrow(passages["text"]), is_bare, tagger.cleans_text)
    read = ModelTexts(passages, clean.texts, tagger.reads_together)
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
        .append_column("score", definition_scores(long_forms, spans, tagger.labels))
    )
    mentions = read.placed(spans, ["start", "end"]).append_column("name", plain_names(spans["text"]))
    mentions = clean.as_given(mentions, "passage", SPAN_SLICES)
    definitions = with_listed(clean.as_given(definitions, "passage", _ACRONYM_SLICES), passages)
    if isinstance(linker, ConceptLinker):
        return read_mentions(passages, mentions, definitions, linker, headings, relater)
    if linker:
        mentions = with_links(mentions, definitions, linker, other_kinds(tagger.labels))
    return Annotations(mentions, definitions, RELATIONS.empty_table())


def read_mentions(
    passages: pa.Table,
    mentions: pa.Table,
    definitions: pa.Table,
    linker: ConceptLinker,
    headings: Headings,
    relater: RelationModel | None,
) -> Annotations:
    """The steps that follow tagging, which a run can repeat on its stored mentions."""
    sentences = Sentences(passages)
    mentions = with_concepts(mentions, definitions, sentences, linker, headings)
    relations = (
        find_relations(relater, passages, sentences.table, mentions) if relater else RELATIONS.empty_table()
    )
    return Annotations(mentions, definitions, relations)
