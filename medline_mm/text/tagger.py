"""The interface that every model offers, and the only one that jobs and commands know."""

from abc import ABC, abstractmethod
from collections import Counter
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from medline_mm.text.batch import BATCH_BYTES, TextBatch, Texts, as_arrow
from medline_mm.text.cleaning.texts import BARE_RULES, CleanColumn, CleanText

SPANS = pa.schema(
    [
        ("document", pa.int32()),
        ("start", pa.int32()),
        ("end", pa.int32()),
        ("text", pa.string()),
        ("label", pa.string()),
        ("score", pa.float64()),
    ]
)
SPAN_SLICES = {"text": ("start", "end")}


class Mention(NamedTuple):
    """A name in a text. Offsets count code points from 0, end excluded, so `text` is that slice.

    `label` is the kind of name. `score` is a probability for a CRF or an HMM, and for a Markov model it is
    log10 of how much likelier the name is as a chemical than as ordinary text.

    >>> import medline_mm
    >>> [mention] = medline_mm.load_model("markov").tag("Rats were given chloroquine.")
    >>> mention.start, mention.end, mention.text, mention.label
    (16, 27, 'chloroquine', 'chemical')
    """

    start: int
    end: int
    text: str
    label: str
    score: float


class Found(NamedTuple):
    """A model's spans in text order, as offsets into `TextBatch.data`, and what it left out, by reason."""

    starts: np.ndarray
    ends: np.ndarray
    label_indexes: np.ndarray
    scores: np.ndarray
    dropped: Counter[str]


class Tagger(ABC):
    """A model, ready to find names. `load_model` gives one, and threads may share it."""

    labels: tuple[str, ...]
    cutoff: float
    # Whether a document's passages, such as a title and its abstract, are given to it as one text.
    reads_together = False
    # Whether markup, ligatures, wrapped lines and spaced subscripts are undone before it reads a text.
    cleans_text = True
    batch_bytes = BATCH_BYTES

    @abstractmethod
    def _find(self, batch: TextBatch) -> Found: ...

    def tag(self, text: str) -> list[Mention]:
        """The names in one text, in order of their start.

        The text may be wrapped, or hold markup or ligatures. One line break is a space, and a blank line
        ends a name. Offsets are into the text as it is given.

        >>> import medline_mm
        >>> model = medline_mm.load_model("markov")
        >>> [mention.text for mention in model.tag("We gave chloroquine sulfate, methotrexate and water.")]
        ['chloroquine sulfate', 'methotrexate']
        """
        # An Arrow table would take a fifth of the time for one abstract.
        clean = CleanText(text or "", BARE_RULES if self.cleans_text else ())
        batch = TextBatch.of([clean.text])
        found = self._find(batch)
        _, starts, ends = batch.locate(found.starts, found.ends)
        ranges = map(clean.given_range, starts.tolist(), ends.tolist())
        return [
            Mention(start, end, text[start:end], self.labels[label], score)
            for (start, end), label, score in zip(
                ranges, found.label_indexes.tolist(), found.scores.tolist(), strict=True
            )
        ]

    def tag_batch(self, texts: Texts, dropped: Counter[str] | None = None) -> pa.Table:
        """The names in many texts, as an Arrow table. This is much quicker than `tag` on each.

        A row has the fields of a `Mention`, and its text's index in `document`. `None` counts as an empty
        text. Names that the model left out are counted into `dropped`, by reason.

        >>> import medline_mm
        >>> table = medline_mm.load_model("markov").tag_batch(["Nothing here.", "We gave chloroquine."])
        >>> table.select(["document", "text"]).to_pylist()
        [{'document': 1, 'text': 'chloroquine'}]
        """
        clean = CleanColumn(as_arrow(texts), is_bare=True, enabled=self.cleans_text)
        batches = TextBatch.split(clean.texts, self.batch_bytes)
        spans = pa.Table.from_batches([span_rows(self, *batch, dropped) for batch in batches], SPANS)
        return clean.as_given(spans, "document", SPAN_SLICES)


def span_rows(
    tagger: Tagger, first_document: int, batch: TextBatch, dropped: Counter[str] | None
) -> pa.RecordBatch:
    """Rows of `SPANS`, for a batch whose first text has this index."""
    found = tagger._find(batch)
    if dropped is not None:
        dropped.update(found.dropped)
    documents, starts, ends = batch.locate(found.starts, found.ends)
    labels = pa.array(tagger.labels, pa.string()).take(found.label_indexes)
    texts, scores = batch.slices(found.starts, found.ends), found.scores.astype(np.float64)
    return pa.record_batch([documents + first_document, starts, ends, texts, labels, scores], schema=SPANS)
