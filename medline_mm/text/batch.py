"""Many texts as one run of UTF-8 bytes: the form that compiled loops work on.

The kernels' arrays:

    data             [byte]       the texts, end to end
    bounds           [text + 1]   where each text starts in `data`
    starts, ends     [span]       offsets into `data`
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import wraps
from typing import Any, TypeAlias, TypeVar

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from medline_mm.support.compiled import kernel, lean_kernel
from medline_mm.support.errors import InputError

# Working memory follows this, not the size of the caller's batch.
BATCH_BYTES = 4 << 20

Texts: TypeAlias = Iterable[str | None] | pa.Array | pa.ChunkedArray
Analysis = TypeVar("Analysis")


@dataclass(frozen=True, eq=False)
class TextBatch:
    """Text `i` is `data[bounds[i]:bounds[i + 1]]`. `data` is read-only, and `bounds` starts at 0."""

    data: np.ndarray
    bounds: np.ndarray
    _analyses: dict[object, Any] = field(default_factory=dict, init=False, repr=False)

    @classmethod
    def of(cls, texts: Texts) -> "TextBatch":
        """Missing texts count as empty. An Arrow array's bytes are not copied."""
        array = as_arrow(texts)
        _, offsets, content = array.buffers()
        bounds = np.frombuffer(offsets, np.int64, len(array) + 1, array.offset * 8)
        data = np.frombuffer(content or b"", np.uint8)[bounds[0] : bounds[-1]]
        data.flags.writeable = False  # numba compiles once for read-only arrays and again for writable ones
        return cls(data, bounds - bounds[0])

    @classmethod
    def split(cls, texts: Texts, most_bytes: int | None = None) -> Iterator[tuple[int, "TextBatch"]]:
        """Batches of whole texts that fit a size if they can, with the index of each one's first text."""
        return cls.of(texts)._groups(most_bytes or BATCH_BYTES)

    def passages(self, most_bytes: int) -> Iterator[tuple[int, "TextBatch"]]:
        """Batches of at most so many bytes, with each one's first byte. A longer text is cut into several."""
        cuts = [
            cut
            for text in np.flatnonzero(np.diff(self.bounds) > most_bytes)
            for cut in _cuts(self.data, self.bounds[text], self.bounds[text + 1], most_bytes)
        ]
        bounds = np.sort(np.concatenate([self.bounds, np.array(cuts, np.int64)]))
        for first, batch in TextBatch(self.data, bounds)._groups(most_bytes):
            yield int(bounds[first]), batch

    def _groups(self, most_bytes: int) -> Iterator[tuple[int, "TextBatch"]]:
        data, bounds = self.data, self.bounds
        for first, end in groups_within(bounds, most_bytes):
            yield first, TextBatch(data[bounds[first] : bounds[end]], bounds[first : end + 1] - bounds[first])

    def locate(self, starts: np.ndarray, ends: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """For byte spans in order of start: each one's text, and its start and end there in code points."""
        return _locate(self.data, self.bounds, starts.astype(np.int64), ends.astype(np.int64))

    def slices(self, starts: np.ndarray, ends: np.ndarray) -> pa.Array:
        content, offsets = _gather(self.data, starts.astype(np.int64), ends.astype(np.int64))
        array = pa.LargeStringArray.from_buffers(len(starts), pa.py_buffer(offsets), pa.py_buffer(content))
        return array.cast(pa.string())


def once_per_batch(analyse: Callable[[TextBatch], Analysis]) -> Callable[[TextBatch], Analysis]:
    """The batch keeps the result, so that every step shares it. No step may change it."""

    @wraps(analyse)
    def shared(batch: TextBatch) -> Analysis:
        if analyse not in batch._analyses:
            batch._analyses[analyse] = analyse(batch)
        return batch._analyses[analyse]

    return shared


def groups_within(bounds: np.ndarray, size: int) -> Iterator[tuple[int, int]]:
    """The first and end index of each group of neighbours that fits a size. A larger item stands alone."""
    first = 0
    while first < len(bounds) - 1:
        end = max(first + 1, int(np.searchsorted(bounds, bounds[first] + size, "right")) - 1)
        yield first, end
        first = end


def _cuts(data: np.ndarray, start: int, end: int, most_bytes: int) -> Iterator[int]:
    """After a full stop or a line's end if one is near, else after a space, else between characters."""
    while end - start > most_bytes:
        middle, start = start + most_bytes // 2, start + most_bytes
        rest = data[middle:start].tobytes()
        if after := max(rest.rfind(b". "), rest.rfind(b"\n")) + 1 or rest.rfind(b" ") + 1:
            start = middle + after
        while data[start] & 0xC0 == 0x80:
            start -= 1
        yield start


def places(rows: pa.Table, column: str) -> np.ndarray:
    """For rows with a `passage`: offsets that keep rising from one passage to the next."""
    return rows["passage"].to_numpy().astype(np.int64) << 32 | rows[column].to_numpy()


def as_arrow(texts: Texts) -> pa.Array:
    """One array of large strings, with no nulls."""
    if isinstance(texts, str | bytes):
        raise TypeError("expected many texts, not one: put it in a list")
    if hasattr(type(texts), "columns"):
        raise TypeError(
            "expected texts, not a table: give one column, or give it all to a pipeline's `annotate`"
        )
    if not isinstance(texts, pa.Array | pa.ChunkedArray):
        try:
            texts = pa.array(texts, pa.large_string(), from_pandas=True)
        except UnicodeEncodeError as error:
            raise InputError("the text holds half of a surrogate pair, so it is not valid Unicode") from error
    array = texts.cast(pa.large_string())
    if isinstance(array, pa.ChunkedArray):
        array = array.combine_chunks()
    return pc.fill_null(array, "") if array.null_count else array


@kernel
def code_point_at(data: np.ndarray, at: int) -> tuple[int, int]:
    """The character that starts at a byte, and its length in bytes."""
    lead = np.int64(data[at])
    if lead < 0x80:
        return int(lead), 1
    size = 2 if lead < 0xE0 else 3 if lead < 0xF0 else 4
    code = lead & (0x7F >> size)
    for following in range(at + 1, at + size):
        code = (code << 6) | (data[following] & 0x3F)
    return int(code), size


@lean_kernel
def _count_code_points(data: np.ndarray, start: int, end: int) -> int:
    count = 0
    for at in range(np.uintp(start), np.uintp(end)):
        count += (data[at] & 0xC0) != 0x80
    return count


@kernel
def _locate(
    data: np.ndarray, bounds: np.ndarray, starts: np.ndarray, ends: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    documents = np.empty(len(starts), np.int32)
    first_characters = np.empty(len(starts), np.int32)
    end_characters = np.empty(len(starts), np.int32)
    document = byte = character = 0
    for span in range(len(starts)):
        while starts[span] >= bounds[document + 1]:
            document += 1
            byte, character = bounds[document], 0
        character += _count_code_points(data, byte, starts[span])
        byte = starts[span]
        documents[span] = document
        first_characters[span] = character
        end_characters[span] = character + _count_code_points(data, byte, ends[span])
    return documents, first_characters, end_characters


@kernel
def _gather(data: np.ndarray, starts: np.ndarray, ends: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    offsets = np.zeros(len(starts) + 1, np.int64)
    for span in range(len(starts)):
        offsets[span + 1] = offsets[span] + ends[span] - starts[span]
    content = np.empty(offsets[-1], np.uint8)
    for span in range(len(starts)):
        for step in range(ends[span] - starts[span]):
            content[offsets[span] + step] = data[starts[span] + step]
    return content, offsets
