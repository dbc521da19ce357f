"""Building a model's `LexicalResources` from name lists and unannotated text."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from medline_mm.markov.model import MarkovModel
from medline_mm.sequence.features.resources import NAME_BITS, OTHER_NAME_BITS, LexicalResources, Lookup
from medline_mm.sequence.hashing.phrases import phrase_entries, tokenize_names
from medline_mm.sequence.hashing.table import keys_of
from medline_mm.sequence.training.clusters import cluster_words
from medline_mm.support.errors import InputError
from medline_mm.support.progress import note
from medline_mm.text.batch import TextBatch
from medline_mm.text.tokens import Tokens, tokenize

# Longer names are systematic ones, which are seldom written the same way twice and are known by their parts.
MAX_NAME_TOKENS = 7
MARKOV_ORDERS = (2, 4)
USAGE_STEPS = (1, 3, 20, 200)


def build_resources(
    name_lists: Sequence[Sequence[str]] = (),
    other_lists: Sequence[Sequence[str]] = (),
    texts: Sequence[str] = (),
) -> LexicalResources:
    """`name_lists` name the things to find, and `other_lists` things that look like them."""
    if len(name_lists) > len(NAME_BITS) or len(other_lists) > len(OTHER_NAME_BITS):
        raise InputError(
            f"at most {len(NAME_BITS)} name lists and {len(OTHER_NAME_BITS)} other lists; join some"
        )
    resources = LexicalResources()
    batch = TextBatch.of(texts)
    plain_text = batch, tokenize(batch)
    if texts:
        note("Clustering words")
        resources = replace(resources, clusters=cluster_words(plain_text[1]))
    if not name_lists and not other_lists:
        return resources
    note("Indexing name lists")
    words = [
        _word_counts(*tokenize_names(name for names in lists for name in names))
        for lists in (name_lists, other_lists)
    ]
    words.append(_word_counts(*plain_text))
    lists = [*zip(name_lists, NAME_BITS, strict=False), *zip(other_lists, OTHER_NAME_BITS, strict=False)]
    return replace(resources, gazetteer=_gazetteer(lists), usage=_usage(words), markov=_markov_models(*words))


def _gazetteer(lists: Iterable[tuple[Sequence[str], int]]) -> Lookup:
    entries = []
    for names, bit in lists:
        _, tokens = tokenize_names(
            name for name in names if sum(map(str.isdigit, name)) < 5 and len(name) > 1
        )
        firsts, ends = tokens.sentences[:-1], tokens.sentences[1:]
        short = ends - firsts <= MAX_NAME_TOKENS
        entries.append(
            phrase_entries(
                tokens.loose_hashes, firsts[short], ends[short], np.zeros(short.sum(), np.int64), bit
            )
        )
    return Lookup.merged(*map(np.concatenate, zip(*entries, strict=True)))


def _word_counts(batch: TextBatch, tokens: Tokens) -> pa.Table:
    hashes, firsts, counts = np.unique(tokens.loose_hashes, return_index=True, return_counts=True)
    words = pc.utf8_lower(batch.slices(tokens.starts[firsts], tokens.ends[firsts]))
    table = pa.table({"hash": hashes, "word": words, "count": counts})
    return table.filter(pc.utf8_is_alpha(words))


def _usage(words: Sequence[pa.Table]) -> Lookup:
    """Three bits of rough frequency for each source."""
    keys = [keys_of(table["hash"].to_numpy().copy()) for table in words]
    steps = [
        np.digitize(table["count"].to_numpy(), USAGE_STEPS) << 3 * place for place, table in enumerate(words)
    ]
    return Lookup.merged(np.concatenate(keys), np.concatenate(steps).astype(np.uint16))


def _markov_models(named: pa.Table, other: pa.Table, plain: pa.Table) -> tuple[MarkovModel, ...]:
    """Each distinct word counts once, since it is the rare words that the scores are for."""
    background = pa.concat_tables([other, plain])
    background = background.filter(pc.invert(pc.is_in(background["hash"], named["hash"])))
    if not len(named) or not len(background):
        return ()
    sides = named["word"].to_pylist(), pc.unique(background["word"]).to_pylist()
    return tuple(MarkovModel.train(*sides, order) for order in MARKOV_ORDERS)
