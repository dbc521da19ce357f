import duckdb
import pytest
from hypothesis import given
from hypothesis import strategies as st

from medline_mm.names.spelling import case_agrees, sieves, spelling_key


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ("17β-Oestradiol", "17 beta-estradiol", True),
        ("benzo[a]pyrene", "Benzo(a)pyrene", True),
        ("2′-deoxy‐uridine", "2'-deoxyuridine", True),
        ("heparan sulphate", "heparansulfate", True),
        ("(±)-catechin", "(+/-)-catechin", True),
        ("vitamin B₁₂", "vitamin B-12", True),
        ("(+)-catechin", "(-)-catechin", False),
        ("(-)-catechin", "catechin", False),
        ("1,2-diol", "12-diol", False),
        ("2'-deoxyuridine", "2-deoxyuridine", False),
        ("α-pinene", "β-pinene", False),
    ],
)
def test_a_key_ignores_typing_and_keeps_chemistry(one, other, same):
    assert (spelling_key(one) == spelling_key(other)) is same


def test_case_matters_in_short_names_only():
    assert not case_agrees("CO", "Co")
    assert not case_agrees("TIN", "tin")
    assert case_agrees("Tin", "tin")
    assert case_agrees("UREA", "urea")


PIECES = [*"aeostN12 -,()+'βΔé₂±ß", "sulph", "oestr", "haem", "alfa", "aluminium", "caesium"]


@given(st.lists(st.sampled_from(PIECES), max_size=12).map("".join) | st.text(max_size=8))
def test_the_sieve_never_discards_a_name_with_the_key(name):
    pattern = sieves([spelling_key(name), "urea"])[not name.isascii()]
    assert duckdb.execute("SELECT regexp_full_match(lower(?), ?)", [name, pattern]).fetchone()[0]
