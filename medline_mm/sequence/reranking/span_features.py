"""What the rest of a text says about each candidate: the columns from which its confidence is worked out."""

from collections.abc import Collection
from typing import NamedTuple

import numpy as np

from medline_mm.sequence.features.resources import NAME_BITS, OTHER_NAME_BITS, LexicalResources
from medline_mm.sequence.hashing.phrases import bits_of_spans, span_hashes
from medline_mm.sequence.hashing.table import number_distinct, place_in
from medline_mm.sequence.reranking import overlap_features
from medline_mm.sequence.reranking.candidates import Candidates, Texts, span_codes
from medline_mm.sequence.reranking.reranker import LOGIT_SCALE
from medline_mm.support.compiled import lean_kernel
from medline_mm.text.tokens import DIGIT, MARK, UPPER, Alphabet, alphabet, character_at

# Running sums are of whole numbers: those of floats would differ with what came earlier in the batch.
_UNITS = 1 << 20
_SURFACE_COLUMNS, _AGREEMENT_COLUMNS, _ABBREVIATION_COLUMNS = 12, 8, 9
_LIST_COUNTS = np.bitwise_count(np.arange(256) & sum(NAME_BITS))
_OTHER_LISTS = sum(OTHER_NAME_BITS)
_BLANK, _HYPHEN, _OPENER, _CLOSER = b" -()"


class _Spans(NamedTuple):
    """The candidates, with the text of each and its mean probability."""

    firsts: np.ndarray
    ends: np.ndarray
    documents: np.ndarray
    probabilities: np.ndarray
    cover: np.ndarray  # for each token, the running sum of the probability of lying in any name


def span_features(
    texts: Texts, found: Candidates, resources: LexicalResources, steps: Collection[str], label_count: int
) -> np.ndarray:
    """A row for each candidate. The first column is the CRFs' own verdict."""
    surface_at = found.probabilities.shape[1]
    agreement_at = surface_at + _SURFACE_COLUMNS + label_count
    abbreviations_at = agreement_at + _AGREEMENT_COLUMNS * ("agreement" in steps)
    overlaps_at = abbreviations_at + _ABBREVIATION_COLUMNS * ("abbreviations" in steps)
    width = overlaps_at + overlap_features.COLUMNS * ("relatives" in steps)
    rows, tokens = np.zeros((len(found.firsts), width), np.float32), texts.tokens
    if not len(rows):
        return rows

    firsts, ends = np.ascontiguousarray(found.firsts), np.ascontiguousarray(found.ends)
    spans = _Spans(
        firsts,
        ends,
        texts.document_of(firsts),
        found.base_probabilities.copy(),
        np.zeros(len(tokens.ends) + 2, np.int64),
    )
    _fill_cover(spans)
    _probability_features(spans, found.probabilities, found.labels, surface_at + _SURFACE_COLUMNS, rows)
    bits = bits_of_spans(resources.gazetteer.slots, span_hashes(tokens.loose_hashes, firsts, ends))
    data, bounds = texts.batch.data, texts.batch.bounds
    _surface_features(spans, data, bounds, tokens.starts, tokens.ends, alphabet(), bits, surface_at, rows)

    # A group is the candidates that are the same name in the same text.
    identities = texts.identities(firsts, ends, found.labels)
    groups, leaders = number_distinct(identities)
    sums = np.zeros((len(leaders), 5))
    _sum_groups(spans, groups, sums)
    if "agreement" in steps:
        sentence_ends = tokens.sentences.searchsorted(firsts, "right")
        places = texts.document_bounds, tokens.sentences, sentence_ends
        _agreement_features(spans, groups, sums, *places, agreement_at, rows)
    if "abbreviations" in steps and len(texts.acronyms[0]):
        of_groups = _abbreviation_features(texts, found, spans, identities[leaders], sums[:, 1] / sums[:, 0])
        rows[:, abbreviations_at : overlaps_at - 1] = of_groups[groups]
        rows[:, overlaps_at - 1] = place_in(texts.acronyms[0], firsts) >= 0
    if "relatives" in steps:
        rows[:, overlaps_at:] = 2 * overlap_features.best_overlaps(found)
    return rows


@lean_kernel
def _logit(probability: float) -> float:
    return np.log((probability + 0.003) / (1.003 - probability)) / LOGIT_SCALE


@lean_kernel
def _fill_cover(spans: _Spans) -> None:
    for span in range(len(spans.firsts)):
        units = np.int64(np.rint(spans.probabilities[span] * _UNITS))
        spans.cover[spans.firsts[span] + 1] += units
        spans.cover[spans.ends[span] + 1] -= units
    level = total = 0
    for token in range(len(spans.cover)):
        level += spans.cover[token]
        total += level
        spans.cover[token] = total


@lean_kernel
def _covered(spans: _Spans, first: int, end: int) -> float:
    """How likely some tokens are, on average, to lie in any name."""
    return (spans.cover[end] - spans.cover[first]) / max(end - first, 1) / _UNITS


@lean_kernel
def _probability_features(
    spans: _Spans, probabilities: np.ndarray, labels: np.ndarray, rivals_at: int, rows: np.ndarray
) -> None:
    for span in range(len(rows)):
        for column in range(probabilities.shape[1]):
            rows[span, column] = _logit(probabilities[span, column])
        rows[span, rivals_at] = (
            _covered(spans, spans.firsts[span], spans.ends[span]) - spans.probabilities[span]
        )
        if labels[span]:
            rows[span, rivals_at + labels[span]] = 1


