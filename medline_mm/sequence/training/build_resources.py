"""Building a model's `LexicalResources` from name lists and unannotated text."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import chain, cycle, islice

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from medline_mm.markov.model import MarkovModel
from medline_mm.sequence.features.resources import LIST_BITS, MAX_KINDS, LexicalResources, Lookup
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
    typed_lists: Mapping[str, Sequence[Sequence[str]]] | None = None,
) -> LexicalResources:
    """`name_lists` name the things to find, and `other_lists` things that look like them.

    `typed_lists` has more lists of things to find, under the label that their names should get.
    """
    typed = dict(typed_lists or {})
    if len(typed) > MAX_KINDS:
        raise InputError(
            f"lists for {len(typed)} labels, and the limit is {MAX_KINDS}; give the rest as --names"
        )
    resources = LexicalResources()
    batch = TextBatch.of(texts)
    plain_text = batch, tokenize(batch)
    if texts:
        note("Clustering words")
        resources = replace(resources, clusters=cluster_words(plain_text[1]))
    groups = [name_lists, other_lists, *typed.values()]
    if not any(groups):
        return resources
    note("Indexing name lists")
    named, other, *of_kinds = (_word_counts(*tokenize_names(chain(*lists))) for lists in groups)
    plain = _word_counts(*plain_text)
    # The Markov models tell one sort of word from all others, so with several kinds they take the first.
    first, *rest = [named, *of_kinds] if name_lists else of_kinds or [named]
    words = first, _summed([other, *rest]), plain
    bits = _list_bits([len(lists) for lists in groups])
    name_bits, other_bits, *kind_bits = (sum(set(own)) for own in bits)
    return replace(
        resources,
        gazetteer=_gazetteer(zip(chain(*groups), chain(*bits), strict=True)),
        usage=_usage(words, of_kinds),
        markov=_markov_models(*words),
        name_bits=name_bits + sum(kind_bits),
        other_bits=other_bits,
        kind_bits=dict(zip(typed, kind_bits, strict=True)),
    )


def _list_bits(counts: Sequence[int]) -> list[list[int]]:
    """A bit for each list of each group. If there are too few, the lists of a group share some."""
    share = max(counts) if sum(counts) <= len(LIST_BITS) else len(LIST_BITS) // len(counts)
    free = iter(LIST_BITS)
    return [list(islice(cycle(list(islice(free, min(count, share)))), count)) for count in counts]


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
    """Each word, how often it occurs, and how often it is the last of its name."""
    hashes, firsts, numbers = np.unique(tokens.loose_hashes, return_index=True, return_inverse=True)
    words = pc.utf8_lower(batch.slices(tokens.starts[firsts], tokens.ends[firsts]))
    counts, lasts = (
        np.bincount(own, minlength=len(hashes)) for own in (numbers, numbers[tokens.sentences[1:] - 1])
    )
    table = pa.table({"hash": hashes, "word": words, "count": counts, "last": lasts})
    return table.filter(pc.utf8_is_alpha(words))


def _summed(tables: Sequence[pa.Table]) -> pa.Table:
    sums = pa.concat_tables(tables).group_by("hash", use_threads=False)
    return sums.aggregate([("word", "first"), ("count", "sum"), ("last", "sum")]).rename_columns(
        tables[0].column_names
    )


def _usage(sources: Sequence[pa.Table], kinds: Sequence[pa.Table]) -> Lookup:
    """Rough frequencies, of three bits each.

    The first row has one for each source. A kind's row has one for the word, and one for it as a last word.
    """
    keys = [keys_of(table["hash"].to_numpy().copy()) for table in (*sources, *kinds)]
    distinct = np.unique(np.concatenate(keys))
    values = np.zeros((1 + len(kinds), len(distinct)), np.uint16)
    for place, table in enumerate(sources):
        values[0, distinct.searchsorted(keys[place])] |= _steps(table["count"]) << 3 * place
    for row, table, own in zip(values[1:], kinds, keys[len(sources) :], strict=True):
        row[distinct.searchsorted(own)] = _steps(table["count"]) | _steps(table["last"]) << 3
    return Lookup(distinct, values)


def _steps(counts: pa.ChunkedArray) -> np.ndarray:
    return np.digitize(counts.to_numpy(), USAGE_STEPS).astype(np.uint16)


def _markov_models(named: pa.Table, other: pa.Table, plain: pa.Table) -> tuple[MarkovModel, ...]:
    """Each distinct word counts once, since it is the rare words that the scores are for."""
    background = pa.concat_tables([other, plain])
    background = background.filter(pc.invert(pc.is_in(background["hash"], named["hash"])))
    if not len(named) or not len(background):
        return ()
    sides = named["word"].to_pylist(), pc.unique(background["word"]).to_pylist()
    return tuple(MarkovModel.train(*sides, order) for order in MARKOV_ORDERS)
