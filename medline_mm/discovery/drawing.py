"""Pictures and SDF from SMILES, by RDKit, which is an optional extra."""

import base64
from collections.abc import Iterable, Iterator, Mapping
from importlib.util import find_spec

from medline_mm.support.errors import InputError
from medline_mm.text.document import one_line

WIDTH, HEIGHT = 340, 220


def picture(smiles: str | None) -> str | None:
    """As the address of an image, or None if there is no structure or no RDKit."""
    if not smiles or not find_spec("rdkit"):
        return None
    from rdkit import Chem
    from rdkit.Chem.Draw import rdMolDraw2D

    if (molecule := Chem.MolFromSmiles(smiles)) is None:
        return None
    canvas = rdMolDraw2D.MolDraw2DSVG(WIDTH, HEIGHT)
    rdMolDraw2D.PrepareAndDrawMolecule(canvas, molecule)
    canvas.FinishDrawing()
    return "data:image/svg+xml;base64," + base64.b64encode(canvas.GetDrawingText().encode()).decode()


def sdf_records(substances: Iterable[Mapping[str, str]]) -> Iterator[str]:
    """One with no `smiles` has no atoms, and all its fields."""
    if not find_spec("rdkit"):
        raise InputError('SDF needs RDKit; install it with `pip install ".[drawing]"` in the checkout')
    from rdkit import Chem

    for fields in substances:
        molecule = Chem.MolFromSmiles(fields["smiles"]) or Chem.Mol()
        # A line of dollar signs would end the record.
        lines = {name: one_line(value).replace("$$$$", " $$$$") for name, value in fields.items() if value}
        molecule.SetProp("_Name", lines["name"][:80])
        data = "".join(f">  <{name}>\n{value}\n\n" for name, value in lines.items())
        yield f"{Chem.MolToMolBlock(molecule)}{data}$$$$\n"
