"""Parts of the MeSH name list, by branch."""

from collections.abc import Iterator, Set
from pathlib import Path

from medline_mm.formats.lexicons.name_lists import Entry, without_tags
from medline_mm.support.files import open_text

# Enzymes; amino acids, peptides and proteins; nucleic acids.
LARGE_MOLECULE_BRANCHES = {"D08", "D12", "D13"}
# Inorganic, organic, heterocyclic and polycyclic compounds, carbohydrates and lipids.
STRUCTURAL_BRANCHES = {"D01", "D02", "D03", "D04", "D09", "D10"}


def mesh_names(data: Path, within: Set[str] | None, outside: Set[str] = frozenset()) -> Iterator[Entry]:
    with open_text(data / "lexicons/mesh-chemical-names.tsv.gz") as lines:
        next(lines)
        for identifier, _, branches, name in (line.rstrip("\r\n").split("\t") for line in lines):
            held = set(branches.split("|"))
            if not held & outside and (within is None or held & within):
                yield Entry(identifier, without_tags(name))


def mesh_small_molecules(data: Path, within: Set[str] | None = None) -> Iterator[Entry]:
    return mesh_names(data, within, outside=LARGE_MOLECULE_BRANCHES)
