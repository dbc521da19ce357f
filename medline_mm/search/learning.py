"""What NLM's indexing says of a concept's names, and the words that find the indexed citations they miss."""

import re
from collections.abc import Iterable, Iterator

import numpy as np

from medline_mm.search.terms import Term
from medline_mm.search.texts import Texts

MIN_CITATIONS = 3
CANDIDATES, MOST_TERMS = 250, 25
# Of the citations that a term adds, the share that is indexed under the concept: to use it, and to offer it.
USED_FROM, OFFERED_FROM = 0.22, 0.12
# As if each term added so many wrong citations more, which holds back those that the run has too seldom.
DOUBT = 3
# A name is dropped if it finds so many indexed citations, and under this share of them have the heading.
ENOUGH_TO_JUDGE = 8
DROPPED_UNDER = {"seen": 0.25, "other": 0.1}
_FILLERS = re.compile(
    "an?|and|are|as|at|be|been|by|for|from|in|is|its?|not|of|on|or|that|the|this|to|was|were|which|with"
)


def weigh_names(names: Iterable[Term], texts: Texts, wanted: np.ndarray) -> None:
    """Drops the names that mostly find something else, and puts back the cautioned ones that do not."""
    for term in names:
        citations = texts.holding(term)
        total, right = int(texts.is_indexed[citations].sum()), int(wanted[citations].sum())
        least = DROPPED_UNDER["seen" if term.source.startswith("seen") else "other"]
        if term.is_wanted and term.source != "name" and total >= ENOUGH_TO_JUDGE and right < least * total:
            term.caution = f"{right:,} of the {total:,} indexed citations that it finds have the heading"
        elif right > USED_FROM * (total + DOUBT) and not term.is_ambiguous:
            term.caution = None
        term.is_wanted = not term.caution


def learnt_terms(texts: Texts, wanted: np.ndarray, found: np.ndarray) -> Iterator[Term]:
    """`wanted` are the citations that are indexed under the concept. Each term adds to those before it."""
    judged, found = texts.is_indexed, found.copy()
    candidates = [(term, texts.holding(term)) for term in _candidates(texts, wanted & ~found)]
    for _ in range(MOST_TERMS):
        best, best_share, best_counts = None, OFFERED_FROM, (0, 0)
        for term, citations in candidates:
            added = citations[judged[citations] & ~found[citations]]
            right = int(wanted[added].sum())
            if right >= MIN_CITATIONS and right / (len(added) + DOUBT) > best_share:
                best, best_share, best_counts = (
                    (term, citations),
                    right / (len(added) + DOUBT),
                    (right, len(added)),
                )
        if best is None:
            return
        term, citations = best
        found[citations] = True
        term.source = "indexing: {:,} of the {:,} citations that it adds have the heading".format(
            *best_counts
        )
        if best_share < USED_FROM:
            term.caution, term.is_wanted = "most of what it adds is about something else", False
        yield term


def _candidates(texts: Texts, missed: np.ndarray) -> Iterator[Term]:
    """The words and pairs of words that are commonest in the missed citations for their overall frequency."""
    places = np.flatnonzero(missed[texts.owners])
    if missed.sum() < MIN_CITATIONS:
        return
    tokens = texts.tokens[places].astype(np.int64)
    for codes in (tokens, tokens << 32 | texts.tokens[places + 1]):
        distinct, numbers, counts = np.unique(codes, return_inverse=True, return_counts=True)
        citations = np.bincount(np.unique(numbers << 32 | texts.owners[places]) >> 32)
        overall = (
            texts.counts[distinct]
            if codes is tokens
            else texts.pairs.searchsorted(distinct, "right") - texts.pairs.searchsorted(distinct)
        )
        promise = (citations >= MIN_CITATIONS) * citations * counts / overall
        for code in distinct[
            (-promise).argsort(kind="stable")[: min(CANDIDATES, np.count_nonzero(promise))]
        ].tolist():
            words = [texts.words[number] for number in ([code] if codes is tokens else divmod(code, 1 << 32))]
            is_wordy = (
                all(word.isalnum() and not _FILLERS.fullmatch(word) for word in words)
                and not words[-1].isdigit()
            )
            if is_wordy and len("".join(words)) > 2:
                yield Term(" ".join(words), "")
