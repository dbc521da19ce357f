"""The lexicon that a run keeps, so that an update can link new names without the user's files."""

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from medline_mm.concepts.lexicon.index import KEYS_METADATA, with_fresh_keys
from medline_mm.store.run_folder import RunFolder


def stored_lexicon(run: RunFolder, path: str, keys: list[str] | None = None) -> pa.Table:
    """A run's lexicon table, or only its rows with some keys. Keys from another release are made anew."""
    wanted = None if keys is None else pc.field("key").isin(keys)
    with run.open_parquet(path) as file:
        is_current = file.schema_arrow.metadata == KEYS_METADATA
    if is_current:
        return pq.read_table(run.path(path), filesystem=run.filesystem, filters=wanted, partitioning=None)
    table = with_fresh_keys(run.read_table(path))
    return table if wanted is None else table.filter(wanted)
