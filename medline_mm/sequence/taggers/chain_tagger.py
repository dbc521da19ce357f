"""Tagging by one chain's own probabilities, with nothing mended or weighed afterwards."""

from collections import Counter
from collections.abc import Callable

import numpy as np

from medline_mm.sequence.features.extraction import Channels, runs_of
from medline_mm.sequence.features.resources import Knowledge
from medline_mm.sequence.reranking.candidates import Texts, merged, of_voter
from medline_mm.sequence.taggers.crf_tagger import MAX_NAME_BYTES, choose
from medline_mm.text.batch import TextBatch
from medline_mm.text.tagger import Found, Tagger
from medline_mm.text.tokens import tokenize


class ChainTagger(Tagger):
    def __init__(
        self, labels: tuple[str, ...], likely_spans: Callable[[Channels], np.ndarray], cutoff: float
    ) -> None:
        self.labels, self.cutoff = labels, cutoff
        self._likely_spans, self._knowledge = likely_spans, Knowledge()

    def _find(self, batch: TextBatch) -> Found:
        tokens = tokenize(batch)
        sets = [of_voter(np.empty((0, 4)), 0, 0, 1)]
        for first_token, run in runs_of(tokens):
            sets.append(
                of_voter(self._likely_spans(Channels(batch, run, self._knowledge)), first_token, 0, 1)
            )
        found = merged(*sets)
        found = found.take(choose(Texts(batch, tokens), found, found.verdicts, self.cutoff, nested=False))
        starts, ends = tokens.starts[found.firsts], tokens.ends[found.ends - 1]
        kept = ends - starts <= MAX_NAME_BYTES
        dropped = +Counter(too_long=int(np.count_nonzero(~kept)))
        return Found(starts[kept], ends[kept], found.labels[kept], found.verdicts[kept], dropped)
