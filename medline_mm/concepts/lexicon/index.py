"""Lexicons as one table sorted by spelling key, and looking a key up in it."""

from collections.abc import Iterable, Iterator
from enum import IntEnum
from itertools import islice
from typing import NamedTuple

import pyarrow as pa
import pyarrow.compute as pc

from medline_mm.concepts.forms import uninverted
from medline_mm.formats.lexicons.terms import Term
from medline_mm.names.spelling import KEY_VERSION, spelling_key

_TEXTS = ("key", "name", "identifier", "lexicon")
_TERMS = pa.schema([*((column, pa.string()) for column in _TEXTS), ("rank", pa.int8())])
KEYS_METADATA = {b"key_version": str(KEY_VERSION).encode()}
_BATCH = 50_000


class Rank(IntEnum):
    PRIMARY = 0
    SYNONYM = 1
    INVERTED = 2


class Listing(NamedTuple):
    name: str
    identifier: str
    preferred_name: str
    rank: int


def lexicon_table(terms: Iterable[Term]) -> pa.Table:
    """An identifier's preferred name is its first primary name or, failing that, its first name."""
    merged: dict[tuple[str, str], str] = {}
    rows = _rows(terms, merged)
    batches = [_TERMS.empty_table()]
    while batch := list(islice(rows, _BATCH)):
        batches.append(pa.table(list(map(list, zip(*batch, strict=True))), schema=_TERMS))
    table = pa.concat_tables(batches).sort_by("rank")
    if merged:  # ChEBI lists some names under an identifier that another of its files says is merged
        keys = zip(table["lexicon"].to_pylist(), table["identifier"].to_pylist(), strict=True)
        table = table.set_column(
            2, "identifier", pa.array([merged.get(key, key[1]) for key in keys], pa.string())
        )
    substance = ["lexicon", "identifier"]
    preferred = table.group_by(substance, use_threads=False).aggregate([("name", "first")])
    table = table.join(preferred.rename_columns({"name_first": "preferred_name"}), substance)
    return _sorted(table)


def with_fresh_keys(table: pa.Table) -> pa.Table:
    """For a table whose keys were made by another release."""
    keys = pa.array(map(spelling_key, table["name"].to_pylist()), pa.string())
    return _sorted(table.set_column(0, "key", keys))


def _sorted(table: pa.Table) -> pa.Table:
    order = [(column, "ascending") for column in ("lexicon", "key", "identifier", "rank", "name")]
    return table.sort_by(order).replace_schema_metadata(KEYS_METADATA)


def _rows(
    terms: Iterable[Term], merged: dict[tuple[str, str], str]
) -> Iterator[tuple[str, str, str, str, int]]:
    for lexicon, identifier, name, is_primary, secondary in terms:
        merged.update(((lexicon, old), identifier) for old in secondary)
        if key := spelling_key(name):
            yield key, name, identifier, lexicon, Rank.PRIMARY if is_primary else Rank.SYNONYM
        if natural := uninverted(name):
            yield spelling_key(natural), natural, identifier, lexicon, Rank.INVERTED


class Index:
    """One lexicon. Only its keys become Python objects; the rest stays in Arrow until it is asked for."""

    def __init__(self, table: pa.Table, lexicon: str) -> None:
        self.lexicon = lexicon
        rows = table.filter(pc.field("lexicon") == lexicon)
        self._listings = rows.select(Listing._fields).combine_chunks()
        runs = pc.run_end_encode(rows["key"].combine_chunks())
        self._bounds = [0, *runs.run_ends.to_pylist()]
        self._places = {key: place for place, key in enumerate(runs.values.to_pylist())}

    def listings(self, key: str) -> list[Listing]:
        place = self._places.get(key)
        if place is None:
            return []
        rows = self._listings[self._bounds[place] : self._bounds[place + 1]]
        return list(map(Listing, *rows.to_pydict().values()))
