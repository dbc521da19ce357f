"""An acronym that a text defines takes the label of its definition, or none if that is no name."""

import numpy as np

from medline_mm.sequence.hashing.table import index_in
from medline_mm.sequence.reranking.candidates import Candidates, Texts


def as_defined(texts: Texts, found: Candidates, confidences: np.ndarray, chosen: np.ndarray) -> np.ndarray:
    """The confidences, given which candidates would be `chosen` by them as they are."""
    short_firsts, short_ends, long_firsts, long_ends = texts.acronyms
    names = found.take(chosen)
    if not len(short_firsts):
        return confidences
    pairs = index_in(
        texts.identities(short_firsts, short_ends, 0), texts.identities(found.firsts, found.ends, 0)
    )
    acronyms = np.flatnonzero(pairs >= 0)
    pairs, settled = pairs[acronyms], confidences.copy()
    if not len(names.firsts):
        settled[acronyms] = 0
        return settled

    # The head of a phrase comes last, so the last name in a definition says what it is.
    heads = np.maximum(names.firsts.searchsorted(long_ends) - 1, 0)[pairs]
    agrees = (names.ends[heads] > long_firsts[pairs]) & (names.firsts[heads] < long_ends[pairs])
    agrees &= names.labels[heads] == found.labels[acronyms]
    # It is as sure as a name that closes its definition, unless it is part of a longer name.
    around = np.maximum(names.firsts.searchsorted(found.firsts[acronyms], "right") - 1, 0)
    is_part = (names.ends[around] >= found.ends[acronyms]) & (names.firsts[around] <= found.firsts[acronyms])
    is_part &= (names.ends - names.firsts)[around] > (found.ends - found.firsts)[acronyms]
    inherited = confidences[chosen][heads] * ((names.ends[heads] == long_ends[pairs]) & ~is_part)

    settled[acronyms] = agrees * np.maximum(confidences[acronyms], inherited)
    return settled
