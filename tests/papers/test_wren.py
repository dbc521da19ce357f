import pyarrow as pa
import pytest

from medline_mm.formats.lexicons.name_lists import Entry
from medline_mm.papers.wren.experiments import by_cutoff, convergence, full_names, hold_out


def test_synonyms_are_held_out_together_and_never_topped_up():
    entries = [Entry(str(number), f"{kind}{number}") for number in range(50) for kind in "ab"]
    training, tested = hold_out(entries, [Entry("x", entry.name.upper()) for entry in entries], seed=0)
    assert {name[1:] for name in training}.isdisjoint(name[1:] for name in tested)


def test_figures_worked_by_hand():
    chemical = pa.table({"document": [0, 1, 1, 2], "text": list("aabc"), "score": [2.0, 2.0, 1.0, -1.0]})
    assert by_cutoff(chemical, pa.table({"score": [3.0, 3.0, 0.0, 0.0]}))[1] == (1, 1 / 3, 0.5, 1 / 3)
    assert full_names(chemical, 3, cutoff=1) == (1, 1, 1)
    assert convergence(["a"] * 10 + ["b"] * 10).tolist() == pytest.approx([2, 2])
