import errno
import gzip
import json
import os
import random
import shutil
import subprocess
import sys
import time
from email.utils import formatdate
from pathlib import Path
from types import SimpleNamespace

import pytest

from medline_mm.mirror import client, transfer
from medline_mm.mirror.listing import nlm_file, parse_page
from medline_mm.sources.medline.inputs import find_inputs
from tests.nlm_server import answer, stall, truncate

FIRST, SECOND, THIRD = (f"pubmed26n000{number}.xml.gz" for number in (1, 2, 3))


def offer(nlm, year, baseline, updates=()):
    for folder, numbers in (("baseline", baseline), ("updatefiles", updates)):
        for number in numbers:
            path = f"{folder}/pubmed{year}n{number:04}.xml.gz"
            nlm.put(path, gzip.compress(random.Random(path).randbytes(5000), mtime=0))


def offered(nlm):
    return {path: content for path, content in nlm.files.items() if ".xml.gz" in path}


def in_view(mirror):
    return {str(path.relative_to(mirror)): path.read_bytes() for path in mirror.glob("[!.]*/*")}


def names(mirror):
    return sorted(path.name for path in mirror.glob("[!.]*/*.gz"))


@pytest.fixture
def mirror(tmp_path):
    return tmp_path / "my mirror é"


@pytest.fixture
def sync(cli, nlm, mirror):
    offer(nlm, 26, [1, 2], [3])
    return lambda *options: cli("sync", mirror, "--url", nlm.url, *options)


def test_a_limit_then_the_rest_then_nothing(sync, nlm, mirror):
    assert sync("--limit", 1) == (0, f"Fetched 1 file(s). {mirror} holds 1 of 2026.\n", "")
    assert names(mirror) == [FIRST]
    assert sync().status == sync().status == 0

    assert in_view(mirror) == offered(nlm)
    assert [request.name for request in nlm.downloads()] == [FIRST, SECOND, THIRD]
    assert len(find_inputs([str(mirror)])) == 3


def test_nlms_real_listing(data):
    page = (data / "medline/forms/ftp-listing-updatefiles-2024.html").read_bytes()
    sizes = {path: size for path, size in parse_page("updatefiles", page).items() if nlm_file(path)}

    assert len(sizes) == 373 and all(sizes.values())
    assert sizes["updatefiles/pubmed24n1220.xml.gz"] == 31 << 20


def test_broken_and_stalled_transfers_go_on_where_they_stopped(sync, nlm, mirror, monkeypatch):
    monkeypatch.setattr(client, "STALL_SECONDS", 0.5)
    nlm.faults[FIRST] = [stall(500), *[truncate(500)] * 8]  # more breaks than attempts, but each gains

    assert sync().status == 0
    assert in_view(mirror) == offered(nlm)
    assert [request.range for request in nlm.downloads()[1:10]] == [f"bytes={500 * n}-" for n in range(1, 10)]


@pytest.mark.parametrize("seed", range(12))
def test_any_mix_of_passing_faults_gives_the_servers_files(sync, nlm, mirror, seed):
    generator = random.Random(seed)
    nlm.honours_ranges = seed % 3 > 0
    error_page = b"<html><body>Error 0123456789abcdef0123456789abcdef</body></html>"
    faults = [answer(429), answer(503), answer(200, error_page), truncate(0), truncate(1), truncate(40)]
    faults += [lambda reply: None]
    for name in ("baseline", "updatefiles", FIRST, f"{FIRST}.md5"):
        nlm.faults[name] = generator.choices(faults, k=4)
    nlm.faults[THIRD] = [truncate(900), answer(206, b"elsewhere", Content_Range="bytes 7-15/5023")]

    assert sync()[::2] == (0, "")
    assert in_view(mirror) == offered(nlm)


def test_retry_after_is_obeyed_as_seconds_or_a_date(sync, nlm):
    nlm.faults[FIRST] = [answer(429, Retry_After=1)]
    nlm.faults[SECOND] = [lambda reply: reply.send(503, b"", {"Retry-After": formatdate(time.time() + 2)})]

    assert sync().status == 0
    times = [request.time for request in nlm.downloads()]
    assert times[1] - times[0] > 0.95 and times[3] - times[2] > 0.95


