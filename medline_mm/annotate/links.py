"""Linking each mention within its document, whose acronyms hold in all of its passages."""

from collections import defaultdict
from collections.abc import Collection
from itertools import groupby
from operator import itemgetter

import pyarrow as pa

from medline_mm.concepts.lexicon.context import link_mentions
from medline_mm.concepts.lexicon.linker import Linker
from medline_mm.concepts.linking.linker import LINK_ROWS
from medline_mm.text.document import Link

LINKS = pa.list_(pa.struct(list(map(LINK_ROWS.field, Link._fields))))


def with_links(
    mentions: pa.Table, definitions: pa.Table, linker: Linker, unlinked: Collection[str]
) -> pa.Table:
    """The mentions with a list of `Link`s each, or as they are if the linker knows of no links at all.

    Mentions whose label is in `unlinked` get an empty list.
    """
    wanted = [label not in unlinked for label in mentions["label"].to_pylist()]
    chosen = mentions.filter(pa.array(wanted, pa.bool_()))
    names = chosen["name"].to_pylist()
    ready = linker.for_names({*names, *definitions["definition"].to_pylist()})
    if ready is None:
        return mentions
    acronyms = defaultdict(list)
    for row in definitions.select(["document", "acronym", "definition"]).to_pylist():
        acronyms[row["document"]].append((row["acronym"], row["definition"]))
    links = []
    for document, rows in groupby(zip(chosen["document"].to_pylist(), names, strict=True), itemgetter(0)):
        links += link_mentions(ready, [name for _, name in rows], acronyms[document])
    found = iter(links)
    return mentions.append_column("links", pa.array([next(found) if its else [] for its in wanted], LINKS))
