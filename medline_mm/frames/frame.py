"""A pandas, Polars or Arrow frame on its way to Arrow and back. Neither of the first two is a dependency."""

from collections.abc import Sequence
from typing import Any

import pyarrow as pa

from medline_mm.support.errors import InputError
from medline_mm.text.batch import as_arrow

PANDAS, POLARS, ARROW, SPARK = "pandas", "polars", "pyarrow", "pyspark"


def library_of(frame: Any) -> str:
    libraries = (kind.__module__.partition(".")[0] for kind in type(frame).__mro__)
    library = next((name for name in libraries if name in (PANDAS, POLARS, ARROW, SPARK)), None)
    if library is None or not hasattr(type(frame), "columns") or type(frame).__name__ == "LazyFrame":
        raise TypeError(f"expected a pandas, Polars, Arrow or Spark DataFrame, not a {type(frame).__name__}")
    return library


def check_columns(frame: Any, wanted: Sequence[str]) -> None:
    names = list(frame.column_names if library_of(frame) == ARROW else frame.columns)
    for name in wanted:
        if names.count(name) != 1:
            cause = "several columns" if name in names else "no column"
            raise InputError(
                f"the frame has {cause} called {name!r}; its columns are {', '.join(map(str, names))}"
            )


def texts_of(frame: Any, name: str) -> pa.Array:
    column, library = frame[name], library_of(frame)
    try:
        array = (
            pa.array(column, from_pandas=True)
            if library == PANDAS
            else column.to_arrow()
            if library == POLARS
            else column
        )
    except UnicodeEncodeError as error:
        raise InputError(
            f"column {name!r} holds half of a surrogate pair, so it is not valid Unicode"
        ) from error
    except pa.ArrowException as error:
        raise InputError(f"column {name!r} holds something other than text ({error})") from error
    kind = array.type.value_type if pa.types.is_dictionary(array.type) else array.type
    if array.null_count == len(array):
        return as_arrow([None] * len(array))
    if kind not in (pa.string(), pa.large_string(), pa.string_view()):
        raise InputError(f"column {name!r} holds {array.type}, not text")
    return as_arrow(array.cast(kind))


def keyed(frame: Any, key: str | None, rows: pa.Table) -> Any:
    """As a frame of the same kind, with the `row` column giving way to the frame's own key, if it has one."""
    library, places, rest = (
        library_of(frame),
        rows["row"].to_numpy(),
        rows.drop_columns("row") if key else rows,
    )
    if library == PANDAS:
        result = rest.to_pandas()
        if key:
            result.insert(0, key, frame[key].iloc[places].reset_index(drop=True))
        return result
    if library == POLARS:
        result = type(frame)(rest)
        return result.insert_column(0, frame[key].gather(places)) if key else result
    return rest.add_column(0, key, frame[key].take(places)) if key else rest
