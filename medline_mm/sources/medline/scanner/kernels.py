"""The compiled scanner: from XML bytes to the text of the fields, checking well-formedness on the way.

Each function returns the position after what it read, or DECLINED. The data must end in a zero byte, at which
every loop stops. It and `text` need room for a vector of `OCTETS` beyond their ends.

The kernels' arrays:

    data      [byte]      the XML
    text      [byte]      filled with the fields' texts, end to end
    pieces    [4, piece]  filled with each field's STATE, IN_ROW, OWNED_BY and TEXT_END
    totals    [4]         how many PIECES, TEXT_BYTES, ROWS and OWNERS there are so far
"""

from string import hexdigits

import numpy as np
from numpy import ndarray as Array

from medline_mm.sources.medline.scanner.paths import (
    ELSEWHERE,
    KEY,
    NAME_KEYS,
    NUMBER,
    OWNER,
    ROW,
    SET,
    TEXT,
    Machine,
)
from medline_mm.sources.medline.xml_fields import MATHML
from medline_mm.support.compiled import lean_kernel
from medline_mm.support.vectors import OCTETS, octets, store, trailing_zeros

DECLINED = -1
MAX_DEPTH, MAX_NAME, MAX_ATTRIBUTES, MAX_DIGITS = 64, 100, 32, 9
# The columns of a piece, which is one field's text: its state, row, owning element and end in the text.
STATE, IN_ROW, OWNED_BY, TEXT_END = range(4)
# The totals so far.
PIECES, TEXT_BYTES, ROWS, OWNERS = range(4)

LT, GT, AMPERSAND, SLASH, QUOTE, APOSTROPHE, EQUALS, QUESTION, BLANK, ZERO = b"<>&/\"'=? 0"
SEMICOLON, BRACKET, LOWER_X, HASH, LINE_FEED, UPPER_A = b";]x#\nA"
PLAIN, NAME, NAME_START, SPACE = 1, 2, 4, 8


def _byte_classes() -> Array:
    classes = np.zeros(256, np.uint8)
    classes[BLANK:] = PLAIN
    classes[list(b"<&]\xef")] = 0
    classes[list(b" \t\r\n")] = PLAIN | SPACE
    classes[list(b"0123456789.-")] |= NAME
    classes[[byte for byte in range(256) if bytes([byte]).isalpha() or byte == ord("_")]] |= NAME | NAME_START
    return classes


def _literal(text: str) -> Array:
    return np.frombuffer(text.encode(), np.uint8)


CLASSES = _byte_classes()
DIGITS = np.array([int(chr(byte), 16) if chr(byte) in hexdigits else 16 for byte in range(256)])
MATH_PREFIX, MATH_TAG = _literal("mml:"), _literal(f'mml:math xmlns:mml="{MATHML}"')
XMLNS = _literal("xmlns")
ENTITY_NAMES, ENTITY_VALUES = _literal("lt;gt;amp;quot;apos;"), np.array(list(b"<>&\"'"))
ENTITY_STARTS = np.array([0, *np.flatnonzero(ENTITY_NAMES == SEMICOLON) + 1])


@lean_kernel
def _at(data: Array, position: int) -> int:
    return data[np.uintp(position)]  # unsigned, which spares the test for a negative index


@lean_kernel
def _skip(data: Array, position: int, byte_class: int) -> int:
    while CLASSES[_at(data, position)] & byte_class:
        position += 1
    return position


@lean_kernel
def _skip_plain(data: Array, position: int) -> int:
    """`_skip` for PLAIN, a vector at a time."""
    plain = OCTETS
    while plain == OCTETS:
        some = octets(data, position)
        others = (some == LT) | (some == AMPERSAND) | (some == BRACKET) | (some == 0xEF)
        plain = trailing_zeros(others | (some < BLANK) & ~(some == LINE_FEED) | 1 << OCTETS)
        position += plain
    return _skip(data, position, PLAIN)


@lean_kernel
def _same(data: Array, position: int, other: Array, start: int, length: int) -> bool:
    matched = 0
    while matched < length and _at(data, position + matched) == _at(other, start + matched):
        matched += 1
    return matched == length


@lean_kernel
def _same_name(data: Array, position: int, other: Array, start: int, length: int) -> bool:
    """`_same`, where both arrays have room for a vector."""
    for step in range(0, length, OCTETS):
        if trailing_zeros(~(octets(data, position + step) == octets(other, start + step))) < min(
            length - step, OCTETS
        ):
            return False
    return True


@lean_kernel
def _skip_name(data: Array, position: int) -> int:
    """`_skip` for NAME, most of which are letters."""
    position += trailing_zeros(~((octets(data, position) & 0xDF) - UPPER_A < 26))
    return _skip(data, position, NAME)


