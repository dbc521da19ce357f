"""What the rest of a text says about each candidate: the columns from which its confidence is worked out.

The kernels' arrays:

    rows            [candidate, feature]  filled from `column` on; `columns` names the features
    groups          [candidate]           the same for candidates that are one name in one text
    sums            [group, GroupSum]
    best            [group, Abbreviation]
    sentence_ends   [candidate]           the index in `sentences` of the end of its sentence
"""

from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np

from medline_mm.sequence.features.resources import LexicalResources
from medline_mm.sequence.hashing.phrases import bits_of_spans, span_hashes
from medline_mm.sequence.hashing.table import index_in, number_distinct
from medline_mm.sequence.reranking import overlap_features
from medline_mm.sequence.reranking.candidates import Candidates, Texts, span_codes
from medline_mm.sequence.reranking.columns import Abbreviation, Agreement, GroupSum, Kind, Surface
from medline_mm.sequence.reranking.kind_features import fill_kind_features
from medline_mm.sequence.reranking.reranker import LOGIT_SCALE
from medline_mm.support.compiled import lean_kernel
from medline_mm.text.tokens import DIGIT, MARK, UPPER, Alphabet, alphabet, character_at

# Running sums are of whole numbers: those of floats would differ with what came earlier in the batch.
_UNITS = 1 << 20
_BLANK, _HYPHEN, _OPENER, _CLOSER = b" -()"


class _Spans(NamedTuple):
    """The candidates, with the text of each and its mean probability."""

    firsts: np.ndarray
    ends: np.ndarray
    documents: np.ndarray
    probabilities: np.ndarray
    cover: np.ndarray  # for each token, the running sum of the probability of lying in any name


def span_features(
    texts: Texts,
    found: Candidates,
    resources: LexicalResources,
    steps: Collection[str],
    labels: Sequence[str],
) -> np.ndarray:
    """A row for each candidate. The first column is the CRFs' own verdict."""
    surface_at = found.probabilities.shape[1]
    agreement_at = surface_at + len(Surface) + len(labels)
    abbreviations_at = agreement_at + len(Agreement) * ("agreement" in steps)
    overlaps_at = abbreviations_at + len(Abbreviation) * ("abbreviations" in steps)
    kinds_at = overlaps_at + overlap_features.COLUMNS * ("relatives" in steps)
    width = kinds_at + len(Kind) * ("kinds" in steps)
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
    _probability_features(spans, found.probabilities, found.labels, surface_at + len(Surface), rows)
    bits = bits_of_spans(resources.gazetteer.slots, span_hashes(tokens.loose_hashes, firsts, ends))
    data, bounds = texts.batch.data, texts.batch.bounds
    _surface_features(spans, data, bounds, tokens.starts, tokens.ends, alphabet(), surface_at, rows)
    rows[:, surface_at + Surface.NAME_LISTS] = np.bitwise_count(bits & resources.name_bits) / 2
    rows[:, surface_at + Surface.IN_OTHER_LIST] = bits & resources.other_bits > 0

    # A group is the candidates that are the same name in the same text.
    identities = texts.identities(firsts, ends, found.labels)
    groups, leaders = number_distinct(identities)
    sums = np.zeros((len(leaders), len(GroupSum)))
    _sum_groups(spans, groups, sums)
    if "agreement" in steps:
        sentence_ends = tokens.sentences.searchsorted(firsts, "right")
        places = texts.document_bounds, tokens.sentences, sentence_ends
        _agreement_features(spans, groups, sums, *places, agreement_at, rows)
    if "abbreviations" in steps and len(texts.acronyms[0]):
        of_groups = _abbreviation_features(
            texts, found, spans, identities[leaders], sums[:, GroupSum.TOTAL] / sums[:, GroupSum.SIZE]
        )
        rows[:, abbreviations_at : overlaps_at - 1] = of_groups[groups]
        rows[:, abbreviations_at + Abbreviation.STARTS_SHORT_FORM] = index_in(texts.acronyms[0], firsts) >= 0
    if "relatives" in steps:
        rows[:, overlaps_at:kinds_at] = 2 * overlap_features.best_overlaps(found)
    if "kinds" in steps:
        own_lists = np.array([resources.kind_bits.get(label, 0) for label in labels])[found.labels]
        rows[:, kinds_at + Kind.OWN_LISTS] = np.bitwise_count(bits & own_lists) > 0
        rows[:, kinds_at + Kind.RIVAL_LISTS] = bits & resources.name_bits & ~own_lists > 0
        fill_kind_features(texts, found, identities - found.labels, len(labels), rows[:, kinds_at:])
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
        last = letters.kinds[_letter_before(data, start, end, letters.kinds)]
        row[Surface.LOG_CHARACTERS] = np.log(length) / 2
        row[Surface.LOG_TOKENS] = np.log(spans.ends[span] - spans.firsts[span]) / 2
        row[Surface.STARTS_UPPER] = letters.kinds[character_at(data, start)[0]] == UPPER
        row[Surface.ENDS_UPPER], row[Surface.ENDS_DIGIT] = last == UPPER, last == DIGIT
        row[Surface.WORD_BEFORE] = letters.kinds[before] >= DIGIT
        row[Surface.WORD_AFTER] = letters.kinds[after] >= DIGIT
        row[Surface.HYPHEN_BEFORE], row[Surface.HYPHEN_AFTER] = before == _HYPHEN, after == _HYPHEN
        row[Surface.BRACKETED] = before == _OPENER and after == _CLOSER


