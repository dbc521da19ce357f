"""The six kinds of entity, and what corpora and NCBI's tools call them."""

from collections.abc import Collection

CHEMICAL, DISEASE, GENE, SPECIES, MUTATION, CELL_LINE = KINDS = (
    "chemical",
    "disease",
    "gene",
    "species",
    "mutation",
    "cell_line",
)

_NCBI_TYPES = dict(zip(KINDS, ("Chemical", "Disease", "Gene", "Species", "Variant", "CellLine"), strict=True))
_SYNONYMS = {
    CHEMICAL: "chem chemicals chemicalentity chebi simple_chemical",
    DISEASE: "diseaseorphenotypicfeature specificdisease diseaseclass modifier compositemention",
    GENE: "geneorgeneproduct familyname gene-y gene-n",
    SPECIES: "organismtaxon",
    MUTATION: "sequencevariant variant dnamutation proteinmutation snp dnaallele proteinallele acidchange "
    "othermutation",
    CELL_LINE: "cellline",
}
_USUAL = {synonym: kind for kind, synonyms in _SYNONYMS.items() for synonym in (kind, *synonyms.split())}


def usual_label(label: str) -> str:
    """One of the six kinds if the label is a known name for it, in any letter case. Any other is kept."""
    return _USUAL.get(label.lower(), label)


def spelled_as(label: str, known: Collection[str]) -> str:
    """The known label that means the same, in any letter case, or else the label itself."""
    same = (other for other in sorted(known) if usual_label(other).lower() == usual_label(label).lower())
    return label if label in known else next(same, label)


def ncbi_type(label: str, model_labels: Collection[str]) -> str:
    """As NCBI's tools spell it. Only a model with all six kinds means by the other five what they mean."""
    return _NCBI_TYPES[label] if label == CHEMICAL or set(model_labels) == set(KINDS) else label


def other_kinds(model_labels: Collection[str]) -> set[str]:
    """The labels that a list of chemicals says nothing of, in a model that tells chemicals from them."""
    return set(model_labels) & (set(KINDS) - {CHEMICAL}) if CHEMICAL in model_labels else set()
