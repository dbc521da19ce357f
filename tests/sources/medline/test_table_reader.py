import pytest

from medline_mm.sources.medline.read import read_batches
from medline_mm.sources.medline.records import Citation
from medline_mm.support.errors import InputError


@pytest.mark.parametrize(
    "pmid", ["1234567", "1234567.0", "1.234567E+06", "1,234,567", "1.234.567", "'1234567", "PMID: 1234567"]
)
def test_a_pmid_as_spreadsheets_write_it(records, pmid):
    content = f'Abstract;PubMed ID;TITLE;Year\n"One\n two";{pmid};Zinc;2001.0\n'
    assert records(content) == [Citation(1234567, year=2001, title="Zinc", abstract="One two")]


@pytest.mark.parametrize("pmid", ["", "0", "-1", "1.2E+07", "12.5", "PMC12", "9" * 30])
def test_a_bad_pmid_is_named_with_its_line(records, pmid):
    with pytest.raises(InputError, match=r"input\.dat, line 3: .* is not a PMID"):
        records(f"pmid,title,abstract\n1,a,b\n{pmid},a,b\n")


def test_a_row_without_an_abstract_does_not_deny_one(tmp_path):
    (path := tmp_path / "table.csv").write_text("pmid,title,abstract\n1,a,b\n2,a,\n3,a,NA\n")
    (batch,) = read_batches(path, pytest.fail)
    assert batch["abstract_unknown"].to_pylist() == [False, True, True]


def test_a_header_alone_gives_a_warning(records):
    with pytest.warns(UserWarning, match="holds no citations"):
        assert records("pmid,title,abstract\n") == []
