import pickle
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest

from medline_mm.store import lease, lock
from medline_mm.store.layout import LEASES, LOCK, MANIFEST, PLAN
from medline_mm.store.manifest import Manifest
from medline_mm.store.publish import drafting
from medline_mm.store.run_folder import RunFolder
from medline_mm.support.errors import InputError


@pytest.fixture(autouse=True)
def quick_heart(monkeypatch):
    monkeypatch.setattr(lease, "HEARTBEAT_SECONDS", 0.2)


def test_a_second_job_is_refused_until_the_first_ends(s3):
    with lock.locked(RunFolder(s3.url)), pytest.raises(InputError, match="another job"):
        lock.locked(RunFolder(s3.url)).__enter__()

    assert RunFolder(s3.url).entries(LEASES) == []
    RunFolder(s3.url).check_writable()


def test_jobs_that_start_together_never_hold_it_together(s3):
    holders, counts = set(), []

    def job(number):
        with suppress(InputError), lock.locked(RunFolder(s3.url)):
            holders.add(number)
            time.sleep(0.1)
            counts.append(len(holders))
            holders.remove(number)

    with ThreadPoolExecutor(3) as pool:
        list(pool.map(job, range(3)))

    assert set(counts) == {1}


def test_a_silent_job_loses_the_run_and_then_changes_nothing(s3, monkeypatch):
    monkeypatch.setattr(lease, "LEASE_SECONDS", 2)
    monkeypatch.setattr(lease, "_beat", lambda *_: None)
    silent, successor = RunFolder(s3.url), RunFolder(s3.url)

    with drafting(silent) as draft:
        in_a_task = pickle.loads(pickle.dumps(silent))
        with lock.locked(successor):
            successor.write_bytes("file", b"new")
        for change in (
            lambda: draft.publish(Manifest({}, {})),
            lambda: in_a_task.write_bytes("file", b"old"),
            lambda: silent.remove("file"),
        ):
            with pytest.raises(OSError, match="lost its lock"):
                change()

    assert successor.read_bytes("file") == b"new"
    assert not successor.exists(PLAN)
    assert not successor.exists(MANIFEST)


def test_a_run_copied_from_disk_with_its_lock_file_can_be_locked(s3, tmp_path):
    (tmp_path / "_state").mkdir()
    (tmp_path / LOCK).touch()
    s3.upload(tmp_path)
    run = RunFolder(s3.url)

    with lock.locked(run):
        run.write_bytes("file", b"new")

    assert run.read_bytes("file") == b"new"
