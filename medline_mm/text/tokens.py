"""Cutting sentences into tokens: runs of letters, runs of digits, and single other characters.

A run of letters also ends where lower case turns to upper (Na|Cl) and between Greek and other letters.
"""

import unicodedata
from functools import cache
from typing import NamedTuple

import numpy as np

from medline_mm.support.compiled import lean_kernel
from medline_mm.text.batch import TextBatch, code_point_at, once_per_batch
from medline_mm.text.characters import APOSTROPHES, Characters
from medline_mm.text.plain import HYPHENS, SPACES
from medline_mm.text.sentences import find_sentences

SPACE, OTHER, DIGIT, GREEK, UPPER, LOWER, MARK = range(7)
# A longer sentence is cut, so that the work on any one is bounded.
MAX_SENTENCE_TOKENS = 1000
HASH_START, HASH_FACTOR = 0x2545F4914F6CDD1D, 0x100000001B3

_PLURAL = ord("s")
_TABULATED = 0x1D800  # up to the end of the mathematical letters; later characters are all alike


class Alphabet(NamedTuple):
    """For each code point: its plain form (no accent, an ordinary hyphen), that in lower case, its kind."""

    plain: np.ndarray
    lower: np.ndarray
    kinds: np.ndarray


class Tokens(NamedTuple):
    """Sentence `i` is the tokens `sentences[i]:sentences[i + 1]`. Offsets are in the batch's bytes."""

    starts: np.ndarray
    ends: np.ndarray
    hashes: np.ndarray  # of the plain form
    loose_hashes: np.ndarray  # of that in lower case, without a plural's s
    terms: np.ndarray  # equal for Urea and urea, or PCB and PCBs, but not for NO and no
    sentences: np.ndarray

    def of_sentences(self, first: int, end: int) -> "Tokens":
        within = slice(self.sentences[first], self.sentences[end])
        columns = (column[within] for column in self[:-1])
        return Tokens(*columns, self.sentences[first : end + 1] - within.start)  # type: ignore[call-arg]


@cache
def alphabet() -> Alphabet:
    plain, kinds = np.arange(_TABULATED + 1, dtype=np.int32), np.full(_TABULATED + 1, OTHER, np.uint8)
    lower = plain.copy()
    for code in (*range(0x3100), *range(0xFB00, 0x10000), *range(0x1D400, _TABULATED)):
        character = plain_character(chr(code))
        plain[code], lower[code], kinds[code] = ord(character), ord(character.lower()[0]), kind_of(character)
    return Alphabet(plain, lower, kinds)


def plain_character(character: str) -> str:
    if character in SPACES:
        return " "
    if character in HYPHENS:
        return "-"
    if character in APOSTROPHES + "′ʼ":
        return "'"
    base, *accents = list(unicodedata.normalize("NFKD", character))
    if base in HYPHENS:
        return "-"
    return base if base != " " and all(map(unicodedata.combining, accents)) else character


def kind_of(character: str) -> int:
    if character == " ":
        return SPACE
    if unicodedata.combining(character) or character == "\xad":
        return MARK
    if character.isalpha():
        return GREEK if "Α" <= character <= "ω" else UPPER if character.isupper() else LOWER
    return DIGIT if "0" <= character <= "9" else OTHER


@once_per_batch
def tokenize(batch: TextBatch) -> Tokens:
    codes, byte_offsets = Characters.of(batch)
    starts, ends = (byte_offsets[edge].astype(np.int64) for edge in find_sentences(codes))
    return tokenize_spans(batch, starts, ends)


def tokenize_spans(batch: TextBatch, starts: np.ndarray, ends: np.ndarray) -> Tokens:
    """Each span of bytes is taken as one sentence."""
    room = len(batch.data)  # pages that are never written cost nothing
    places, hashes = np.empty((2, room), np.int32), np.empty((3, room), np.int64)
    sentences = np.zeros(len(starts) + room // MAX_SENTENCE_TOKENS + 1, np.int64)
    count = _tokenize(batch.data, starts, ends, *alphabet(), *places, *hashes, sentences)
    size = sentences[count]
    return Tokens(*places[:, :size], *hashes[:, :size], sentences[: count + 1])  # type: ignore[call-arg]


@lean_kernel
def character_at(data: np.ndarray, at: int) -> tuple[int, int]:
    """The index in the `Alphabet` of the character at a byte, and its length in bytes."""
    code, width = code_point_at(data, at)
    return min(code, _TABULATED), width


@lean_kernel
def _tokenize(
    data: np.ndarray,
    sentence_starts: np.ndarray,
    sentence_ends: np.ndarray,
    plain: np.ndarray,
    lower: np.ndarray,
    kinds: np.ndarray,
    starts: np.ndarray,
    ends: np.ndarray,
    hashes: np.ndarray,
    loose_hashes: np.ndarray,
    terms: np.ndarray,
    sentences: np.ndarray,
) -> int:
    """Gives the number of sentences.

    `data` is the batch's, and `sentence_starts` and `sentence_ends` are offsets into it. The next three
    arrays are the `Alphabet`. The rest are the fields of `Tokens`, which this fills.
    """
    count = sentence_count = 0
    for sentence in range(len(sentence_starts)):
        at, previous = sentence_starts[sentence], SPACE
        cased, folded, length, in_capitals = HASH_START, HASH_START, 0, False
        while at < sentence_ends[sentence]:
            code, width = int(data[np.uintp(at)]), 1
            if code >= 0x80:
                code, width = character_at(data, at)
            kind = int(kinds[np.uintp(code)])
            if kind == MARK and previous != SPACE:  # an accent belongs to its letter, and changes nothing
                ends[count - 1] = at + width
            elif kind in (SPACE, MARK):
                previous = SPACE
            else:
                if not ((kind == previous and kind != OTHER) or (kind == LOWER and previous == UPPER)):
                    if count - sentences[sentence_count] == MAX_SENTENCE_TOKENS:
                        sentence_count += 1
                        sentences[sentence_count] = count
                    starts[np.uintp(count)] = at
                    cased, folded, length = HASH_START, HASH_START, 0
                    count += 1
                letter = plain[np.uintp(code)]
                cased = (cased ^ letter) * HASH_FACTOR
                singular, folded = folded, (folded ^ lower[np.uintp(code)]) * HASH_FACTOR
                length += 1
                last = np.uintp(count - 1)
                ends[last], hashes[last] = at + width, cased
                loose_hashes[last] = loose = singular if letter == _PLURAL and length > 3 else folded
                in_capitals = kind == UPPER if length == 2 else in_capitals
                terms[last] = cased if length < 3 else loose + in_capitals
                previous = kind
            at += width
        if count > sentences[sentence_count]:
            sentence_count += 1
            sentences[sentence_count] = count
    return sentence_count
