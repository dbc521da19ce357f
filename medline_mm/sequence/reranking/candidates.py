"""Spans that may be names: those that any chain finds likely, mended, and their repeats in the same text.

The kernels' arrays:

    data                       [byte]       the batch's
    token_starts, token_ends   [token]      offsets into `data`
    firsts, ends, kept, codes  [candidate]  its tokens, whether it stays, and its `span_codes`
    stack                                   scratch space for the brackets that are open
"""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from medline_mm.names.acronyms.finder import definitions_in
from medline_mm.sequence.hashing.phrases import find_phrases, phrase_entries, span_hashes
from medline_mm.sequence.hashing.table import KeyTable, index_in
from medline_mm.support.compiled import lean_kernel
from medline_mm.text.batch import TextBatch
from medline_mm.text.tokens import Tokens

# A span this likely makes candidates of its other occurrences.
REPEATED_FROM = 0.15
LABEL_BITS, LENGTH_BITS = 10, 11

_BRACKETS = np.zeros(256, np.int8)
_BRACKETS[list(b"([{")], _BRACKETS[list(b")]}")] = (1, 2, 3), (-1, -2, -3)


@dataclass(frozen=True)
class Texts:
    """A batch with its tokens."""

    batch: TextBatch
    tokens: Tokens

    @cached_property
    def document_bounds(self) -> np.ndarray:
        """Each text's first token and, last, the number of tokens."""
        return self.tokens.starts.searchsorted(self.batch.bounds.astype(np.int32))

    def document_of(self, token_indexes: np.ndarray) -> np.ndarray:
        return self._documents[token_indexes]

    @cached_property
    def _documents(self) -> np.ndarray:
        """Each token's text. The place after the last token lies in one text more."""
        return np.repeat(np.arange(len(self.document_bounds)), np.r_[np.diff(self.document_bounds), 1])

    def token_spans(self, starts: np.ndarray, ends: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The tokens that spans of bytes touch."""
        starts, ends = starts.astype(np.int32), ends.astype(np.int32)
        return self.tokens.ends.searchsorted(starts, "right"), self.tokens.starts.searchsorted(ends)

    def identities(self, firsts: np.ndarray, ends: np.ndarray, labels: np.ndarray | int) -> np.ndarray:
        """Equal for spans of the same terms and label in the same text."""
        return (
            span_hashes(self.tokens.terms, firsts, ends) + (self.document_of(firsts) << LABEL_BITS) + labels
        )

    @cached_property
    def acronyms(self) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]:
        """The first and end tokens of each defined short form, and those of its long form."""
        places = definitions_in(self.batch)[1].T
        return *self.token_spans(*places[:2]), *self.token_spans(*places[2:])


class Candidates(NamedTuple):
    """Sorted by first token, then by end. `probabilities` has the CRFs' verdict, then each proposer's."""

    firsts: np.ndarray
    ends: np.ndarray
    labels: np.ndarray
    probabilities: np.ndarray

    @property
    def base_probabilities(self) -> np.ndarray:
        return self.probabilities[:, 0]

    @property
    def codes(self) -> np.ndarray:
        return span_codes(self.firsts, self.ends, self.labels)

    def take(self, chosen: np.ndarray) -> "Candidates":
        rows = np.flatnonzero(chosen) if chosen.dtype == bool else chosen
        return Candidates(*(column.take(rows, axis=0) for column in self))


def span_codes(firsts: np.ndarray, ends: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """One number for each span, in the order of `Candidates`."""
    return (firsts.astype(np.int64) << LENGTH_BITS | (ends - firsts)) << LABEL_BITS | labels


def merged(*sets: Candidates) -> Candidates:
    """Each span once, with its probabilities added up."""
    together = Candidates(*map(np.concatenate, zip(*sets, strict=True)))
    codes = together.codes
    order = codes.argsort(kind="stable")
    return together.take(order[: _add_up_equals(codes, order, together.probabilities)])


@lean_kernel
def _add_up_equals(codes: np.ndarray, order: np.ndarray, probabilities: np.ndarray) -> int:
    """Add each row to the first that has its code. Those move to the front of `order`, and are counted."""
    count = 0
    for row in order:
        if count and codes[row] == codes[order[count - 1]]:
            for chain in range(probabilities.shape[1]):
                probabilities[order[count - 1], chain] += probabilities[row, chain]
        else:
            order[count] = row
            count += 1
        for chain in range(probabilities.shape[1]):
            probabilities[order[count - 1], chain] = min(probabilities[order[count - 1], chain], 1.0)
    return count


def from_proposer(rows: np.ndarray, first_token: int, column: int, columns: int) -> Candidates:
    """The spans that a proposer gives for one run of sentences."""
    firsts, ends, labels = rows[:, :3].T.astype(np.int64, order="C")
    probabilities = np.zeros((len(rows), columns))
    probabilities[:, column] = rows[:, 3]
    return Candidates(firsts + first_token, ends + first_token, labels, probabilities)


def with_repeats(texts: Texts, found: Candidates, steps: Collection[str]) -> Candidates:
    """Add, with no probability of their own, the other occurrences of likely spans and of their acronyms."""
    seeds = found.take((found.base_probabilities >= REPEATED_FROM) & ("agreement" in steps))
    firsts, ends, labels = seeds[:3]
    if "abbreviations" in steps and len(found.firsts):
        short_firsts, short_ends, long_firsts, long_ends = texts.acronyms
        # A definition may be a name if a candidate starts within it.
        inside = found.firsts[:-1].searchsorted(long_firsts)
        named = (found.firsts[inside] >= long_firsts) & (found.firsts[inside] < long_ends)
        additions = short_firsts[named], short_ends[named], found.labels[inside[named]]
        firsts, ends, labels = map(np.concatenate, zip(seeds[:3], additions, strict=True))
    if "kinds" in steps:
        # An acronym may have the label of any candidate that ends where its definition does.
        short_firsts, short_ends, _, long_ends = texts.acronyms
        pairs = index_in(long_ends, found.ends)
        additions = short_firsts[pairs[pairs >= 0]], short_ends[pairs[pairs >= 0]], found.labels[pairs >= 0]
        firsts, ends, labels = map(np.concatenate, zip((firsts, ends, labels), additions, strict=True))
    terms, sentences = texts.tokens.terms, texts.tokens.sentences
    table = KeyTable.of(*phrase_entries(terms, firsts, ends, texts.document_of(firsts), 2))
    matches = find_phrases(table.slots, terms, sentences, texts.document_of(sentences[:-1]))
    match_firsts, match_ends = (edge.astype(np.int64) for edge in matches[:2])
    # Checked by the full hash: the table's short keys can collide with those of other texts in the batch.
    used = np.flatnonzero(np.bincount(labels))
    identities = texts.identities(match_firsts, match_ends, 0)[:, None] + used
    same = index_in(texts.identities(firsts, ends, labels), identities.ravel()) >= 0
    match, label = np.nonzero(same.reshape(identities.shape))
    nothing = np.zeros((len(match), found.probabilities.shape[1]))
    return merged(found, Candidates(match_firsts[match], match_ends[match], used[label], nothing))


def with_brackets_paired(texts: Texts, found: Candidates) -> Candidates:
    """A span with an unpaired bracket takes in its partner, if that stands next to it, or else is dropped."""
    firsts, ends = found.firsts.copy(), found.ends.copy()
    tokens = texts.tokens
    kept, stack = np.ones(len(firsts), np.bool_), np.empty(1 << LENGTH_BITS, np.int8)
    if not _pair_brackets(texts.batch.data, tokens.starts, tokens.ends, firsts, ends, kept, stack):
        return found
    kept &= texts.document_of(firsts) == texts.document_of(ends - 1)
    return merged(found._replace(firsts=firsts, ends=ends).take(kept))


@lean_kernel
def _is_paired(data: np.ndarray, token_starts: np.ndarray, first: int, end: int, stack: np.ndarray) -> bool:
    depth = 0
    for token in range(first, end):
        bracket = _BRACKETS[data[token_starts[token]]]
        if bracket > 0:
            stack[depth] = bracket
            depth += 1
        elif bracket < 0:
            if depth == 0 or stack[depth - 1] != -bracket:
                return False
            depth -= 1
    return depth == 0


@lean_kernel
def _pair_brackets(
    data: np.ndarray,
    token_starts: np.ndarray,
    token_ends: np.ndarray,
    firsts: np.ndarray,
    ends: np.ndarray,
    kept: np.ndarray,
    stack: np.ndarray,
) -> bool:
    """Whether any span changed."""
    changed = False
    for span in range(len(firsts)):
        first, end = firsts[span], ends[span]
        if _is_paired(data, token_starts, first, end, stack):
            continue
        changed = True
        touches_next = end < len(token_starts) and token_starts[end] == token_ends[end - 1]
        touches_previous = first > 0 and token_starts[first] == token_ends[first - 1]
        if touches_next and _is_paired(data, token_starts, first, end + 1, stack):
            ends[span] += 1
        elif touches_previous and _is_paired(data, token_starts, first - 1, end, stack):
            firsts[span] -= 1
        else:
            kept[span] = False
    return changed
