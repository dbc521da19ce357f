"""Tagging with a CRF model: likely spans, mended and weighed against the rest of their text."""

from collections import Counter
from collections.abc import Collection
from itertools import starmap

import numpy as np

from medline_mm.sequence.crf.nesting import best_disjoint, best_nested
from medline_mm.sequence.hashing.phrases import span_hashes
from medline_mm.sequence.hashing.table import index_in
from medline_mm.sequence.reranking.acronym_kinds import as_defined
from medline_mm.sequence.reranking.candidates import (
    Candidates,
    Texts,
    with_brackets_paired,
    with_repeats,
)
from medline_mm.sequence.reranking.coordination import among_names, with_elided_parts
from medline_mm.sequence.reranking.span_features import span_features
from medline_mm.sequence.taggers.crf_model import CrfModel
from medline_mm.text.batch import TextBatch
from medline_mm.text.tagger import Found, Tagger
from medline_mm.text.tokens import tokenize

MAX_NAME_BYTES = 500
# A text of nothing but names has several candidates a token, and takes 400 times its size.
PASSAGE_BYTES = 1 << 20


class CrfTagger(Tagger):
    batch_bytes = PASSAGE_BYTES

    def __init__(self, model: CrfModel, cutoff: float | None = None) -> None:
        self._model = model
        self.labels, self.reads_together = model.labels, model.reads_together
        self.cutoff = model.cutoff if cutoff is None else cutoff

    def _find(self, batch: TextBatch) -> Found:
        if len(batch.data) <= PASSAGE_BYTES:
            return self._find_at(0, batch)
        *columns, dropped = zip(*starmap(self._find_at, batch.passages(PASSAGE_BYTES)), strict=True)
        starts, ends, labels, scores = map(np.concatenate, columns)
        return Found(starts, ends, labels, scores, sum(dropped, Counter()))

    def _find_at(self, offset: int, batch: TextBatch) -> Found:
        model, texts = self._model, Texts(batch, tokenize(batch))
        found, confidences = scored_candidates(model, texts)
        if "kinds" in model.steps:
            # At the model's own cutoff, so that a mention's score does not depend on the user's.
            likely = select_spans(texts, found, confidences, model.cutoff, nested=False)
            confidences = as_defined(texts, found, among_names(texts, found, confidences, likely), likely)
        chosen = np.flatnonzero(
            select_spans(texts, found, confidences, self.cutoff, model.proposers.is_nested)
        )
        starts, ends = texts.tokens.starts[found.firsts[chosen]], texts.tokens.ends[found.ends[chosen] - 1]
        if "kinds" in model.steps and not model.proposers.is_nested:
            starts, ends = with_elided_parts(texts, found.take(chosen))
        too_long = ends - starts > MAX_NAME_BYTES
        excluded = index_in(model.excluded, name_hashes(texts, found.take(chosen))) >= 0
        kept = ~too_long & ~excluded
        dropped = +Counter(
            too_long=int(np.count_nonzero(too_long)), false_name=int(np.count_nonzero(excluded))
        )
        chosen = chosen[kept]
        return Found(
            starts[kept] + offset, ends[kept] + offset, found.labels[chosen], confidences[chosen], dropped
        )


def scored_candidates(model: CrfModel, texts: Texts) -> tuple[Candidates, np.ndarray]:
    """Every span that may be a name, and the probability that it is exactly right."""
    found = postprocessed(texts, model.proposers.candidates(texts, model.resources), model.steps)
    return found, model.reranker(span_features(texts, found, model.resources, model.steps, model.labels))


def postprocessed(texts: Texts, found: Candidates, steps: Collection[str]) -> Candidates:
    if "brackets" in steps:
        found = with_brackets_paired(texts, found)
    found = with_repeats(texts, found, steps)
    return with_brackets_paired(texts, found) if "brackets" in steps else found


def select_spans(
    texts: Texts, found: Candidates, confidences: np.ndarray, cutoff: float, nested: bool
) -> np.ndarray:
    """Where candidates above the cutoff clash, the most confident stands."""
    order, best = np.argsort(-confidences, kind="stable"), best_nested if nested else best_disjoint
    return best(found.firsts, found.ends, order[confidences[order] > cutoff], len(texts.tokens.starts))


def name_hashes(texts: Texts, found: Candidates) -> np.ndarray:
    return span_hashes(texts.tokens.terms, found.firsts, found.ends)
