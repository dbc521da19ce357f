"""The name lists of the `biomed` model, by label, from the vocabularies."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random

from medline_mm.sequence.training.corpus import Annotated
from medline_mm.support.files import open_text
from medline_mm.text.labels import CHEMICAL
from scripts.crf_models import listed

DISEASE_TREES = ("C", "F03")
PROTEIN_TREES = ("D08", "D12.776", "D12.644.276", "D12.644.360", "D23")
ACTION_TREE = "D27"
# Anatomy, techniques and processes, whose names often hold a gene's or a disease's.
OTHER_TREES = ("A", "E", "G")
_BIOLOGIC = r"[a-z]+(?:mab|cept|parin|plase|poetin|grastim|glutide)|(?:[a-z]+ insulin|insulin(?: [a-z]+)?)"
AMINO_ACIDS = (
    "Ala Arg Asn Asp Cys Gln Glu Gly His Ile Leu Lys Met Phe Pro Ser Thr Trp Tyr Val Ter",
    "alanine arginine asparagine aspartate cysteine glutamine glutamate glycine histidine isoleucine leucine "
    "lysine methionine phenylalanine proline serine threonine tryptophan tyrosine valine",
)
_PROTEIN_NAME = re.compile(r" protein, .*|, (?:human|mouse|rat)$")


def table(data: Path, name: str) -> Iterator[list[str]]:
    with open_text(data / "vocabularies" / name) as lines:
        next(lines)
        yield from (line.rstrip("\r\n").split("\t") for line in lines)


def typed_lists(data: Path) -> tuple[dict[str, list[list[str]]], list[list[str]]]:
    """The lists of each label, and the lists of other things."""
    mesh = _mesh_lists(data)
    symbols, gene_names = _gene_lists(data)
    taxa = list(table(data, "taxonomy.tsv.gz"))
    species = [name for _, _, rank, name, _ in taxa if rank in ("species", "genus") and " sp." not in name]
    lists = {
        "chemical": [
            mesh["drug"],
            mesh["class"],
            mesh["chemical"],
            listed(data, "chebi") + listed(data, "chemidplus"),
        ],
        "disease": [mesh["disease"], mesh["rare disease"]],
        "gene": [symbols, gene_names, mesh["protein"]],
        "species": [species, mesh["organism"] + [common for *_, common in taxa if common]],
        "cell_line": [[name for _, name, _ in table(data, "cellosaurus-names.tsv.gz") if not name.isdigit()]],
        "mutation": [names.split() for names in AMINO_ACIDS],
    }
    return lists, [mesh["other"]]


def _mesh_lists(data: Path) -> dict[str, list[str]]:
    trees = {row[0]: row[2].split("|") for row in table(data, "mesh-descriptors.tsv.gz")}
    drugs = {identifier for identifier, _ in table(data, "mesh-actions.tsv.gz")}
    lists = defaultdict(list)
    for identifier, _, term, *_ in table(data, "mesh-terms.tsv.gz"):
        for kind in _kinds(trees.get(identifier, []), identifier in drugs):
            lists[kind].append(_uninverted(term))
    for identifier, name, terms, headings in table(data, "mesh-supplementary.tsv.gz"):
        above = [tree for heading in headings.split("|") for tree in trees.get(heading, [])]
        is_protein = _PROTEIN_NAME.search(name)
        for kind in ["protein"] if is_protein else _kinds(above, identifier in drugs or name.endswith("mab")):
            names = [name, *filter(None, terms.split("|"))]
            if not is_protein or re.search("human|mouse|rat$", name):
                kind = {"disease": "rare disease", "class": "chemical"}.get(kind, kind)
                lists[kind] += [_uninverted(_PROTEIN_NAME.sub("", name)) for name in names]
    return lists


def _kinds(trees: list[str], is_drug: bool) -> set[str]:
    kinds = {"drug"} if is_drug else set()
    for tree in trees:
        for kind, roots in (
            ("disease", DISEASE_TREES),
            ("protein", PROTEIN_TREES),
            ("class", ACTION_TREE),
            ("chemical", "D"),
            ("organism", "B"),
            ("other", OTHER_TREES),
        ):
            if tree.startswith(roots):
                kinds.add(kind)
                break
    return kinds


def _uninverted(term: str) -> str:
    """MeSH files "Gingival Neoplasms" under "Neoplasms, Gingival" too."""
    return " ".join(reversed(term.split(", "))) if ", " in term else term


def _gene_lists(data: Path) -> tuple[list[str], list[str]]:
    symbols, names = [], []
    for species in ("Homo_sapiens", "Mus_musculus"):
        for row in table(data, f"{species}.gene_info.gz"):
            symbol, synonyms, description, kind, others = row[2], row[4], row[8], row[9], row[13]
            if kind in ("protein-coding", "ncRNA") and not re.match(r"LOC\d|Gm\d|LINC\d", symbol):
                symbols += [symbol, *synonyms.split("|")]
                names += [description, *others.split("|")]
    return symbols, names


def with_other_drugs(documents: Sequence[Annotated], drugs: Sequence[str]) -> list[Annotated]:
    """Made-up copies of the texts in which each drug has another's name.

    The corpora seldom name a brand or an antibody, and these teach the model to trust its list of drugs.
    """
    random, known = Random(0), set(map(str.lower, drugs))
    words = sorted({name for name in drugs if name.isalpha() and len(name) > 4})
    biologics = sorted({name.lower() for name in drugs if re.fullmatch(_BIOLOGIC, name.lower())})

    def another() -> str:
        word = random.choice(words)
        forms = (
            word.lower(),
            word.capitalize(),
            word.capitalize() + random.choice("®™"),
            random.choice(biologics),
        )
        return random.choices(forms, (1, 3, 1, 2))[0]

    copies: list[Annotated] = []
    for text, spans in documents:
        pieces, moved, done, shift = [], [], 0, 0
        for start, end, label in sorted(spans):
            if start < done:
                continue
            old = text[start:end]
            new = another() if label == CHEMICAL and old.lower() in known and len(old) > 5 else old
            pieces += [text[done:start], new]
            moved.append((start + shift, start + shift + len(new.rstrip("®™")), label))
            done, shift = end, shift + len(new) - len(old)
        copies.append(("".join([*pieces, text[done:]]), moved))
    return copies
