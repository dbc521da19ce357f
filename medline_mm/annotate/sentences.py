"""Where the sentences of some passages lie, for the steps that follow tagging."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from medline_mm.text.batch import TextBatch, as_arrow, places
from medline_mm.text.characters import Characters
from medline_mm.text.document import BARE
from medline_mm.text.sentences import find_sentences


class Sentences:
    """`table` has each one's `passage`, and its `start` and `end` in that passage as it was given."""

    def __init__(self, passages: pa.Table) -> None:
        texts, is_bare = as_arrow(passages["text"]), pc.equal(passages["section"], BARE).combine_chunks()
        if pc.any(is_bare).as_py():  # whose lines may be wrapped
            unwrapped = pc.replace_substring_regex(texts, r"([^\r\n])\r\n([^\r\n])", r"\1  \2")
            texts = pc.if_else(
                is_bare, pc.replace_substring_regex(unwrapped, r"([^\r\n])\n([^\r\n])", r"\1 \2"), texts
            )
        found = [np.empty((3, 0), np.int32)]
        for first, batch in TextBatch.split(texts):
            codes, byte_offsets = Characters.of(batch)
            passage, starts, ends = batch.locate(*(byte_offsets[edge] for edge in find_sentences(codes)))
            found.append(np.stack([passage + first, starts, ends]))
        self.table = pa.table(list(np.hstack(found)), ["passage", "start", "end"])
        self._starts = places(self.table, "start")

    def of(self, rows: pa.Table) -> np.ndarray:
        """The index of the sentence in which each row starts."""
        return np.maximum(self._starts.searchsorted(places(rows, "start"), "right") - 1, 0)
