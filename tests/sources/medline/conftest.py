import pytest

from medline_mm.sources.medline import read


@pytest.fixture
def records(tmp_path):
    """Saves bytes or text under a name that says nothing of their form, and reads them."""

    def call(content):
        path = tmp_path / "input.dat"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return list(read.read_medline(path))

    return call


@pytest.fixture(params=["lxml", "scanner"])
def both_xml_readers(request, monkeypatch):
    monkeypatch.setattr(read, "SMALL_FILE_BYTES", 1 << 26 if request.param == "lxml" else 0)
