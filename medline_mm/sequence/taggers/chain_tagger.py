"""Tagging by one chain's own probabilities, with nothing mended or weighed afterwards."""

from collections import Counter
from collections.abc import Callable

import numpy as np

from medline_mm.sequence.features.extraction import Channels, runs_of
from medline_mm.sequence.features.resources import LexicalResources
from medline_mm.sequence.reranking.candidates import Texts, from_proposer, merged
from medline_mm.sequence.taggers.crf_tagger import MAX_NAME_BYTES, select_spans
from medline_mm.text.batch import TextBatch
from medline_mm.text.tagger import Found, Tagger
from medline_mm.text.tokens import tokenize


class ChainTagger(Tagger):
    def __init__(
        self, labels: tuple[str, ...], likely_spans: Callable[[Channels], np.ndarray], cutoff: float
    ) -> None:
        self.labels, self.cutoff = labels, cutoff
        self._likely_spans, self._resources = likely_spans, LexicalResources()

    def _find(self, batch: TextBatch) -> Found:
        tokens = tokenize(batch)
        sets = [from_proposer(np.empty((0, 4)), 0, 0, 1)]
        for first_token, run in runs_of(tokens):
            sets.append(
                from_proposer(self._likely_spans(Channels(batch, run, self._resources)), first_token, 0, 1)
            )
        found = merged(*sets)
        found = found.take(
            select_spans(Texts(batch, tokens), found, found.base_probabilities, self.cutoff, nested=False)
        )
        starts, ends = tokens.starts[found.firsts], tokens.ends[found.ends - 1]
        kept = ends - starts <= MAX_NAME_BYTES
        dropped = +Counter(too_long=int(np.count_nonzero(~kept)))
        return Found(starts[kept], ends[kept], found.labels[kept], found.base_probabilities[kept], dropped)
