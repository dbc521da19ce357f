"""Finding chemical names with a Markov model."""

from collections import Counter
from collections.abc import Iterable, Iterator

import numpy as np
import pyarrow as pa

from medline_mm.markov.cleanup import WordFilter, blank_notes
from medline_mm.markov.joining import join_words
from medline_mm.markov.model import DEFAULT_CUTOFF, MarkovModel
from medline_mm.markov.scoring import Scorer
from medline_mm.markov.words import MIN_SCORED_LENGTH, Words, find_words
from medline_mm.text.batch import TextBatch
from medline_mm.text.characters import Characters
from medline_mm.text.tagger import Found, Tagger

MAX_NAME_LENGTH = 255


class MarkovTagger(Tagger):
    labels = ("chemical",)

    def __init__(
        self,
        model: MarkovModel,
        cutoff: float = DEFAULT_CUTOFF,
        *,
        as_published: bool = False,
        false_words: Iterable[str] = (),
    ) -> None:
        self.cutoff, self.cleans_text = cutoff, not as_published
        self._scorer = Scorer(model)
        self._filter = None if as_published else WordFilter(false_words)

    def _find(self, batch: TextBatch) -> Found:
        dropped: Counter[str] = Counter()
        (codes, byte_offsets), words, scores = self._scored_words(batch, MIN_SCORED_LENGTH)
        chosen = np.flatnonzero(scores > self.cutoff)
        if self._filter:
            texts = batch.slices(*(byte_offsets[edge] for edge in words.take(chosen)))
            chosen = chosen[self._filter.keeps(texts, dropped)]
        names, totals = join_words(codes, words.take(chosen), scores[chosen])
        fits = names.ends - names.starts <= MAX_NAME_LENGTH
        dropped += Counter(too_long=int((~fits).sum()))
        starts, ends = (byte_offsets[edge] for edge in names.take(fits))
        return Found(starts, ends, np.zeros(len(starts), np.int32), totals[fits], dropped)

    def score_words(self, texts: Iterable[str], min_length: int = MIN_SCORED_LENGTH) -> Iterator[pa.Table]:
        """Every stripped word, whatever its score, in tables of document, start, end, text and score."""
        for first_document, batch in TextBatch.split(texts):
            characters, words, scores = self._scored_words(batch, min_length)
            spans = [characters.byte_offsets[edge] for edge in words]
            documents, starts, ends = batch.locate(*spans)
            columns = [documents + first_document, starts, ends, batch.slices(*spans), scores]
            yield pa.table(columns, ["document", "start", "end", "text", "score"])

    def _scored_words(self, batch: TextBatch, min_length: int) -> tuple[Characters, Words, np.ndarray]:
        characters = Characters.of(batch)
        if self._filter:
            blank_notes(characters.codes)
        words = find_words(characters.codes, min_length)
        return characters, words, self._scorer.score(characters.codes, words)
