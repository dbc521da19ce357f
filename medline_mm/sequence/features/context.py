"""What a token's neighbours say: the word that it is part of, and the listed names that cover it."""

import numpy as np

from medline_mm.sequence.hashing.table import mix
from medline_mm.support.compiled import kernel

# A word lies between spaces. A compound is a run of letters and digits within a word, such as H2O2.
CHANNELS = ("gap", "compound", "formula", "word_outline", "word_ending", "word_before", "word_after")
_GAP, _COMPOUND, _FORMULA, _OUTLINE, _ENDING, _BEFORE, _AFTER = range(len(CHANNELS))
MAX_OUTLINE_TOKENS = 7


@kernel
def word_channels(
    starts: np.ndarray,
    ends: np.ndarray,
    sentences: np.ndarray,
    types: np.ndarray,
    is_sign: np.ndarray,
    is_wordy: np.ndarray,
    words: np.ndarray,
    lemmas: np.ndarray,
    outlines: np.ndarray,
    categories: np.ndarray,
    suffixes: np.ndarray,
) -> np.ndarray:
    """Gives [channel, token].

    `starts`, `ends` and `sentences` are those of `Tokens`, and `types` gives each token's distinct
    token. The arrays after it have an entry for each distinct token.
    """
    values = np.empty((len(CHANNELS), len(types)), np.int64)
    for sentence in range(len(sentences) - 1):
        first, last = sentences[sentence], sentences[sentence + 1]
        before, waiting = 0, first
        while first < last:
            end = first + 1
            while end < last and starts[end] == ends[end - 1]:
                end += 1
            outline = ending = closing = 0
            opening = lemmas[types[first]]
            for token in range(end - 1, first - 1, -1):
                token_type = np.uintp(types[np.uintp(token)])
                outline = mix(outline, outlines[token_type]) if end - first <= MAX_OUTLINE_TOKENS else 1
                if is_wordy[token_type]:
                    opening = lemmas[token_type]
                    ending, closing = (
                        (ending, closing) if ending else (suffixes[token_type], lemmas[token_type])
                    )
            for token in range(waiting, first):
                values[_AFTER, token] = opening
            for token in range(first, end):
                values[_GAP, token] = 1 + (token > first) + 2 * (token < end - 1)
                values[_OUTLINE, token], values[_ENDING, token] = outline, ending
                values[_BEFORE, token], values[_AFTER, token] = before, 0
            at = first
            while at < end:
                stop, compound, formula = at + 1, words[types[at]], categories[types[at]]
                while stop < end and not is_sign[types[at]] and not is_sign[types[stop]]:
                    compound, formula = (
                        mix(compound, words[types[stop]]),
                        mix(formula, categories[types[stop]]),
                    )
                    stop += 1
                for token in range(at, stop):
                    values[_COMPOUND, token], values[_FORMULA, token] = compound, formula
                at = stop
            before, waiting, first = closing or lemmas[types[end - 1]], first, end
    return values


@kernel
def gazetteer_channel(
    size: int, firsts: np.ndarray, ends: np.ndarray, bits: np.ndarray, mask: int
) -> np.ndarray:
    """For each token, the longest match that covers it: its lists, and whether it opens or closes it.

    The arrays are those of `Matches`. Only the lists whose bits are in `mask` count.
    """
    values, longest = np.zeros(size, np.int64), np.zeros(size, np.int8)
    for match in range(len(firsts)):
        for token in range(firsts[match], ends[match] if bits[match] & mask else 0):
            if ends[match] - firsts[match] > longest[token]:
                longest[token] = ends[match] - firsts[match]
                values[token] = (
                    (bits[match] & mask) << 2 | (token == firsts[match]) << 1 | (token == ends[match] - 1)
                )
    return values
