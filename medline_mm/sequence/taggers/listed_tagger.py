"""A user's own names, always tagged or never tagged, on top of any model."""

from collections.abc import Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from medline_mm.markov.cleanup import word_keys
from medline_mm.sequence.crf.nesting import best_disjoint
from medline_mm.sequence.hashing.phrases import find_phrases, phrase_entries, span_hashes, tokenize_names
from medline_mm.sequence.hashing.table import KeyTable
from medline_mm.text.batch import TextBatch
from medline_mm.text.tagger import Found, Tagger
from medline_mm.text.tokens import OTHER, Tokens, alphabet, character_at, tokenize

# Case tells shorter names apart: NO and no, CAT and cat.
CASELESS_FROM = 5


class ListedTagger(Tagger):
    """An included name gets the first label and `score`. It gives way only to a name that contains it."""

    def __init__(self, tagger: Tagger, include: Sequence[str], exclude: Sequence[str], score: float) -> None:
        self._tagger, self._score = tagger, score
        self.labels, self.cutoff = tagger.labels, tagger.cutoff
        self.reads_together, self.batch_bytes = tagger.reads_together, tagger.batch_bytes
        self.cleans_text = tagger.cleans_text
        self._exclude = word_keys(pa.array(exclude, pa.string()))
        long = [name for name in include if len(name) >= CASELESS_FROM]
        _, tokens = tokenize_names([*include, *map(str.lower, long), *map(str.upper, long)])
        phrases = tokens.terms, tokens.sentences[:-1], tokens.sentences[1:]
        self._table = KeyTable.of(*phrase_entries(*phrases, np.zeros(len(phrases[1]), np.int64), 2))
        self._include = span_hashes(*phrases)

    def _find(self, batch: TextBatch) -> Found:
        *columns, dropped = self._tagger._find(batch)
        spans = self._allowed(batch, [np.asarray(column) for column in columns])
        dropped["excluded"] += len(columns[0]) - len(spans[0])
        if len(self._include):
            spans = _with_included(spans, self._allowed(batch, self._included(batch)), len(batch.data))
        return Found(spans[0], spans[1], spans[2], spans[3], +dropped)

    def _allowed(self, batch: TextBatch, spans: list[np.ndarray]) -> list[np.ndarray]:
        excluded = pc.is_in(word_keys(batch.slices(*spans[:2])), self._exclude).to_numpy(zero_copy_only=False)
        return [column[~excluded] for column in spans]

    def _included(self, batch: TextBatch) -> list[np.ndarray]:
        tokens = tokenize(batch)
        firsts, ends, _ = find_phrases(self._table.slots, tokens.terms, tokens.sentences)
        listed = np.isin(span_hashes(tokens.terms, firsts, ends), self._include)
        whole = [
            match
            for match in np.flatnonzero(listed).tolist()
            if not _is_inside_word(batch, tokens, firsts[match])
            and not _is_inside_word(batch, tokens, ends[match])
        ]
        labels = np.zeros(len(whole), np.int64)
        return [
            tokens.starts[firsts[whole]],
            tokens.ends[ends[whole] - 1],
            labels,
            np.full(len(whole), self._score),
        ]


def _is_inside_word(batch: TextBatch, tokens: Tokens, token: int) -> bool:
    """Whether letters or digits touch on both sides of a token's start, as in Na|Cl."""
    if not 0 < token < len(tokens.starts) or tokens.ends[token - 1] != tokens.starts[token]:
        return False
    if batch.bounds[np.searchsorted(batch.bounds, tokens.starts[token])] == tokens.starts[token]:
        return False
    return all(
        alphabet().kinds[character_at(batch.data, int(start))[0]] != OTHER
        for start in tokens.starts[token - 1 : token + 1]
    )


def _with_included(found: list[np.ndarray], included: list[np.ndarray], size: int) -> list[np.ndarray]:
    starts, ends = (np.asarray(edge, np.int64) for edge in included[:2])
    reach = np.r_[0, np.maximum.accumulate(found[1])][np.searchsorted(found[0], starts, "right")]
    longest_first = np.argsort(starts - ends, kind="stable")
    added = best_disjoint(starts, ends, longest_first[reach[longest_first] < ends[longest_first]], size)
    # A found name is overlapped if the last added name that starts before its end has not ended by its start.
    kept = np.r_[0, ends[added]][np.searchsorted(starts[added], found[1])] <= found[0]
    together = [np.concatenate([one[kept], other[added]]) for one, other in zip(found, included, strict=True)]
    return [column[np.argsort(together[0], kind="stable")] for column in together]
