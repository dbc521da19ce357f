"""The cheapest way to read a short form's letters, in order, off the words before some point.

A letter that opens a word is free. Each step away from that ideal has a cost.

`codes` has a byte for each character, from `plain_characters`, and all offsets are into it.
"""

import numpy as np

from medline_mm.names.acronyms.letters import DIGIT, IN_WORD, NESTING, packed, place_among
from medline_mm.support.compiled import lean_kernel
from medline_mm.text.characters import BLANK, FOLDED

NEXT_LETTER = 1  # the "h" of "ACh", straight after another matched letter
INNER_LETTER = 2  # the "B" of "GABA"
UNUSED_INITIAL = 7  # a word gives letters, but not its first
MINOR_WORD = 1  # passing over "of", a locant, or a word in brackets
JOINED_WORD = 2  # passing over one part of a hyphenated word
WHOLE_WORD = 5
LAST_WORD = 1  # more, if no later word gives a letter
MISSING_DIGIT = 5  # the "2" of "E2"
MISSING_LETTER = 11  # the "S" of "GSH"
MINOR_START = 7  # a long form seldom starts with "and" or "the"
NEVER = 1000
_MISSING = np.where(DIGIT, MISSING_DIGIT, MISSING_LETTER)

MINOR_WORDS = packed(
    "a an and are as at be been but by for from had has have in into is its of on or than that the "
    "their these this to was we were which with"
)
NUMBER_WORDS = packed(
    "one two three four five six seven eight nine first second third fourth fifth sixth seventh eighth ninth"
)

# The rows of the working table, by what the word being read has given to the short form so far.
NOTHING, SOME_LETTER, LAST_READ = range(3)


@lean_kernel
def align(
    codes: np.ndarray, first: int, end: int, letters: np.ndarray, count: int, limit: int, work: np.ndarray
) -> int:
    """Where in `codes[first:end]` the cheapest long form for `letters[:count]` starts, or -1.

    It costs `limit` at most, and of equally cheap ones it is the shortest. The text is read backwards,
    and `work[row, k]` is the least cost so far of placing `letters[k:]`.
    """
    for k in range(count + 1):
        work[NOTHING, k] = work[SOME_LETTER, k] = work[LAST_READ, k] = NEVER
    work[NOTHING, count] = 0
    best, depth, word_end, aside = -1, 0, end, False
    for at in range(end - 1, first - 1, -1):
        if not IN_WORD[codes[at]]:
            if depth == 0:
                aside = not IN_WORD[codes[at + 1]] and FOLDED[codes[at + 1]] != ord("-")
            depth -= NESTING[codes[at]]
            word_end = at
            continue
        if at + 1 == word_end:
            for k in range(count - 1, 0, -1):
                work[NOTHING, k] = min(work[NOTHING, k], work[NOTHING, k + 1] + _MISSING[letters[k]])
        initial = at == first or not IN_WORD[codes[at - 1]]
        character = FOLDED[codes[at]]
        number = place_among(codes, at, word_end, NUMBER_WORDS) if initial else 0
        digit = ord("1") + (number - 1) % 9 if number else -1
        price = 0 if initial or DIGIT[character] or DIGIT[codes[at - 1]] else INNER_LETTER
        refund = 0 if DIGIT[character] or DIGIT[codes[at + 1]] else INNER_LETTER - NEXT_LETTER
        for k in range(count):
            cost = NEVER
            if letters[k] == character or letters[k] == digit:
                apart = min(work[NOTHING, k + 1], work[SOME_LETTER, k + 1])
                cost = price + min(apart, work[LAST_READ, k + 1] - refund)
                if k > 1:
                    without_previous = cost + _MISSING[letters[k - 1]]
                    work[SOME_LETTER, k - 1] = min(work[SOME_LETTER, k - 1], without_previous)
            work[SOME_LETTER, k], work[LAST_READ, k] = min(work[SOME_LETTER, k], cost), cost
        if not initial:
            continue

        passing, unused_initial, starting = _word_costs(codes, first, end, at, word_end, depth > 0)
        cost = starting + min(work[LAST_READ, 0], work[SOME_LETTER, 0] + unused_initial)
        if cost <= limit and not (depth > 0 and aside):
            best, limit = at, cost - 1
        work[NOTHING, count] += passing + LAST_WORD
        cheapest = work[NOTHING, count]
        for k in range(count):
            used = min(work[LAST_READ, k], work[SOME_LETTER, k] + unused_initial)
            work[NOTHING, k] = min(work[NOTHING, k] + passing, used) if k else NEVER
            work[SOME_LETTER, k] = work[LAST_READ, k] = NEVER
            cheapest = min(cheapest, work[NOTHING, k])
        if cheapest > limit:
            break
    return best


@lean_kernel
def _word_costs(
    codes: np.ndarray, first: int, end: int, start: int, word_end: int, bracketed: bool
) -> tuple[int, int, int]:
    """The costs of passing over a word, of using it without its initial, and of starting with it."""
    minor = place_among(codes, start, word_end, MINOR_WORDS) > 0
    joined = (word_end < end and codes[word_end] != BLANK) or (start > first and codes[start - 1] != BLANK)
    passing = JOINED_WORD if joined else WHOLE_WORD
    if minor or bracketed or DIGIT[codes[start]] or word_end - start == 1:
        passing = MINOR_WORD
    unused_initial = 0 if DIGIT[codes[start]] else UNUSED_INITIAL
    return passing, unused_initial, MINOR_START if minor and not joined else 0
