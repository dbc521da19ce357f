"""The words around each instance and each entity, as rows of hashed features.

The kernels' arrays:

    stems, forms, cues     [word]            as in `Words`
    places                 [4, item]         the positions of its two mentions, and of its sentence's ends
    keys                   [feature]         the rows' features, end to end; it is filled
    bounds                 [item + 1]        where each row starts in `keys`; it is filled
    counts                 [item, COUNTS]    what `features` gives the trees of an instance; it is filled
"""

from typing import NamedTuple

import numpy as np

from medline_mm.relations.cues import Cue
from medline_mm.relations.pairs import Candidates
from medline_mm.sequence.hashing.table import key_of, mix
from medline_mm.support.compiled import lean_kernel
from medline_mm.support.vectors import LANES, first_doubles, prefetch, store

COLUMNS = 1 << 19
_AHEAD = 16  # how many features early a row of weights is fetched from memory
NEAR, OUTSIDE, CONTEXT = 12, 6, 4  # words: after and before a mention; beyond an instance; around an entity
_INSTANCE_ROOM, _MENTION_ROOM = 8 * NEAR + 8 * OUTSIDE + 70, 4 * CONTEXT + 8
GAP, MENTIONS_BETWEEN, SIGN, TURNS, IS_DENIED, IS_DOUBTED, COUNTS = range(7)
_LOWERS, _CAUSES, _TREATS, _LOSS = map(int, (Cue.LOWERS, Cue.CAUSES, Cue.TREATS, Cue.LOSS))
_RAISES, _DENIAL, _DOUBT, _QUESTION = map(int, (Cue.RAISES, Cue.DENIAL, Cue.DOUBT, Cue.QUESTION))
_TURN, _PAUSE = int(Cue.TURN), int(Cue.PAUSE)


