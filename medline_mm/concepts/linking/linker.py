"""Linking the mentions of a batch of documents: species before genes, and genes before their mutations."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from typing import TypeVar

import numpy as np

from medline_mm.concepts.linking.candidates import CACHED_NAMES, Weigher
from medline_mm.concepts.linking.context import LABORATORY_TAXA, Question, Rows, context_rows
from medline_mm.concepts.linking.matching import Matcher
from medline_mm.concepts.linking.model import LinkingModel
from medline_mm.concepts.linking.mutations import dbsnp_identifier, normal_change
from medline_mm.concepts.linking.questions import Asker, Definition, Named
from medline_mm.concepts.vocabulary.reader import Vocabulary
from medline_mm.formats.lexicons.terms import MESH
from medline_mm.support.odds import expit, logit
from medline_mm.text.document import Link
from medline_mm.text.labels import CELL_LINE, GENE, MUTATION, SPECIES

# No annotated corpus has headings, so what one is worth was set by hand: it multiplies the odds by seven.
HEADING_LOGIT = 2.0
_TAXA_OF_HEADINGS = {"MESH:D006801": 9606, "MESH:D051379": 10090, "MESH:D051381": 10116}

Value = TypeVar("Value")
Links = list[tuple[Link, ...]]
# Is shown each mention's index with its questions' indexes, and their candidates. For training.
Observer = Callable[[Mapping[int, Sequence[int]], Sequence[Question], Rows], None]


class ConceptLinker:
    def __init__(self, vocabulary: Vocabulary, model: LinkingModel, observe: Observer | None = None) -> None:
        self.vocabulary, self._model, self._observe = vocabulary, model, observe
        self.has_mesh = any(source["name"].startswith(MESH) for source in vocabulary.sources)
        self.weigher = Weigher(Matcher(vocabulary, model.senses), model.by_name)
        self._described = lru_cache(CACHED_NAMES)(self._describe)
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
        self,
        mentions: Sequence[Named],
        definitions: Iterable[Definition],
        headings: Iterable[tuple[int, str]] = (),
    ) -> Links:
        """Each mention's links.

        The mentions are in text order, and a heading is a document and an identifier.
        """
        links: Links = [()] * len(mentions)
        asker, indexed = Asker(mentions, definitions, self.weigher), set(headings)
        by_label = defaultdict(list)
        for index, mention in enumerate(mentions):
            by_label[mention.label if mention.label in (GENE, MUTATION) else ""].append(index)

        self._answer(mentions, dict.fromkeys(by_label[""], 0), asker, {}, indexed, links)
        species, in_sentences = self._species(mentions, by_label[""], links)
        for document, identifier in indexed:
            if identifier in _TAXA_OF_HEADINGS:
                species[document][_TAXA_OF_HEADINGS[identifier]] += 1
        genes = {index: _nearest(mentions[index], in_sentences) or 0 for index in by_label[GENE]}
        self._answer(mentions, genes, asker, species, set(), links)
        self._name_mutations(mentions, by_label[MUTATION], by_label[GENE], links)
        return links

    def _answer(
        self,
        mentions: Sequence[Named],
        sentence_taxa: Mapping[int, int],
        asker: Asker,
        species: Mapping[int, Counter[int]],
        indexed: set[tuple[int, str]],
        links: Links,
    ) -> None:
        """Fills in the links of the mentions whose indexes are the keys of `sentence_taxa`."""
        numbers: dict[Question, int] = {}
        asked = {
            index: [
                numbers.setdefault(Question(mentions[index].document, query, taxon), len(numbers))
                for query in asker.queries(mentions[index])
            ]
            for index, taxon in sentence_taxa.items()
        }
        questions = list(numbers)
        candidates = self.weigher.candidates([question.query for question in questions])
        if not any(candidates):
            return
        rows = context_rows(questions, candidates, species, self.vocabulary)
        if self._observe:
            self._observe(asked, questions, rows)
        answers = self._best(questions, rows, indexed)
        for index, own in asked.items():
            if len(own) == 1:
                links[index] = answers.get(own[0], ())
            else:
                parts = (link._replace(method="list") for number in own for link in answers.get(number, ()))
                links[index] = tuple({link.identifier: link for link in parts}.values())

    def _best(
        self, questions: Sequence[Question], rows: Rows, indexed: set[tuple[int, str]]
    ) -> dict[int, tuple[Link, ...]]:
        scores = self._model.in_context(rows.features)
        owners, concepts = rows.questions.tolist(), rows.concepts.tolist()
        if indexed:
            keys = (
                (questions[owner].document, self._described(one)[0])
                for owner, one in zip(owners, concepts, strict=True)
            )
            is_indexed = np.array([key in indexed for key in keys])
            scores = _with_headings(scores, rows, is_indexed)
        order = np.lexsort((-scores, rows.questions))
        best = order[np.diff(rows.questions[order], prepend=-1) > 0]
        best = best[scores[best] > self._model.cutoff]
        return {
            owners[row]: (Link(*self._described(concepts[row]), rows.methods[row], False, score),)
            for row, score in zip(best.tolist(), scores[best].round(4).tolist(), strict=True)
        }

    def _describe(self, concept: int) -> tuple[str, str, str]:
        identifier = self.vocabulary.identifiers[concept]
        return identifier, self.vocabulary.names[concept], identifier.partition(":")[0]

    def _species(
        self, mentions: Sequence[Named], indexes: Iterable[int], links: Links
    ) -> tuple[dict[int, Counter[int]], dict[tuple[int, int], list[tuple[int, int]]]]:
        """Each document's taxa with their counts, and each sentence's with their places."""
        counts: dict[int, Counter[int]] = defaultdict(Counter)
        places = defaultdict(list)
        for index in indexes:
            document, _, label, start, sentence = mentions[index]
            for link in links[index] if label in (SPECIES, CELL_LINE) else ():
                identifier = link.identifier
                if label == CELL_LINE:
                    identifier = f"NCBITaxon:{self.vocabulary.taxa[self.vocabulary.find(identifier) or 0]}"
                if taxon := self._gene_taxa.get(identifier):
                    counts[document][taxon] += 1
                    places[document, sentence].append((start, taxon))
        return counts, places

    def _name_mutations(
        self, mentions: Sequence[Named], indexes: Sequence[int], genes: Sequence[int], links: Links
    ) -> None:
        """A change belongs to the gene that is most often beside it, or else to the commonest."""
        documents = {mentions[index].document for index in indexes}
        in_documents: dict[int, Counter[str]] = defaultdict(Counter)
        in_sentences = defaultdict(list)
        described: dict[tuple[int, str], Link] = {}
        for index in genes:
            gene = mentions[index]
            if gene.document in documents and len(links[index]) == 1:
                [link] = links[index]
                in_documents[gene.document][link.identifier] += 1
                in_sentences[gene.document, gene.sentence].append((gene.start, link.identifier))
                described.setdefault((gene.document, link.identifier), link)
        changes = {index: normal_change(mentions[index].name) for index in indexes}
        votes: dict[tuple[int, str | None], Counter[str]] = defaultdict(Counter)
        for index, change in changes.items():
            if beside := _nearest(mentions[index], in_sentences):
                votes[mentions[index].document, change][beside] += 1
        for index, change in changes.items():
            document = mentions[index].document
            if identifier := dbsnp_identifier(mentions[index].name):
                links[index] = (Link(identifier, identifier.partition(":")[2], "dbSNP", "exact", False, 1.0),)
            elif change and (choice := votes.get((document, change)) or in_documents.get(document)):
                link = described[document, choice.most_common(1)[0][0]]
                score = self._model.gene_of_mutation[(document, change) not in votes]
                identifier = f"HGVS:{link.identifier.removeprefix('NCBIGene:')}:{change}"
                links[index] = (
                    Link(identifier, f"{link.preferred_name} {change}", "HGVS", "mutation", False, score),
                )


def _with_headings(scores: np.ndarray, rows: Rows, is_indexed: np.ndarray) -> np.ndarray:
    """A heading that has the very name settles which meaning is meant, and takes its rivals' chances."""
    settles = is_indexed & (np.array(rows.methods) == "exact")
    is_rival = ~is_indexed & np.isin(rows.questions, rows.questions[settles])
    taken = np.bincount(rows.questions, scores * is_rival)[rows.questions] * settles
    scores = np.where(is_rival, 0, np.minimum(scores + taken, 0.999))
    return np.where(is_indexed, expit(logit(scores) + HEADING_LOGIT), scores)


def _nearest(
    mention: Named, in_sentences: Mapping[tuple[int, int], Sequence[tuple[int, Value]]]
) -> Value | None:
    if not (places := in_sentences.get((mention.document, mention.sentence))):
        return None
    after = bisect_left(places, mention.start, key=lambda place: place[0])
    return min(places[max(after - 1, 0) : after + 1], key=lambda place: abs(place[0] - mention.start))[1]
