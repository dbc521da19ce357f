"""An open vocabulary. Concepts and names are known by their rows, and nothing is copied out of the file."""

import json
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

import numpy as np
import pyarrow as pa

from medline_mm.concepts.vocabulary.keys import IDENTIFIER, SPELLING, key_hash
from medline_mm.concepts.vocabulary.layout import ABOUT, FORMAT, STEPS
from medline_mm.formats.lexicons.entries import ACTION, ROLE, NameKind, prefixed
from medline_mm.names.spelling import spelling_key
from medline_mm.support.errors import InputError
from medline_mm.support.files import Location, absolute, is_url, open_stored

# Keys are spread evenly, so their first bits say nearly where to look.
_BLOCKS, _BLOCK_SHIFT = 1 << 17, 64 - 17


class _Strings:
    """Several times quicker to index than an Arrow array is."""

    def __init__(self, strings: pa.Array) -> None:
        _, offsets, content = strings.buffers()
        self._bounds, self._content = memoryview(offsets).cast("q"), memoryview(content or b"")

    def __getitem__(self, row: int) -> str:
        return str(self._content[self._bounds[row] : self._bounds[row + 1]], "utf-8")


class Vocabulary:
    """`arrays` are those of `layout`. The attributes are the same, for reading one value at a time."""

    def __init__(self, batch: pa.RecordBatch) -> None:
        self.batch, about = batch, json.loads(batch.schema.metadata[ABOUT])
        self.digest: str = about["digest"]
        self.sources: list[dict[str, str]] = about["sources"]
        self.counts: dict[str, int] = about["counts"]
        self.gene_taxa: list[int] = about["gene_taxa"]
        self.arrays = {name: batch[name].values for name in batch.schema.names}
        self._labels: list[str | None] = about["labels"]
        self.identifiers, self.names, self.texts = (
            _Strings(self.arrays[name]) for name in ("identifier", "name", "text")
        )
        views = {
            name: memoryview(values.to_numpy())
            for name, values in self.arrays.items()
            if pa.types.is_integer(values.type)
        }
        self.owners, self.kinds, self.taxa = views["owner"], views["kind"], views["taxon"]
        self._keys, self._rows, self._label_codes, self._views = (
            views["key"],
            views["row"],
            views["label"],
            views,
        )
        lowest_keys = np.arange(-_BLOCKS // 2, _BLOCKS // 2) << _BLOCK_SHIFT
        self._block_starts = memoryview(
            np.r_[np.asarray(self._keys).searchsorted(lowest_keys), len(self._keys)]
        )

    @classmethod
    def open(cls, location: Location) -> "Vocabulary":
        """A file on this machine is mapped, so that all processes share it. Any other is read whole."""
        path = absolute(location)
        if not is_url(path) and not Path(path).is_file():
            cause = "a folder, not a vocabulary" if Path(path).is_dir() else "no such file"
            raise InputError(f"{location}: {cause}; `medline-mm vocabulary build` makes one")
        try:
            if is_url(path):
                with open_stored(path) as stream:
                    source = pa.BufferReader(stream.read())
            else:
                source = pa.memory_map(path)
            batch = pa.ipc.open_file(source).get_batch(0)
            batch.validate()
            version = json.loads(batch.schema.metadata[ABOUT])["format_version"]
            return cls(FORMAT.migrated(batch, version, location))
        except InputError:
            raise
        except (pa.ArrowException, KeyError, TypeError, ValueError) as error:
            raise InputError(
                f"{location}: not a vocabulary, or a damaged one; `medline-mm vocabulary build` makes one "
                f"from "
                "the publishers' files or your own table"
            ) from error

    def rows_under(self, key: int) -> memoryview:
        block = (key >> _BLOCK_SHIFT) + _BLOCKS // 2
        first, end = self._block_starts[block : block + 2]
        first = bisect_left(self._keys, key, first, end)
        if first == end or self._keys[first] != key:
            return self._rows[:0]
        return self._rows[first : bisect_right(self._keys, key, first, end)]

    def spelled(self, name: str) -> memoryview:
        """The names that have this one's spelling key."""
        key = spelling_key(name)
        return self.rows_under(key_hash(SPELLING, key)) if key else self._rows[:0]

    def find(self, identifier: str) -> int | None:
        """The concept with this identifier, or with it as an xref or an InChIKey."""
        identifier = prefixed(identifier)
        rows = self.rows_under(key_hash(IDENTIFIER, identifier.lower()))
        return min(rows, key=lambda row: self.identifiers[row] != identifier, default=None)

    def label(self, concept: int) -> str | None:
        return self._labels[self._label_codes[concept]]

    def _span(self, what: str, concept: int) -> range:
        bounds = self._views[f"{what}_bounds"]
        return range(bounds[concept], bounds[concept + 1])

    def name_rows(self, concept: int) -> range:
        return self._span("name", concept)

    def names_of(self, concept: int) -> list[tuple[str, NameKind]]:
        return [(self.texts[row], NameKind(self.kinds[row])) for row in self.name_rows(concept)]

    def parents(self, concept: int) -> list[tuple[int, str]]:
        return [
            (self._views["parent"][at], STEPS[self._views["step"][at]])
            for at in self._span("parent", concept)
        ]

    def children(self, concept: int) -> list[int]:
        return [self._views["child"][at] for at in self._span("child", concept)]

    def with_ancestors(self, concepts: Iterable[int]) -> Iterator[int]:
        return _reachable(concepts, lambda concept: (parent for parent, _ in self.parents(concept)))

    def with_members(self, root: int) -> Iterator[int]:
        """The nearest come first. What has the class as its action or role brings nothing below it."""
        seen = {root}
        yield root
        for concept in _reachable([root], self._subclasses):
            for child in self.children(concept):
                if child not in seen:
                    seen.add(child)
                    yield child

    def _subclasses(self, concept: int) -> Iterator[int]:
        for child in self.children(concept):
            if any(parent == concept and step not in (ACTION, ROLE) for parent, step in self.parents(child)):
                yield child


def _reachable(starts: Iterable[int], following: Callable[[int], Iterable[int]]) -> Iterator[int]:
    queue = list(dict.fromkeys(starts))
    seen = set(queue)
    for concept in queue:
        yield concept
        for other in following(concept):
            if other not in seen:
                seen.add(other)
                queue.append(other)