class Rows(NamedTuple):
    """A sparse matrix of counts, with `COLUMNS` columns."""

    keys: np.ndarray
    bounds: np.ndarray

    def weighed(self, weights: np.ndarray) -> np.ndarray:
        """[item, head], from weights that are [feature + 1, head] and end with the biases."""
        sums = np.empty((len(self.bounds) - 1, -(-weights.shape[1] // LANES) * LANES), np.float32)
        _add_weights(self.keys, self.bounds, weights, sums)
        return sums[:, : weights.shape[1]]


def instance_rows(candidates: Candidates) -> tuple[Rows, np.ndarray]:
    """With each one's `COUNTS`."""
    words, places = candidates.words, _places(candidates, *candidates.instances)
    size = places.shape[1]
    keys, bounds = np.empty(size * _INSTANCE_ROOM, np.int32), np.zeros(size + 1, np.int32)
    counts = np.zeros((size, COUNTS), np.float32)
    _describe_instances(words.stems, words.forms, words.cues, places, keys, bounds, counts)
    return Rows(keys[: bounds[-1]], bounds), counts


def mention_rows(candidates: Candidates) -> Rows:
    words, size = candidates.words, len(candidates.mentions.entity)
    places = _places(candidates, np.arange(size), np.arange(size))
    keys, bounds = np.empty(size * _MENTION_ROOM, np.int32), np.zeros(size + 1, np.int32)
    _describe_mentions(words.stems, words.forms, words.cues, places, keys, bounds)
    return Rows(keys[: bounds[-1]], bounds)


def _places(candidates: Candidates, first: np.ndarray, second: np.ndarray) -> np.ndarray:
    (_, position, sentence), starts = candidates.mentions, candidates.words.sentence_starts
    return np.stack([position[first], position[second], starts[sentence[first]], starts[sentence[first] + 1]])


@lean_kernel
def _add_weights(keys: np.ndarray, bounds: np.ndarray, weights: np.ndarray, sums: np.ndarray) -> None:
    heads = weights.shape[1]
    for item in range(len(sums)):
        for lane in range(0, heads, LANES):
            own = first_doubles(weights, COLUMNS * heads + lane, heads - lane)
            for at in range(bounds[item], bounds[item + 1]):
                prefetch(weights, keys[np.uintp(min(at + _AHEAD, len(keys) - 1))] * heads + heads // 2)
                own = own + first_doubles(weights, keys[np.uintp(at)] * heads + lane, heads - lane)
            store(sums, item * sums.shape[1] + lane, own)


@lean_kernel
def _add(keys: np.ndarray, size: int, template: int, value: int) -> int:
    keys[size] = key_of(mix(mix(1, template), value)) & (COLUMNS - 1)
    return size + 1


@lean_kernel
def _add_twice(keys: np.ndarray, size: int, template: int, value: int, kinds: int) -> int:
    """For any pair, and for these kinds in this order."""
    return _add(keys, _add(keys, size, template, value), template + (kinds << 8), value)


@lean_kernel
def _mark(stems: np.ndarray, cues: np.ndarray, at: int) -> int:
    """What is left of a word in a sentence's outline: a cue, a mention's kind, or 0."""
    return 30 - stems[at] if stems[at] < 0 else cues[at] * (cues[at] != _PAUSE)


@lean_kernel
def _outline(stems: np.ndarray, cues: np.ndarray, start: int, stop: int, step: int, most: int) -> int:
    """The first few marks in a direction, six bits to each. A run of equal marks counts once."""
    outline = count = 0
    for at in range(start, stop, step):
        mark = _mark(stems, cues, at)
        if mark and mark != outline & 63 and count < most:
            outline, count = outline << 6 | mark, count + 1
    return outline


@lean_kernel
def _is_within(cues: np.ndarray, cue: int, first: int, second: int, start: int, end: int) -> bool:
    """Whether a cue stands in the clause of the second mention, before it or just after it."""
    for at in range(second - 1, max(start, min(first, second - NEAR) - 3) - 1, -1):
        if cues[at] == _TURN or (cues[at] == _PAUSE and at < first):
            break
        if cues[at] == cue:
            return True
    for at in range(second + 1, min(end, second + 5)):
        if cues[at] >= _TURN:
            break
        if cues[at] == cue:
            return True
    return False


@lean_kernel
def _describe_instances(
    stems: np.ndarray,
    forms: np.ndarray,
    cues: np.ndarray,
    places: np.ndarray,
    keys: np.ndarray,
    bounds: np.ndarray,
    counts: np.ndarray,
) -> None:
    size = 0
    for item in range(places.shape[1]):
        first, second = places[0, item], places[1, item]
        start, end = max(places[2, item], first - 3 * NEAR), min(places[3, item], second + 3 * NEAR)
        kinds, gap = -8 * stems[first] - stems[second], second - first - 1
        path = sign = 0
        for at in range(first + 1, second):
            if at - first > NEAR and second - at > NEAR:
                continue
            size = _add_twice(keys, size, 1, stems[at], kinds)
            size = _add(keys, size, 2, mix(stems[at], stems[at + 1]))
            if cues[at]:
                size = _add(keys, size, 3 + (kinds << 8), cues[at])
            path = mix(path, stems[at])
            counts[item, MENTIONS_BETWEEN] += stems[at] < 0
            counts[item, TURNS] += cues[at] == _TURN
        for at in range(max(start, first - 3, second - 4 * NEAR), min(end, second + 3)):
            if cues[at] == _LOWERS or cues[at] == _TREATS or cues[at] == _LOSS:
                sign = -sign if sign else -1
            elif cues[at] == _RAISES or cues[at] == _CAUSES:
                sign = sign if sign else 1
        for at in range(max(start, first - OUTSIDE), first):
            size = _add_twice(keys, size, 4, stems[at], kinds)
        for at in range(second + 1, min(end, second + OUTSIDE + 1)):
            size = _add_twice(keys, size, 5, stems[at], kinds)
        before, after = stems[first - 1] * (first > start), stems[second + 1] if second + 1 < end else 0
        size = _add_twice(keys, size, 6, path if gap <= 4 else min(gap // 4, 8), kinds)
        size = _add_twice(keys, size, 7, before, kinds)
        size = _add_twice(keys, size, 8, after, kinds)
        size = _add_twice(keys, size, 9, forms[first + 1] * (gap > 0), kinds)
        size = _add_twice(keys, size, 10, forms[second - 1] * (gap > 0), kinds)
        size = _add_twice(keys, size, 11, sign, kinds)
        left, right = (
            _outline(stems, cues, first - 1, start - 1, -1, 1),
            _outline(stems, cues, second + 1, end, 1, 1),
        )
        inner = _outline(stems, cues, first + 1, min(second, first + 4 * NEAR), 1, 6)
        size = _add_twice(keys, size, 12, inner, kinds)
        size = _add_twice(keys, size, 13, mix(inner, left), kinds)
        size = _add_twice(keys, size, 14, mix(inner, right), kinds)
        for most in range(1, 3):
            forward = _outline(stems, cues, first + 1, min(second, first + 4 * NEAR), 1, most)
            backward = _outline(stems, cues, second - 1, max(first, second - 4 * NEAR), -1, most)
            size = _add_twice(keys, size, 14 + most, forward, kinds)
            size = _add_twice(keys, size, 16 + most, backward, kinds)
            size = _add_twice(keys, size, 18 + most, mix(forward, backward), kinds)
            size = _add_twice(
                keys, size, 20 + most, _outline(stems, cues, first - 1, start - 1, -1, most), kinds
            )
            size = _add_twice(keys, size, 22 + most, _outline(stems, cues, second + 1, end, 1, most), kinds)
        size = _add(keys, size, 25 + (kinds << 8), forms[first])
        size = _add(keys, size, 26 + (kinds << 8), forms[second])
        size = _add_twice(keys, size, 27, int(min(counts[item, MENTIONS_BETWEEN], 4)), kinds)
        counts[item, GAP], counts[item, SIGN] = gap, sign
        counts[item, IS_DENIED] = _is_within(cues, _DENIAL, first, second, start, end) or (
            counts[item, TURNS] > 0 and _is_within(cues, _DENIAL, first, first, start, end)
        )
        counts[item, IS_DOUBTED] = (
            _is_within(cues, _DOUBT, first, second, start, end)
            or _is_within(cues, _QUESTION, first - NEAR, second, start, end)
            or cues[places[3, item] - 1] == _QUESTION
        )
        bounds[item + 1] = size


@lean_kernel
def _describe_mentions(
    stems: np.ndarray,
    forms: np.ndarray,
    cues: np.ndarray,
    places: np.ndarray,
    keys: np.ndarray,
    bounds: np.ndarray,
) -> None:
    size = 0
    for item in range(places.shape[1]):
        own = places[0, item]
        start, end = max(places[2, item], own - NEAR), min(places[3, item], own + NEAR + 1)
        kind = -stems[own] << 8
        for at in range(max(start, own - CONTEXT), min(end, own + CONTEXT + 1)):
            size = _add(keys, size, 40 + kind + (at > own), stems[at])
            if 0 < abs(at - own) <= 2:
                size = _add(keys, size, 45 + kind + at - own, stems[at])
        size = _add(keys, size, 50 + kind, forms[own])
        for most in range(1, 3):
            size = _add(keys, size, 50 + kind + most, _outline(stems, cues, own - 1, start - 1, -1, most))
            size = _add(keys, size, 52 + kind + most, _outline(stems, cues, own + 1, end, 1, most))
        bounds[item + 1] = size
