"""Finding known runs of tokens. The table holds each phrase's key, and each of its beginnings' keys.

The kernels' arrays:

    hashes         [token]         one of the hashes in `Tokens`
    sentences      [sentence + 1]  each one's first token
    firsts, ends   [phrase]        a phrase's first token, and the token after its last
    salts          [phrase] or [sentence]  mixed into a key, so that a phrase holds in one text only
    slots          [slot]          a `KeyTable`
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
_AHEAD = 12  # how many tokens early a bucket is fetched from memory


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
    found = np.empty((3, len(hashes)), np.int32)
    count = _find_phrases(slots, hashes, sentences, salts, found)
    if count > len(hashes):
        found = np.empty((3, count), np.int32)
        _find_phrases(slots, hashes, sentences, salts, found)
    return Matches(*found[:, :count])


@lean_kernel
def _find_phrases(
    slots: np.ndarray, hashes: np.ndarray, sentences: np.ndarray, salts: np.ndarray, found: np.ndarray
) -> int:
    count = 0
    for sentence in range(len(salts)):
        for first in range(sentences[sentence], sentences[sentence + 1]):
            state = ahead = mix(0, salts[sentence])
            for token in range(first + _AHEAD, min(first + _AHEAD + 2, len(hashes))):  # few look further
                ahead = mix(ahead, hashes[np.uintp(token)])
                prefetch(slots, key_of(ahead) * BUCKET & (len(slots) - 1))
            for token in range(first, sentences[sentence + 1]):
                state = mix(state, hashes[np.uintp(token)])
                bits = find(slots, key_of(state))
                if bits > IS_PREFIX:
                    if count < found.shape[1]:
                        found[0, count], found[1, count], found[2, count] = (
                            first,
                            token + 1,
                            bits & ~IS_PREFIX,
                        )
                    count += 1
                if not bits & IS_PREFIX:
                    break
    return count
