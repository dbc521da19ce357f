"""A lock for object stores, which have none.

A job writes a claim once, and a heartbeat beside it again and again. The next job deletes a claim whose
heartbeat has stopped. Nothing writes that claim again, and without it `Folder` changes nothing.
"""

import random
import time
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from threading import Event, Thread

from pyarrow import fs

from medline_mm.store.layout import LEASES
from medline_mm.store.run_folder import RunFolder
from medline_mm.support import s3
from medline_mm.support.errors import InputError
from medline_mm.support.progress import note

HEARTBEAT_SECONDS = 5.0
LEASE_SECONDS = 60.0


@contextmanager
def leased(run: RunFolder) -> Iterator[str]:
    """Gives the name of the claim."""
    with s3.explaining(run.location):
        job = _acquire(run)
    ended = Event()
    heart = Thread(target=_beat, args=(run, job, ended), daemon=True)
    heart.start()
    try:
        yield _claim(job)
    finally:
        ended.set()
        heart.join()
        with suppress(OSError):  # the lease runs out by itself
            _withdraw(run, job)


def _acquire(run: RunFolder) -> str:
    """Claim, then look: of two jobs that do so at once, at least one sees the other and steps back."""
    first_seen: dict[str, int] = {}
    while True:
        job = uuid.uuid4().hex  # new for each try, so that only a holder is ever seen to beat
        _touch(run, _claim(job))
        rivals = _live_rivals(run, job)
        if not rivals:
            return job
        _withdraw(run, job)
        if not first_seen:
            note(f"The run is locked. Waiting up to {LEASE_SECONDS:.0f} s to see whether its job is alive.")
        if any(first_seen.setdefault(rival, sign) != sign for rival, sign in rivals.items()):
            raise run.busy()
        time.sleep(HEARTBEAT_SECONDS * random.uniform(0.2, 0.4))


def _live_rivals(run: RunFolder, job: str) -> dict[str, int]:
    """Each other job's last sign of life, clearing away the dead. All times are by the store's own clock."""
    signs: dict[str, int] = {}
    for file in run.filesystem.get_file_info(fs.FileSelector(run.path(LEASES), allow_not_found=True)):
        owner = file.base_name.partition(".")[0]
        signs[owner] = max(signs.get(owner, 0), file.mtime_ns or 0)
    if job not in signs:
        raise InputError(f"{run.location}: this store is slow to list new files, so it cannot hold a run")
    now = signs.pop(job)
    live = {rival: sign for rival, sign in signs.items() if now - sign < LEASE_SECONDS * 1e9}
    for dead in signs.keys() - live.keys():
        _withdraw(run, dead)
    return live


def _beat(run: RunFolder, job: str, ended: Event) -> None:
    while not ended.wait(HEARTBEAT_SECONDS):
        with suppress(OSError):  # the next beat may get through
            if not run.exists(_claim(job)):
                return
            _touch(run, _heartbeat(job))


def _claim(job: str) -> str:
    return f"{LEASES}/{job}.claim"


def _heartbeat(job: str) -> str:
    return f"{LEASES}/{job}.heartbeat"


def _touch(run: RunFolder, name: str) -> None:
    with run.filesystem.open_output_stream(run.path(name)) as stream:
        stream.write(b"\n")


def _withdraw(run: RunFolder, job: str) -> None:
    for name in (_claim(job), _heartbeat(job)):
        with suppress(FileNotFoundError):
            run.filesystem.delete_file(run.path(name))
