"""The parts of a model that propose spans, each with its own probability for them."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from medline_mm.sequence.crf.chains import Crf
from medline_mm.sequence.features.extraction import Channels, runs_of
from medline_mm.sequence.features.resources import LexicalResources, Lookup
from medline_mm.sequence.hmm.core import Hmm
from medline_mm.sequence.reranking.candidates import Candidates, Texts, from_proposer, merged
from medline_mm.sequence.reranking.phrase_memory import memory_spans
from medline_mm.text.tokens import Tokens


@dataclass(frozen=True)
class Proposers:
    crf: Crf
    memory: Lookup | None = None
    hmm: Hmm | None = None  # shares the CRF's part-of-speech tagger, if it has one

    @property
    def is_nested(self) -> bool:
        return len({chain.layer for chain in self.crf.chains}) > 1

    def candidates(self, texts: Texts, resources: LexicalResources) -> Candidates:
        """The verdict is the mean of a layer's chains, in the layer where that is highest."""
        chains = self.crf.chains
        columns = 1 + len(chains) + (self.memory is not None) + (self.hmm is not None)
        sets = [from_proposer(np.empty((0, 4)), 0, 0, columns)]
        for first_token, run in runs_of(texts.tokens):
            for column, rows in enumerate(self._proposals(Channels(texts.batch, run, resources), run), 1):
                sets.append(from_proposer(rows, first_token, column, columns))
        found = merged(*sets)
        for layer in {chain.layer for chain in chains}:
            own = [found.probabilities[:, at] for at, chain in enumerate(chains, 1) if chain.layer == layer]
            np.maximum(found.base_probabilities, sum(own) / len(own), out=found.base_probabilities)
        return found

    def _proposals(self, channels: Channels, tokens: Tokens) -> Iterator[np.ndarray]:
        yield from self.crf.likely_spans(channels)
        if self.memory is not None:
            yield memory_spans(self.memory, tokens)
        if self.hmm is not None:
            yield self.hmm.likely_spans(channels)
