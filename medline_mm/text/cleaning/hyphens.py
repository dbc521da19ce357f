"""Whether a hyphen at the end of a line is the typesetter's ("cyclophos-phamide") or the author's.

A logistic regression on the letters at each side decides. `make models` trains it on MEDLINE.
"""

from functools import cache
from pathlib import Path
from zlib import crc32

import numpy as np

WEIGHTS_FILE = Path(__file__).with_name("hyphen-weights.npy")
FEATURE_SLOTS = 1 << 18
# Typesetters leave at least so many letters on each line.
MIN_LETTERS = 2


def is_one_word(before: str, after: str) -> bool:
    """`before` and `after` are the runs of letters that touch the hyphen."""
    return could_be_one_word(before, after) and _weights()[hyphen_features(before, after)].sum() > 0


def could_be_one_word(before: str, after: str) -> bool:
    return min(len(before), len(after)) >= MIN_LETTERS and (before[1:] + after).islower()


def hyphen_features(before: str, after: str) -> list[int]:
    """Slots for the letters on the left, on the right and on both sides, and for the joined word."""
    left, right = f"^{before.lower()}", f"{after}$"
    features = ["", left + right]
    features += [f"{size}{left[-size:]}-" for size in range(2, 9)]
    features += [f"{size}-{right[:size]}" for size in range(2, 9)]
    features += [f"{size}{left[-size:]}-{right[:size]}" for size in range(1, 5)]
    features += [f"{size}{left[-size:]}{right[:size]}" for size in range(3, 6)]
    return [crc32(feature.encode()) % FEATURE_SLOTS for feature in features]


@cache
def _weights() -> np.ndarray:
    return np.load(WEIGHTS_FILE)
