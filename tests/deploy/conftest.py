"""A real S3 server, on loopback only."""

import json
import os
import socket
import subprocess
import time
import uuid
from contextlib import ExitStack, suppress

import pytest
from pyarrow import fs

from medline_mm.support import installer

KEY, SECRET = "MADEUPKEYID", "made-up-secret-key"
SERVICES = [
    f"{service}.port{kind}" for service in ("master", "volume", "filer", "s3") for kind in ("", ".grpc")
]


def free_ports(count):
    with ExitStack() as held:
        return [
            held.enter_context(socket.create_server(("127.0.0.1", 0))).getsockname()[1] for _ in range(count)
        ]


@pytest.fixture
def closed_port():
    """Bound by this test, and not listening."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield held.getsockname()[1]


def start_seaweedfs(folder, ports):
    weed = installer.tools_folder() / "seaweedfs" / "bin" / "weed"
    if not weed.exists():
        installer.install("seaweedfs", weed.parents[1])
    identity = {
        "name": "test",
        "credentials": [{"accessKey": KEY, "secretKey": SECRET}],
        "actions": ["Admin"],
    }
    (folder / "s3.json").write_text(json.dumps({"identities": [identity]}))
    options = ports | {
        "dir": folder,
        "ip": "127.0.0.1",
        "ip.bind": "127.0.0.1",
        "master.telemetry": "false",
        "master.electionTimeout": "1s",
        "master.volumeSizeLimitMB": 16,
        "volume.max": 100,
        "volume.minFreeSpace": 0,
        "s3.config": folder / "s3.json",
        "s3.port.iceberg": 0,
        "s3.localSocket": "s3.sock",
        "filer.localSocket": "filer.sock",
    }
    with (folder / "log").open("w") as log:
        return subprocess.Popen(
            [weed, "server", "-s3", *(f"-{name}={value}" for name, value in options.items())],
            cwd=folder,
            env={"PATH": os.environ["PATH"], "HOME": str(folder), "AWS_EC2_METADATA_DISABLED": "true"},
            stdout=log,
            stderr=log,
        )


@pytest.fixture(scope="session")
def s3_server(tmp_path_factory):
    """The variables that lead to it, and a client of the tests' own."""
    folder = tmp_path_factory.mktemp("seaweedfs")
    ports = dict(zip(SERVICES, free_ports(len(SERVICES)), strict=True))
    settings = {
        "AWS_ENDPOINT_URL": f"http://127.0.0.1:{ports['s3.port']}",
        "AWS_REGION": "us-east-1",
        "AWS_ACCESS_KEY_ID": KEY,
        "AWS_SECRET_ACCESS_KEY": SECRET,
        "AWS_EC2_METADATA_DISABLED": "true",
    }
    server = start_seaweedfs(folder, ports)
    try:
        with pytest.MonkeyPatch.context() as patch:
            set_aws(patch, settings)
            client = fs.S3FileSystem(
                endpoint_override=settings["AWS_ENDPOINT_URL"],
                region=settings["AWS_REGION"],
                access_key=KEY,
                secret_key=SECRET,
                allow_bucket_creation=True,
                request_timeout=30,
            )
        deadline = time.monotonic() + 120
        while True:
            assert server.poll() is None and time.monotonic() < deadline, (folder / "log").read_text()[-2000:]
            with suppress(OSError):
                client.create_dir("made-up")
                break
            time.sleep(0.2)
        yield settings, client
    finally:
        server.kill()
        server.wait()


def set_aws(patch, settings):
    for name in [
        name for name in os.environ if name.startswith("AWS_ENDPOINT") or name == "AWS_SESSION_TOKEN"
    ]:
        patch.delenv(name)
    for name, value in settings.items():
        patch.setenv(name, value)


class Prefix:
    """One test's place in the bucket."""

    def __init__(self, client):
        self.client, self.path = client, f"made-up/{uuid.uuid4().hex}"
        self.url = f"s3://{self.path}"

    def upload(self, folder):
        for file in filter(os.path.isfile, folder.rglob("*")):
            with self.client.open_output_stream(f"{self.path}/{file.relative_to(folder)}", None) as stream:
                stream.write(file.read_bytes())

    def download(self, name, folder):
        root = f"{self.path}/{name}"
        for entry in self.client.get_file_info(fs.FileSelector(root, recursive=True)):
            if entry.is_file:
                copy = folder / entry.path.removeprefix(f"{root}/")
                copy.parent.mkdir(parents=True, exist_ok=True)
                copy.write_bytes(self.client.open_input_stream(entry.path, None).read())
        return folder


@pytest.fixture
def s3(s3_server, monkeypatch):
    settings, client = s3_server
    set_aws(monkeypatch, settings)
    return Prefix(client)
