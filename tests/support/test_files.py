import gzip

import pytest

from medline_mm.support import files
from medline_mm.support.errors import InputError

PACKED = gzip.compress(b"".join(b"line %d\n" % number for number in range(5000)))


def read(location):
    with files.open_text(location) as stream:
        return stream.read()


@pytest.mark.parametrize(
    "pack", [bytes, gzip.compress, lambda b: gzip.compress(b[:4]) + gzip.compress(b[4:])]
)
def test_text_keeps_its_line_ends_and_loses_its_mark(tmp_path, pack):
    (path := tmp_path / "a b").write_bytes(pack("\ufeffβ\r\nb\n".encode()))
    assert read(path) == read(f"file://{path}") == "β\r\nb\n"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (PACKED[:3], "truncated"),
        (PACKED[:-100], "truncated"),
        (PACKED[:-2], "truncated"),
        (PACKED[:-8] + bytes(8), "corrupt gzip"),
        (PACKED[:10] + b"\xff" * 100, "corrupt gzip"),
        (PACKED + b"junk after the end", "corrupt gzip"),
        (b"caf\xe9 noir", "not UTF-8"),
    ],
    ids=range(7),
)
def test_bad_content_is_named(tmp_path, content, cause):
    (path := tmp_path / "bad").write_bytes(content)
    with pytest.raises(InputError, match=f"bad: {cause}"):
        read(path)


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("absent", "no such file"),
        ("", "is a directory"),
        ("file/below", "not a directory"),
        ("a" * 300, "too long"),
    ],
)
def test_a_bad_path_is_named(tmp_path, name, cause):
    (tmp_path / "file").touch()
    with pytest.raises(InputError, match=cause):
        read(tmp_path / name)


def test_an_unknown_kind_of_url_is_named():
    with pytest.raises(InputError, match="not a kind of URL"):
        read("nothing://a/b")


def test_a_gzip_bomb_is_refused_early(tmp_path):
    (path := tmp_path / "bomb.gz").write_bytes(gzip.compress(bytes(1 << 24)) * 1000)
    inflated = 0
    with pytest.raises(InputError, match="inflates more than"), files.open_bytes(path) as stream:
        for block in files.blocks(stream):
            inflated += len(block)
    assert inflated < 300 << 20
