"""Whether a vocabulary has a substance after all, by its structure or under another spelling."""

from bisect import bisect_left
from collections.abc import Iterable
from functools import cached_property

import pyarrow.compute as pc
from rapidfuzz import process
from rapidfuzz.distance import OSA

from medline_mm.concepts.vocabulary.reader import Vocabulary
from medline_mm.names.caution import caution
from medline_mm.text.labels import CHEMICAL

MIN_MISSPELT, MIN_PART = 8, 6
_SKELETON, _STEREO, _NO_STEREO = slice(14), slice(15, 23), "UHFFFAOY"


class Known:
    """`linked` pairs InChIKeys with identifiers: MeSH has no keys, but its names may give them."""

    def __init__(self, vocabulary: Vocabulary, linked: Iterable[tuple[str, str]]) -> None:
        self.vocabulary = vocabulary
        keys = vocabulary.arrays["inchikey"]
        listed = zip(
            keys.drop_null().to_pylist(),
            vocabulary.arrays["identifier"].filter(keys.is_valid()).to_pylist(),
            strict=True,
        )
        self._skeletons: dict[str, dict[str, str]] = {}
        for key, identifier in (*listed, *linked):
            self._skeletons.setdefault(key[_SKELETON], {}).setdefault(key[_STEREO], identifier)

    def has_structure(self, inchikey: str) -> bool:
        """A name or a concept that says nothing of stereochemistry matches any."""
        isomers = self._skeletons.get(inchikey[_SKELETON], {})
        return bool(isomers) and (inchikey[_STEREO] in (_NO_STEREO, *isomers) or _NO_STEREO in isomers)

    def has_name(self, name: str) -> bool:
        """As that of anything at all, since the model takes some genes and plants for chemicals."""
        return bool(self.vocabulary.spelled(name))

    @cached_property
    def _words(self) -> list[str]:
        texts = self.vocabulary.arrays["text"]
        words = pc.utf8_lower(texts.filter(pc.match_substring_regex(texts, "^[A-Za-z][a-z]{6,}(?: acid)?$")))
        return words.unique().sort().to_pylist()

    def misspells(self, name: str) -> bool:
        word = name.lower()
        if len(word) < MIN_MISSPELT or not word.removesuffix(" acid").isalpha():
            return False
        near = self._words[bisect_left(self._words, word[:3]) : bisect_left(self._words, word[:3] + "~")]
        found = process.extractOne(word, near, scorer=OSA.distance, score_cutoff=1)
        return bool(found and not caution(word, found[0]))

    def nearest(self, name: str, inchikey: str | None) -> int | None:
        """An isomer of it, or else the chemical whose name is the longest part of its own."""
        vocabulary = self.vocabulary
        for identifier in self._skeletons.get((inchikey or "")[_SKELETON], {}).values():
            return vocabulary.find(identifier)
        name = name[-80:]
        for size in reversed(range(MIN_PART, len(name))):
            for part in (name[at : at + size] for at in reversed(range(len(name) - size + 1))):
                owners = (vocabulary.owners[row] for row in vocabulary.spelled(part) if part[-1].isalnum())
                for concept in (one for one in owners if vocabulary.label(one) == CHEMICAL):
                    if not vocabulary.names[concept].endswith(" group"):
                        return concept
        return None
