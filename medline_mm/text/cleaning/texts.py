"""Cleaning one text or a column of them, and the way back to the text as it was given."""

import re
from bisect import bisect_right
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from medline_mm.text.cleaning.markup import ENTITIES, TAGS
from medline_mm.text.cleaning.rule import Rule
from medline_mm.text.cleaning.subscripts import SUBSCRIPTS
from medline_mm.text.cleaning.typesetting import CHARACTERS, PADDED_LINES, WRAPPED_LINES, WRAPPED_WORDS

# Where a reader put the line breaks, as between the sections of an abstract, each one ends a name.
STRUCTURED_RULES = (ENTITIES, TAGS, CHARACTERS, SUBSCRIPTS)
BARE_RULES = (ENTITIES, TAGS, CHARACTERS, WRAPPED_WORDS, PADDED_LINES, WRAPPED_LINES, SUBSCRIPTS)
# Python searches this much in the time that Arrow takes to compile the signs, which it does in every call.
FEW_BYTES = 4000


class _Edit(NamedTuple):
    """A rule made `text[start:end]` out of `source[source_start:source_end]`."""

    start: int
    end: int
    source_start: int
    source_end: int


class CleanText:
    """A text after some rules, which remembers where its characters came from."""

    def __init__(self, text: str, rules: Sequence[Rule]) -> None:
        self.given = self.text = text
        self._edits_by_rule: list[list[_Edit]] = []
        for rule in rules:
            if rule.sign.search(self.text):
                self.apply(rule)

    @property
    def has_moved(self) -> bool:
        """If not, all that has changed is that line breaks have become spaces."""
        return bool(self._edits_by_rule)

    def apply(self, rule: Rule) -> None:
        pieces, edits, copied, growth = [], [], 0, 0
        for match in rule.pattern.finditer(self.text):
            (start, end), new = match.span(), rule.replacement(match)
            pieces += [self.text[copied:start], new]
            copied = end
            is_space_for_break = new == " " and end == start + 1
            for at, size, source_size in () if is_space_for_break else _changes(match[0], new):
                edits.append(_Edit(*(start + at + step for step in (growth, growth + size, 0, source_size))))
                growth += size - source_size
        self.text = "".join([*pieces, self.text[copied:]])
        if edits:
            self._edits_by_rule.append(edits)

    def given_range(self, start: int, end: int) -> tuple[int, int]:
        """The shortest range of the given text that holds all of `text[start:end]`."""
        for edits in reversed(self._edits_by_rule):
            start, end = _source(edits, start)[0], _source(edits, end - 1)[1]
        return start, end


def _changes(old: str, new: str) -> list[tuple[int, int, int]]:
    """Each change's place in `old`, its new size and its old size. Each dropped space is one change."""
    changes = []
    kept = 0
    for at, character in enumerate(old):
        if new.startswith(character, kept):
            kept += 1
        elif character == " " and at + 1 < len(old):
            changes.append((at, 0, 1))
        else:
            return [*changes, (at, len(new) - kept, len(old) - at)]
    return [*changes, (len(old), len(new) - kept, 0)] if kept < len(new) else changes


def _source(edits: list[_Edit], at: int) -> tuple[int, int]:
    """The range that one character was made from."""
    following = bisect_right(edits, at, key=lambda edit: edit.start)
    edit = edits[following - 1] if following else _Edit(0, 0, 0, 0)
    if at < edit.end:
        return edit.source_start, edit.source_end
    start = edit.source_end + at - edit.end
    return start, start + 1


class CleanColumn:
    """`texts` holds the given texts, cleaned. Most need nothing, and Arrow finds the few that may."""

    def __init__(self, texts: pa.Array, is_bare: np.ndarray | bool, enabled: bool = True) -> None:
        self.texts = texts
        self._changed: dict[int, CleanText] = {}
        is_bare = np.broadcast_to(np.asarray(is_bare, bool), len(texts))
        for rules, applies in ((BARE_RULES, is_bare), (STRUCTURED_RULES, ~is_bare)):
            if enabled and applies.any():
                suspects = np.flatnonzero(_matching(texts, *(rule.sign for rule in rules)) & applies)
                cleaned = zip(suspects.tolist(), _cleaned(texts.take(suspects), rules), strict=True)
                self._changed |= {index: clean for index, clean in cleaned if clean.text != clean.given}
        if self._changed:
            rows = sorted(self._changed)
            self.texts = _replaced(texts, rows, [self._changed[row].text for row in rows])

    def as_given(self, spans: pa.Table, index: str, slices: Mapping[str, tuple[str, str]]) -> pa.Table:
        """The spans with offsets into the given texts, and with slices of those.

        Column `index` says which text a row is in. `slices` names each column of text with its two offsets.
        """
        indexes = spans[index].to_numpy()
        is_affected = np.isin(indexes, [row for row, clean in self._changed.items() if clean.has_moved])
        for name in slices if self._changed else ():
            is_affected |= np.isin(indexes, list(self._changed)) & np.asarray(
                pc.match_substring(spans[name], " ")
            )
        rows = np.flatnonzero(is_affected).tolist()
        if not rows:
            return spans
        texts = [self._changed[text] for text in indexes[rows].tolist()]
        for name, (start, end) in slices.items():
            offsets = spans[start].take(rows).to_pylist(), spans[end].take(rows).to_pylist()
            starts, ends = zip(*map(CleanText.given_range, texts, *offsets), strict=True)
            given = [text.given[first:last] for text, first, last in zip(texts, starts, ends, strict=True)]
            for column, values in ((start, starts), (end, ends), (name, given)):
                new = _replaced(spans[column].combine_chunks(), rows, values)
                spans = spans.set_column(spans.column_names.index(column), column, new)
        return spans


def _matching(texts: pa.Array, *signs: re.Pattern[str]) -> np.ndarray:
    if texts.nbytes < FEW_BYTES:
        return np.array([any(sign.search(text) for sign in signs) for text in texts.to_pylist()], bool)
    return np.asarray(pc.match_substring_regex(texts, "|".join(sign.pattern for sign in signs)))


def _cleaned(texts: pa.Array, rules: Sequence[Rule]) -> list[CleanText]:
    """Rule by rule, since Arrow looks for a sign many times faster than Python does."""
    cleaned = [CleanText(text, ()) for text in texts.to_pylist()]
    for rule in rules:
        if rows := np.flatnonzero(_matching(texts, rule.sign)).tolist():
            for row in rows:
                cleaned[row].apply(rule)
            texts = _replaced(texts, rows, [cleaned[row].text for row in rows])
    return cleaned


def _replaced(column: pa.Array, rows: list[int], values: Sequence[object]) -> pa.Array:
    chosen = np.zeros(len(column), bool)
    chosen[rows] = True
    return pc.replace_with_mask(column, chosen, pa.array(values, column.type))
