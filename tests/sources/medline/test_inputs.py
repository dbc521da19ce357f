import os

import pytest

from medline_mm import InputError
from medline_mm.sources.medline.inputs import checked_md5, file_name, find_inputs


def found(*arguments):
    return [file_name(file.location) for file in find_inputs(map(str, arguments))]


@pytest.fixture
def folder(tmp_path):
    companions = [
        "README.txt",
        "part2.xml.md5",
        "part2_stats.html",
        ".DS_Store",
        "._part2.xml",
        "LICENSE",
        "paper.pdf",
    ]
    elsewhere = ["out/run.json", "out/sheet.csv", ".git/x.txt"]
    for name in ["part10.XML.GZ", "part2.xml", "updates/export.nbib", *companions, *elsewhere]:
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text("x")
    return tmp_path


@pytest.mark.parametrize("pattern", ["", "*"])
def test_a_folder_gives_its_data_files_in_natural_order(folder, pattern):
    assert found(folder / pattern) == ["part2.xml", "part10.XML.GZ", "export.nbib"]


def test_a_named_file_is_read_whatever_its_extension_unless_it_is_a_companion(folder):
    assert found(folder / "paper.pdf", folder / "README.txt", folder / "part2.xml.md5") == ["paper.pdf"]


def test_relative_paths_and_repeats(folder, monkeypatch):
    monkeypatch.chdir(folder)
    assert found("updates/", "part2.xml", "./part2.xml", "**/*.nbib") == ["export.nbib", "part2.xml"]


@pytest.mark.parametrize("argument", ["missing.xml", "*.csv", "README.txt", "out"])
def test_no_input_is_an_error(folder, argument):
    with pytest.raises(InputError, match="no input found"):
        found(folder / argument)


def test_nlms_checksum_file(data):
    file = data / "medline/forms/ftp/baseline/pubmed26n1334.xml.gz"
    assert checked_md5(str(file)) in file.with_suffix(".gz.md5").read_text()


def test_a_name_that_is_not_utf8_stops_nothing_unless_it_is_an_input(tmp_path):
    (tmp_path / "a.xml").touch()
    (tmp_path / os.fsdecode(b"r\xe9sum\xe9.pdf")).touch()

    for argument in (tmp_path, tmp_path / "*"):
        assert [file.location for file in find_inputs([str(argument)])] == [f"{tmp_path}/a.xml"]
    (tmp_path / os.fsdecode(b"r\xe9sum\xe9.xml")).touch()
    for argument in (tmp_path, tmp_path / "*"):
        with pytest.raises(InputError, match=r"r\\xe9sum\\xe9.xml: the name is not UTF-8"):
            find_inputs([str(argument)])
