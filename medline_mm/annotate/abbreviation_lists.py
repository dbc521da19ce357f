"""The pairs in an article's own list of abbreviations, which hold even where their letters do not align."""

import re

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from medline_mm.text.full_text import ABBREVIATIONS
from medline_mm.text.plain import plain_name

_LINE = re.compile(r"(?m)^(?P<long>.{1,300}) \((?P<short>[^()\n]{1,20})\)$")


def with_listed(definitions: pa.Table, passages: pa.Table) -> pa.Table:
    """In such a passage, the list's own pairs take the place of those that were found there."""
    lists = np.flatnonzero(pc.ends_with(passages["section"], f".{ABBREVIATIONS}")).tolist()
    if not lists:
        return definitions
    is_in_list = pc.field("passage").isin(lists)
    rows = {(row["passage"], row["short_end"]): row for row in definitions.filter(is_in_list).to_pylist()}
    for at, passage in zip(lists, passages.take(lists).to_pylist(), strict=True):
        for line in _LINE.finditer(passage["text"]):
            row = rows.setdefault((at, line.end("short")), passage | {"passage": at})
            for form, plain in (("short", "acronym"), ("long", "definition")):
                row |= {form: line[form], plain: plain_name(line[form])}
                row |= {f"{form}_start": line.start(form), f"{form}_end": line.end(form)}
    listed = pa.Table.from_pylist(list(rows.values()), definitions.schema)
    return pa.concat_tables([definitions.filter(~is_in_list), listed]).sort_by(
        [("passage", "ascending"), ("short_start", "ascending")]
    )
