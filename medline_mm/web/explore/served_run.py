"""Reading a run that may be updated at any moment. An answer always comes from one whole edition."""

import threading
import time
from collections.abc import Callable
from contextlib import AbstractContextManager, ExitStack
from functools import cached_property, partial
from typing import TypeVar

import duckdb
import pyarrow as pa
from starlette.exceptions import HTTPException

from medline_mm.concepts.linking.linker import ConceptLinker
from medline_mm.models.readers import concept_linker
from medline_mm.store.postgres.connection import is_database_url
from medline_mm.store.postgres.schema import schema_name
from medline_mm.store.querying.database import Database, open_database
from medline_mm.store.run_folder import RunFolder
from medline_mm.store.vocabulary import stored_vocabulary
from medline_mm.support.errors import InputError
from medline_mm.web.explore.catalog import Catalog
from medline_mm.web.explore.sources import Changing, FolderSnapshots, Snapshot, postgres_snapshot

Result = TypeVar("Result")

PATIENCE_SECONDS = 3.0
_RETRY = {"Retry-After": "5"}


class Reading:
    """One request's view: `database` is the run itself, and `memory` its catalog's tables."""

    def __init__(self, snapshot: Snapshot, catalog_of: Callable[[Snapshot], Catalog], stack: ExitStack):
        self.database, self.folder = snapshot.database, snapshot.folder
        self._catalog, self._stack = partial(catalog_of, snapshot), stack

    @cached_property
    def catalog(self) -> Catalog:
        return self._catalog()

    @property
    def memory(self) -> Database:
        return self._opened[0]

    @property
    def memory_connection(self) -> duckdb.DuckDBPyConnection:
        return self._opened[1]

    @cached_property
    def _opened(self) -> tuple[Database, duckdb.DuckDBPyConnection]:
        return self._stack.enter_context(self.catalog.open())


class ServedRun:
    def __init__(self, source: str, schema: str | None = None) -> None:
        with open_database(source, schema):  # so that a mistyped one stops the start
            pass
        self._snapshot: Callable[[], AbstractContextManager[Snapshot]]
        if is_database_url(source):
            self.title = schema_name(schema)
            self._snapshot = partial(postgres_snapshot, source, schema)
        else:
            folder = RunFolder(source)
            self.title = folder.location.rpartition("/")[2]
            self._snapshot = FolderSnapshots(folder)
        self._building = threading.Lock()
        self._catalog: Catalog | None = None
        self._linker: ConceptLinker | None = None

    def read(self, question: Callable[[Reading], Result]) -> Result:
        """`question` is asked again if the run changes under it."""
        deadline = None
        while True:
            try:
                with self._snapshot() as snapshot, ExitStack() as stack:
                    return question(Reading(snapshot, self._catalog_of, stack))
            except Changing:
                deadline = deadline or time.monotonic() + PATIENCE_SECONDS
                if time.monotonic() > deadline:
                    cause = "the run is being updated; if this lasts, its last job died and must be run again"
                    raise HTTPException(503, cause, _RETRY) from None
                time.sleep(PATIENCE_SECONDS / 20)
            except (InputError, OSError, pa.ArrowException, duckdb.Error) as error:
                cause = " ".join(str(error).split())
                raise HTTPException(503, f"the run cannot be read: {cause}", _RETRY) from None

    def concept_linker(self) -> ConceptLinker | None:
        """For the vocabulary that the run has now. Postgres does not hold one."""

        def current(reading: Reading) -> ConceptLinker | None:
            if not reading.folder or not (record := reading.folder.manifest().vocabulary):
                return None
            if not self._linker or self._linker.vocabulary.digest != record["digest"]:
                self._linker = concept_linker(stored_vocabulary(reading.folder, record))
            return self._linker

        return self.read(current)

    def _catalog_of(self, snapshot: Snapshot) -> Catalog:
        with self._building:
            if self._catalog is None or self._catalog.edition != snapshot.edition:
                self._catalog = None  # two at once would double the memory
                self._catalog = Catalog(snapshot)
            return self._catalog
