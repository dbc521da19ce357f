"""Names in a list. A chain sees two tokens to each side, which is too few to follow one."""

import re

import numpy as np

from medline_mm.sequence.hashing.table import text_hash
from medline_mm.sequence.reranking.candidates import Candidates, Texts

MIN_CONFIDENCE = 0.1
_CONJUNCTIONS = [text_hash(word) for word in ("and", "or")]
_JOINERS = [text_hash(","), *_CONJUNCTIONS]
_REACH = 40  # bytes
_MORE_MARKS = re.compile(rb"(?:, [A-Z][0-9]{0,2})*,? (?:and|or) [A-Z][0-9]{0,2}(?![\w-]|\. [a-z])")
_LAST_MARK = re.compile(rb"[a-z]{3}s [A-Z][0-9]{0,2}$")
_MORE_LOCANTS = re.compile(rb"(?<![\w,.-])(?:[0-9omp]-, )*[0-9omp]-,? (?:and|or) $")


def among_names(texts: Texts, found: Candidates, confidences: np.ndarray, chosen: np.ndarray) -> np.ndarray:
    """The confidences, where a doubtful item between two names of its label is as sure as they are."""
    names, raised = found.take(chosen), confidences.copy()
    doubtful = np.flatnonzero(~chosen & (confidences > MIN_CONFIDENCE))
    after = names.firsts.searchsorted(found.ends[doubtful])
    inside = (after > 0) & (after < len(names.firsts))
    doubtful, after = doubtful[inside], after[inside]
    firsts, ends, labels = found.take(doubtful)[:3]
    listed = (names.labels[after - 1] == labels) & (names.labels[after] == labels)
    listed &= (names.ends[after - 1] == firsts - 1) & (names.firsts[after] == ends + 1)
    doubtful, after, firsts, ends = doubtful[listed], after[listed], firsts[listed], ends[listed]
    hashes = texts.tokens.hashes
    joined = (hashes[firsts - 1] == _JOINERS[0]) & np.isin(hashes[ends], _JOINERS)
    joined &= texts.document_of(firsts - 2) == texts.document_of(ends + 1)
    sure = confidences[chosen]
    raised[doubtful[joined]] = np.minimum(sure[after - 1], sure[after])[joined]
    return np.maximum(raised, confidences)


def with_elided_parts(texts: Texts, names: Candidates) -> tuple[np.ndarray, np.ndarray]:
    """The names' bytes, with "vitamins A" grown to "vitamins A, C and E", and "4-x" to "3- and 4-x"."""
    tokens, data = texts.tokens, texts.batch.data
    starts, ends = tokens.starts[names.firsts], tokens.ends[names.ends - 1]
    lengths, bounds = tokens.ends - tokens.starts, texts.batch.bounds
    documents = texts.document_of(names.firsts)
    lows, highs = (
        np.maximum(bounds[documents], np.r_[0, ends[:-1]]),
        np.minimum(bounds[documents + 1], np.r_[starts[1:], len(data)]),
    )
    is_long = names.ends - names.firsts > 1
    ends_short = (
        is_long
        & (lengths[names.ends - 1] <= 2)
        & np.isin(tokens.hashes.take(names.ends, mode="clip"), _JOINERS)
    )
    for at in np.flatnonzero(ends_short).tolist():
        more = _MORE_MARKS.match(data[ends[at] : min(highs[at], ends[at] + _REACH)].tobytes())
        if more and _LAST_MARK.search(data[starts[at] : ends[at]].tobytes()):
            ends[at] += more.end()
    starts_short = (
        is_long & (lengths[names.firsts] == 1) & np.isin(tokens.hashes[names.firsts - 1], _CONJUNCTIONS)
    )
    for at in np.flatnonzero(starts_short).tolist():
        more = _MORE_LOCANTS.search(data[max(lows[at], starts[at] - _REACH) : starts[at]].tobytes())
        if more and data[starts[at] + 1] == ord("-"):
            starts[at] -= len(more[0])
    return starts, ends
