"""Linking the mentions of a batch of documents: species before genes, and genes before their mutations."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from medline_mm.concepts.linking.candidates import Weigher
from medline_mm.concepts.linking.context import LABORATORY_TAXA, Questions, Rows, Species, context_rows
from medline_mm.concepts.linking.matching import Matcher
from medline_mm.concepts.linking.model import LinkingModel
from medline_mm.concepts.linking.mutation_links import mutation_links
from medline_mm.concepts.linking.questions import Asked, Asker, Definition, Mentions, nearest_in_sentence
from medline_mm.concepts.vocabulary.reader import Vocabulary
from medline_mm.formats.lexicons.terms import MESH
from medline_mm.sequence.hashing.table import index_in, number_distinct
from medline_mm.support.odds import expit, logit
from medline_mm.text.document import Link
from medline_mm.text.labels import CELL_LINE, GENE, MUTATION, SPECIES

# No annotated corpus has headings, so what one is worth was set by hand: it multiplies the odds by seven.
HEADING_LOGIT = 2.0
_TAXA_OF_HEADINGS = {"MESH:D006801": 9606, "MESH:D051379": 10090, "MESH:D051381": 10116}

_TYPES = {"ambiguous": pa.bool_(), "score": pa.float64()}
LINK_ROWS = pa.schema(
    [("mention", pa.int64()), *((name, _TYPES.get(name, pa.string())) for name in Link._fields)]
)
# Is shown some mentions, the index of each one's question, and the questions' candidates. For training.
Observer = Callable[[np.ndarray, np.ndarray, Rows], None]


class Headings(NamedTuple):
    """Those that NLM gave some documents."""

    documents: np.ndarray
    identifiers: pa.Array

    @classmethod
    def of(cls, pairs: Iterable[tuple[int, str]] = ()) -> "Headings":
        documents, identifiers = list(zip(*pairs, strict=True)) or ((), ())
        return cls(np.array(documents, np.int64), pa.array(identifiers, pa.string()))


NO_HEADINGS = Headings.of()


class ConceptLinker:
    def __init__(self, vocabulary: Vocabulary, model: LinkingModel, observe: Observer | None = None) -> None:
        self.vocabulary, self._model, self._observe = vocabulary, model, observe
        self.has_mesh = any(source["name"].startswith(MESH) for source in vocabulary.sources)
        self.weigher = Weigher(Matcher(vocabulary, model.senses), model.by_name)
        self._gene_taxa = {f"NCBITaxon:{taxon}": taxon for taxon in (*LABORATORY_TAXA, *vocabulary.gene_taxa)}
        for taxon in vocabulary.gene_taxa:  # yeast's genes are filed under a strain
            strain = vocabulary.find(f"NCBITaxon:{taxon}")
            for parent, _ in vocabulary.parents(strain) if strain is not None else ():
                if (
                    " " in vocabulary.names[parent]
                    and int(vocabulary.identifiers[parent][10:]) not in vocabulary.gene_taxa
                ):
                    self._gene_taxa[vocabulary.identifiers[parent]] = taxon

    def link(
        self, mentions: Mentions, definitions: Iterable[Definition], headings: Headings = NO_HEADINGS
    ) -> pa.Table:
        """`LINK_ROWS` in the order of their mentions: none, one, or one for each part of a list."""
        asked = Asker(mentions, definitions, self.weigher).ask()
        is_gene, is_mutation = (mentions.are(label)[asked.mentions] for label in (GENE, MUTATION))
        nothing = np.empty(0, np.int64)
        others, concepts = self._answer(
            mentions,
            _only(asked, ~is_gene & ~is_mutation),
            (nothing, nothing),
            Species(nothing, nothing),
            headings,
        )
        places, taxa = self._named_taxa(mentions, others, concepts)
        indexed = _indexed_species(headings)
        species = Species(np.r_[mentions.documents[places], indexed.documents], np.r_[taxa, indexed.taxa])
        genes, _ = self._answer(mentions, _only(asked, is_gene), (places, taxa), species, NO_HEADINGS)
        owners = genes["mention"].to_numpy()
        single = genes.filter(np.bincount(owners)[owners] == 1)
        mutations = [
            {"mention": index, **link._asdict()}
            for index, link in mutation_links(mentions, single, self._model.gene_of_mutation)
        ]
        links = pa.concat_tables([others, genes, pa.Table.from_pylist(mutations, LINK_ROWS)])
        return links.take(links["mention"].to_numpy().argsort(kind="stable"))

    def _answer(
        self,
        mentions: Mentions,
        asked: Asked,
        named_taxa: tuple[np.ndarray, np.ndarray],
        species: Species,
        headings: Headings,
    ) -> tuple[pa.Table, np.ndarray]:
        """The links, and the concept of each."""
        candidates = self.weigher.candidates(asked.distinct)
        if not any(candidates):
            return LINK_ROWS.empty_table(), np.empty(0, np.int64)
        documents, (places, taxa) = mentions.documents[asked.mentions], named_taxa
        nearest = np.r_[taxa, 0][nearest_in_sentence(mentions, asked.mentions, places)]
        in_documents = number_distinct(documents << 32 | asked.queries)[0].astype(np.int64)
        numbers, firsts = number_distinct(in_documents << 32 | nearest)
        questions = Questions(documents[firsts], asked.queries[firsts], nearest[firsts], asked.distinct)
        rows = context_rows(questions, candidates, species, self.vocabulary)
        if self._observe:
            self._observe(asked.mentions, numbers, rows)
        scores = self._scores(questions, rows, headings)
        order = np.lexsort((-scores, rows.questions))
        best = order[np.diff(rows.questions[order], prepend=-1) > 0]
        best = best[scores[best] > self._model.cutoff]
        chosen = np.r_[best, -1][index_in(rows.questions[best], numbers)]
        owners, chosen = asked.mentions[chosen >= 0], chosen[chosen >= 0]
        _, once = number_distinct(owners << 32 | rows.concepts[chosen])  # two parts may name one concept
        owners, chosen = owners[once], chosen[once]
        methods = pc.if_else(np.bincount(asked.mentions)[owners] > 1, "list", rows.methods.take(chosen))
        described = self._described(rows.concepts[chosen])
        columns = [owners, *described, methods, np.zeros(len(owners), bool), scores[chosen].round(4)]
        return pa.table(columns, LINK_ROWS.names).cast(LINK_ROWS), rows.concepts[chosen]

    def _scores(self, questions: Questions, rows: Rows, headings: Headings) -> np.ndarray:
        scores = self._model.in_context(rows.features)
        if not len(headings.documents):
            return scores
        indexed = headings.identifiers.dictionary_encode()
        identifiers = self.vocabulary.arrays["identifier"].take(rows.concepts).cast(pa.string())
        own = pc.index_in(identifiers, indexed.dictionary).fill_null(-1).to_numpy()
        keys = headings.documents << 32 | indexed.indices.to_numpy()
        is_indexed = index_in(keys, questions.documents[rows.questions] << 32 | own) >= 0
        # A heading that has the very name settles which meaning is meant, and takes its rivals' chances.
        settles = is_indexed & np.asarray(pc.equal(rows.methods, "exact"))
        is_rival = ~is_indexed & np.isin(rows.questions, rows.questions[settles])
        taken = np.bincount(rows.questions, scores * is_rival)[rows.questions] * settles
        raised = expit(logit(np.minimum(scores + taken, 0.999)) + HEADING_LOGIT)
        return np.where(is_indexed, raised, scores * ~is_rival)

    def _described(self, concepts: np.ndarray) -> list[pa.Array]:
        """Their identifiers, names and lexicons."""
        numbers, firsts = number_distinct(concepts)
        identifiers, names = (
            self.vocabulary.arrays[name].take(concepts[firsts]) for name in ("identifier", "name")
        )
        lexicons = pc.list_element(pc.split_pattern(identifiers, ":", max_splits=1), 0)
        return [column.take(numbers) for column in (identifiers, names, lexicons)]

    def _named_taxa(
        self, mentions: Mentions, links: pa.Table, concepts: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray]:
        """The mentions that name an organism with genes of its own, or a cell line of one; and their taxa."""
        owners = links["mention"].to_numpy()
        rows = np.flatnonzero(mentions.are(SPECIES, CELL_LINE)[owners])
        keys = concepts[rows] * 2 + mentions.are(CELL_LINE)[owners[rows]]
        numbers, firsts = number_distinct(keys)
        vocabulary = self.vocabulary
        identifiers = (
            f"NCBITaxon:{vocabulary.taxa[key // 2]}" if key % 2 else vocabulary.identifiers[key // 2]
            for key in keys[firsts].tolist()
        )
        taxa = np.array([self._gene_taxa.get(one, 0) for one in identifiers], np.int64)[numbers]
        return owners[rows[taxa > 0]], taxa[taxa > 0]


def _only(asked: Asked, chosen: np.ndarray) -> Asked:
    numbers, firsts = number_distinct(queries := asked.queries[chosen])
    distinct = [asked.distinct[query] for query in queries[firsts].tolist()]
    return Asked(asked.mentions[chosen], numbers.astype(np.int64), distinct)


def _indexed_species(headings: Headings) -> Species:
    places = pc.index_in(headings.identifiers, pa.array(list(_TAXA_OF_HEADINGS))).fill_null(-1).to_numpy()
    taxa = np.array(list(_TAXA_OF_HEADINGS.values()))[places[places >= 0]]
    return Species(headings.documents[places >= 0], taxa)
