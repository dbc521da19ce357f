"""The concepts that a name may mean, by its spelling alone.

Looser methods are tried only if closer ones fail.
"""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from medline_mm.concepts.forms import acid_of, salt_keys
from medline_mm.concepts.linking.chemicals import close_relatives, symbol_in_words
from medline_mm.concepts.linking.senses import Senses, bag_of, sense_keys
from medline_mm.concepts.vocabulary.keys import SPELLING, WORD, WORDS, key_hash, words_of
from medline_mm.concepts.vocabulary.layout import WORDY_LABELS, rarity
from medline_mm.concepts.vocabulary.reader import Vocabulary
from medline_mm.formats.lexicons.entries import OTHER, NameKind
from medline_mm.names.caution import caution
from medline_mm.names.spelling import case_agrees, other_number, spelling_key
from medline_mm.text.labels import CELL_LINE, CHEMICAL, DISEASE, GENE

# From the closest to the loosest.
METHODS = ("exact", "spelling", "corpus", "formula", "words", "isotope", "salt", "broader", "near")
CLOSE_METHODS = METHODS[:5]
MAX_NAME_CHARACTERS, MAX_WORDS, MAX_ROWS = 300, 10, 60
CACHED_WORDS = 50_000
NEAREST, MIN_OVERLAP, COMMON_WORD = 8, 0.45, 2000

_LONG_WORD = re.compile(r"[a-z]{9,20}")
_ASIDE = re.compile(r" ?\([^()]*\)")
_GENE_PREFIX = re.compile(
    r"(?:anti|phospho(?:rylated)?|[Pp]ro|cleaved|mutant|soluble|recombinant|p|t)[- ]|(?:rh|[hmrps])(?=[A-Z].)"
)


class Match(NamedTuple):
    method: str
    kind: int = NameKind.SYNONYM
    same_case: bool = False
    overlap: float = 1.0  # how much of the name was matched
    share: float = 0.0  # of the annotated texts with the name, those in which it meant this
    texts: int = 0  # how many those are


Matches = dict[int, Match]


