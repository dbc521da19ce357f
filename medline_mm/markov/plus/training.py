"""Training `markov-plus` from name lists and unannotated text."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from itertools import islice
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from medline_mm.markov.plus.links import NO_LINK, links_after
from medline_mm.markov.plus.model import DEFAULT_ORDER, MAX_CLASSES, MAX_ORDER, PlusModel
from medline_mm.markov.plus.pieces import fold_capitals
from medline_mm.markov.plus.smoothing import summed
from medline_mm.markov.transitions import TEXTS_AT_ONCE, Counts, word_transitions
from medline_mm.markov.words import Words, find_words
from medline_mm.support.errors import InputError
from medline_mm.text.batch import TextBatch
from medline_mm.text.characters import Characters

# A word seen n times weighs n ** damping, so that the commonest words do not drown the rest.
NAME_DAMPING = 0.5
BACKGROUND_DAMPING = 0.9
WHOLE_NAME_WEIGHT = 10
MIN_LINK_COUNT = 3
MIN_LINK_RATIO = 0.1
# "glucose-induced" holds a name, but "T-cell" does not, whatever the lists say of "T".
MIN_NAME_PIECE = 4
_CUT = re.compile("[-/]")


class Tally(NamedTuple):
    """The words and links of some texts.

    `alone` are the texts of one word. `pairs` are those of a word and a short one, as that word and its link.
    """

    words: Counter[str]
    alone: set[str]
    links: Counter[int]
    pairs: set[tuple[str, int]]

    @classmethod
    def of(cls, texts: Iterable[str]) -> "Tally":
        tally, texts = cls(Counter(), set(), Counter(), set()), iter(texts)
        while some := list(islice(texts, TEXTS_AT_ONCE)):
            for _, batch in TextBatch.split(some):
                tally._add(batch)
        return tally

    def _add(self, batch: TextBatch) -> None:
        codes, byte_offsets = Characters.of(batch)
        words = find_words(codes, min_length=1)
        fold_capitals(codes, words)
        starts, ends = (byte_offsets[edge] for edge in words)
        texts = batch.slices(starts, ends)
        self.words.update(_counted(texts))
        first, last = np.isin(starts, batch.bounds), np.isin(ends, batch.bounds)
        self.alone.update(texts.filter(first & last).to_pylist())
        links = links_after(codes, *(Words(words.starts[part], words.ends[part]) for part in np.s_[:-1, 1:]))
        self.links.update(_counted(pa.array(links[links != NO_LINK])))
        pairs = np.flatnonzero(first[:-1] & last[1:] & (links != NO_LINK))
        self.pairs.update(zip(texts.take(pairs).to_pylist(), links[pairs].tolist(), strict=True))


def train_plus(
    classes: Mapping[str, Iterable[str]],
    prose: Iterable[str],
    abstracts: Iterable[str] = (),
    order: int = DEFAULT_ORDER,
) -> PlusModel:
    """`classes` maps labels to names. `prose` holds few names; `abstracts` may hold many."""
    if not 1 <= order <= MAX_ORDER:
        raise InputError(f"the order must be from 1 to {MAX_ORDER}, not {order}")
    if not 1 <= len(classes) <= MAX_CLASSES:
        raise InputError(f"a model has from 1 to {MAX_CLASSES} classes, not {len(classes)}")
    tallies = {label: Tally.of(names) for label, names in classes.items()}
    return estimate(tallies, Tally.of(prose), Tally.of(abstracts), order)


def estimate(classes: Mapping[str, Tally], prose: Tally, abstracts: Tally, order: int) -> PlusModel:
    for label, names in classes.items():
        if not names.words:
            raise InputError(f"the name lists of class {label} hold no words")
    background = prose.words + _without_names(abstracts, classes.values())
    if not background:
        raise InputError("the background files hold no words besides the names")
    return PlusModel(
        order,
        {label: _count(_name_weights(names), order) for label, names in classes.items()},
        _count({word: count**BACKGROUND_DAMPING for word, count in background.items()}, order),
        _choose_links(classes.values(), prose.links + abstracts.links),
    )


def _without_names(abstracts: Tally, classes: Collection[Tally]) -> Counter[str]:
    """Abstracts are full of names, which must not be learnt as background."""
    listed = {_key(name) for names in classes for name in names.alone}
    kept: Counter[str] = Counter()
    in_pairs: Counter[str] = Counter()  # how often "vitamin" is part of "vitamin D", at most
    for key, link in {(_key(word), link) for names in classes for word, link in names.pairs}:
        in_pairs[key] += abstracts.links[link]
    for word, uses in abstracts.words.items():
        count = uses - in_pairs[_key(word)]
        if count > 0 and _key(word) not in listed:
            pieces = _CUT.split(word)
            others = [piece for piece in pieces if len(piece) < MIN_NAME_PIECE or _key(piece) not in listed]
            for piece in [word] if len(others) == len(pieces) else filter(None, others):
                kept[piece] += count
    return kept


def _key(word: str) -> str:
    """Alike for "Steroid" and "steroids", but not for "WAS" and "was"."""
    return word.lower().removesuffix("s") if len(word) > 4 and word[1:].islower() else word


def _name_weights(names: Tally) -> dict[str, float]:
    return {
        word: count**NAME_DAMPING + WHOLE_NAME_WEIGHT * (word in names.alone)
        for word, count in names.words.items()
    }


def _count(weights: Mapping[str, float], order: int) -> Counts:
    codes = Characters.of(TextBatch.of(list(weights))).codes
    lengths = np.array([len(word) for word in weights])
    ends = np.cumsum(lengths + 1) - 1
    words = Words(ends - lengths, ends)
    fold_capitals(codes, words)
    repeated = np.repeat(np.rint(list(weights.values())), lengths + 1)
    return summed(word_transitions(codes, words, order), repeated)


def _choose_links(classes: Iterable[Tally], background: Counter[int]) -> np.ndarray:
    links = {
        link
        for names in classes
        for link, count in names.links.items()
        if count >= max(MIN_LINK_COUNT, MIN_LINK_RATIO * background[link])
    }
    return np.array(sorted(links), np.int64)


def _counted(values: pa.Array) -> dict:
    return dict(zip(*(field.to_pylist() for field in pc.value_counts(values).flatten()), strict=True))
