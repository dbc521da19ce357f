"""BioRED's types of relation, and the plain verbs for them."""

from medline_mm.text.labels import CHEMICAL, DISEASE, GENE, MUTATION

ASSOCIATION, POSITIVE, NEGATIVE, BIND, COTREATMENT, COMPARISON, DRUG_INTERACTION, CONVERSION = TYPES = (
    "association",
    "positive_correlation",
    "negative_correlation",
    "bind",
    "cotreatment",
    "comparison",
    "drug_interaction",
    "conversion",
)
# A relation's subject is of the kind that comes first here. Within a kind, it has the lower identifier.
RELATED_KINDS = (CHEMICAL, MUTATION, GENE, DISEASE)

# By type and the object's label, where the subject is a chemical.
CHEMICALS_VERBS = {
    (POSITIVE, DISEASE): "causes",
    (NEGATIVE, DISEASE): "treats",
    (POSITIVE, GENE): "stimulates",
    (NEGATIVE, GENE): "inhibits",
}
NEUTRAL_VERBS = {
    ASSOCIATION: "is associated with",
    POSITIVE: "correlates positively with",
    NEGATIVE: "correlates negatively with",
    BIND: "binds",
    COTREATMENT: "is given with",
    COMPARISON: "is compared with",
    DRUG_INTERACTION: "interacts with",
    CONVERSION: "converts to or from",
}
CAVEAT = (
    "Relations are claims that a machine has read, not established facts. In test abstracts, "
    "about half were between concepts that the text relates, and 38% also had the right type."
)


def usual_type(written: str) -> str:
    """BC5CDR's one type says that a chemical induces a disease."""
    name = written.strip().lower().replace(" ", "_").replace("-", "_")
    return POSITIVE if name == "cid" else name


def ncbi_relation(name: str) -> str:
    return name.title() if name in TYPES else name


def verb_of(name: str, subject_label: str | None, object_label: str | None) -> str:
    verb = CHEMICALS_VERBS.get((name, object_label or "")) if subject_label == CHEMICAL else None
    return verb or NEUTRAL_VERBS.get(name, name.replace("_", " "))


def type_or_verb(typed: str) -> str | None:
    """As the table has it. A verb may lack its s."""
    name = usual_type(typed)
    verbs = {usual_type(verb): verb for verb in (*CHEMICALS_VERBS.values(), *NEUTRAL_VERBS.values())}
    return name if name in TYPES else verbs.get(name) or verbs.get(f"{name}s")