@lean_kernel
def _sum_groups(spans: _Spans, groups: np.ndarray, sums: np.ndarray) -> None:
    """Fills `sums`, which has a row of `GroupSum` for each group."""
    for span in range(len(groups)):
        own, of_group = spans.probabilities[span], sums[groups[span]]
        # An occurrence inside a longer name says nothing about the shorter one.
        free = min(max(1 - (_covered(spans, spans.firsts[span], spans.ends[span]) - own), 0.0), 1.0)
        of_group[GroupSum.SIZE] += 1
        of_group[GroupSum.TOTAL] += own
        of_group[GroupSum.HIGHEST] = max(of_group[GroupSum.HIGHEST], own)
        of_group[GroupSum.FREE] += free
        of_group[GroupSum.FREE_LOGITS] += _logit(own) * free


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
        size, total, free = of_group[GroupSum.SIZE], of_group[GroupSum.TOTAL], of_group[GroupSum.FREE] + 0.01
        row[Agreement.IS_REPEATED], row[Agreement.LOG_COUNT] = size > 1, np.log(size) / 2
        row[Agreement.MEAN] = _logit(total / size)
        row[Agreement.MEAN_WHERE_FREE] = _logit(min(total / free, 1.0))
        row[Agreement.HIGHEST] = _logit(of_group[GroupSum.HIGHEST])
        row[Agreement.MEAN_LOGIT_WHERE_FREE] = of_group[GroupSum.FREE_LOGITS] / free
        in_text = _covered(spans, document_bounds[document], document_bounds[document + 1])
        in_sentence = _covered(spans, sentences[sentence - 1], sentences[sentence])
        row[Agreement.TEXT_DENSITY] = np.sqrt(in_text) * 2
        row[Agreement.SENTENCE_DENSITY] = np.sqrt(in_sentence) * 2


def _abbreviation_features(
    texts: Texts, found: Candidates, spans: _Spans, identities: np.ndarray, means: np.ndarray
) -> np.ndarray:
    """For each group, the most that any definition says for it."""
    short_firsts, short_ends, long_firsts, long_ends = texts.acronyms
    forms = texts.identities(short_firsts, short_ends, 0), texts.identities(long_firsts, long_ends, 0)
    best = np.zeros((len(identities), len(Abbreviation) - 1), np.float32)
    labels = np.flatnonzero(np.bincount(found.labels))[:, None]
    shorts, longs = (index_in(identities, (form + labels).ravel()) for form in forms)
    exact = index_in(found.codes, span_codes(long_firsts, long_ends, labels).ravel())
    long_spans = np.tile(long_firsts, len(labels)), np.tile(long_ends, len(labels))
    _definition_features(spans, means, shorts, longs, exact, *long_spans, best)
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
                (Abbreviation.IS_SHORT_FORM, 1.0),
                (Abbreviation.LONG_FORM_HERE, spans.probabilities[exact[at]] if exact[at] >= 0 else 0.0),
                (Abbreviation.LONG_FORM_MEAN, group_means[long] if long >= 0 else 0.0),
                (Abbreviation.LONG_FORM_COVER, _covered(spans, long_firsts[at], long_ends[at])),
                (Abbreviation.LAST_WORD_COVER, head),
                (Abbreviation.LAST_WORD_LOGIT, _logit(min(head, 1.0)) + 1.5),
            )
            for column, value in about_long_form:
                best[short, column] = max(best[short, column], value)
        if long >= 0:
            row, short_mean = best[long], group_means[short] if short >= 0 else 0.0
            row[Abbreviation.IS_LONG_FORM] = 1
            row[Abbreviation.SHORT_FORM_MEAN] = max(row[Abbreviation.SHORT_FORM_MEAN], short_mean)
