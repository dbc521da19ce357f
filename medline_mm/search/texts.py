"""The titles and abstracts of some citations, indexed so that they can be searched as an engine would."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import islice

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from medline_mm.search.terms import Term
from medline_mm.store.querying.database import Database

# A larger run is sampled evenly, so that the time to build a strategy does not grow with it.
SAMPLE_CITATIONS = 60_000
_BREAK = 0  # the word that ends a title or an abstract
_CITATIONS = "SELECT pmid, title, abstract FROM citations WHERE pmid % $step = 0"
_INDEXED = "SELECT DISTINCT pmid FROM headings WHERE kind = 'heading' AND pmid % $step = 0"


class Texts:
    """Results are masks over the citations. `share` is the part of the run that these are."""

    def __init__(
        self, rows: Iterable[tuple[int, str | None, str | None]], indexed: np.ndarray, share: float = 1
    ) -> None:
        pmids, titles, abstracts = list(zip(*sorted(rows), strict=True)) or [(), (), ()]
        self.pmids, self.titles, self.share = np.array(pmids, np.int64), titles, share
        self.is_indexed = np.isin(self.pmids, indexed)
        self.has_abstract = np.array(list(map(bool, abstracts)), bool)
        texts = pa.array(
            [text or "" for pair in zip(titles, abstracts, strict=True) for text in pair], pa.large_string()
        )
        spaced = pc.replace_substring_regex(
            pc.utf8_lower(pc.utf8_normalize(texts, "NFKC")), r"[^\pL\pN ]+", " "
        )
        lists = pc.ascii_split_whitespace(
            pc.binary_join_element_wise(pc.ascii_trim_whitespace(spaced), _large("!"), _large(" "))
        )
        encoded = lists.flatten().dictionary_encode()
        order = pc.sort_indices(encoded.dictionary).to_numpy()
        self.words: list[str] = encoded.dictionary.take(order).to_pylist()
        ranks = order.argsort().astype(np.int32)
        # An empty text gives an empty word, which sorts before the break and is as good as one.
        self.tokens = np.r_[ranks[encoded.indices.to_numpy()], _BREAK].astype(np.int32)
        self.owners = (pc.list_parent_indices(lists).to_numpy() // 2).astype(np.int32)
        self._places = self.tokens[:-1].argsort(kind="stable").astype(np.int32)
        self.counts = np.bincount(self.tokens[:-1], minlength=len(self.words))
        self._bounds = np.r_[0, self.counts.cumsum()]

    def __len__(self) -> int:
        return len(self.pmids)

    def starting(self, stem: str, whole: bool = False) -> range:
        """The numbers of the words that start like this."""
        return range(
            bisect_left(self.words, stem), bisect_left(self.words, stem + ("\0" if whole else "\U0010ffff"))
        )

    def holding(self, term: Term) -> np.ndarray:
        """The indexes of the citations that it finds, in order."""
        ranges = [self.starting(word, not term.is_truncated) for word in term.words]
        if not ranges or not all(ranges):
            return np.empty(0, np.int32)
        rarest = min(
            range(len(ranges)), key=lambda at: self._bounds[ranges[at].stop] - self._bounds[ranges[at].start]
        )
        places = self._places[self._bounds[ranges[rarest].start] : self._bounds[ranges[rarest].stop]]
        for at, numbers in enumerate(ranges):
            beside = self.tokens.take(places + (at - rarest), mode="clip")
            places = places[(beside >= numbers.start) & (beside < numbers.stop)]
        return np.unique(self.owners[places])

    def found_by(self, terms: Iterable[Term]) -> np.ndarray:
        found = np.zeros(len(self), bool)
        for term in terms:
            found[self.holding(term)] = True
        return found

    @cached_property
    def pairs(self) -> np.ndarray:
        """Each two words that follow each other, as one number, sorted."""
        return np.sort(self.tokens[:-1].astype(np.int64) << 32 | self.tokens[1:])


def _large(text: str) -> pa.Scalar:
    return pa.scalar(text, pa.large_string())


def _indexed(database: Database, step: int) -> np.ndarray:
    rows = database.sql(_INDEXED, {"step": step}).rows if database.has_rows("headings") else ()
    return np.fromiter((pmid for (pmid,) in rows), np.int64)


def sample_texts(database: Database) -> Texts:
    [(total,)] = database.rows("SELECT count(*) FROM citations")
    step = total // SAMPLE_CITATIONS + 1
    indexed = _indexed(database, step)
    rows = database.rows(_CITATIONS, {"step": step})
    return Texts(rows, indexed, len(rows) / max(total, 1))


def all_texts(database: Database) -> Iterator[Texts]:
    """A batch at a time. Ask the database nothing else until the last."""
    indexed = _indexed(database, 1)
    rows = database.sql(_CITATIONS, {"step": 1}).rows
    while batch := list(islice(rows, SAMPLE_CITATIONS)):
        yield Texts(batch, indexed)
