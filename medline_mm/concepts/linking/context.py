"""Weighing candidates by the rest of their document: the second of the model's two steps.

A question is one name in one document, with all that decides its concept. Arrays have an entry for each
candidate of each question.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from medline_mm.concepts.linking.candidates import HUMAN, Candidate, Query
from medline_mm.concepts.vocabulary.reader import Vocabulary
from medline_mm.sequence.reranking.reranker import LOGIT_SCALE
from medline_mm.text.labels import GENE

# Organisms whose own genes papers discuss. A virus or a bacterium in a text seldom owns the genes beside it.
LABORATORY_TAXA = frozenset(
    (9606, 10090, 10116, 9823, 9913, 9615, 9986, 9940, 9544, 10141, 9031, 8355, 7955, 7227, 6239, 4932, 3702)
)
_OF_ANY, _OF_GENES = 5, 11
CONTEXT_FEATURES = _OF_ANY + _OF_GENES


class Question(NamedTuple):
    document: int
    query: Query
    sentence_taxon: int = 0  # for a gene, the nearest species in its sentence


class Rows(NamedTuple):
    questions: np.ndarray
    concepts: np.ndarray
    methods: list[str]
    features: np.ndarray


def _logit(probabilities: np.ndarray) -> np.ndarray:
    return np.log((probabilities + 0.003) / (1.003 - probabilities)) / LOGIT_SCALE


def _group_sums(groups: np.ndarray, values: np.ndarray) -> np.ndarray:
    """For each entry, the sum over its group."""
    _, numbers = np.unique(groups, return_inverse=True)
    return np.bincount(numbers, values)[numbers]


def context_rows(
    questions: Sequence[Question],
    candidates: Sequence[Sequence[Candidate]],
    species: Mapping[int, Counter[int]],
    vocabulary: Vocabulary,
) -> Rows:
    """`species` counts each document's mentions of each taxon. There must be at least one candidate."""
    concept_list, methods, cases, by_name = zip(*chain.from_iterable(candidates), strict=True)
    concepts, same_case, probabilities = np.array(concept_list), np.array(cases), np.array(by_name)
    owners = np.repeat(np.arange(len(questions)), list(map(len, candidates)))
    documents = np.array([question.document for question in questions])[owners] << 32
    is_gene = np.array([question.query.label == GENE for question in questions])[owners]
    taxa = vocabulary.arrays["taxon"].to_numpy()[concepts].astype(np.int64) * is_gene

    rivals = _group_sums(owners << 32 | taxa, probabilities) - probabilities
    # Other names for the same concept speak for it, but not the same name in another sentence.
    numbers: dict[Query, int] = {}
    queries = np.array([numbers.setdefault(question.query, len(numbers)) for question in questions])[owners]
    _, asked = np.unique(documents | queries, return_inverse=True)
    repeats = _group_sums(asked << 32 | concepts, np.ones(len(owners)))
    support = _group_sums(documents | concepts, probabilities / repeats) - probabilities
    columns = [
        _logit(probabilities),
        np.minimum(rivals, 2),
        probabilities / (probabilities + rivals + 1e-6),
        np.minimum(support, 1.5),
        is_gene,
    ]
    of_genes = np.zeros((_OF_GENES, len(owners)))
    if len(genes := np.flatnonzero(is_gene)):
        # Human symbols are in capitals and rodents' are not, so the way in which a text writes them tells.
        cased = probabilities * same_case * is_gene
        of_genes[0] = _group_sums(documents | taxa, cased) / (_group_sums(documents, cased) + 1) * is_gene
        of_genes[1] = same_case * is_gene
        own = [questions[owner] for owner in owners[genes].tolist()]
        of_genes[2:, genes] = _species_features(own, taxa[genes].tolist(), species, set(vocabulary.gene_taxa))
    return Rows(owners, concepts, list(methods), np.vstack([*columns, of_genes]).T.astype(np.float32))


def _species_features(
    questions: Sequence[Question],
    taxa: Sequence[int],
    species: Mapping[int, Counter[int]],
    with_genes: set[int],
) -> np.ndarray:
    known: dict[tuple[int, int, int], tuple[float, ...]] = {}
    rows = []
    for (document, _, nearest), taxon in zip(questions, taxa, strict=True):
        if (document, nearest, taxon) not in known:
            counts = species.get(document) or Counter()
            total = counts.total() + 0.5
            if not taxon:  # a gene of the user's own, which may be of any species
                nearest_own, counts, own = 0, Counter({HUMAN: 1}), HUMAN
                total = 1.5
            else:
                nearest_own, own = nearest, taxon
            known[document, nearest, taxon] = (
                own == HUMAN,
                counts[own] > 0,
                2 * counts[own] / total,
                2 * (counts.total() - counts[own]) / total,
                2 * sum(count for other, count in counts.items() if other not in with_genes | {own}) / total,
                next(iter(counts), 0) == own,  # the first to be named is often the subject of the study
                not counts,
                nearest_own == own,
                nearest_own not in (0, own),
            )
        rows.append(known[document, nearest, taxon])
    return np.array(rows).T
