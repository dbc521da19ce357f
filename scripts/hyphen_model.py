"""The weights that tell a typesetter's hyphen from an author's, learnt from MEDLINE's own words."""

import random
import re
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

import numpy as np
from scipy.optimize import minimize
from scipy.sparse import csr_array
from scipy.special import expit

from medline_mm import models
from medline_mm.formats.annotated.corpus import read_corpus
from medline_mm.formats.background import read_background
from medline_mm.support.progress import note
from medline_mm.text.cleaning.hyphens import (
    FEATURE_SLOTS,
    MIN_LETTERS,
    WEIGHTS_FILE,
    could_be_one_word,
    hyphen_features,
)
from scripts.markov_models import BULK_FILES

Splits = Counter[tuple[str, str]]

PENALTY = 0.3
_WORD = re.compile(r"[^\W\d_]+")
_HYPHENATED = re.compile(r"(?<![^\W\d_])([^\W\d_]+)- ?(?=([^\W\d_]+))")


def build_hyphens(data: Path, output: Path) -> None:
    weights = _fitted(*_examples(read_background(data / "medline/bulk" / name for name in BULK_FILES)))
    np.save(WEIGHTS_FILE if output == models.FOLDER else output / WEIGHTS_FILE.name, weights)
    words, compounds = _examples(
        document.text for document in read_corpus(data / "corpora/chemdner/development")
    )
    joined, kept = (_share_joined(splits, weights) for splits in (words, compounds))
    note(f"CHEMDNER development: joins {joined:.1%} of cut words, keeps {1 - kept:.1%} of real hyphens")


def _examples(texts: Iterable[str]) -> tuple[Splits, Splits]:
    """Words cut at random, and the two sides of real hyphens."""
    words: Counter[str] = Counter()
    compounds: Splits = Counter()
    for text in texts:
        words.update(word for word in _WORD.findall(text) if len(word) > 2 * MIN_LETTERS)
        compounds.update(sides for sides in _HYPHENATED.findall(text) if could_be_one_word(*sides))
    cut: Splits = Counter()
    choose = random.Random(0).choices
    for word, count in words.items():
        for at in choose(range(MIN_LETTERS, len(word) - MIN_LETTERS + 1), k=count + 2):
            if could_be_one_word(word[:at], word[at:]):
                cut[word[:at], word[at:]] += 1
    return cut, compounds


def _fitted(words: Splits, compounds: Splits) -> np.ndarray:
    """Repeats count for less, since the names that matter are rare. Real hyphens count for more."""
    slots = np.array([hyphen_features(*sides) for splits in (words, compounds) for sides in splits])
    rows = np.arange(0, slots.size + 1, slots.shape[1])
    features = csr_array((np.ones(slots.size), slots.ravel(), rows), (len(slots), FEATURE_SLOTS))
    signs = np.repeat([1, -1], [len(words), len(compounds)])
    shares = [np.sqrt(list(splits.values())) for splits in (words, compounds)]
    importance = np.concatenate(
        [share * total * len(compounds) / share.sum() for share, total in zip(shares, (2, 12), strict=True)]
    )

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        margins = signs * (features @ weights)
        slope = PENALTY * weights - features.T @ (importance * signs * expit(-margins))
        return importance @ np.logaddexp(0, -margins) + PENALTY / 2 * weights @ weights, slope

    weights = minimize(loss, np.zeros(FEATURE_SLOTS), method="L-BFGS-B", jac=True, options={"maxiter": 150}).x
    return np.round(weights * 127 / np.abs(weights).max()).astype(np.int8)


def _share_joined(splits: Splits, weights: np.ndarray) -> float:
    joined = (count for sides, count in splits.items() if weights[hyphen_features(*sides)].sum() > 0)
    return sum(joined) / splits.total()
