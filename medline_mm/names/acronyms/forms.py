"""What can be a short form, and where a long form can start.

`codes` has a byte for each character, from `plain_characters`, and all offsets are into it.
"""

import numpy as np

from medline_mm.names.acronyms.letters import CAPITAL, DIGIT, IN_WORD, LETTER, NESTING, packed, place_among
from medline_mm.support.compiled import lean_kernel
from medline_mm.text.characters import BLANK, FOLDED, NEWLINE
from medline_mm.text.sentences import ends_sentence

LONGEST_SHORT = 15
LONGEST_LONG = 160
MOST_BLANKS = 2

# The most that an alignment may cost is a base and so much for each letter. Capitals look like an acronym
# already; a plain word has to prove that it is one.
CAPITALS_BASE, CAPITALS_EACH = 4, 3
WORD_BASE, WORD_EACH = 2, 1

_ARITHMETIC = np.isin(np.arange(256), list(b"=<>%"))
NUMERALS = packed("i ii iii vii viii iv vi")
_ALWAYS_NUMERALS = 5  # "IV" and "VI" are acronyms too
# Words that show a bracket to be a remark or a label when more follows them.
_ASIDES = packed("e.g. i.e. eg ie see the and or not all in of no fig. figure table group type day ph ec")
_GREEK = packed("alpha beta")
_DESCRIPTORS = packed("alpha beta gamma delta epsilon omega cis trans tert sec ortho meta para dl sn all")


@lean_kernel
def read_short(codes: np.ndarray, start: int, end: int, letters: np.ndarray) -> tuple[int, int, int]:
    """Puts a short form's letters and digits, in lower case, in `letters`.

    Gives their number, the number of capitals, and the most that an alignment may cost, which is -1 if
    this is no short form.
    """
    if not 0 < end - start <= LONGEST_SHORT:
        return 0, 0, -1
    count = capitals = digits = blanks = 0
    word_start = start
    for at in range(start, end):
        code = codes[at]
        if _ARITHMETIC[code]:
            return 0, 0, -1
        if code == BLANK:
            blanks += 1
            if place_among(codes, word_start, at, _ASIDES) or digits == count:
                return 0, 0, -1
            word_start = at + 1
        if IN_WORD[code]:
            letters[count] = FOLDED[code]
            count += 1
            capitals += CAPITAL[code]
            digits += DIGIT[code]
    if digits == count or blanks > MOST_BLANKS or (count == 1 and not capitals):
        return 0, 0, -1
    if 0 < place_among(codes, start, end, NUMERALS) <= _ALWAYS_NUMERALS:
        return 0, 0, -1
    if count == 1:
        return count, capitals, 0
    if capitals == 0 or (capitals == 1 and count - digits > 3 and CAPITAL[codes[start]]):
        return count, capitals, WORD_BASE + WORD_EACH * count
    return count, capitals, CAPITALS_BASE + CAPITALS_EACH * count


@lean_kernel
def clause_start(codes: np.ndarray, end: int) -> int:
    """How far back a long form can reach: not out of its sentence, clause or brackets."""
    depth, start = 0, end
    for at in range(end - 1, max(-2, end - LONGEST_LONG - 2), -1):
        if at < 0 or codes[at] == NEWLINE:
            return at + 1
        depth -= NESTING[codes[at]]
        if depth < 0:
            return at + 1
        if codes[at] == BLANK and depth == 0:
            start = at + 1
            if at > 0 and not IN_WORD[codes[at - 1]] and codes[at - 1] != BLANK:
                gap_end = start
                while codes[gap_end] == BLANK:
                    gap_end += 1
                if codes[at - 1] == ord(";") or ends_sentence(codes, at, gap_end):
                    break
    return start


@lean_kernel
def name_start(codes: np.ndarray, first: int, start: int, end: int) -> int:
    """Moves `start` back so that it does not cut a chemical name, or gives -1 if brackets stay unpaired.

    A prefix such as "anti-" stays out. Locants and descriptors, as in "(±)-2,3-" or "trans-", come in, and so
    does all that is joined on before them, and any bracket that the long form closes.
    """
    depth, word_end = 0, start
    for at in range(start, end):
        depth += NESTING[codes[at]]
    while IN_WORD[codes[word_end]]:
        word_end += 1
    systematic = depth < 0 or _is_locant(codes, start, word_end)
    at = word_end = start
    while at > first and codes[at - 1] != BLANK and (depth < 0 or codes[at - 1] != ord("/")):
        at -= 1
        depth += NESTING[codes[at]]
        if not IN_WORD[codes[at]]:
            word_end = at
            if depth == 0 and NESTING[codes[at]] > 0:
                start, systematic = at, True
        elif depth == 0 and (at == first or not IN_WORD[codes[at - 1]]):
            if not systematic and not _is_locant(codes, at, word_end):
                break
            start, systematic = at, True
    depth = 0
    for at in range(start, end):
        depth += NESTING[codes[at]]
        if depth < 0:
            return -1
    return _spaced_locant_start(codes, first, start) if depth == 0 else -1


@lean_kernel
def _is_locant(codes: np.ndarray, start: int, end: int) -> bool:
    """Such as "N", "17β", "Δ9" or "cis"."""
    numbered = DIGIT[codes[start]] or (end - start == 2 and DIGIT[codes[start + 1]])
    return numbered or end - start == 1 or place_among(codes, start, end, _DESCRIPTORS) > 0


@lean_kernel
def _spaced_locant_start(codes: np.ndarray, first: int, start: int) -> int:
    """Older citations spell out Greek letters after a space: "17 beta-estradiol"."""
    word_end = start
    while LETTER[codes[word_end]] and word_end - start < LONGEST_SHORT:
        word_end += 1
    if codes[start - 1] != BLANK or codes[word_end] != ord("-"):
        return start
    at = start - 1
    while at > first and DIGIT[codes[at - 1]]:
        at -= 1
    numbered = 0 < start - 1 - at <= 2 and (at == first or codes[at - 1] == BLANK)
    return at if numbered and place_among(codes, start, word_end, _GREEK) > 0 else start


@lean_kernel
def repeats_short(codes: np.ndarray, short_start: int, short_end: int, start: int, end: int) -> bool:
    """Whether `codes[start:end]` defines nothing, as it is hardly longer than the short form or holds it."""
    size = short_end - short_start
    if end - start <= size + 1:
        return True
    for at in range(start, end - size + 1):
        same = 0
        while same < size and codes[at + same] == codes[short_start + same]:
            same += 1
        if same == size and not IN_WORD[codes[at - 1]] and not IN_WORD[codes[at + size]]:
            return True
    return False
