"""The ways to read a round or square bracket as a definition.

The kernels' arrays:

    codes      [character]      from `plain_characters`
    openers    [bracket]        where each opening bracket is in `codes`
    letters    [letter]         scratch space for the short form's letters
    work       [3, letter + 1]  scratch space for `align`
    spans      [definition, 4]  filled with the short form's start and end, then the long form's
"""

import numpy as np

from medline_mm.names.acronyms.alignment import align
from medline_mm.names.acronyms.forms import (
    LONGEST_LONG,
    LONGEST_SHORT,
    NUMERALS,
    clause_start,
    name_start,
    read_short,
    repeats_short,
)
from medline_mm.names.acronyms.letters import NESTING, place_among
from medline_mm.support.compiled import lean_kernel
from medline_mm.text.characters import BLANK, IS_QUOTE, NEWLINE, TRAITS, WIDE_QUOTE
from medline_mm.text.sentences import ends_sentence

# In the order in which they are tried.
SHORT_INSIDE = 0  # haloperidol (HAL; 2 mg/kg)
LONG_INSIDE = 1  # DMSO (dimethyl sulfoxide; 1%)
LIST_INSIDE = 2  # BTX (benzene, toluene, and xylene)
BOTH_INSIDE = 3  # (blood-brain barrier, BBB)
SHORT_LAST = 4  # glutathione peroxidase (EC 1.11.1.9; GPx)
READINGS = 5

# The most that an alignment may cost where the layout speaks against a definition: the bracket touches
# the word before it, as in "poly(ADP-ribose)", or the short form may be one item of a list.
DOUBTFUL_LIMIT = 4

_TRIMMED = np.isin(np.arange(256), [*b' ,"', WIDE_QUOTE])


def definition_spans(codes: np.ndarray) -> np.ndarray:
    """A row of short start, short end, long start and long end for each definition, by short start."""
    openers = np.flatnonzero((codes == ord("(")) | (codes == ord("[")))
    spans = np.empty((len(openers), 4), np.int64)
    letters, work = np.empty(LONGEST_SHORT, np.uint8), np.empty((3, LONGEST_SHORT + 1), np.int64)
    spans = spans[: _find(codes, openers, letters, work, spans)]
    return spans[np.argsort(spans[:, 0], kind="stable")]


@lean_kernel
def _find(
    codes: np.ndarray, openers: np.ndarray, letters: np.ndarray, work: np.ndarray, spans: np.ndarray
) -> int:
    found = 0
    for index in range(len(openers)):
        opener = openers[index]
        first_break, last_break, closer = _breaks(codes, opener)
        if closer < 0:
            continue
        before = opener
        while codes[before - 1] == BLANK:
            before -= 1
        attached = before == opener
        alone = codes[before - 1] == NEWLINE or (not attached and ends_sentence(codes, before, opener))

        for reading in range(READINGS if first_break < closer else LIST_INSIDE):
            long_outside = reading in (SHORT_INSIDE, SHORT_LAST)
            if reading != BOTH_INSIDE and (alone or (attached and not long_outside)):
                continue
            short_start, short_end, first, end = _forms(
                codes, reading, before, opener, first_break, last_break, closer
            )
            count, capitals, limit = read_short(codes, short_start, short_end, letters)
            if reading == SHORT_LAST or (reading == SHORT_INSIDE and attached):
                numeral = place_among(codes, short_start, short_end, NUMERALS) > 0
                limit = min(limit, DOUBTFUL_LIMIT) if capitals > 1 and not numeral else -1
            if limit < 0 or (not long_outside and (count == 1 or capitals == 0)):
                continue
            if long_outside:
                first = clause_start(codes, end)
            start = align(codes, first, end, letters, count, limit, work)
            if start < 0:
                continue
            start = name_start(codes, first, start, end)
            if start < 0 or (start > first and reading in (LONG_INSIDE, LIST_INSIDE)):
                continue
            if not repeats_short(codes, short_start, short_end, start, end):
                spans[found, 0], spans[found, 1] = short_start, short_end
                spans[found, 2], spans[found, 3] = start, end
                found += 1
                break
    return found


@lean_kernel
def _breaks(codes: np.ndarray, opener: int) -> tuple[int, int, int]:
    """The ends of a bracket's first item, its last but one, and its last; -1 where there is none."""
    depth, first_break, last_break = 0, -1, -1
    for at in range(opener + 1, opener + LONGEST_LONG + 2):
        code = codes[at]
        depth += NESTING[code]
        if depth < 0:
            return at if first_break < 0 else first_break, last_break, at
        if code == NEWLINE:
            break
        if depth == 0 and (code == ord(";") or (code in (ord(","), ord(":")) and codes[at + 1] == BLANK)):
            first_break, last_break = at if first_break < 0 else first_break, at
    # However long the rest is, a first item that has ended can be read.
    return first_break, first_break, first_break


@lean_kernel
def _forms(
    codes: np.ndarray, reading: int, before: int, opener: int, first_break: int, last_break: int, closer: int
) -> tuple[int, int, int, int]:
    """The span of the short form, and the span that the long form ends, which is empty if that is outside."""
    if reading in (SHORT_INSIDE, SHORT_LAST):
        short_start, short_end = (
            (opener + 1, first_break) if reading == SHORT_INSIDE else (last_break + 1, closer)
        )
        first = end = before - _TRIMMED[codes[before - 1]]
    elif reading == BOTH_INSIDE:
        short_start, short_end, first, end = last_break + 1, closer, opener + 1, last_break
    else:
        short_start, short_end, first = _word_start(codes, before), before, opener + 1
        end = first_break if reading == LONG_INSIDE else closer
    short_start, short_end = _trimmed(codes, short_start, short_end)
    first, end = _trimmed(codes, first, end)
    return short_start, short_end, first, end


@lean_kernel
def _trimmed(codes: np.ndarray, start: int, end: int) -> tuple[int, int]:
    """Without the blanks, commas and quotes around it. A lone final "'" is a prime, and stays."""
    while start < end and _TRIMMED[codes[start]]:
        start += 1
    while start < end and _TRIMMED[codes[end - 1]]:
        end -= 1
    if end - start > 2 and TRAITS[codes[start]] & TRAITS[codes[end - 1]] & IS_QUOTE:
        return start + 1, end - 1
    return start, end


@lean_kernel
def _word_start(codes: np.ndarray, end: int) -> int:
    start, depth = end, 0
    while end - start <= LONGEST_SHORT and codes[start - 1] != BLANK and codes[start - 1] != NEWLINE:
        if depth == 0 and NESTING[codes[start - 1]] > 0:
            break
        start -= 1
        depth -= NESTING[codes[start]]
    return start if depth == 0 else end
