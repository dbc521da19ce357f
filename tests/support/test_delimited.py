import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from medline_mm.support.delimited import SEPARATORS, find_header, read_rows
from medline_mm.support.errors import InputError

HEADINGS = {"id": ["ID"], "name": ["Preferred name", "Name"]}


def rows(text):
    lines = io.StringIO(text, newline="").readlines()
    header = find_header(lines, HEADINGS, HEADINGS)
    return [(line, cells["id"], cells["name"]) for line, cells in read_rows(lines, header, "table")]


@given(st.lists(st.text('ab,;|" \n', max_size=8), max_size=5), st.sampled_from(SEPARATORS), st.booleans())
def test_what_the_csv_module_writes_comes_back(names, separator, quote_all):
    text = io.StringIO()
    writer = csv.writer(text, delimiter=separator, quoting=csv.QUOTE_ALL if quote_all else csv.QUOTE_MINIMAL)
    writer.writerows([("id", "name"), *enumerate(names)])
    assert [name for _, _, name in rows(text.getvalue())] == [name.strip() for name in names]


def test_notes_empty_rows_and_repeated_headers_are_passed_over():
    text = 'My list\n\nName; id ;Preferred_Name\n;;\nx;1;"a\nb"\nName; id ;Preferred_Name\nx;2\n'
    assert rows(text) == [(5, "1", "a\nb"), (8, "2", "")]


def test_no_header():
    assert find_header(["a,b\n", "id,other\n"], HEADINGS, HEADINGS) is None


def test_quotes_in_an_unquoted_tsv_are_text():
    text = 'id\tname\n1\t"Open\n2\t"a" b\n3\t5"\n'
    assert [name for _, _, name in rows(text)] == ['"Open', '"a" b', '5"']


def test_many_quoted_tsv_rows():
    assert len(rows("id\tname\n" + '1\t"a\nb"\n' * 100_000)) == 100_000


@pytest.mark.parametrize(
    ("row", "cause"), [("1,2,4-D", "3 cells under 2 headings"), ('1,"cut sho', "broken quoting")]
)
def test_bad_rows_are_named(row, cause):
    with pytest.raises(InputError, match=f"table, line 3: {cause}"):
        rows(f"id,name\n1,a\n{row}\n")


@pytest.mark.parametrize("part", ['","' * 40 + "\n", "a" * 1000 + '","\n'], ids=["many cells", "long cells"])
def test_an_endless_row_is_refused(part):
    with pytest.raises(InputError, match=r"line 2: .*limit"):
        rows('id,name\n1,"' + part * 30_000 + '"')
