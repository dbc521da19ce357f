"""Linking a table of mentions to a vocabulary's concepts."""

from collections.abc import Iterable

import pyarrow as pa

from medline_mm.annotate.links import LINKS
from medline_mm.annotate.sentences import Sentences
from medline_mm.concepts.linking.linker import ConceptLinker
from medline_mm.concepts.linking.questions import Definition, Named
from medline_mm.text.batch import places
from medline_mm.text.labels import usual_label

# A document's index, and the identifier of a heading that NLM gave it.
Headings = Iterable[tuple[int, str]]


def with_concepts(
    mentions: pa.Table,
    definitions: pa.Table,
    sentences: Sentences,
    linker: ConceptLinker,
    headings: Headings = (),
) -> pa.Table:
    """The mentions with a list of `Link`s each: none, one, or one for each part of a list."""
    links = linker.link(*named_and_defined(mentions, definitions, sentences), headings)
    return mentions.append_column("links", pa.array(links, LINKS))


def named_and_defined(
    mentions: pa.Table, definitions: pa.Table, sentences: Sentences
) -> tuple[list[Named], list[Definition]]:
    labels = mentions["label"].combine_chunks().dictionary_encode()
    usual = [usual_label(label).lower() for label in labels.dictionary.to_pylist()]
    named = map(
        Named,
        mentions["document"].to_numpy().tolist(),
        mentions["name"].to_pylist(),
        map(usual.__getitem__, labels.indices.to_numpy().tolist()),
        places(mentions, "start").tolist(),
        sentences.of(mentions).tolist(),
    )
    forms = definitions.select(["document", "acronym", "definition"]).to_pydict().values()
    return list(named), list(map(Definition, *forms, places(definitions, "long_start").tolist()))
