"""Fitting the linking model to annotated documents. Each is weighed with the senses of the other folds."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from medline_mm.concepts.linking.candidates import Weigher
from medline_mm.concepts.linking.context import CONTEXT_FEATURES, Rows
from medline_mm.concepts.linking.linker import ConceptLinker
from medline_mm.concepts.linking.matching import Matcher
from medline_mm.concepts.linking.model import LinkingModel
from medline_mm.concepts.linking.questions import Asker, Definition, Mentions
from medline_mm.concepts.linking.senses import Senses, bag_of, sense_keys, sense_of
from medline_mm.concepts.vocabulary.reader import Vocabulary
from medline_mm.names.spelling import spelling_key
from medline_mm.sequence.reranking.reranker import LOGIT_SCALE, Reranker
from medline_mm.support.progress import progress
from medline_mm.text.labels import CHEMICAL, MUTATION

FOLDS = 5
CUTOFF = 0.15


class Annotated(NamedTuple):
    """Some documents. `gold` has each mention's identifiers, or None if it is there only as context."""

    mentions: Mentions
    definitions: Sequence[Definition]
    gold: Sequence[frozenset[str] | None]


def train_linker(data: Annotated, vocabulary: Vocabulary) -> LinkingModel:
    concepts = [
        None if own is None else {concept for concept in map(vocabulary.find, own) if concept is not None}
        for own in data.gold
    ]
    pairs = list(_sense_pairs(data, concepts, vocabulary))
    folds = [
        (
            np.flatnonzero(data.mentions.documents % FOLDS == fold),
            Senses.counted(pair[1:] for pair in set(pairs) if pair[0] % FOLDS != fold),
        )
        for fold in range(FOLDS)
    ]

    def is_judged(concept: int) -> bool:
        """The corpora know a chemical only by MeSH, so any other identifier would always count as wrong."""
        return vocabulary.label(concept) != CHEMICAL or vocabulary.identifiers[concept].startswith("MESH:")

    rows, right = [], []
    for indexes, senses in progress("Weighing names", folds):
        weigher = Weigher(Matcher(vocabulary, senses), None)
        owners, queries, distinct = Asker(data.mentions.take(indexes), data.definitions, weigher).ask()
        asked = {
            (data.mentions.documents[index], distinct[query]): concepts[index] or set()
            for index, query in zip(indexes[owners].tolist(), queries.tolist(), strict=True)
            if concepts[index] or data.gold[index] == frozenset()
        }
        for (_, query), gold in asked.items():
            wanted = {sense_of(vocabulary, concept) for concept in gold}
            for concept, _, _, row in weigher.evidence(query):
                if is_judged(concept):
                    rows.append(row)
                    right.append(sense_of(vocabulary, concept) in wanted)
    by_name = Reranker.fit(np.array(rows, np.float32), np.array(right))

    features, right = [], []

    def observe(mentions: np.ndarray, questions: np.ndarray, found: Rows) -> None:
        golds = {
            number: concepts[indexes[at]] for at, number in zip(mentions, questions.tolist(), strict=True)
        }
        for row, (number, concept) in enumerate(
            zip(found.questions.tolist(), found.concepts.tolist(), strict=True)
        ):
            if (gold := golds[number]) is not None and is_judged(concept):
                features.append(found.features[row])
                right.append(concept in gold)

    # Species are linked first, and until there is a second step the first one's word is taken for them.
    trusting = Reranker(np.pad([[float(LOGIT_SCALE)]], ((0, CONTEXT_FEATURES), (0, 0))), np.empty(0))
    for indexes, senses in progress("Weighing contexts", folds):
        linker = ConceptLinker(vocabulary, LinkingModel(senses, by_name, trusting, 0.5, (1, 1)), observe)
        linker.link(data.mentions.take(indexes), data.definitions)
    in_context = Reranker.fit(np.array(features), np.array(right))
    model = LinkingModel(Senses.counted(pair[1:] for pair in set(pairs)), by_name, in_context, CUTOFF, (1, 0))
    return model._replace(gene_of_mutation=_gene_of_mutation(data, ConceptLinker(vocabulary, model)))


def _sense_pairs(
    data: Annotated, concepts: Sequence[set[int] | None], vocabulary: Vocabulary
) -> Iterator[tuple[int, int, int]]:
    """A document, a key and a sense. A name that lists several things is no name of any."""
    named = map(data.mentions.distinct.__getitem__, data.mentions.names.tolist())
    documents = data.mentions.documents.tolist()
    for document, (name, label), gold, own in zip(documents, named, data.gold, concepts, strict=True):
        if own and gold and label != MUTATION:
            senses = {sense_of(vocabulary, concept) for concept in own}
            keys = (
                sense_keys(name, label, spelling_key(name), bag_of(name, label)) if len(senses) == 1 else ()
            )
            for sense in senses:
                yield from ((document, key, sense) for key in {0, *keys})


def _gene_of_mutation(data: Annotated, linker: ConceptLinker) -> tuple[float, float]:
    """The gold of a mutation is its gene. The linker's scores must be 1 for a gene beside it, and else 0."""
    right, total = np.ones(2), np.full(2, 2.0)
    for link in linker.link(data.mentions, data.definitions).to_pylist():
        if link["method"] == "mutation" and (gold := data.gold[link["mention"]]):
            total[int(not link["score"])] += 1
            right[int(not link["score"])] += f"NCBIGene:{link['identifier'].split(':')[1]}" in gold
    beside, elsewhere = (right / total).round(2).tolist()
    return beside, min(beside, elsewhere)
