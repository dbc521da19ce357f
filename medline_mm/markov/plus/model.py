"""A `markov-plus` model: transition counts for each class of name and for background text, and links."""

from dataclasses import dataclass

import numpy as np

from medline_mm.markov.model import KIND, is_sound
from medline_mm.markov.transitions import Counts
from medline_mm.support.errors import InputError
from medline_mm.support.model_file import ModelFile

SMOOTHING = "witten-bell"
DEFAULT_ORDER = 4
MAX_ORDER = 7
MAX_CLASSES = 32
PLUS_CUTOFF = 0.25


@dataclass(frozen=True)
class PlusModel:
    order: int
    classes: dict[str, Counts]
    background: Counts
    links: np.ndarray

    def to_file(self) -> ModelFile:
        arrays = {"links": self.links}
        for number, counts in enumerate([self.background, *self.classes.values()]):
            # The steps between sorted transitions compress far better than the transitions do.
            arrays[f"{number}.steps"] = np.diff(counts.transitions, prepend=0)
            arrays[f"{number}.counts"] = counts.counts
        settings = {"order": self.order, "classes": [*self.classes, "background"], "smoothing": SMOOTHING}
        return ModelFile(KIND, settings, arrays)

    @classmethod
    def from_file(cls, file: ModelFile, source: object) -> "PlusModel":
        damaged = InputError(f"{source}: a damaged Markov model; train it again")
        try:
            order, labels, links = file.settings["order"], file.settings["classes"][:-1], file.arrays["links"]
            background, *classes = (
                Counts(np.cumsum(file.arrays[f"{number}.steps"]), file.arrays[f"{number}.counts"])
                for number in range(len(labels) + 1)
            )
        except (KeyError, TypeError):
            raise damaged from None
        if not (
            type(order) is int
            and 1 <= order <= MAX_ORDER
            and isinstance(labels, list)
            and all(isinstance(label, str) for label in labels)
            and 0 < len(set(labels)) == len(labels) <= MAX_CLASSES
            and (links.dtype, links.ndim) == (np.int64, 1)
            and all(is_sound(counts, order) for counts in (background, *classes))
        ):
            raise damaged
        return cls(order, dict(zip(labels, classes, strict=True)), background, links)
