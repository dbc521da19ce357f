"""Learning from corpora that mark only some of the labels.

What such a corpus leaves unmarked is unknown, not negative. A teacher, trained on the fully annotated texts,
fills in the names that it is sure of. Tokens that it doubts stay unknown, and teach nothing. A chain is
fitted to the pool, and then adjusted to the fully annotated texts, whose guidelines it is to follow.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from medline_mm.sequence.crf.descent import Descent, descend
from medline_mm.sequence.crf.fit import Example
from medline_mm.sequence.crf.nesting import FLAT
from medline_mm.sequence.features.resources import LexicalResources
from medline_mm.sequence.taggers.crf_model import CrfModel
from medline_mm.sequence.taggers.crf_tagger import CrfTagger, scored_candidates, select_spans
from medline_mm.sequence.training.corpus import Annotated, Corpus, small_corpora
from medline_mm.sequence.training.recipe import Recipe, labels_of, train_model
from medline_mm.support.progress import note, progress
from medline_mm.text.tagger import Tagger

SURE, DOUBTFUL = 0.75, 0.15
# Guidelines differ, so a name that the teacher is this sure of is not held against it.
DISPUTED = 0.6

TEACHING = Descent(epochs=10, rate=0.07, damping=0.01, dropout=0.5)
POOLING = Descent(epochs=4, rate=0.07, damping=0.01, dropout=0.4, min_batches=3, negligible=0.05)
ADJUSTING = Descent(epochs=6, rate=0.02, damping=0.1, dropout=0.4)


class PartlyAnnotated(NamedTuple):
    """Texts in which every name of these labels is marked. With no labels, they are plain text."""

    documents: Sequence[Annotated]
    labels: Collection[str]


def train_pooled(
    documents: Sequence[Annotated],
    pool: Sequence[PartlyAnnotated],
    resources: LexicalResources,
    recipe: Recipe,
    teacher: CrfModel | None = None,
) -> CrfModel:
    """The model has the labels of all the corpora. `teacher` may be an earlier result of this function."""
    recipe = replace(recipe, fitting=TEACHING, layers=FLAT)
    for own, labels in pool:
        if lacking := set(labels) - set(labels_of(documents)):
            note(f"Filling in {', '.join(sorted(lacking))}, which the first corpus does not mark")
            documents = _with_names(documents, CrfTagger(train_model(own, resources, recipe)), lacking)
    teacher = teacher or train_model(documents, resources, recipe)
    examples = pooled_examples(progress("Completing corpora", pool), teacher)
    crf = teacher.proposers.crf
    start = descend(crf.features, crf.chains, examples, POOLING, title="Training on the pool")
    return train_model(documents, resources, replace(recipe, fitting=ADJUSTING, start=start))


def _with_names(documents: Sequence[Annotated], tagger: Tagger, labels: set[str]) -> list[Annotated]:
    """The documents with the tagger's names of these labels too, where they touch none of their own."""
    completed = [(text, list(spans)) for text, spans in documents]
    for name in tagger.tag_batch([text for text, _ in documents]).to_pylist():
        spans = completed[name["document"]][1]
        if name["label"] in labels and not any(
            start < name["end"] and name["start"] < end for start, end, _ in spans
        ):
            spans.append((name["start"], name["end"], name["label"]))
    return list(completed)


def pooled_examples(pool: Iterable[PartlyAnnotated], teacher: CrfModel) -> Iterator[Example]:
    for documents, labels in pool:
        is_marked = np.array([label in labels for label in teacher.labels])
        wanted = set(labels) & set(teacher.labels)
        own = [(text, [span for span in spans if span[2] in wanted]) for text, spans in documents]
        for corpus in small_corpora(own, teacher.labels):
            yield from _completed(corpus, is_marked, teacher).examples(teacher.resources)


def _completed(corpus: Corpus, is_marked: np.ndarray, teacher: CrfModel) -> Corpus:
    found, confidences = scored_candidates(teacher, corpus.texts)
    size = len(corpus.texts.tokens.starts)

    def covered(firsts: np.ndarray, ends: np.ndarray) -> np.ndarray:
        return np.cumsum(np.bincount(firsts, minlength=size + 1) - np.bincount(ends, minlength=size + 1)) > 0

    in_names = np.r_[0, np.cumsum(covered(corpus.firsts, corpus.ends))]
    named_tokens = in_names[found.ends] - in_names[found.firsts]
    is_open = ~is_marked[found.labels] & (named_tokens == 0)
    sure = select_spans(corpus.texts, found, confidences * is_open, SURE, nested=False)
    # Among the corpus's own names, only one that lies within a name of another kind can be disputed.
    disputable = (named_tokens == 0) | ~is_marked[found.labels] & (named_tokens < found.ends - found.firsts)
    doubted = is_open & (confidences > DOUBTFUL) | disputable & (confidences > DISPUTED)
    unknown = covered(found.firsts[doubted], found.ends[doubted]) & ~covered(
        found.firsts[sure], found.ends[sure]
    )
    given = corpus.firsts, corpus.ends, corpus.labels
    firsts, ends, labels = map(np.concatenate, zip(given, found.take(sure)[:3], strict=True))
    return replace(corpus, firsts=firsts, ends=ends, labels=labels, unknown=np.flatnonzero(unknown))
