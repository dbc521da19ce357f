"""Identifiers as NCBI's corpora and tools write them, which is without a prefix for genes and species."""

import re
from collections.abc import Sequence

from medline_mm.text.labels import CELL_LINE, GENE, SPECIES, usual_label

_BARE = {GENE: "NCBIGene:", SPECIES: "NCBITaxon:", CELL_LINE: "Cellosaurus:"}
_UNWRITTEN = (*_BARE.values(), "dbSNP:")
_MESH = re.compile(r"(?:MESH:)?([CD][0-9]{6}(?:[0-9]{3})?)")


def read_identifiers(cell: str, label: str) -> list[str]:
    """With their prefixes. A cell may hold several, or a mark that there is none."""
    if re.match(r"[a-z]?\|[A-Za-z]+\|", cell):  # tmVar's notation of a change
        return [cell]
    label, identifiers = usual_label(label), []
    for part in re.split(r"\s*[,;|+]\s*", re.sub(r"\((?:Tax|Species):[^)]*\)", "", cell).strip()):
        if mesh := _MESH.fullmatch(part):
            identifiers.append(f"MESH:{mesh[1]}")
        elif label in _BARE and (bare := re.fullmatch(r"\*?(?:Gene:)?([0-9]+)|CVCL[_:](\w+)", part)):
            identifiers.append(_BARE[label] + (bare[1] or f"CVCL_{bare[2]}"))
        elif part not in ("", "-", "-1", "None"):
            identifiers.append(f"dbSNP:{part}" if re.fullmatch(r"rs[0-9]+", part) else part)
    return identifiers


def written_identifier(identifier: str) -> str:
    return next(
        (identifier.removeprefix(prefix) for prefix in _UNWRITTEN if identifier.startswith(prefix)),
        identifier,
    )


def identifier_cell(identifiers: Sequence[str], has_mesh: bool) -> str:
    """Those who read these formats expect MeSH for a chemical, so where it is to be had ChEBI is left out."""
    wanted = (one for one in identifiers if not (has_mesh and one.startswith("CHEBI:")))
    return ",".join(map(written_identifier, wanted))


def relation_cells(relation: Sequence[object], cells: Sequence[str]) -> list[str] | None:
    """Its two identifiers as they are written, unless the cell of one's mention leaves it out."""
    written = [written_identifier(str(identifier)) for identifier in relation[:2]]
    return written if all(one in cell for one, cell in zip(written, cells, strict=True)) else None


def text_identifier(text: str) -> str:
    """What stands for a span's concept in a corpus that gives none."""
    return "text:" + "_".join(re.findall(r"\w+", text.lower()))
