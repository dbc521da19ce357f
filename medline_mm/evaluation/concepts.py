"""Scoring links to concepts: on a corpus's own spans, and as each text's set of identifiers from raw text."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from medline_mm.annotate.concepts import with_concepts
from medline_mm.annotate.given import given_mentions
from medline_mm.annotate.passages import document_passages
from medline_mm.annotate.sentences import Sentences
from medline_mm.concepts.linking.linker import ConceptLinker
from medline_mm.concepts.vocabulary.reader import Vocabulary
from medline_mm.evaluation.ner import Counts
from medline_mm.text.document import Document, Link, Span
from medline_mm.text.identifiers import read_identifiers
from medline_mm.text.labels import CHEMICAL, DISEASE, GENE, MUTATION, SPECIES, usual_label

SET_LABELS = (CHEMICAL, DISEASE, GENE, SPECIES)


@dataclass
class SpanScores:
    """Verdicts on the spans that have one identifier, which the vocabulary has."""

    by_label: dict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    by_method: dict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    mistakes: Counter[tuple[str, ...]] = field(default_factory=Counter)
    scored: list[tuple[float, bool]] = field(default_factory=list)  # each link's score and truth


def gold_identifiers(span: Span, vocabulary: Vocabulary) -> set[str]:
    """A merged identifier stands for the current one."""
    found = ((one, vocabulary.find(one)) for one in read_identifiers(span.identifier, span.label))
    return {written if concept is None else vocabulary.identifiers[concept] for written, concept in found}


def score_spans(documents: Sequence[Document], linker: ConceptLinker) -> SpanScores:
    passages, vocabulary, scores = document_passages(documents), linker.vocabulary, SpanScores()
    linked = with_concepts(*given_mentions(documents, passages), Sentences(passages), linker)
    spans = (span for document in documents for span in document.spans)
    for span, row in zip(spans, linked.select(["name", "links"]).to_pylist(), strict=True):
        gold, label = gold_identifiers(span, vocabulary), usual_label(span.label)
        if len(gold) != 1 or label == MUTATION or (concept := vocabulary.find(min(gold))) is None:
            continue
        links = [Link(**link) for link in row["links"]]
        verdict = "right" if {link.identifier for link in links} == gold else "wrong" if links else "unlinked"
        scores.by_label[label][verdict] += 1
        for link in links[:1]:
            scores.by_method[link.method][verdict] += 1
            scores.scored.append((link.score or 0, verdict == "right"))
        if verdict != "right":
            method, name = (links[0].method, links[0].preferred_name) if links else ("", "")
            scores.mistakes[row["name"], label, method, name, vocabulary.names[concept]] += 1
    return scores


def score_sets(
    gold: Sequence[Document], found: Iterable[Document], vocabulary: Vocabulary
) -> dict[str, Counts]:
    """For each of the `SET_LABELS` that the gold has, and for all. Links to ChEBI alone are not scored."""
    marked = {usual_label(span.label) for document in gold for span in document.spans}
    sizes: dict[str, Counter[str]] = {label: Counter() for label in SET_LABELS if label in marked}
    for document, tagged in zip(gold, found, strict=True):
        for label, size in sizes.items():
            own = [span for span in document.spans if usual_label(span.label) == label]
            wanted = {one for span in own for one in gold_identifiers(span, vocabulary)}
            links = (
                link for span in tagged.spans if usual_label(span.label) == label for link in span.links or ()
            )
            given = {link.identifier for link in links if link.lexicon != "CHEBI"}
            size.update(gold=len(wanted), predicted=len(given), right=len(wanted & given))
    sizes["all"] = sum(sizes.values(), Counter())
    return {
        label: Counts(own["gold"], own["predicted"], own["right"], own["right"])
        for label, own in sizes.items()
    }