class Matcher:
    def __init__(self, vocabulary: Vocabulary, senses: Senses) -> None:
        self.vocabulary, self.senses = vocabulary, senses
        self._weights = vocabulary.arrays["weight"].to_numpy()
        self._with_word = lru_cache(CACHED_WORDS)(self._names_with_word)

    def close(self, name: str, label: str) -> Matches:
        """By the `CLOSE_METHODS`."""
        if len(name) > MAX_NAME_CHARACTERS or not (key := spelling_key(name)):
            return {}
        symbols = list(symbol_in_words(name)) if label == CHEMICAL else []
        found = self._spelled(name, key, label)
        if symbols:
            # Rh is rhodium, whatever else lists it as a synonym, but Cr(VI) has a concept of its own.
            is_own = len(key) > 3 and any(
                self.vocabulary.identifiers[one].startswith("MESH:") for one in found
            )
            spelled = (self._spelled(words, spelling_key(words), label, "formula") for words in symbols)
            if not is_own and (first := next(filter(None, spelled), None)):
                return {concept: match._replace(share=1.0, texts=5) for concept, match in first.items()}
        for concept in list(found) if label == CHEMICAL else ():
            if not self.vocabulary.identifiers[concept].startswith("MESH:"):
                # MeSH may list a salt or an isomer, under the name that ChEBI prefers, among a drug's terms.
                preferred = self.vocabulary.names[concept]
                found = self._spelled(preferred, spelling_key(preferred), label, "spelling") | found
        bag = bag_of(name, label)
        if bag and (len(key) > 4 or label in (GENE, CELL_LINE)):
            found = self._matches(self.vocabulary.rows_under(key_hash(WORDS, bag)), label, "words") | found
        shares, texts = self.senses.shares(sense_keys(name, label, key, bag), label, self.vocabulary)
        if texts:
            found = {concept: Match("corpus") for concept in shares if self._fits(concept, label)} | found
            found = {
                one: match._replace(share=shares.get(one, 0.0), texts=texts) for one, match in found.items()
            }
        return found

    def loose(self, name: str, label: str) -> Matches:
        """For a name that has no close match."""
        if len(name) > MAX_NAME_CHARACTERS:
            return {}
        found: Matches = {}
        for method, form in _other_forms(name, label):
            if matches := self.close(form, label):
                overlap = min(len(form) / len(name), 1.0)
                found = {
                    one: match._replace(method=method, overlap=overlap) for one, match in matches.items()
                } | found
                if label != DISEASE or len(found) > 2:
                    break
        if label == CHEMICAL and not found:
            rows = [
                row for key in salt_keys(name) for row in self.vocabulary.rows_under(key_hash(SPELLING, key))
            ]
            return self._matches(rows, label, "salt") or self._misspelt(name)
        return self._near(name, label) | found if label in WORDY_LABELS else found

    def _misspelt(self, name: str) -> Matches:
        """A slip in the middle of a long word, if it changes none of the parts that chemists tell apart."""
        if not _LONG_WORD.fullmatch(word := name.lower()):
            return {}
        rows = [row for slip in _slips(word) for row in self.vocabulary.rows_under(key_hash(SPELLING, slip))]
        found = self._matches(
            [row for row in rows if not caution(word, self.vocabulary.texts[row])], CHEMICAL, "near"
        )
        return found if len(found) == 1 else {}

    def _spelled(self, name: str, key: str, label: str, method: str | None = None) -> Matches:
        vocabulary = self.vocabulary
        others = other_number(key) if label != GENE or name.endswith("s") else []
        # Lactate is lactic acid, before it is the class Lactates.
        if label == CHEMICAL and (acid := acid_of(name)) and vocabulary.spelled(acid):
            others = [spelling_key(acid)]
        rows = [row for other in others for row in vocabulary.rows_under(key_hash(SPELLING, other))]
        found = self._matches(rows, label, method or "spelling")
        for row in vocabulary.rows_under(key_hash(SPELLING, key))[:MAX_ROWS]:
            concept, text, kind = vocabulary.owners[row], vocabulary.texts[row], vocabulary.kinds[row]
            is_strict = kind == NameKind.FORMULA
            if self._fits(concept, label) and (label == GENE or case_agrees(name, text)):
                same_case = text == name or (label != GENE and text[1:] == name[1:])
                match = Match(
                    method or ("exact" if text.lower() == name.lower() else "spelling"), kind, same_case
                )
                known = found.get(concept)
                if (not is_strict or text.lower() == key) and (not known or _rank(match) < _rank(known)):
                    found[concept] = match
        return found

    def _matches(self, rows: Sequence[int], label: str, method: str) -> Matches:
        if not rows:
            return {}
        owners, kinds = self.vocabulary.owners, self.vocabulary.kinds
        some = reversed(rows[:MAX_ROWS])  # a concept's preferred name comes first, and so is kept
        return {owners[row]: Match(method, kinds[row]) for row in some if self._fits(owners[row], label)}

    def _fits(self, concept: int, label: str) -> bool:
        """MeSH files some signs, such as sleep deprivation, outside its trees of diseases."""
        own = self.vocabulary.label(concept)
        return own == label or (own is None and label != GENE) or (own == OTHER and label == DISEASE)

    def _near(self, name: str, label: str) -> Matches:
        """The names that share most words with it, by the cosine, with rare words counting for more."""
        words = set(words_of(name, label))
        if not 1 < len(words) <= MAX_WORDS or (label == GENE and max(map(len, words)) < 5):
            return {}
        lists = [self._with_word(label, word) for word in sorted(words)]
        rarest = sorted((rows for rows, _ in lists if 0 < len(rows) < COMMON_WORD), key=len)[:2]
        if not rarest:
            return {}
        rows = np.concatenate(rarest)
        shared = np.zeros(len(rows))
        for own, weight in lists:
            if len(own):
                shared += weight * (own.take(own.searchsorted(rows), mode="clip") == rows)
        overlaps = shared / np.sqrt(self._weights[rows] * sum(weight for _, weight in lists))
        found: Matches = {}
        enough = np.flatnonzero(overlaps >= MIN_OVERLAP)
        best = enough[(-overlaps[enough]).argsort(kind="stable")[: 3 * NEAREST]]
        for row, overlap in zip(rows[best].tolist(), overlaps[best].tolist(), strict=True):
            if len(found) < NEAREST and self.vocabulary.owners[row] not in found:
                found[self.vocabulary.owners[row]] = Match(
                    "near", self.vocabulary.kinds[row], overlap=overlap
                )
        return found

    def _names_with_word(self, label: str, word: str) -> tuple[np.ndarray, float]:
        """With the word's weight."""
        rows = np.asarray(self.vocabulary.rows_under(key_hash(WORD, f"{label} {word}")))
        return rows, rarity(len(rows) or 100)


def _slips(word: str) -> Iterator[str]:
    for at in range(3, len(word) - 3):
        before, letter, after = word[:at], word[at], word[at + 1 :]
        yield from (before + after, before + after[0] + letter + after[1:])
        yield from (before + vowel + after for vowel in "aeio" if letter in "aeio")


def _rank(match: Match) -> tuple[bool, int, bool]:
    return match.kind != NameKind.PREFERRED, METHODS.index(match.method), not match.same_case


def _other_forms(name: str, label: str) -> Iterator[tuple[str, str]]:
    if (bare := _ASIDE.sub("", name)) != name and (
        label != CHEMICAL or re.search(r" \([A-Za-z]{2,}\)", name)
    ):
        yield "words", bare
    if label == CHEMICAL:
        yield from close_relatives(name)
        return
    if label == GENE and (prefix := _GENE_PREFIX.match(name)):
        yield "broader", name[prefix.end() :]
    if label == GENE:  # a family's name often stands for its first member
        yield from (("near", f"{name.removesuffix('s')} {member}") for member in ("1", "A"))
        if variant := re.fullmatch(r"(.*[0-9])[A-Za-z]{1,3}", name):
            yield "broader", variant[1]
    if label == DISEASE and " " not in name:
        yield "near", f"{name} disease"
    words = name.split()[-MAX_WORDS:]
    for size in reversed(range(1, len(words))):
        ends = words[-size:], words[:size]
        for part in ends if label != DISEASE or size > 1 else ends[:1]:
            yield "broader", " ".join(part)
