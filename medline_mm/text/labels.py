"""The six kinds of entity, and what corpora and NCBI's tools call them."""

CHEMICAL, DISEASE, GENE, SPECIES, MUTATION, CELL_LINE = KINDS = (
    "chemical",
    "disease",
    "gene",
    "species",
    "mutation",
    "cell_line",
)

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
