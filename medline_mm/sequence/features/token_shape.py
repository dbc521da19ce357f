"""What a token's own characters say. Worked out once for each distinct token.

The kernels' arrays:

    data, starts, ends             the batch's bytes, and each distinct token's span in them
    letters      [letter]          those tokens' plain characters, end to end
    bounds       [token + 1]       where each one starts in `letters`
    plain, lower, kinds            the `Alphabet`
"""

import numpy as np

from medline_mm.sequence.hashing.table import key_of, mix, text_hash
from medline_mm.support.compiled import kernel, lean_kernel
from medline_mm.text.tokens import (
    DIGIT,
    GREEK,
    HASH_FACTOR,
    HASH_START,
    LOWER,
    MARK,
    OTHER,
    UPPER,
    character_at,
)

# Of a longer token, only this many characters count: half from each end.
MAX_CHARACTERS = 48
CHANNELS = (
    "word",
    "lower",
    "lemma",
    "shape",
    "outline",
    "length",
    "category",
    "prefix3",
    "suffix2",
    "suffix3",
    "suffix5",
)
_WORD, _LOWER, _LEMMA, _SHAPE, _OUTLINE, _LENGTH, _CATEGORY, _PREFIX3, _SUFFIX2, _SUFFIX3, _SUFFIX5 = range(
    11
)
NGRAM_SIZES = (2, 3, 4)
NGRAM_SEED = text_hash("ngram")
EDGE = 32  # the space that stands before and after a token in its n-grams
SHAPE_LETTERS = {DIGIT: "0", GREEK: "g", UPPER: "A", LOWER: "a"}
# The lemma is the lower-case token without the first of these endings that leaves three letters.
ENDINGS = ("ies", "ing", "es", "ed", "s", "e", "y")
CATEGORIES = {
    "element": """
        H He Li Be B C N O F Ne Na Mg Al Si P S Cl Ar K Ca Sc Ti V Cr Mn Fe Co Ni Cu Zn Ga Ge As Se Br Kr Rb
        Sr Y Zr Nb Mo Tc Ru Rh Pd Ag Cd In Sn Sb Te I Xe Cs Ba La Ce Pr Nd Pm Sm Eu Gd Tb Dy Ho Er Tm Yb Lu
        Hf Ta W Re Os Ir Pt Au Hg Tl Pb Bi Po Rn Ra Ac Th Pa U Np Pu Am
    """,
    "residue": "Ala Arg Asn Asp Cys Gln Glu Gly His Ile Leu Lys Met Phe Pro Ser Thr Trp Tyr Val",
    "greek": "alpha beta gamma delta epsilon kappa lambda mu sigma omega α β γ δ ε κ λ σ ω Δ",
    "roman": "II III IV VI VII VIII IX ii iii iv",
    "group": "Me Et Bu Ph Bn Bz Boc Fmoc Cp OH NH CH CO SO NO PO CN CF SH COOH OMe",
}

_SHAPES = np.array([ord(SHAPE_LETTERS.get(kind, " ")) for kind in range(MARK)])
_ENDINGS = np.array([list(ending[::-1].encode().ljust(4, b"\0")) for ending in ENDINGS])
_CATEGORY_HASHES, _CATEGORY_NUMBERS = np.array(
    sorted(
        (text_hash(word), number)
        for number, words in enumerate(CATEGORIES.values(), 1)
        for word in words.split()
    )
).T.copy()


