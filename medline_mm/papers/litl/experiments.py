"""The paper's tables: what each feature adds, and its two runs on the test set."""

from collections.abc import Iterator, Sequence
from pathlib import PurePosixPath
from typing import NamedTuple

from medline_mm.evaluation.ner import Scores, score
from medline_mm.papers.litl.resources import Resources
from medline_mm.papers.litl.system import FEATURES, Prepared
from medline_mm.sequence.training.corpus import annotated
from medline_mm.sequence.training.recipe import labels_of
from medline_mm.text.document import Document, Span

RUN_1, RUN_2 = "run 1", "run 2: with relation"
RUN_1_FEATURES = tuple(name for name in FEATURES if name != "relation")
# Precision, recall and F, by exact spans.
PAPER = {(RUN_1, "EMEA"): (0.78, 0.40, 0.53), (RUN_1, "MEDLINE"): (0.64, 0.32, 0.43)}


class Trial(NamedTuple):
    title: str
    scores: dict[str, Scores]  # by subset: the folder that a document's file is in


class Experiment:
    def __init__(
        self, training: Sequence[Document], scored: Sequence[Document], resources: Resources
    ) -> None:
        self._sets, self._resources = (training, scored), resources
        self._labels = labels_of(annotated(training))
        self._training, self._scored = self._prepared(repairs=True)
        self._run_1 = self._training.train(RUN_1_FEATURES, RUN_1)

    def runs(self) -> Iterator[Trial]:
        yield self._trial(RUN_1, self._scored.tag(self._run_1))
        if self._resources.relations:
            yield self._trial(RUN_2, self._scored.tag(self._training.train(FEATURES, RUN_2)))

    def lesions(self) -> Iterator[Trial]:
        """Run 1 without each of its parts in turn."""
        for left_out in RUN_1_FEATURES:
            if left_out != "word lists" or self._resources.word_lists:
                title = f"without {left_out}"
                crf = self._training.train([name for name in RUN_1_FEATURES if name != left_out], title)
                yield self._trial(title, self._scored.tag(crf))
        training, scored = self._prepared(repairs=False)
        yield self._trial("without repair", scored.tag(training.train(RUN_1_FEATURES, "without repair")))
        yield self._trial("without patterns", self._scored.tag(self._run_1, patterns=False))

    def _prepared(self, repairs: bool) -> list[Prepared]:
        return [Prepared(documents, self._labels, self._resources, repairs) for documents in self._sets]

    def _trial(self, title: str, predicted: list[list[Span]]) -> Trial:
        subsets: dict[str, tuple[list[Document], list[list[Span]]]] = {}
        for document, spans in zip(self._sets[1], predicted, strict=True):
            gold, guesses = subsets.setdefault(PurePosixPath(document.source).parent.name, ([], []))
            gold.append(document)
            guesses.append(spans)
        return Trial(title, {name: score(*subsets[name]) for name in sorted(subsets)})
