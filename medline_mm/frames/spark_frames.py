"""Annotating a Spark DataFrame lazily, in the caller's own session."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

import pyarrow as pa

from medline_mm.frames.frame import keyed, texts_of

if TYPE_CHECKING:
    from medline_mm.frames.pipeline import Pipeline

_TYPES = {
    pa.int32(): "int",
    pa.float64(): "double",
    pa.string(): "string",
    pa.list_(pa.string()): "array<string>",
}


def lazy_table(frame: Any, shared: Any, texts: Sequence[str], key: str, table: str, schema: pa.Schema) -> Any:
    """`shared` is the broadcast pipeline, which each worker builds once.

    `schema` is the table's, less `row`.
    """

    def annotate(batches: Iterator[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
        pipeline: Pipeline = shared.value
        for batch in batches:
            for found in pipeline._batches(
                {name: texts_of(batch, name) for name in texts}, table == "relations"
            ):
                yield from keyed(batch, key, getattr(found, table)).to_batches()

    own = frame.select(*(f"`{name.replace('`', '``')}`" for name in dict.fromkeys([key, *texts])))
    fields = ", ".join(f"`{field.name}` {_TYPES[field.type]}" for field in schema)
    result = type(own.schema)([own.schema[key], *frame.sparkSession.createDataFrame([], fields).schema])
    return own.mapInArrow(annotate, result)
