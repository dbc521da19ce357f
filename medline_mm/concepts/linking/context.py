"""Weighing candidates by the rest of their document: the second of the model's two steps.

A question is one name in one document, with all that decides its concept. Arrays have an entry for each
candidate of each question.
"""

from collections.abc import Collection, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from medline_mm.concepts.linking.candidates import HUMAN, Candidate, Query
from medline_mm.concepts.linking.questions import spread
from medline_mm.concepts.vocabulary.reader import Vocabulary
from medline_mm.sequence.hashing.table import index_in, number_distinct
from medline_mm.sequence.reranking.reranker import LOGIT_SCALE
from medline_mm.text.labels import GENE

# Organisms whose own genes papers discuss. A virus or a bacterium in a text seldom owns the genes beside it.
LABORATORY_TAXA = frozenset(
    (9606, 10090, 10116, 9823, 9913, 9615, 9986, 9940, 9544, 10141, 9031, 8355, 7955, 7227, 6239, 4932, 3702)
)
_OF_ANY, _OF_GENES = 5, 11
CONTEXT_FEATURES = _OF_ANY + _OF_GENES
# A gene of the user's own has no taxon. It counts as a human gene in a text that names humans once.
_OF_ANY_SPECIES = np.array([1, 1, 2 / 1.5, 0, 0, 1, 0, 0, 0])


class Questions(NamedTuple):
    documents: np.ndarray
    queries: np.ndarray  # indexes into `distinct`
    sentence_taxa: np.ndarray  # for a gene, the nearest species in its sentence; or 0
    distinct: Sequence[Query]


class Species(NamedTuple):
    """Each time that a document names a taxon, in the order in which it does."""

    documents: np.ndarray
    taxa: np.ndarray


class Rows(NamedTuple):
    questions: np.ndarray
    concepts: np.ndarray
    methods: pa.Array
    features: np.ndarray


def _logit(probabilities: np.ndarray) -> np.ndarray:
    return np.log((probabilities + 0.003) / (1.003 - probabilities)) / LOGIT_SCALE


def _group_sums(groups: np.ndarray, values: np.ndarray) -> np.ndarray:
    """For each entry, the sum over its group."""
    numbers, _ = number_distinct(groups)
    return np.bincount(numbers, values)[numbers]


def context_rows(
    questions: Questions, candidates: Sequence[Sequence[Candidate]], species: Species, vocabulary: Vocabulary
) -> Rows:
    """`candidates` has those of each distinct query. There must be at least one."""
    owners, rows = spread(np.fromiter(map(len, candidates), np.int64), questions.queries)
    concept_list, methods, cases, by_name = zip(*chain.from_iterable(candidates), strict=True)
    concepts, same_case, probabilities = (np.array(own)[rows] for own in (concept_list, cases, by_name))
    documents, queries = questions.documents[owners] << 32, questions.queries[owners]
    is_gene = np.array([query.label == GENE for query in questions.distinct])[queries]
    taxa = vocabulary.arrays["taxon"].to_numpy()[concepts].astype(np.int64) * is_gene

    rivals = _group_sums(owners << 32 | taxa, probabilities) - probabilities
    # Other names for the same concept speak for it, but not the same name in another sentence.
    repeats = _group_sums(documents | rows, np.ones(len(owners)))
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
        asked = documents[genes] >> 32, questions.sentence_taxa[owners[genes]], taxa[genes]
        of_genes[2:, genes] = _species_features(*asked, species, vocabulary.gene_taxa)
    features = np.vstack([*columns, of_genes]).T.astype(np.float32)
    return Rows(owners, concepts, pa.array(methods, pa.string()).take(rows), features)


def _species_features(
    documents: np.ndarray,
    nearest: np.ndarray,
    taxa: np.ndarray,
    species: Species,
    with_genes: Collection[int],
) -> np.ndarray:
    """[feature, candidate]"""
    size = max(documents.max(), species.documents.max(initial=0)) + 1
    named = species.documents << 32 | species.taxa
    counts = np.r_[_group_sums(named, np.ones(len(named))), 0][index_in(named, documents << 32 | taxa)]
    totals = np.bincount(species.documents, minlength=size)[documents]
    is_foreign = ~np.isin(species.taxa, list(with_genes))
    foreign = np.bincount(species.documents, is_foreign, size)[documents] - counts * ~np.isin(
        taxa, list(with_genes)
    )
    firsts = np.r_[species.taxa, 0][index_in(species.documents, documents)]
    features = [
        taxa == HUMAN,
        counts > 0,
        2 * counts / (totals + 0.5),
        2 * (totals - counts) / (totals + 0.5),
        2 * foreign / (totals + 0.5),
        firsts == taxa,  # the first to be named is often the subject of the study
        totals == 0,
        nearest == taxa,
        (nearest != 0) & (nearest != taxa),
    ]
    return np.where(taxa > 0, features, _OF_ANY_SPECIES[:, None])
