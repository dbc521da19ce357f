"""One writing job at a time for each run."""

from collections.abc import Iterator
from contextlib import contextmanager

import filelock

from medline_mm.store.layout import LOCK
from medline_mm.store.lease import leased
from medline_mm.store.run_folder import RunFolder

# Time for the Python half of a killed spark-submit to notice, and go.
WAIT_SECONDS = 2


@contextmanager
def locked(run: RunFolder) -> Iterator[None]:
    with _file_locked(run) if run.is_local else leased(run) as claim:
        run.claim = claim
        try:
            yield
        finally:
            run.claim = None


@contextmanager
def _file_locked(run: RunFolder) -> Iterator[str]:
    """The operating system holds the lock, so it goes when its process does. Gives the file's name."""
    run.make_parent(LOCK)
    try:
        held = filelock.FileLock(run.path(LOCK)).acquire(WAIT_SECONDS)
    except filelock.Timeout:
        raise run.busy() from None
    with held:
        yield LOCK
