"""The word classes that split states: parts of speech, and common words, each a class of its own."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from medline_mm.sequence.crf.chains import Crf
from medline_mm.sequence.features.extraction import TYPE_CHANNELS, Channels
from medline_mm.sequence.hashing.table import index_in

MAX_WORDS, MIN_WORD_COUNT = 150, 20
_LOWER = TYPE_CHANNELS.index("lower")


@dataclass(frozen=True)
class WordClasses:
    pos: Crf | None  # the baseline knows no parts of speech
    words: np.ndarray  # sorted hashes, of lower case

    def __len__(self) -> int:
        return len(self.words) + (len(self.pos.chains[0].states) if self.pos else 1)

    def of(self, channels: Channels) -> np.ndarray:
        """Each token's class. Parts of speech are shared with any CRF that reads the same channels."""
        if self.pos and "pos" not in channels.by_token:
            channels.by_token["pos"] = self.pos.best_path(channels).astype(np.int64)
        words = index_in(self.words, channels.by_type[_LOWER])[channels.types]
        return np.where(words >= 0, words, len(self.words) + (channels.by_token["pos"] if self.pos else 0))


def commonest_words(runs: Sequence[Channels]) -> np.ndarray:
    words, counts = np.unique(
        np.concatenate([run.by_type[_LOWER][run.types] for run in runs]), return_counts=True
    )
    commonest = np.argsort(-counts, kind="stable")[:MAX_WORDS]
    return np.sort(words[commonest[counts[commonest] >= MIN_WORD_COUNT]])
