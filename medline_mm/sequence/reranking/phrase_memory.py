"""How often each annotated phrase was a name where it stood. A chain sees a long name only piece by piece.

The table's value for a phrase is a bit field:

    bit 0         `IS_PREFIX`: some longer phrase starts with this one
    bits 1 to 5   the phrase's commonest label
    bits 6 to 15  the share of its occurrences that were names, in thousandths
"""

import numpy as np

from medline_mm.sequence.features.resources import Lookup
from medline_mm.sequence.hashing.phrases import IS_PREFIX, find_phrases, phrase_entries, span_hashes
from medline_mm.sequence.hashing.table import KeyTable
from medline_mm.text.tokens import Tokens

MAX_TOKENS = 12
_SHARE_SHIFT, _SHARE_STEPS = 6, 1000


def build_phrase_memory(tokens: Tokens, firsts: np.ndarray, ends: np.ndarray, labels: np.ndarray) -> Lookup:
    """Each phrase, by its hash, with its commonest label."""
    short = ends - firsts <= MAX_TOKENS
    firsts, ends, labels = firsts[short], ends[short], labels[short]
    phrases, examples, numbers = np.unique(
        span_hashes(tokens.loose_hashes, firsts, ends), return_index=True, return_inverse=True
    )
    named = np.zeros((len(phrases), labels.max(initial=0) + 1))
    np.add.at(named, (numbers, labels), 1)

    keys, values = phrase_entries(
        tokens.loose_hashes, firsts[examples], ends[examples], np.zeros(len(phrases), np.int64), 0
    )
    values, is_whole = values.astype(np.uint16), values != IS_PREFIX
    values[is_whole] = 2
    matches = find_phrases(KeyTable.of(keys, values).slots, tokens.loose_hashes, tokens.sentences)
    met = np.sort(span_hashes(tokens.loose_hashes, matches.firsts, matches.ends))
    occurrences = np.maximum(
        met.searchsorted(phrases, "right") - met.searchsorted(phrases), named.max(axis=1)
    )

    shares = np.ceil(_SHARE_STEPS * named.max(axis=1) / (occurrences + 1)).astype(np.int64)
    values[is_whole] = shares << _SHARE_SHIFT | named.argmax(axis=1) << 1
    # Should two phrases share a key, their bits must not be mixed into a label that does not exist.
    _, distinct = np.unique(keys[is_whole], return_index=True)
    kept = np.concatenate([np.flatnonzero(~is_whole), np.flatnonzero(is_whole)[distinct]])
    return Lookup.merged(keys[kept], values[kept])


def memory_spans(memory: Lookup, tokens: Tokens) -> np.ndarray:
    """Rows of first token, end, label and probability, as a chain gives them."""
    firsts, ends, bits = find_phrases(memory.slots, tokens.loose_hashes, tokens.sentences)
    return np.column_stack([firsts, ends, labels_in(bits), (bits >> _SHARE_SHIFT) / _SHARE_STEPS])


def labels_in(values: np.ndarray) -> np.ndarray:
    return (values & (1 << _SHARE_SHIFT) - 1) >> 1
