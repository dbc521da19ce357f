"""Reaching S3 and stores like it, with the endpoint, region and keys of the AWS_* variables."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import pyarrow as pa
from pyarrow import fs

from medline_mm.support.errors import InputError

SCHEME = "s3://"
VARIABLES = (
    "AWS_ENDPOINT_URL",
    "AWS_ENDPOINT_URL_S3",
    "AWS_REGION",
    "AWS_DEFAULT_REGION",
    "AWS_ACCESS_KEY_ID",
    "AWS_SECRET_ACCESS_KEY",
    "AWS_SESSION_TOKEN",
    "AWS_EC2_METADATA_DISABLED",
)
CONNECT_SECONDS = 5
SILENCE_SECONDS = 30  # Arrow's own 3 is too little for a busy store
_ADVICE = {
    "ACCESS_DENIED|SIGNATURE_DOES_NOT_MATCH|INVALID_ACCESS_KEY_ID|ExpiredToken": (
        "access denied; check AWS_ACCESS_KEY_ID, AWS_SECRET_ACCESS_KEY and what that key may do"
    ),
    "NETWORK_CONNECTION": "the store does not answer; check AWS_ENDPOINT_URL and the network",
}
_reached_buckets: dict[tuple[str, ...], fs.FileSystem] = {}


def plain_url(url: str) -> str:
    """One spelling for S3's URLs, Hadoop's included. Any other URL stays as it is."""
    url = re.sub(r"(?i)^s3[an]?://", SCHEME, url)
    if not url.startswith(SCHEME):
        return url
    bucket = url.removeprefix(SCHEME).partition("/")[0]
    if not bucket:
        raise InputError(f"{url}: names no bucket")
    if re.search("[:@]", bucket):  # it may hold a key, so the message does not repeat it
        raise InputError("an s3:// URL starts with its bucket; give keys and endpoint in the AWS_* variables")
    return SCHEME + re.sub("/+", "/", url.removeprefix(SCHEME))


def settings() -> dict[str, str]:
    return {name: os.environ[name] for name in VARIABLES if os.environ.get(name)}


def locate(url: str) -> tuple[fs.FileSystem, str]:
    """The file system and path of a `plain_url`. The first use of a bucket checks that it can be reached."""
    path = url.removeprefix(SCHEME)
    bucket = path.partition("/")[0]
    key = (bucket, *settings().values())
    if key not in _reached_buckets:
        with explaining(url):
            filesystem = _connect(bucket)
            is_there = filesystem.get_file_info(path).type != fs.FileType.NotFound
        with suppress(OSError):  # a key may be good for one prefix and not for the bucket
            if not is_there and filesystem.get_file_info(bucket).type == fs.FileType.NotFound:
                raise InputError(f"{url}: there is no bucket named {bucket}")
        _reached_buckets[key] = filesystem
    return _reached_buckets[key], path


def _connect(bucket: str) -> fs.FileSystem:
    """Arrow finds the keys in the environment, so a file system that is pickled for a task holds none."""
    given = settings()
    endpoint = given.get("AWS_ENDPOINT_URL_S3") or given.get("AWS_ENDPOINT_URL")
    region = given.get("AWS_REGION") or given.get("AWS_DEFAULT_REGION")
    return fs.S3FileSystem(
        endpoint_override=endpoint and endpoint.rstrip("/"),
        region=region or ("us-east-1" if endpoint else fs.resolve_s3_region(bucket)),
        connect_timeout=CONNECT_SECONDS,
        request_timeout=SILENCE_SECONDS,
    )


@contextmanager
def explaining(url: str) -> Iterator[None]:
    try:
        yield
    except (OSError, pa.ArrowInvalid) as error:
        advice = (advice for codes, advice in _ADVICE.items() if re.search(codes, str(error)))
        raise InputError(f"{url}: {next(advice, ' '.join(str(error).split()))}") from error
