"""Passages as one run of words, in which a mention is a single word that stands for its kind."""

from typing import NamedTuple

import numpy as np
import pyarrow as pa

from medline_mm.relations.cues import Cue, cue_table, word_key
from medline_mm.support.compiled import kernel
from medline_mm.text.batch import TextBatch, places
from medline_mm.text.tokens import tokenize_spans

STEM_BYTES = 6
_NUMBER = ord("0")


class Words(NamedTuple):
    """Arrays with an entry for each word, but for the last three."""

    stems: np.ndarray  # a word's first bytes in lower case, or for a mention -1 less its kind
    forms: np.ndarray  # the hash of the whole word. For a mention, of its last word
    cues: np.ndarray
    sentence_starts: np.ndarray  # [sentence + 1]
    positions: np.ndarray  # [mention]
    sentences: np.ndarray  # [mention]


def read_words(texts: pa.ChunkedArray, sentences: pa.Table, mentions: pa.Table, kinds: np.ndarray) -> Words:
    """Each sentence and mention has its `passage` among the texts, and its `start` and `end` there."""
    batch = TextBatch.of(texts)
    tokens = tokenize_spans(batch, batch.bounds[:-1], batch.bounds[1:])
    passage, starts, ends = (own.astype(np.int64) for own in batch.locate(tokens.starts, tokens.ends))
    firsts = (passage << 32 | ends).searchsorted(places(mentions, "start"), "right").clip(max=len(ends) - 1)
    starts |= passage << 32
    pasts = np.maximum(starts.searchsorted(places(mentions, "end")), firsts + 1)
    depth = np.bincount(firsts, minlength=len(starts) + 1) - np.bincount(pasts, minlength=len(starts) + 1)
    stems, forms = _stems(batch.data, tokens.starts, tokens.ends), tokens.loose_hashes
    is_kept = (depth.cumsum()[:-1] == 0) & (stems != ord("-"))
    is_kept[firsts] = True
    cues = cue_table().get(forms & 0xFFFFFFFF).astype(np.int8)
    is_only = forms[1:] & 0xFFFFFFFF == word_key("only")
    cues[:-1][is_only & (cues[:-1] == Cue.DENIAL)] = Cue.NONE
    stems[firsts], cues[firsts], forms[firsts] = -1 - kinds, Cue.NONE, forms[pasts - 1]
    numbers = np.r_[0, is_kept.cumsum()]
    sentence_starts = numbers[np.r_[starts.searchsorted(places(sentences, "start")), len(starts)]]
    positions = numbers[firsts]
    owners = (sentence_starts[:-1].searchsorted(positions, "right") - 1).clip(0)
    return Words(stems[is_kept], forms[is_kept], cues[is_kept], sentence_starts, positions, owners)


@kernel
def _stems(data: np.ndarray, starts: np.ndarray, ends: np.ndarray) -> np.ndarray:
    """For each token of a `TextBatch`'s `data`. All numbers have one stem."""
    stems = np.empty(len(starts), np.int64)
    for token in range(len(starts)):
        stem = 0
        for at in range(starts[token], min(ends[token], starts[token] + STEM_BYTES)):
            stem = stem << 8 | data[at] | 32 * (65 <= data[at] <= 90)
        stems[token] = _NUMBER if _NUMBER <= data[starts[token]] <= _NUMBER + 9 else stem
    return stems
