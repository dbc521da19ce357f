"""Each vector operation, held to NumPy."""

import numba
import numpy as np
import pytest

from medline_mm.support import vectors
from medline_mm.support.vectors import LANES, OCTETS, WORDS, first_doubles, floats, octets, store, words


def test_reals():
    @numba.njit
    def work(weights, short, out):
        own = vectors.at_least(floats(weights, 1) * 0.5 - 1, -20)
        store(out, 0, own)
        store(out, LANES, first_doubles(short, 1, 2) + 1)
        store(
            out, 2 * LANES, vectors.where_above(own, np.float32(3), (own, vectors.all_lanes(np.float32(9))))
        )
        return vectors.total_of(own), vectors.highest_of(own)

    weights = np.random.default_rng(0).integers(-128, 128, LANES + 1).astype(np.int8)
    out, own = np.empty((3, LANES)), np.maximum(weights[1:] * 0.5 - 1, -20)

    assert work(weights, np.array([1, 2, 3], np.float32), out) == pytest.approx((own.sum(), own.max()))
    assert out.tolist() == [own.tolist(), [3, 4, *[1] * (LANES - 2)], np.where(own > 3, own, 9).tolist()]


def test_integers():
    @numba.njit
    def work(numbers, text, out):
        own = (words(numbers, 0) * 0x61C8864680B583EB >> 32 ^ 5) & 0xFFFFFFFF
        store(out, 0, own)
        return vectors.bits_of(own), octets(text, 0) - ord("a") < 26, octets(text, 0) == ord(" ")

    numbers, text = np.arange(-4, WORDS - 4), "An Å is 0.1 nm, as is well known.".encode()
    out, own = np.empty(WORDS, np.uint32), (numbers * 0x61C8864680B583EB >> 32 ^ 5) & 0xFFFFFFFF

    assert work(numbers, np.frombuffer(text, np.uint8), out) == (
        np.bitwise_or.reduce(own),
        sum(text[lane : lane + 1].islower() << lane for lane in range(OCTETS)),
        sum((text[lane] == ord(" ")) << lane for lane in range(OCTETS)),
    )
    assert out.tolist() == own.tolist()
