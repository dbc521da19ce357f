"""What a model knows besides its corpus: hashes of listed names, word clusters and Markov models."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from medline_mm.markov.model import MarkovModel
from medline_mm.markov.scoring import Scorer
from medline_mm.sequence.hashing.table import KeyTable, keys_of

# Each list has a bit in the gazetteer, above `IS_PREFIX`. Lists past the last bit share those of their kind.
LIST_BITS = tuple(1 << place for place in range(1, 31))
MAX_KINDS = 8


@dataclass(frozen=True)
class Lookup:
    """Small numbers for each of some keys, which are sorted. `values` has a row for each kind of number."""

    keys: np.ndarray
    values: np.ndarray

    @classmethod
    def empty(cls, rows: int = 1) -> "Lookup":
        return cls(np.empty(0, np.uint32), np.empty((rows, 0), np.uint8))

    @classmethod
    def merged(cls, keys: np.ndarray, values: np.ndarray) -> "Lookup":
        """A key that is given twice gets the bits of both its values."""
        if not len(keys):
            return cls.empty()
        order = np.argsort(keys)
        distinct, firsts = np.unique(keys[order], return_index=True)
        return cls(distinct, np.bitwise_or.reduceat(values[order], firsts)[None])

    @cached_property
    def slots(self) -> np.ndarray:
        """The first row as a table for `find_phrases`."""
        return KeyTable.of(self.keys, self.values[0]).slots

    @cached_property
    def _indexed(self) -> tuple[KeyTable, np.ndarray]:
        return KeyTable.of(self.keys, np.arange(1, len(self.keys) + 1)), np.pad(self.values, ((0, 0), (1, 0)))

    def get(self, hashes: np.ndarray) -> np.ndarray:
        """A column for each hash: zeros if it is unknown."""
        table, values = self._indexed
        return values[:, table.get(keys_of(hashes))].astype(np.int64)


@dataclass(frozen=True)
class LexicalResources:
    gazetteer: Lookup = field(default_factory=Lookup.empty)
    usage: Lookup = field(default_factory=Lookup.empty)  # how common a word is: overall, then in each kind
    clusters: Lookup = field(default_factory=Lookup.empty)  # a word's cluster, from coarse to fine
    markov: tuple[MarkovModel, ...] = ()
    # The bits of the lists of names to find, and of names that only look like them. These are version 1's.
    name_bits: int = 0b00011110
    other_bits: int = 0b11100000
    kind_bits: Mapping[str, int] = field(default_factory=dict)  # of the lists that name one label's things

    @cached_property
    def scorers(self) -> list[Scorer]:
        return [Scorer(model) for model in self.markov]

    @cached_property
    def channel_bits(self) -> dict[str, int]:
        """The lists that each of the gazetteer's channels reads."""
        of_kinds = {f"listed{number}": bits for number, bits in enumerate(self.kind_bits.values())}
        return {"listed": self.name_bits, "listed_other": self.other_bits} | of_kinds
