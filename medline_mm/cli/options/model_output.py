"""Where a `train` command writes its model."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from medline_mm.support.errors import InputError

if TYPE_CHECKING:
    import pyarrow as pa


@contextmanager
def creating_model(output: str) -> "Iterator[pa.NativeFile]":
    """Enter this before training, so that a wrong path wastes none. Only another model is ever replaced."""
    from medline_mm.formats.annotated.corpus import is_folder
    from medline_mm.sources.medline.inputs import stat
    from medline_mm.store.folder import creating
    from medline_mm.support.files import open_stored
    from medline_mm.support.model_file import ModelFile

    if is_folder(output):
        raise InputError(f"{output}: a folder; --output takes the name of the model file to write")
    if (found := stat(output)) and found.size:
        try:
            with open_stored(output) as stream:
                ModelFile.from_bytes(stream.read(), output)
        except InputError as error:
            raise InputError(f"{output}: exists and is not a model; choose another --output") from error
    with creating(output) as stream:
        yield stream
