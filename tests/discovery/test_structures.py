import os
import signal
from contextlib import closing

import pytest

from medline_mm.discovery import name_forms, opsin
from medline_mm.discovery.structures import structure_of


@pytest.fixture(scope="module")
def parser():
    with closing(opsin.Opsin()) as own:
        yield own


def test_two_names_of_one_substance_have_one_key(parser):
    (one, _), (other, _) = (
        structure_of(name, parser) for name in ("2-acetoxybenzoic acid", "acetylsalicylic acid")
    )

    assert (
        (one.inchikey, one.formula)
        == (other.inchikey, "C9H8O4")
        == ("BSYNRYMUTXBXSQ-UHFFFAOYSA-N", other.formula)
    )


@pytest.mark.parametrize(
    ("name", "mended"),
    [
        ("2-nitronaphtalene", "2-nitronaphthalene"),
        ("3-phenylproply carbamate", "3-phenylpropyl carbamate"),
        ("2-nitroimadazole", "2-nitroimidazole"),
    ],
)
def test_a_slip_is_mended_and_recorded(parser, name, mended):
    assert structure_of(name, parser) == (structure_of(mended, parser)[0], mended)
    assert structure_of(name, parser, is_listed=True) is None


@pytest.mark.parametrize(
    "name",
    [
        *("4-chlorophenyl", "chlorophenols", "dichlorobenzene", "thiol-amine", "sulfonamide", "benzydamine"),
        *("7,12-diemthylbenz(a)anthracene", "dimethylnitrosamine", "2-chloro" * 100, "methanol glycine"),
    ],
)
def test_fragments_families_and_doubtful_mendings_give_none(parser, name):
    assert structure_of(name, parser) is None


def test_a_name_that_hangs_opsin_stops_no_other(monkeypatch):
    monkeypatch.setattr(opsin, "PATIENCE_SECONDS", 6)
    with closing(opsin.Opsin()) as parser:
        assert parser.parse("methane")
        os.kill(parser._process.pid, signal.SIGSTOP)

        assert parser.parse("ethane") is None
        assert parser.parse("propane").formula == "C3H8"


@pytest.mark.parametrize(
    "name",
    [
        "99mTc",
        "phenolic",
        "Fe3O4",
        "sulfhydryl",
        "Ca2+",
        "copper(ii)",
        "[14C]urea",
        "flavonoids",
        "Ag@SiO2",
        "ZIF-8",
    ],
)
def test_what_is_no_one_compound_is_ruled_out(name):
    assert name_forms.ruled_out(name, has_structure=False)


@pytest.mark.parametrize(
    "name", ["BMS-724296", "physagulin H", "filgotinib", "linderapyrone", "3'-geranyl-naringenin"]
)
def test_what_may_be_one_is_not(name):
    assert name_forms.ruled_out(name, has_structure=False) is None