@kernel
def token_letters(
    data: np.ndarray, starts: np.ndarray, ends: np.ndarray, plain: np.ndarray, kinds: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    letters, bounds = np.empty((ends - starts).sum(), np.int32), np.zeros(len(starts) + 1, np.int64)
    size = 0
    for token in range(len(starts)):
        at = np.int64(starts[token])
        while at < ends[token]:
            code, width = character_at(data, at)
            if kinds[code] != MARK:
                letters[size] = plain[code]
                size += 1
            at += width
        if size - bounds[token] > MAX_CHARACTERS:
            for step in range(MAX_CHARACTERS // 2):
                letters[bounds[token] + MAX_CHARACTERS // 2 + step] = letters[
                    size - MAX_CHARACTERS // 2 + step
                ]
            size = bounds[token] + MAX_CHARACTERS
        bounds[token + 1] = size
    return letters[:size], bounds


@lean_kernel
def _lower_hash(letters: np.ndarray, start: int, end: int, lower: np.ndarray) -> int:
    state = HASH_START
    for at in range(start, end):
        state = (state ^ lower[np.uintp(letters[np.uintp(at)])]) * HASH_FACTOR
    return state


@lean_kernel
def _lemma_end(letters: np.ndarray, start: int, end: int) -> int:
    for ending in range(len(_ENDINGS)):
        size = 0
        while (
            _ENDINGS[ending, size]
            and end - size > start + 3
            and letters[end - size - 1] == _ENDINGS[ending, size]
        ):
            size += 1
        if not _ENDINGS[ending, size]:
            return end - size
    return end


@kernel
def shape_channels(
    letters: np.ndarray, bounds: np.ndarray, lower: np.ndarray, kinds: np.ndarray
) -> np.ndarray:
    """A row for each of `CHANNELS`: the hash of a text, or a small number."""
    values = np.empty((len(CHANNELS), len(bounds) - 1), np.int64)
    for token in range(len(bounds) - 1):
        start, end = bounds[token], bounds[token + 1]
        word = shape = outline = HASH_START
        previous, run = -1, 0
        for at in range(start, end):
            kind = kinds[letters[at]]
            symbol = letters[at] if kind == OTHER else _SHAPES[kind]
            run = run + 1 if symbol == previous else 1
            word = (word ^ letters[at]) * HASH_FACTOR
            shape = (shape ^ symbol) * HASH_FACTOR if run <= 4 else shape
            outline = (outline ^ symbol) * HASH_FACTOR if run == 1 else outline
            previous = symbol
        known = min(np.searchsorted(_CATEGORY_HASHES, word), len(_CATEGORY_HASHES) - 1)
        lemma = (
            shape
            if previous == _SHAPES[DIGIT]
            else _lower_hash(letters, start, _lemma_end(letters, start, end), lower)
        )
        values[_WORD, token], values[_LEMMA, token] = word, lemma
        values[_LOWER, token] = _lower_hash(letters, start, end, lower)
        values[_SHAPE, token], values[_OUTLINE, token] = shape, outline
        values[_LENGTH, token] = (
            min(end - start, 8 + (end - start - 8) // 3, 13) if end - start > 8 else end - start
        )
        values[_CATEGORY, token] = _CATEGORY_NUMBERS[known] if _CATEGORY_HASHES[known] == word else shape
        values[_PREFIX3, token] = _lower_hash(letters, start, min(start + 3, end), lower)
        for row, size in ((_SUFFIX2, 2), (_SUFFIX3, 3), (_SUFFIX5, 5)):
            values[row, token] = _lower_hash(letters, max(start, end - size), end, lower)
    return values


@kernel
def ngram_keys(letters: np.ndarray, bounds: np.ndarray, lower: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The keys of each token's lower-case n-grams, and where each token's keys start."""
    keys = np.empty(len(NGRAM_SIZES) * (len(letters) + len(bounds)), np.uint32)
    key_bounds = np.zeros(len(bounds), np.int64)
    count = 0
    for token in range(len(bounds) - 1):
        start, end = bounds[token], bounds[token + 1]
        for first in range(start - 1, end):
            state = HASH_START
            for at in range(first, min(first + NGRAM_SIZES[-1], end + 1)):
                state = (state ^ (lower[letters[at]] if start <= at < end else EDGE)) * HASH_FACTOR
                if at - first + 1 >= NGRAM_SIZES[0]:
                    keys[count] = key_of(mix(NGRAM_SEED, state))
                    count += 1
        key_bounds[token + 1] = count
    return keys[:count], key_bounds
