"""P(word | tag, word class), smoothed down to a model of unknown words."""

from dataclasses import dataclass

import numpy as np

from medline_mm.sequence.features.extraction import TYPE_CHANNELS, Channels
from medline_mm.sequence.hashing.table import keys_of
from medline_mm.sequence.hmm.smoothing import Counts

# The channel that each table counts, and its novelty. "word_in_class" has the word class as its context.
TABLES = {
    "shape": ("outline", 1.0),
    "suffix": ("suffix3", 1.0),
    "stem": ("lemma", 1.0),
    "word": ("word", 4.0),
    "word_in_class": ("word", 3.0),
}
FLOOR = 3e-3  # the probability of a shape or suffix before any was seen


def keys_by_type(channels: Channels) -> dict[str, np.ndarray]:
    """Each table's event, for each distinct token."""
    return {
        name: keys_of(channels.by_type[TYPE_CHANNELS.index(channel)]) for name, (channel, _) in TABLES.items()
    }


@dataclass(frozen=True)
class Emissions:
    tag_count: int
    tables: dict[str, Counts]

    @classmethod
    def of(
        cls, tag_count: int, events: dict[str, np.ndarray], classes: np.ndarray, tags: np.ndarray
    ) -> "Emissions":
        """From each token's events. Unknown words are like rare ones, so for them a word counts once."""
        _, once = np.unique(events["word"].astype(np.int64) * tag_count + tags, return_index=True)
        tables = {}
        for name, (channel, novelty) in TABLES.items():
            counted = slice(None) if channel == "word" else once
            contexts = keys_of(classes * (name == "word_in_class"))
            tables[name] = Counts.of(contexts[counted], events[name][counted], tags[counted], novelty)
        return cls(tag_count, tables)

    def __call__(self, channels: Channels, classes: np.ndarray) -> np.ndarray:
        """A row for each token, and a column for each tag."""
        events = keys_by_type(channels)
        anywhere = keys_of(np.zeros(len(events["word"]), np.int64))

        def interpolated(name: str, estimates: np.ndarray) -> np.ndarray:
            return self.tables[name].interpolated(estimates, anywhere, events[name])

        shapes, suffixes = (
            interpolated(name, np.full((len(anywhere), self.tag_count), FLOOR))
            for name in ("shape", "suffix")
        )
        words = interpolated("word", shapes * interpolated("stem", suffixes))[channels.types]
        return self.tables["word_in_class"].interpolated(
            words, keys_of(classes), events["word"][channels.types]
        )
