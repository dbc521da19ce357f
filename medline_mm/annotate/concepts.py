"""Linking a table of mentions to a vocabulary's concepts."""

import numpy as np
import pyarrow as pa

from medline_mm.annotate.links import LINKS
from medline_mm.annotate.sentences import Sentences
from medline_mm.concepts.linking.linker import NO_HEADINGS, ConceptLinker, Headings
from medline_mm.concepts.linking.questions import Definition, Mentions
from medline_mm.sequence.hashing.table import number_distinct
from medline_mm.text.batch import as_arrow, places
from medline_mm.text.labels import KINDS, usual_label


def with_concepts(
    mentions: pa.Table,
    definitions: pa.Table,
    sentences: Sentences,
    linker: ConceptLinker,
    headings: Headings = NO_HEADINGS,
) -> pa.Table:
    """The mentions with a list of `Link`s each: none, one, or one for each part of a list."""
    links = linker.link(*named_and_defined(mentions, definitions, sentences), headings)
    bounds = np.r_[0, np.bincount(links["mention"].to_numpy(), minlength=len(mentions)).cumsum()]
    fields = list(LINKS.value_type)
    rows = pa.StructArray.from_arrays([links[field.name].combine_chunks() for field in fields], fields=fields)
    return mentions.append_column("links", pa.ListArray.from_arrays(bounds.astype(np.int32), rows))


def named_and_defined(
    mentions: pa.Table, definitions: pa.Table, sentences: Sentences
) -> tuple[Mentions, list[Definition]]:
    names, labels = (as_arrow(mentions[column]).dictionary_encode() for column in ("name", "label"))
    codes = labels.indices.to_numpy()
    numbers, firsts = number_distinct(names.indices.to_numpy().astype(np.int64) << 32 | codes)
    usual = [usual_label(label).lower() for label in labels.dictionary.to_pylist()]
    texts = names.dictionary.take(names.indices.take(firsts)).to_pylist()
    distinct = list(zip(texts, map(usual.__getitem__, codes[firsts].tolist()), strict=True))
    documents = mentions["document"].to_numpy().astype(np.int64)
    kinds = np.array([KINDS.index(label) if label in KINDS else -1 for label in usual], np.int8)[codes]
    named = Mentions(documents, places(mentions, "start"), sentences.of(mentions), numbers, kinds, distinct)
    starts = places(definitions, "long_start")
    forms = definitions.select(["document", "acronym", "definition"]).take(starts.argsort(kind="stable"))
    return named, list(map(Definition, *forms.to_pydict().values(), np.sort(starts).tolist()))