@pytest.mark.parametrize(
    ("fault", "tries", "said"), [(answer(503), 6, "503"), (answer(429, Retry_After=7200), 1, "120 minutes")]
)
def test_a_server_that_keeps_refusing_is_left_in_peace(sync, nlm, fault, tries, said):
    nlm.faults[FIRST] = [fault] * 20

    outcome = sync()

    assert (outcome.status, outcome.err.count("\n"), len(nlm.downloads())) == (1, 1, tries)
    assert said in outcome.err


def test_a_file_that_fails_its_checksum_gets_no_name_and_stops_no_other(sync, nlm, mirror):
    nlm.faults[f"{FIRST}.md5"] = [answer(200, b"MD5(x)= " + b"0" * 32)] * 2

    outcome = sync()

    assert outcome.status == 1 and f"{FIRST}: fails its checksum" in outcome.err
    assert names(mirror) == [SECOND, THIRD]
    assert sync().status == 0 and in_view(mirror) == offered(nlm)


@pytest.mark.parametrize("held", [b"\x1f\x8b of a file since replaced", bytes(9000), None])
def test_whatever_an_earlier_sync_left(sync, nlm, mirror, held):
    sync("--limit", 1)
    (mirror / ".sync/partial" / SECOND).write_bytes(held or nlm.files[f"baseline/{SECOND}"])

    assert sync().status == 0 and in_view(mirror) == offered(nlm)


def test_a_file_waits_for_its_checksum_to_be_listed(sync, nlm, mirror):
    del nlm.files[f"updatefiles/{THIRD}.md5"]

    assert "no .md5 is listed yet" in sync().err
    assert names(mirror) == [FIRST, SECOND]


def test_a_second_sync_is_refused_and_a_killed_one_is_resumed(sync, nlm, mirror):
    nlm.put(f"baseline/{FIRST}", gzip.compress(random.Random(0).randbytes(200_000)))
    nlm.faults[FIRST] = [stall(100_000)]
    partial = mirror / ".sync/partial" / FIRST
    with subprocess.Popen([sys.executable, "-m", "medline_mm", "sync", mirror, "--url", nlm.url]) as first:
        while not transfer.size_of(partial) and first.poll() is None:
            time.sleep(0.02)
        second = sync()
        first.kill()

    assert second.status == 1 and "another job" in second.err
    assert not in_view(mirror)
    held = partial.stat().st_size
    assert sync().status == 0 and in_view(mirror) == offered(nlm)
    assert nlm.downloads()[1].range == f"bytes={held}-"


def test_odd_links_are_not_followed(sync, nlm, mirror, tmp_path):
    odd = ["../../pubmed26n0007.xml.gz", "/tmp/pubmed99n0001.xml.gz", "..%2Fpubmed26n0008.xml.gz"]
    odd += [
        "..\\pubmed26n0009.xml.gz",
        "pubmed26n0010.xml.gz;rm",
        "pubmed٢٦n0011.xml.gz",
        "//[",
        "-rf.xml.gz",
    ]
    nlm.extra_links = [*odd, *(f"{name}.md5" for name in odd), f"?C=N;O={'9' * 9999}"]

    assert sync()[::2] == (0, "")
    assert in_view(mirror) == offered(nlm) and list(tmp_path.iterdir()) == [mirror]
    assert len(nlm.requests) == 2 + 2 * 3


def test_a_disk_that_is_too_small_is_known_before_any_download(sync, nlm, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=transfer.SPARE_BYTES + 8000))

    outcome = sync()

    assert outcome.status == 1 and "the disk is too small by about 1 MB" in outcome.err
    assert not nlm.downloads()
    assert sync("--limit", 1).status == 0