@lean_kernel
def _reference(data: Array, position: int) -> tuple[int, int]:
    """Reads what follows an ampersand, and gives its character too."""
    if _at(data, position) != HASH:
        for entity in range(len(ENTITY_VALUES)):
            length = ENTITY_STARTS[entity + 1] - ENTITY_STARTS[entity]
            if _same(data, position, ENTITY_NAMES, ENTITY_STARTS[entity], length):
                return position + length, ENTITY_VALUES[entity]
        return DECLINED, 0
    base = 16 if _at(data, position + 1) == LOWER_X else 10
    position += 2 if base == 16 else 1
    code = 0
    while _at(data, position) != SEMICOLON:
        digit = DIGITS[_at(data, position)]
        if digit >= base or code > 0x10FFFF:
            return DECLINED, 0
        code, position = code * base + digit, position + 1
    allowed = 32 <= code < 0xD800 or 0xE000 <= code < 0xFFFE or 0xFFFF < code <= 0x10FFFF
    if allowed or (code < BLANK and CLASSES[code] & SPACE):
        return position + 1, code
    return DECLINED, 0


@lean_kernel
def _special(data: Array, position: int) -> int:
    """Passes a byte of text that is not plain: a reference, or the start of `]]>`, U+FFFE or U+FFFF."""
    byte = _at(data, position)
    if byte == AMPERSAND:
        return _reference(data, position + 1)[0]
    if byte == BRACKET and not (_at(data, position + 1) == BRACKET and _at(data, position + 2) == GT):
        return position + 1
    if byte == 0xEF and not (_at(data, position + 1) == 0xBF and _at(data, position + 2) >= 0xBE):
        return position + 1
    return DECLINED


@lean_kernel
def _copy(data: Array, position: int, end: int, text: Array, size: int) -> int:
    """Appends checked text with its references resolved, and returns the new size."""
    while position < end:
        if _at(data, position) != AMPERSAND:
            store(text, size, octets(data, position))
            copied = min(trailing_zeros((octets(data, position) == AMPERSAND) | 1 << OCTETS), end - position)
            position, size = position + copied, size + copied
            continue
        position, code = _reference(data, position + 1)
        following = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000)
        text[size] = (0xFF80 >> following | code >> 6 * following) & 0xFF if following else code
        for index in range(following):
            text[size + following - index] = 0x80 | code >> 6 * index & 0x3F
        size += 1 + following
    return size


@lean_kernel
def _replace_layout(text: Array, start: int, end: int, blanks: int) -> int:
    """In place, leaves `blanks` spaces for each run of white space with a line break or tab in it."""
    breaks = 0
    for position in range(start, end, OCTETS):
        breaks |= (octets(text, position) < BLANK) & (1 << min(end - position, OCTETS)) - 1
    if not breaks:
        return end
    size, in_layout = start, False
    for position in range(start, end):
        byte = _at(text, position)
        if byte > BLANK or (byte == BLANK and not in_layout):
            text[size], size, in_layout = byte, size + 1, False
        elif not in_layout:
            while size > start and text[size - 1] == BLANK:
                size -= 1
            text[size], size, in_layout = BLANK, size + blanks, True
    return size


@lean_kernel
def _step(machine: Machine, state: int, attribute: int, data: Array, start: int, end: int) -> int:
    child = machine.steps[state, attribute, (_at(data, start) + 2 * (end - start)) & (NAME_KEYS - 1)]
    if machine.names[child, 0] != end - start:
        return ELSEWHERE
    is_same = _same_name(data, start, machine.names, child * machine.names.shape[1] + 1, end - start)
    return child if is_same else ELSEWHERE


@lean_kernel
def _add_piece(state: int, action: int, end: int, text: Array, pieces: Array, totals: Array) -> bool:
    """Ends a piece. False if there is no room, or if a number is not a plain one."""
    start, count = totals[TEXT_BYTES], totals[PIECES]
    acceptable = count < pieces.shape[1]
    if action & NUMBER:
        acceptable &= 0 < end - start <= MAX_DIGITS and text[start] != ZERO
        for position in range(start, end):
            acceptable &= ZERO <= text[position] <= ZERO + 9
    if acceptable:
        pieces[STATE, count], pieces[IN_ROW, count] = state, totals[ROWS]
        pieces[OWNED_BY, count], pieces[TEXT_END, count] = totals[OWNERS], end
        totals[TEXT_BYTES], totals[PIECES] = end, count + 1
    return acceptable


@lean_kernel
def _attribute(data: Array, position: int) -> tuple[int, int, int]:
    """Also gives the end of the name and the start of the value."""
    name_end = _skip_name(data, position)
    quote = _at(data, name_end + 1) if _at(data, name_end) == EQUALS else 0
    odd_name = name_end - position > MAX_NAME or _same(data, position, XMLNS, 0, len(XMLNS))
    if odd_name or (quote != QUOTE and quote != APOSTROPHE):
        return DECLINED, 0, 0
    position = name_end + 2
    while _at(data, position) != quote:
        position = position + 1 if CLASSES[_at(data, position)] & PLAIN else _special(data, position)
        if position == DECLINED:
            return DECLINED, 0, 0
    return position + 1, name_end, name_end + 2


