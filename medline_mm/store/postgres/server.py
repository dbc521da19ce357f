"""A private server in a folder. It has no network port, only a socket that its owner alone can reach."""

import hashlib
import os
import pwd
import re
import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import Any
from urllib.parse import quote

import filelock

from medline_mm.support.errors import InputError
from medline_mm.support.installer import ensure_postgres, tools_folder
from medline_mm.support.progress import note

ROLE = "medline"
PORT = 5432  # only a part of the socket's name
MARKER = "medline-mm-server"  # the lock file, which also shows whose folder this is
# Postgres refuses to run as root, and its stand-in cannot enter a folder such as /root.
OPEN_FOLDER = Path("/var/lib/medline-mm")
_USABLE_FOR_SOCKET = re.compile(r"[\w/.-]{1,85}", re.ASCII)
_SETTINGS = f"""
listen_addresses = ''
port = {PORT}
shared_buffers = 256MB
work_mem = 32MB
max_wal_size = 4GB
random_page_cost = 1.1
"""


def start(folder: Path) -> str:
    """Make the server if need be, start it unless it is running, and give its URL."""
    if folder.is_file() or (folder.exists() and any(folder.iterdir()) and not (folder / MARKER).exists()):
        raise InputError(f"{folder}: is neither empty nor a medline-mm server's folder; give a new one")
    folder.mkdir(parents=True, exist_ok=True)
    (folder / MARKER).touch()
    with filelock.FileLock(folder / "lock"):
        if not (folder / "data" / "PG_VERSION").exists():
            _create(folder.resolve() / "data")
        data = (folder / "data").resolve()
        if not _is_running(data):
            sockets = f"-k {_socket_folder(data)}"
            _must(_pg_ctl(data, "start", "--log", data / "server.log", "--options", sockets), data)
        socket_folder = (data / "postmaster.pid").read_text().splitlines()[4]
    return f"postgresql://{ROLE}@{quote(socket_folder, safe='')}:{PORT}/postgres"


def stop(folder: Path) -> bool:
    """Whether it was running."""
    data = (folder / "data").resolve()
    if not ((folder / MARKER).exists() and (data / "PG_VERSION").exists()):
        raise InputError(f"{folder}: holds no server; `medline-mm db start` makes one")
    running = _is_running(data)
    if running:
        _must(_pg_ctl(data, "stop", "--mode", "fast"), data)
    return running


def _create(data: Path) -> None:
    programs = _programs()
    if not data.exists() and not _reachable(data.parent):
        OPEN_FOLDER.mkdir(exist_ok=True)
        data.symlink_to(tempfile.mkdtemp(prefix="data-", dir=OPEN_FOLDER))
        note(f"Postgres cannot run as root or enter {data.parent}, so its data goes in {data.resolve()}")
    data = data.resolve()
    _make_private(data)
    options = ["--username", ROLE, "--auth", "trust", "--encoding", "UTF8", "--locale", _locale()]
    _must(_run(programs / "initdb", "--pgdata", data, *options), data)
    with (data / "postgresql.conf").open("a") as settings:
        settings.write(_SETTINGS)


def _locale() -> str:
    """One in which ILIKE and pg_trgm know Greek letters, if the system has it."""
    listed = _run("locale", "-a").stdout.split() if shutil.which("locale") else []
    return next((name for name in ("C.utf8", "C.UTF-8", "en_US.UTF-8") if name in listed), "C")


def _socket_folder(data: Path) -> Path:
    """A socket's path is limited to about 100 bytes."""
    if _USABLE_FOR_SOCKET.fullmatch(str(data)):
        return data
    short = Path("/tmp") / f"medline-mm-{hashlib.sha256(bytes(data)).hexdigest()[:16]}"
    if short.is_symlink() or (short.exists() and short.stat().st_uid != data.stat().st_uid):
        raise InputError(f"{short}: belongs to someone else, so it cannot hold the server's socket")
    _make_private(short)
    return short


def _make_private(folder: Path) -> None:
    folder.mkdir(mode=0o700, exist_ok=True)
    if account := _stand_in():
        os.chown(folder, account["user"], account["group"])


def _stand_in() -> dict[str, Any]:
    """Who runs the server in root's place, as arguments of `subprocess.run`."""
    if os.geteuid():
        return {}
    try:
        account = pwd.getpwnam("postgres")
    except KeyError:
        account = pwd.getpwnam("nobody")
    return {"user": account.pw_uid, "group": account.pw_gid, "extra_groups": []}


def _reachable(path: Path) -> bool:
    nearest = next(folder for folder in (path, *path.parents) if folder.exists())
    return _run("test", "-x", nearest).returncode == 0


def _programs(major: str | None = None) -> Path:
    return ensure_postgres(tools_folder() if _reachable(tools_folder()) else OPEN_FOLDER, major)


def _is_running(data: Path) -> bool:
    return _pg_ctl(data, "status").returncode == 0


def _pg_ctl(data: Path, *words: str | Path) -> subprocess.CompletedProcess[str]:
    programs = _programs((data / "PG_VERSION").read_text().strip())
    return _run(programs / "pg_ctl", "--pgdata", data, "--wait", "--timeout", "600", *words)


def _run(*command: str | Path) -> subprocess.CompletedProcess[str]:
    # The PG* variables describe some other server.
    environment = {name: value for name, value in os.environ.items() if not name.startswith("PG")}
    return subprocess.run(
        command, capture_output=True, text=True, cwd="/", env=environment | {"LC_ALL": "C"}, **_stand_in()
    )


def _must(outcome: subprocess.CompletedProcess[str], data: Path) -> None:
    if outcome.returncode:
        log = data / "server.log"
        logged = log.read_text(errors="replace").splitlines()[-2:] if log.exists() else []
        raise InputError(f"{data}: {' '.join([*outcome.stderr.split(), *logged])}")
