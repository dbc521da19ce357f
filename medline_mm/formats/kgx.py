"""A knowledge graph as KGX's two tables, in the terms of the Biolink Model."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from medline_mm.text.document import one_line
from medline_mm.text.labels import CHEMICAL, DISEASE, GENE, MUTATION

Row = Mapping[str, Any]

_CATEGORIES = {
    CHEMICAL: "ChemicalEntity",
    DISEASE: "DiseaseOrPhenotypicFeature",
    GENE: "Gene",
    MUTATION: "SequenceVariant",
}
# Biolink keeps plain `treats` for established uses, and has this one for what a text has been read to say.
_PREDICATES = {
    "causes": "causes",
    "treats": "treats_or_applied_or_studied_to_treat",
    "stimulates": "affects",
    "inhibits": "affects",
    "is associated with": "associated_with",
    "correlates positively with": "positively_correlated_with",
    "correlates negatively with": "negatively_correlated_with",
    "binds": "physically_interacts_with",
    "interacts with": "interacts_with",
}
_DIRECTIONS = {"stimulates": "increased", "inhibits": "decreased"}


def node_lines(concepts: Iterable[Row]) -> Iterator[str]:
    yield "id\tcategory\tname\txref\tprovided_by\n"
    for row in concepts:
        category = f"biolink:{_CATEGORIES.get(row['label'], 'NamedThing')}"
        yield _line(row["identifier"], category, row["name"], "|".join(row["xrefs"]), "medline-mm")


def edge_lines(claims: Iterable[Row]) -> Iterator[str]:
    yield _line(
        *("id", "subject", "predicate", "object", "qualified_predicate", "object_aspect_qualifier"),
        *("object_direction_qualifier", "original_predicate", "publications", "has_confidence_score"),
        *("knowledge_level", "agent_type", "primary_knowledge_source"),
    )
    for row in claims:
        direction = _DIRECTIONS.get(row["verb"])
        yield _line(
            f"{row['subject']}--{row['type']}--{row['object']}",
            row["subject"],
            f"biolink:{_PREDICATES.get(row['verb'], 'related_to')}",
            row["object"],
            *(("biolink:causes", "activity_or_abundance", direction) if direction else ("", "", "")),
            row["type"],
            "|".join(f"PMID:{pmid}" for pmid in row["pmids"] if pmid > 0),
            str(row["score"]),
            *("not_provided", "text_mining_agent", "infores:medline-mm"),
        )


def _line(*cells: str) -> str:
    return "\t".join(map(one_line, cells)) + "\n"