@lean_kernel
def _attributes(
    data: Array,
    position: int,
    machine: Machine,
    state: int,
    starts: Array,
    text: Array,
    pieces: Array,
    totals: Array,
) -> int:
    """Reads a start tag's attributes, and keeps those that are on a path."""
    for count in range(MAX_ATTRIBUTES):
        start = _skip(data, position, SPACE)
        if start == position or not CLASSES[_at(data, start)] & NAME_START:
            return start
        position, name_end, value = _attribute(data, start)
        if position == DECLINED:
            return DECLINED
        for earlier in range(count):
            if _same(data, starts[earlier], data, start, name_end + 1 - start):
                return DECLINED
        starts[count] = start
        kept = ELSEWHERE if state == ELSEWHERE else _step(machine, state, 1, data, start, name_end)
        if kept != ELSEWHERE:
            size = _copy(data, value, position - 1, text, totals[TEXT_BYTES])
            if not _add_piece(kept, machine.actions[kept], size, text, pieces, totals):
                return DECLINED
    return DECLINED


@lean_kernel
def _instruction(data: Array, position: int) -> int:
    """Passes the likes of `<?nihms ?>`, which stand in some bulk files."""
    end = _skip(data, position, NAME_START)
    if not 0 < end - position <= MAX_NAME or _at(data, position) | 32 == LOWER_X:
        return DECLINED
    end = _skip(data, end, SPACE)
    return end + 2 if _at(data, end) == QUESTION and _at(data, end + 1) == GT else DECLINED


@lean_kernel
def scan(
    data: Array, end: int, machine: Machine, stack: Array, text: Array, pieces: Array, totals: Array
) -> bool:
    """Adds the pieces of whole children of a set, which stop at `end`. False, with `totals` spoilt, declines.

    `stack` is scratch space, and `text` needs room for `end` more bytes. The caller checks for UTF-8.
    """
    states, name_starts, name_ends, attribute_starts = stack[0], stack[1], stack[2], stack[3]
    states[0] = SET
    # The depths are those of the open field and formula, or 0. `keys` counts the row's PMIDs.
    position = depth = field_depth = math_depth = keys = size = 0
    while True:
        start = position
        position = _skip_plain(data, position)
        while _at(data, position) != LT:
            if position == end:
                return depth == 0
            position = _special(data, position)
            if position == DECLINED:
                return False
            position = _skip_plain(data, position)
        if field_depth:
            start, size = size, _copy(data, start, position, text, size)
            if math_depth:
                size = _replace_layout(text, start, size, 0)

        position += 1
        if _at(data, position) == SLASH:  # an end tag
            length = name_ends[depth] - name_starts[depth]
            if depth == 0 or not _same_name(data, position + 1, data, name_starts[depth], length):
                return False
            position += 1 + length
            closes = True
        elif _at(data, position) == QUESTION:
            position = _instruction(data, position + 1)
            if math_depth or position == DECLINED:
                return False
            continue
        else:  # a start tag
            start, depth = position, depth + 1
            opens_math = _same(data, position, MATH_TAG, 0, len(MATH_TAG))
            if opens_math and not math_depth:
                math_depth = depth
            if math_depth and _same(data, position, MATH_PREFIX, 0, len(MATH_PREFIX)):
                position += len(MATH_PREFIX)
            if not CLASSES[_at(data, position)] & NAME_START or depth == MAX_DEPTH:
                return False
            position = _skip_name(data, position)
            state = states[depth - 1]
            if state != ELSEWHERE:
                state = _step(machine, state, 0, data, start, position)
            if position - start > MAX_NAME or (depth == 1 and state == ELSEWHERE):
                return False
            states[depth], name_starts[depth], name_ends[depth] = state, start, position
            totals[OWNERS] += machine.actions[state] & OWNER != 0
            if opens_math:
                position = start + len(MATH_TAG)

            if _at(data, position) != GT:
                position = _attributes(data, position, machine, state, attribute_starts, text, pieces, totals)
                if position == DECLINED:
                    return False
            if machine.actions[state] & TEXT:
                field_depth, size = depth, totals[TEXT_BYTES]
            closes = _at(data, position) == SLASH
            position += closes

        if _at(data, position) != GT:
            return False
        position += 1
        if closes:
            action = machine.actions[states[depth]]
            if depth == field_depth:
                size = _replace_layout(text, totals[TEXT_BYTES], size, 1)
                if not _add_piece(states[depth], action, size, text, pieces, totals):
                    return False
                field_depth, keys = 0, keys + (action & KEY != 0)
            if action & ROW:
                if keys != 1:
                    return False
                totals[ROWS], keys = totals[ROWS] + 1, 0
            if depth == math_depth:
                math_depth = 0
            depth -= 1
