"""Features and names are known by 32-bit hashes alone, so a model holds no text and needs no strings.

The kernels' arrays:

    slots    [slot]  a `KeyTable`: each entry has a value in its high 32 bits and a key in its low 32
    keys     [item]  32-bit keys, each with its entry in `values`
    hashes   [item]  64-bit hashes, from which keys are made
"""

from typing import NamedTuple

import numpy as np

from medline_mm.support.compiled import kernel, lean_kernel
from medline_mm.support.vectors import LINE_BYTES, aligned, bits_of, prefetch, words
from medline_mm.text.tokens import HASH_FACTOR, HASH_START

_SCATTER = 0x61C8864680B583EB
BUCKET = LINE_BYTES // 8  # slots
_AHEAD = 24  # how many look-ups early a bucket is fetched from memory


@kernel
def mix(state: int, value: int) -> int:
    """Fold one more value into a 64-bit hash."""
    state = (state ^ value) * _SCATTER
    return state ^ ((state >> 32) & 0xFFFFFFFF)


@kernel
def key_of(state: int) -> int:
    return ((state * _SCATTER) >> 32) & 0xFFFFFFFF


def text_hash(text: str) -> int:
    """The hash that the tokenizer gives to a token whose plain form is this text."""
    state = HASH_START
    for character in text:
        state = (state ^ ord(character)) * HASH_FACTOR & (1 << 64) - 1
    return state - (state >> 63 << 64)


class KeyTable(NamedTuple):
    """A hash table from keys to positive numbers. A key that is absent gives 0.

    A slot holds a value above its key. A key goes in the first free slot from the start of its bucket.
    """

    slots: np.ndarray

    @classmethod
    def of(cls, keys: np.ndarray, values: np.ndarray) -> "KeyTable":
        slots = aligned(BUCKET << (len(keys) // 3).bit_length(), np.int64)
        _fill(slots, keys.astype(np.int64), values.astype(np.int64))
        return cls(slots)

    def get(self, keys: np.ndarray) -> np.ndarray:
        values = np.empty(keys.shape, np.int32)
        _find_all(self.slots, keys.reshape(-1), values.reshape(-1))
        return values


@lean_kernel
def find(slots: np.ndarray, key: int) -> int:
    last = len(slots) - 1
    at = key * BUCKET & last
    entry = _entry_in(slots, at, key)
    while slots[np.uintp(at + BUCKET - 1)] != 0 and entry == 0:  # few buckets are full
        at = (at + BUCKET) & last
        entry = _entry_in(slots, at, key)
    return entry >> 32


@lean_kernel
def _entry_in(slots: np.ndarray, bucket: int, key: int) -> int:
    """The slot that has the key, or 0. It has no branch, so none is mispredicted."""
    entries = words(slots, bucket)
    differences = entries & 0xFFFFFFFF ^ key
    return bits_of(entries & (differences - 1 >> 63))


@lean_kernel
def _fill(slots: np.ndarray, keys: np.ndarray, values: np.ndarray) -> None:
    last = len(slots) - 1
    for index in range(len(keys)):
        slot = keys[index] * BUCKET & last
        while slots[slot] != 0 and (slots[slot] & 0xFFFFFFFF) != keys[index]:
            slot = (slot + 1) & last
        slots[slot] |= values[index] << 32 | keys[index]  # a key given twice gets the bits of both


@lean_kernel
def _find_all(slots: np.ndarray, keys: np.ndarray, values: np.ndarray) -> None:
    for index in range(len(keys)):
        if index + _AHEAD < len(keys):
            prefetch(slots, keys[index + _AHEAD] * BUCKET & (len(slots) - 1))
        values[index] = find(slots, np.int64(keys[index]))


@kernel
def number_distinct(hashes: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """A number for each hash, the same for equal ones, and the index at which each number first occurs."""
    slots = _empty_slots(len(hashes) * 4 // 3)
    numbers, firsts = np.empty(len(hashes), np.int32), np.empty(len(hashes), np.int32)
    distinct, count = np.empty(len(hashes), np.int64), 0
    for index in range(len(hashes)):
        slot = _slot_of(hashes[index], distinct, slots)
        if slots[slot] < 0:
            slots[slot], firsts[count], distinct[count] = count, index, hashes[index]
            count += 1
        numbers[index] = slots[slot]
    return numbers, firsts[:count]


def index_in(values: np.ndarray, wanted: np.ndarray) -> np.ndarray:
    """Where each wanted integer first occurs among some values, or -1."""
    return _index_in(np.ascontiguousarray(values, np.int64), np.ascontiguousarray(wanted, np.int64))


@kernel
def _index_in(values: np.ndarray, wanted: np.ndarray) -> np.ndarray:
    slots, places = _empty_slots(4 * len(values)), np.empty(len(wanted), np.int64)
    for index in range(len(values) - 1, -1, -1):
        slots[_slot_of(values[index], values, slots)] = index
    for index in range(len(wanted)):
        places[index] = slots[_slot_of(wanted[index], values, slots)]
    return places


@kernel
def _empty_slots(least: int) -> np.ndarray:
    size = 64
    while size < least:
        size *= 2
    return np.full(size, -1, np.int32)


@lean_kernel
def _slot_of(value: int, values: np.ndarray, slots: np.ndarray) -> int:
    """Each of these slots holds an index into `values`, or -1. Gives this value's, or the free one for it."""
    slot = key_of(value) & (len(slots) - 1)
    while slots[np.uintp(slot)] >= 0 and values[np.uintp(slots[np.uintp(slot)])] != value:
        slot = (slot + 1) & (len(slots) - 1)
    return slot


def pack_keys(keys: np.ndarray) -> np.ndarray:
    """Sorted keys as the bytes of their gaps, place by place, which compress to about half."""
    return np.ascontiguousarray(
        np.diff(keys.astype("<u4"), prepend=np.uint32(0)).view(np.uint8).reshape(-1, 4).T
    )


def unpack_keys(packed: np.ndarray) -> np.ndarray:
    return np.cumsum(np.ascontiguousarray(packed.T).view("<u4").reshape(-1), dtype=np.uint32)


@kernel
def keys_of(hashes: np.ndarray, seed: int = 0) -> np.ndarray:
    keys = np.empty(len(hashes), np.uint32)
    for index in range(len(hashes)):
        keys[index] = key_of(mix(seed, hashes[index]))
    return keys
