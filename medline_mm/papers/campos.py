"""What each feature group and later step adds and costs (Campos et al. 2015, Tables 1 and 2)."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from medline_mm.evaluation.ner import Scores, predictions, score
from medline_mm.sequence.features.resources import LexicalResources
from medline_mm.sequence.features.templates import GROUP_CHANNELS, STEPS
from medline_mm.sequence.reranking.proposers import Proposers
from medline_mm.sequence.taggers.crf_tagger import CrfTagger
from medline_mm.sequence.training.corpus import Corpus, annotated
from medline_mm.sequence.training.recipe import HeldOut, Recipe, complete_model, labels_of, train_proposers
from medline_mm.text.document import Document, Span

# F from the paper's Table 1, where it has a row for the same thing.
PAPER = {
    "windows, no conjunctions": 78.70,
    "conjunctions, no windows": 83.54,
    "without token": 83.53,
    "without lemma": 81.07,
    "without pos": 77.25,
    "without chunk": 81.86,
    "without orthography": 84.48,
    "without ngrams": 84.17,
    "without affixes": 84.36,
    "without shape": 84.09,
    "without lists": 83.36,
}


class Trial(NamedTuple):
    title: str
    scores: Scores
    megabytes_a_second: float


@dataclass
class Ablation:
    training: Sequence[Document]
    development: Sequence[Document]
    resources: LexicalResources
    recipe: Recipe

    def __post_init__(self) -> None:
        self.labels = labels_of(annotated(self.training))

    def of_features(self) -> Iterator[Trial]:
        """A first-order CRF alone, as in the paper. Each row but the first lacks one group."""
        groups = self.recipe.groups
        titles = {"windows, no conjunctions": "conjunctions", "conjunctions, no windows": "windows"}
        titles |= {f"without {group}": group for group in GROUP_CHANNELS}
        yield self._trial("all groups", self._train("all groups", groups, (1,)))
        for title, left_out in titles.items():
            if left_out in groups:
                yield self._trial(
                    title, self._train(title, tuple(group for group in groups if group != left_out), (1,))
                )

    def of_steps(self, groups: tuple[str, ...]) -> Iterator[Trial]:
        """Each row adds to the last. What follows the CRFs is fitted on one half and scored on the other."""
        yield self._trial("first order", self._train("first order", groups, (1,)))
        proposers = self._train("both orders", groups, (1, 2))
        yield self._trial("and second order", proposers)
        corpora = [Corpus.of(annotated(half), self.labels) for half in self._halves]
        held_out = [
            [HeldOut(corpus, proposers.candidates(corpus.texts, self.resources))] for corpus in corpora[::-1]
        ]
        # The last step weighs one label against another, which the paper has no need of.
        for count, step in enumerate(("confidence", *STEPS[:-1])):
            yield self._trial(f"and {step}", proposers, held_out, STEPS[:count])

    @property
    def _halves(self) -> list[Sequence[Document]]:
        return [self.development[::2], self.development[1::2]]

    def _train(self, title: str, groups: tuple[str, ...], orders: tuple[int, ...]) -> Proposers:
        recipe = replace(self.recipe, groups=groups, orders=orders)
        return train_proposers(
            annotated(self.training), self.labels, self.resources, recipe, f"Training: {title}"
        )

    def _trial(
        self,
        title: str,
        proposers: Proposers,
        held_out: Sequence[Sequence[HeldOut]] = ((), ()),
        steps: tuple[str, ...] = (),
    ) -> Trial:
        predicted: list[Sequence[Span]] = []
        seconds = 0.0
        for half, other_half in zip(self._halves, held_out, strict=True):
            tagger = CrfTagger(complete_model(self.labels, self.resources, proposers, other_half, steps))
            predicted += predictions(tagger, half)
            began = time.process_time()  # the second time through, when all is compiled and indexed
            tagger.tag_batch([document.text for document in half])
            seconds += time.process_time() - began
        documents = [document for half in self._halves for document in half]
        megabytes = sum(len(document.text.encode()) for document in documents) / 1e6
        return Trial(title, score(documents, predicted), megabytes / max(seconds, 1e-9))