@lean_kernel
def _letter_before(data: np.ndarray, limit: int, at: int, kinds: np.ndarray) -> int:
    """The last character before a byte that is no accent, or a space if there is none."""
    for earlier in range(at - 1, limit - 1, -1):
        if data[earlier] & 0xC0 != 0x80 and kinds[character_at(data, earlier)[0]] != MARK:
            return character_at(data, earlier)[0]
    return _BLANK


@lean_kernel
def _surface_features(
    spans: _Spans,
    data: np.ndarray,
    bounds: np.ndarray,
    token_starts: np.ndarray,
    token_ends: np.ndarray,
    letters: Alphabet,
    bits: np.ndarray,
    column: int,
    rows: np.ndarray,
) -> None:
    for span in range(len(rows)):
        row, document = rows[span, column:], spans.documents[span]
        start, end = token_starts[spans.firsts[span]], token_ends[spans.ends[span] - 1]
        before = letters.plain[_letter_before(data, bounds[document], start, letters.kinds)]
        after = letters.plain[character_at(data, end)[0]] if end < bounds[document + 1] else _BLANK
        length, at = 0, np.int64(start)
        while at < end:
            code, width = character_at(data, at)
            length, at = length + (letters.kinds[code] != MARK), at + width
        row[0], row[1] = np.log(length) / 2, np.log(spans.ends[span] - spans.firsts[span]) / 2
        last = letters.kinds[_letter_before(data, start, end, letters.kinds)]
        row[2], row[3], row[4] = (
            letters.kinds[character_at(data, start)[0]] == UPPER,
            last == UPPER,
            last == DIGIT,
        )
        row[5], row[6] = letters.kinds[before] >= DIGIT, letters.kinds[after] >= DIGIT
        row[7], row[8], row[9] = before == _HYPHEN, after == _HYPHEN, before == _OPENER and after == _CLOSER
        row[10], row[11] = _LIST_COUNTS[bits[span] & 0xFF] / 2, bits[span] & _OTHER_LISTS > 0


@lean_kernel
def _sum_groups(spans: _Spans, groups: np.ndarray, sums: np.ndarray) -> None:
    """Each group's size, total probability, highest one, free occurrences, and those occurrences' logits."""
    for span in range(len(groups)):
        own, of_group = spans.probabilities[span], sums[groups[span]]
        # An occurrence inside a longer name says nothing about the shorter one.
        free = min(max(1 - (_covered(spans, spans.firsts[span], spans.ends[span]) - own), 0.0), 1.0)
        of_group[0] += 1
        of_group[1] += own
        of_group[2] = max(of_group[2], own)
        of_group[3] += free
        of_group[4] += _logit(own) * free


@lean_kernel
def _agreement_features(
    spans: _Spans,
    groups: np.ndarray,
    sums: np.ndarray,
    document_bounds: np.ndarray,
    sentences: np.ndarray,
    sentence_ends: np.ndarray,
    column: int,
    rows: np.ndarray,
) -> None:
    for span in range(len(rows)):
        row, document, sentence = rows[span, column:], spans.documents[span], sentence_ends[span]
        of_group = sums[groups[span]]
        size, total, free = of_group[0], of_group[1], of_group[3] + 0.01
        row[0], row[1], row[2] = size > 1, np.log(size) / 2, _logit(total / size)
        row[3], row[4], row[5] = _logit(min(total / free, 1.0)), _logit(of_group[2]), of_group[4] / free
        row[6] = np.sqrt(_covered(spans, document_bounds[document], document_bounds[document + 1])) * 2
        row[7] = np.sqrt(_covered(spans, sentences[sentence - 1], sentences[sentence])) * 2


def _abbreviation_features(
    texts: Texts, found: Candidates, spans: _Spans, identities: np.ndarray, means: np.ndarray
) -> np.ndarray:
    """For each group, the most that any definition says for it."""
    short_firsts, short_ends, long_firsts, long_ends = texts.acronyms
    order = identities.argsort()
    ordered, group_at = identities[order], np.concatenate([order, [-1]])
    forms = texts.identities(short_firsts, short_ends, 0), texts.identities(long_firsts, long_ends, 0)
    best = np.zeros((len(identities), _ABBREVIATION_COLUMNS - 1), np.float32)
    codes = found.codes
    for label in set(found.labels.tolist()):
        shorts, longs = (group_at[place_in(ordered, form + label)] for form in forms)
        exact = place_in(codes, span_codes(long_firsts, long_ends, label))
        _definition_features(spans, means, shorts, longs, exact, long_firsts, long_ends, best)
    return best


@lean_kernel
def _definition_features(
    spans: _Spans,
    group_means: np.ndarray,
    shorts: np.ndarray,
    longs: np.ndarray,
    exact: np.ndarray,
    long_firsts: np.ndarray,
    long_ends: np.ndarray,
    best: np.ndarray,
) -> None:
    """`shorts` and `longs` are the groups of each definition's forms, `exact` the long one's span; or -1."""
    for at in range(len(shorts)):
        short, long = shorts[at], longs[at]
        if short >= 0:
            head = _covered(spans, long_ends[at] - 1, long_ends[at])
            about_long_form = (
                1.0,
                spans.probabilities[exact[at]] if exact[at] >= 0 else 0.0,
                group_means[long] if long >= 0 else 0.0,
                _covered(spans, long_firsts[at], long_ends[at]),
                head,
                _logit(min(head, 1.0)) + 1.5,
            )
            for column in range(len(about_long_form)):
                best[short, column] = max(best[short, column], about_long_form[column])
        if long >= 0:
            best[long, 6], best[long, 7] = 1, max(best[long, 7], group_means[short] if short >= 0 else 0.0)
