import pytest

from medline_mm.formats.books import read_book
from medline_mm.formats.lexicons.name_lists import distinct_names, read_name_list
from medline_mm.support.errors import InputError


def read(tmp_path, name, content):
    (tmp_path / name).write_text(content)
    return distinct_names(read_name_list(tmp_path / name))


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.txt", "2,4-D [USAN:INN] [French]\r\n\r\nbenzo[a]pyrene"),
        ("a.csv", '"2,4-D"\nbenzo[a]pyrene\n'),
        ("a.csv", "\ufeffMy list\nID;Chemical Name\n1;2,4-D\n;\n2;benzo[a]pyrene\n"),
        ("a.json", '{"1": ["2,4-D"], "2": ["benzo[a]pyrene", "2,4-D"]}'),
        ("a.tsv", "name\n2,4-D\nbenzo[a]pyrene\n"),
        (
            "a.xml",
            '<file><Chemical displayName="2,4-D [ISO]"><NameList><Synonyms>benzo[a]pyrene'
            "<SourceList><Source>NLM</Source></SourceList></Synonyms></NameList></Chemical></file>",
        ),
    ],
)
def test_every_form_gives_the_same_names(tmp_path, name, content):
    assert read(tmp_path, name, content) == ["2,4-D", "benzo[a]pyrene"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "no names"),
        ("a,b\n1,urea", "headed `name`"),
        ("<html/>", "not ChemIDplus"),
        ("<file><C", "broken"),
    ],
)
def test_a_bad_list_is_named_with_its_cause(tmp_path, content, cause):
    with pytest.raises(InputError, match=f"bad.csv.*{cause}"):
        read(tmp_path, "bad.csv", content)


@pytest.mark.parametrize("content", ['{"1": ', '{"1": [2]}', "null"])
def test_other_json_is_refused(tmp_path, content):
    with pytest.raises(InputError, match=r"bad\.json.*JSON"):
        read(tmp_path, "bad.json", content)


@pytest.mark.parametrize("name", ["chemidplus-2002-sample.xml.gz", "chemidplus-2023-02-22-excerpt.xml"])
def test_chemidplus_as_nlm_ships_it(data, name):
    names = distinct_names(read_name_list(data / "lexicons/native" / name))
    assert len(names) > 100
    assert not [name for name in names if "[USAN" in name or "\n" in name]


def test_gutenberg_licence_is_dropped(data):
    text = "".join(read_book(data / "books/origin-of-species.txt.gz"))
    assert "natural selection" in text
    assert "Gutenberg" not in text
