"""A trained model: transition counts for each class of word, and how they are stored."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from medline_mm.markov.transitions import MAX_ORDER, Counts, count_transitions, padding_and_mask
from medline_mm.support.errors import InputError
from medline_mm.support.model_file import ModelFile

KIND = "markov"
DEFAULT_CUTOFF = 1.0
CLASSES = ("chemical", "background")
# Files hold raw counts and name their estimator, so that other estimators and classes can be added.
_METHOD = {"classes": list(CLASSES), "smoothing": "none"}


@dataclass(frozen=True)
class MarkovModel:
    order: int
    chemical: Counts
    background: Counts

    @classmethod
    def train(cls, names: Iterable[str], background: Iterable[str], order: int = 1) -> "MarkovModel":
        if not 1 <= order <= MAX_ORDER:
            raise InputError(f"the order must be from 1 to {MAX_ORDER}, not {order}")
        model = cls(order, count_transitions(names, order), count_transitions(background, order))
        for counts, source in ((model.chemical, "name lists"), (model.background, "background files")):
            if not len(counts.transitions):
                raise InputError(f"the {source} hold no words")
        return model

    def to_file(self) -> ModelFile:
        arrays = {
            f"{name}.{field}": array
            for name in CLASSES
            for field, array in getattr(self, name)._asdict().items()
        }
        return ModelFile(KIND, {"order": self.order, **_METHOD}, arrays)

    @classmethod
    def from_file(cls, file: ModelFile, source: object) -> "MarkovModel":
        damaged = InputError(f"{source}: a damaged Markov model; train it again")
        if not isinstance(file.settings, dict) or not file.settings.keys() >= {"order", *_METHOD}:
            raise damaged
        if any(file.settings[key] != value for key, value in _METHOD.items()):
            raise InputError(f"{source}: made by a newer medline-mm; upgrade to use it")
        order = file.settings["order"]
        if type(order) is not int or not 1 <= order <= MAX_ORDER:
            raise damaged
        try:
            classes = [
                Counts(*(file.arrays[f"{name}.{part}"] for part in Counts._fields)) for name in CLASSES
            ]
        except KeyError:
            raise damaged from None
        if not all(is_sound(counts, order) for counts in classes):
            raise damaged
        return cls(order, *classes)


def is_sound(counts: Counts, order: int) -> bool:
    transitions = counts.transitions
    padding, mask = padding_and_mask(order)
    return bool(
        all(isinstance(array, np.ndarray) and array.dtype == np.int64 and array.ndim == 1 for array in counts)
        and len(transitions) == len(counts.counts) > 0
        and transitions.min() >= 0
        and padding < transitions.max() <= mask
        and (np.diff(transitions) > 0).all()
        and (counts.counts > 0).all()
    )
