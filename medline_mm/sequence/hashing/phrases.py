"""Finding known runs of tokens. The table holds each phrase's key, and each of its beginnings' keys.

The kernels' arrays:

    hashes         [token]         one of the hashes in `Tokens`
    sentences      [sentence + 1]  each one's first token
    firsts, ends   [phrase]        a phrase's first token, and the token after its last
    salts          [phrase] or [sentence]  mixed into a key, so that a phrase holds in one text only
    slots          [slot]          a `KeyTable`
    runs           [3, run]        a run of tokens: its first, its sentence's end, and its hash so far
    found          [3, match]      filled with the fields of `Matches`
"""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from medline_mm.sequence.hashing.table import BUCKET, find, key_of, mix
from medline_mm.support.compiled import kernel, lean_kernel
from medline_mm.support.vectors import prefetch
from medline_mm.text.batch import TextBatch
from medline_mm.text.tokens import Tokens, tokenize_spans

IS_PREFIX = 1  # the bit that marks a beginning; the others are the caller's
_AHEAD = 24  # how many look-ups early a bucket is fetched from memory
_FIRST, _LIMIT, _STATE = range(3)


class Matches(NamedTuple):
    firsts: np.ndarray
    ends: np.ndarray
    bits: np.ndarray


def tokenize_names(names: Iterable[str]) -> tuple[TextBatch, Tokens]:
    """Each name is one sentence, whatever its full stops."""
    batch = TextBatch.of(names)
    return batch, tokenize_spans(batch, batch.bounds[:-1], batch.bounds[1:])


@kernel
def phrase_entries(
    hashes: np.ndarray, firsts: np.ndarray, ends: np.ndarray, salts: np.ndarray, bits: int
) -> tuple[np.ndarray, np.ndarray]:
    """The keys and values that put runs of tokens in a table. A phrase is found only under its salt."""
    keys = np.empty((ends - firsts).sum(), np.uint32)
    values = np.full(len(keys), IS_PREFIX, np.int32)
    count = 0
    for phrase in range(len(firsts)):
        state = mix(0, salts[phrase])
        for token in range(firsts[phrase], ends[phrase]):
            state = mix(state, hashes[token])
            keys[count] = key_of(state)
            count += 1
        values[count - 1] = bits
    return keys, values


@kernel
def span_hashes(hashes: np.ndarray, firsts: np.ndarray, ends: np.ndarray) -> np.ndarray:
    states = np.zeros(len(firsts), np.int64)
    for span in range(len(firsts)):
        for token in range(firsts[span], ends[span]):
            states[span] = mix(states[span], hashes[token])
    return states


@kernel
def bits_of_spans(slots: np.ndarray, states: np.ndarray) -> np.ndarray:
    """What an unsalted table holds for each of these `span_hashes`."""
    bits = np.empty(len(states), np.int64)
    for span in range(len(states)):
        bits[span] = find(slots, key_of(states[span])) & ~IS_PREFIX
    return bits


def find_phrases(
    slots: np.ndarray, hashes: np.ndarray, sentences: np.ndarray, salts: np.ndarray | None = None
) -> Matches:
    """Every occurrence within a sentence, overlapping or not, by start and then by end."""
    salts = np.zeros(len(sentences) - 1, np.int64) if salts is None else salts
    runs = _empty_runs(sentences, salts)
    count, length = runs.shape[1], 0
    found = np.empty((3, count), np.int32)
    by_length = [found[:, :0]]
    while count:
        length += 1
        matched, count = _lengthen(slots, hashes, runs, count, length, found)
        by_length.append(found[:, :matched].copy())
    matches = np.concatenate(by_length, axis=1)
    return Matches(*matches.take(matches[0].argsort(kind="stable"), axis=1))


@kernel
def _empty_runs(sentences: np.ndarray, salts: np.ndarray) -> np.ndarray:
    runs = np.empty((3, sentences[-1] - sentences[0]), np.int64)
    for sentence in range(len(salts)):
        for token in range(sentences[sentence], sentences[sentence + 1]):
            at = np.uintp(token - sentences[0])
            runs[_FIRST, at], runs[_LIMIT, at] = token, sentences[sentence + 1]
            runs[_STATE, at] = mix(0, salts[sentence])
    return runs


@lean_kernel
def _lengthen(
    slots: np.ndarray, hashes: np.ndarray, runs: np.ndarray, count: int, length: int, found: np.ndarray
) -> tuple[int, int]:
    """Add a token to each of the first runs. Gives how many match, and how many may go on, now in front.

    One length at a time needs no branch, and lets many buckets be fetched at once.
    """
    for run in range(count):
        runs[_STATE, run] = mix(runs[_STATE, run], hashes[np.uintp(runs[_FIRST, run] + length - 1)])
    matched = kept = 0
    for run in range(count):
        later = runs[_STATE, np.uintp(min(run + _AHEAD, count - 1))]
        prefetch(slots, key_of(later) * BUCKET & (len(slots) - 1))
        first, limit, state = runs[_FIRST, run], runs[_LIMIT, run], runs[_STATE, run]
        bits = find(slots, key_of(state))
        at = np.uintp(matched)
        found[0, at], found[1, at], found[2, at] = first, first + length, bits & ~IS_PREFIX
        matched += bits > IS_PREFIX
        at = np.uintp(kept)
        runs[_FIRST, at], runs[_LIMIT, at], runs[_STATE, at] = first, limit, state
        kept += bits & IS_PREFIX & (first + length < limit)
    return matched, kept