def test_a_disk_that_fills_meanwhile(sync, mirror, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    sync("--limit", 1)
    monkeypatch.setattr(os, "fsync", full)

    assert sync().err == f"medline-mm: {mirror}: the disk is full; make room and run again\n"
    assert names(mirror) == [FIRST]


def test_replies_past_the_limits(sync, nlm, monkeypatch):
    nlm.faults[FIRST] = [answer(200, Content_Length=3 << 30)]
    assert "is over 2 GB" in sync().err
    monkeypatch.setattr(client, "MAX_PAGE_BYTES", 100)
    assert "the limit" in sync().err


def test_a_new_year_comes_into_view_only_when_it_is_whole(sync, nlm, mirror):
    sync()
    old = in_view(mirror)
    nlm.files.clear()
    for numbers in ([1], [3]):  # too few, and then a gap
        offer(nlm, 27, numbers)
        assert "stays with 2026" in sync().err
    offer(nlm, 27, [2], [4])
    assert "--limit 1 would" in sync("--limit", 1).err
    assert len(nlm.downloads()) == 3
    nlm.faults["pubmed27n0002.xml.gz"] = [answer(404)]

    assert "kept aside" in sync().out
    assert in_view(mirror) == old and len(find_inputs([str(mirror)])) == 3
    assert sync().out.startswith("Fetched 1 ")
    assert in_view(mirror) == offered(nlm) and not list((mirror / ".sync").rglob("*.gz"))


def test_the_year_changing_in_the_middle_of_a_sync(sync, nlm, mirror):
    def change_year(reply):
        reply.serve(cut=700)
        nlm.files.clear()
        offer(nlm, 27, [1, 2, 3], [4])

    offer(nlm, 26, [], range(4, 12))
    nlm.faults[SECOND] = [change_year]

    outcome = sync()

    assert outcome.status == 1 and "3 failures in a row" in outcome.err
    assert names(mirror) == [FIRST]
    assert sync().status == 0
    assert in_view(mirror) == offered(nlm) and not list((mirror / ".sync").rglob("*.gz"))


def test_a_death_at_any_step_of_the_switch(sync, cli, nlm, mirror, tmp_path, monkeypatch):
    remains = []

    def keeping_what_a_death_would_leave(step):
        def copy_then_step(*arguments):
            remains.append(shutil.copytree(mirror, tmp_path / f"death-{len(remains)}"))
            return step(*arguments)

        return copy_then_step

    sync()
    nlm.files.clear()
    offer(nlm, 27, [1, 2], [3])
    with monkeypatch.context() as patch:
        for owner, step in ((Path, "unlink"), (Path, "replace"), (shutil, "move"), (shutil, "rmtree")):
            patch.setattr(owner, step, keeping_what_a_death_would_leave(getattr(owner, step)))
        sync()

    assert len(remains) > 12
    assert "halfway to a new year" in cli("extract", remains[-2], "--output", tmp_path / "run").err
    for folder in remains:
        assert len({name[:8] for name in names(folder)}) <= 1
        assert cli("sync", folder, "--url", nlm.url).status == 0
        assert in_view(folder) == offered(nlm)


def test_a_server_of_an_earlier_year_is_refused(sync, nlm, mirror):
    sync()
    nlm.files.clear()
    offer(nlm, 25, [1, 2, 3])

    assert "has the 2025 baseline" in sync().err
    assert names(mirror) == [FIRST, SECOND, THIRD]


@pytest.mark.parametrize("ending", ["/", "/baseline/", "/updatefiles", " "])
def test_the_url_as_copied(sync, nlm, mirror, ending):
    assert sync("--url", nlm.url + ending).status == 0 and in_view(mirror) == offered(nlm)


def test_mistakes_get_one_line(sync, cli, nlm, mirror, tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    outcomes = {
        "1 or more": sync("--limit", 0),
        "must start with": sync("--url", nlm.url.replace("http", "ftp")),
        "404": sync("--url", nlm.url.replace("//", "//me:secret@") + "/elsewhere"),
        "is a file": cli("sync", tmp_path / "notes.txt", "--url", nlm.url),
        "not a mirror": cli("sync", tmp_path, "--url", nlm.url),
        "after --url": cli("sync", nlm.url, "--url", nlm.url),
    }
    sync()
    state = mirror / ".sync/mirror.json"
    state.write_text(json.dumps(json.loads(state.read_text()) | {"format_version": 2}))
    outcomes["upgrade"] = sync()
    state.write_text("[]")
    outcomes["damaged"] = sync()

    for said, outcome in outcomes.items():
        assert outcome.status and outcome.err.count("\n") == 1, said
        assert said in outcome.err and "secret" not in outcome.err
