"""How often annotated corpora gave each name each concept. Both are known only by their hashes."""

from collections import Counter, defaultdict
from collections.abc import Iterable

import numpy as np

from medline_mm.concepts.vocabulary.keys import IDENTIFIER, SPELLING, WORDS, key_hash, words_key, words_of
from medline_mm.concepts.vocabulary.reader import Vocabulary
from medline_mm.formats.lexicons.entries import NameKind
from medline_mm.names.spelling import spelling_key
from medline_mm.text.labels import GENE, SPECIES


def bag_of(name: str, label: str) -> str:
    """The key of a mention's words. That of a whole binomial would find every genus with its initial."""
    words = words_of(name, label) if label != SPECIES or name[1:2] in (".", " ") else []
    return words_key(words, label) if words else ""


def sense_keys(name: str, label: str, key: str, bag: str) -> tuple[int, int]:
    """For the name's spelling, given its `spelling_key`, and for its words. Case tells short names apart."""
    if len(key) <= 3 and label != GENE:
        return key_hash(SPELLING, f"{label} {name}"), 0
    return key_hash(SPELLING, f"{label} {key}"), key_hash(WORDS, bag) if bag else 0


def sense_of(vocabulary: Vocabulary, concept: int) -> int:
    """A key of the vocabulary's.

    A gene goes by its symbol, so that what is learnt holds for every species.
    """
    if vocabulary.label(concept) == GENE:
        return key_hash(SPELLING, spelling_key(vocabulary.names[concept]))
    return key_hash(IDENTIFIER, vocabulary.identifiers[concept].lower())


class Senses:
    def __init__(self, rows: np.ndarray) -> None:
        """Each row has a name's key, a sense, and the number of texts that pair them.

        Key 0 sums all names.
        """
        self.rows = rows
        self.of_key: dict[int, dict[int, int]] = defaultdict(dict)
        for key, sense, texts in rows.tolist():
            self.of_key[key][sense] = texts
        self.overall = self.of_key.pop(0, {})

    @classmethod
    def counted(cls, pairs: Iterable[tuple[int, int]]) -> "Senses":
        return cls(
            np.array([(*pair, count) for pair, count in sorted(Counter(pairs).items())], np.int64).reshape(
                -1, 3
            )
        )

    def shares(
        self, keys: tuple[int, int], label: str, vocabulary: Vocabulary
    ) -> tuple[dict[int, float], int]:
        """Each concept's share of the texts that have the first key that is known, and their number."""
        counts = self.of_key.get(keys[0]) or self.of_key.get(keys[1])
        if not counts:
            return {}, 0
        total, shares = sum(counts.values()), {}
        for sense, count in counts.items():
            for row in vocabulary.rows_under(sense):
                if label != GENE:
                    shares[row] = count / total
                elif vocabulary.kinds[row] == NameKind.PREFERRED:
                    shares[vocabulary.owners[row]] = count / total
        return shares, total
