"""Finding names with a `markov-plus` model."""

from collections import Counter
from collections.abc import Iterable

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from medline_mm.markov.cleanup import WordFilter, blank_notes
from medline_mm.markov.joining import join_words
from medline_mm.markov.plus.links import dependent_words, links_after
from medline_mm.markov.plus.model import PLUS_CUTOFF, PlusModel
from medline_mm.markov.plus.pieces import fold_capitals, without_tag_alongs
from medline_mm.markov.plus.smoothing import CharacterModel
from medline_mm.markov.tagger import MAX_NAME_LENGTH
from medline_mm.markov.words import Words, find_words
from medline_mm.text.batch import TextBatch
from medline_mm.text.characters import Characters
from medline_mm.text.tagger import Found, Tagger

MIN_LENGTH = 2
# What a linked short word adds to the score of the word before it.
LINK_BONUS = 3.0


class PlusTagger(Tagger):
    def __init__(
        self,
        model: PlusModel,
        cutoff: float = PLUS_CUTOFF,
        *,
        as_published: bool = False,
        false_words: Iterable[str] = (),
    ) -> None:
        self.labels, self.cutoff = tuple(model.classes), cutoff
        self.cleans_text = not as_published
        self._classes = [CharacterModel.of(counts, model.order) for counts in model.classes.values()]
        self._background = CharacterModel.of(model.background, model.order)
        self._links = model.links
        self._dependent_words = pa.array(dependent_words(model.links), pa.string())
        self._filter = None if as_published else WordFilter(false_words)

    def _find(self, batch: TextBatch) -> Found:
        dropped: Counter[str] = Counter()
        codes, byte_offsets = Characters.of(batch)
        if self._filter:
            blank_notes(codes)
        words = find_words(codes, min_length=1)
        fold_capitals(codes, words)
        spellings = batch.slices(*(byte_offsets[edge] for edge in words)).dictionary_encode()
        parts, scores, openings = self._candidates(codes, words, spellings.indices.to_numpy())
        if self._filter:
            kept = self._filter.keeps(batch.slices(*(byte_offsets[edge] for edge in parts)), dropped)
            parts, scores = parts.take(kept), scores[:, kept]
        parts, scores = self._above_cutoff_with_linked_words(codes, openings, parts, scores)
        joined = [join_words(codes, parts, class_scores) for class_scores in scores]
        names = joined[0][0]
        fits = names.ends - names.starts <= MAX_NAME_LENGTH
        dropped += Counter(too_long=int((~fits).sum()))
        starts, ends = (byte_offsets[edge] for edge in names)
        fits &= ~np.asarray(pc.is_in(pc.utf8_lower(batch.slices(starts, ends)), self._dependent_words))
        totals = np.array([class_totals[fits] for _, class_totals in joined])
        starts, ends = starts[fits], ends[fits]
        return Found(starts, ends, totals.argmax(0).astype(np.int32), totals.max(0), dropped)

    def _score(self, codes: np.ndarray, words: Words) -> np.ndarray:
        """A row for each class: log10 of how much likelier each word is in it than in the background."""
        scores = np.array([names.log_probabilities(codes, words) for names in self._classes])
        return scores - self._background.log_probabilities(codes, words)

    def _candidates(
        self, codes: np.ndarray, words: Words, spellings: np.ndarray
    ) -> tuple[Words, np.ndarray, Words]:
        """The parts of words that could pass the cutoff, their scores, and each word up to its first cut.

        Each spelling is cut and scored once.
        """
        examples = np.empty(spellings.max(initial=-1) + 1, np.int64)
        examples[spellings] = np.arange(len(spellings))
        distinct = words.take(examples)
        parts, owners = without_tag_alongs(codes, distinct, lambda pieces: self._score(codes, pieces).max(0))
        scores = self._score(codes, parts)
        hopeful = scores.max(0) + LINK_BONUS > self.cutoff
        chosen = np.flatnonzero(hopeful & (parts.ends - parts.starts >= MIN_LENGTH))
        uses, rows = _each_use(spellings, owners[chosen], len(examples))
        rows = chosen[rows]
        shifts = words.starts[uses] - distinct.starts[owners[rows]]
        openings = Words(words.starts, words.starts + _opening_lengths(distinct, parts, owners)[spellings])
        return Words(parts.starts[rows] + shifts, parts.ends[rows] + shifts), scores[:, rows], openings

    def _above_cutoff_with_linked_words(
        self, codes: np.ndarray, words: Words, parts: Words, scores: np.ndarray
    ) -> tuple[Words, np.ndarray]:
        following = words.take(np.searchsorted(words.starts, parts.ends).clip(max=len(words.starts) - 1))
        linked = np.isin(links_after(codes, parts, following), self._links)
        scores = scores + LINK_BONUS * linked
        above = scores.max(0) > self.cutoff
        parts, following, linked, scores = (
            parts.take(above),
            following.take(above),
            linked[above],
            scores[:, above],
        )
        linked[:-1] &= following.ends[:-1] <= parts.starts[1:]  # unless it passed by itself
        places = np.flatnonzero(linked) + 1
        edges = (np.insert(old, places, new[linked]) for old, new in zip(parts, following, strict=True))
        return Words(*edges), np.insert(scores, places, 0.0, axis=1)


def _opening_lengths(words: Words, parts: Words, owners: np.ndarray) -> np.ndarray:
    """1 for "D-deficient", so that a link finds the "D". A word that opens with no part keeps its length."""
    lengths = words.ends - words.starts
    opens = (parts.starts == words.starts[owners]) & (parts.ends > parts.starts)
    lengths[owners[opens]] = (parts.ends - parts.starts)[opens]
    return lengths


def _each_use(spellings: np.ndarray, owners: np.ndarray, distinct: int) -> tuple[np.ndarray, np.ndarray]:
    """In text order, each pair of a word and a part whose owner is its spelling. `owners` is sorted."""
    part_counts = np.bincount(owners, minlength=distinct)
    uses = np.flatnonzero((part_counts > 0)[spellings])
    uses = np.repeat(uses, part_counts[spellings[uses]])
    places_in_word = np.arange(len(uses)) - np.searchsorted(uses, uses)
    return uses, (np.cumsum(part_counts) - part_counts)[spellings[uses]] + places_in_word
