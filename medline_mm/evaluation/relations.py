"""Scoring relations as BioRED does: each text's set of unordered pairs, without and with their types."""

from collections.abc import Callable, Iterable, Sequence

from medline_mm.annotate.relations import given_tables, gold_relations, span_identifiers
from medline_mm.concepts.vocabulary.reader import Vocabulary
from medline_mm.evaluation.ner import Counts
from medline_mm.relations.finder import find_relations
from medline_mm.relations.model import RelationModel
from medline_mm.text.document import Document, Relation
from medline_mm.text.labels import MUTATION, usual_label

Claim = tuple[int, frozenset[str], frozenset[str], str]  # a text, two identifiers, their labels and a type


def given_entities(documents: Sequence[Document], model: RelationModel) -> list[Document]:
    """The documents with the model's relations among their own spans."""
    found: list[list[Relation]] = [[] for _ in documents]
    for row in find_relations(model, *given_tables(documents)).to_pylist():
        found[row["document"]].append(Relation(row["subject"], row["object"], row["type"], row["score"]))
    return [document._replace(relations=own) for document, own in zip(documents, found, strict=True)]


def claims(documents: Iterable[Document], vocabulary: Vocabulary | None = None) -> set[Claim]:
    """A merged identifier stands for the current one."""

    def current(identifier: str) -> str:
        concept = vocabulary.find(identifier) if vocabulary else None
        return vocabulary.identifiers[concept] if vocabulary and concept is not None else identifier

    found = set()
    for index, document in enumerate(documents):
        labels = {
            identifier: usual_label(span.label)
            for span, written in zip(document.spans, span_identifiers(document), strict=True)
            for identifier in [link.identifier for link in span.links or ()] or written
        }
        is_gold = any(relation.score is None for relation in document.relations)
        for *ends, name in (
            relation[:3] for relation in (gold_relations(document) if is_gold else document.relations)
        ):
            found.add(
                (index, frozenset(map(current, ends)), frozenset(labels.get(end, "") for end in ends), name)
            )
    return found


def score_claims(gold: set[Claim], found: set[Claim], is_linked: bool) -> dict[str, Counts]:
    """A corpus of one type is silent on the others, and on pairs of other kinds than its own."""
    types, kinds = {claim[3] for claim in gold}, {claim[2] for claim in gold}
    if len(types) == 1:
        found = {claim for claim in found if claim[3] in types and claim[2] in kinds}
    # As for links: the corpora know a chemical only by MeSH.
    found = {
        claim for claim in found if not (is_linked and any(end.startswith("CHEBI:") for end in claim[1]))
    }

    def counted(is_wanted: Callable[[Claim], bool], with_type: bool) -> Counts:
        wanted, given = (
            {(*claim[:2], claim[3] * with_type) for claim in own if is_wanted(claim)} for own in (gold, found)
        )
        return Counts(len(wanted), len(given), len(wanted & given), len(wanted & given))

    def has_no_mutation(claim: Claim) -> bool:
        return MUTATION not in claim[2]

    scores = {"pairs": counted(bool, False), "with type": counted(bool, True)}
    if is_linked and not all(map(has_no_mutation, gold)):
        scores["pairs, less mutations"] = counted(has_no_mutation, False)
        scores["with type, less mutations"] = counted(has_no_mutation, True)
    for name in sorted(types) if len(types) > 1 else ():
        scores[f"  {name}"] = counted(lambda claim, name=name: claim[3] == name, True)  # type: ignore[misc]
    return scores
