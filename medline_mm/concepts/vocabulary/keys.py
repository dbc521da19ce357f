"""The keys under which a vocabulary finds a name. To change one, raise the version of its format."""

import re
from functools import lru_cache
from hashlib import blake2b

from medline_mm.names.spelling import spelled_out
from medline_mm.text.labels import CELL_LINE, CHEMICAL, GENE, SPECIES

# What a key is of: a whole spelling, a name's words in any order, one of those words, or an identifier.
SPELLING, WORDS, WORD, IDENTIFIER = "swti"

_WORD = re.compile(r"[a-z]+|[0-9]+|\+")
_ROMAN = dict(zip(("i", "ii", "iii", "iv", "vi", "vii", "viii", "ix"), "12346789", strict=True))
_GREEK = {"alpha": "a", "beta": "b", "gamma": "g", "delta": "d", "epsilon": "e", "kappa": "k", "zeta": "z"}
_GREEK_WITHIN = re.compile("|".join(_GREEK))
_FILLERS = frozenset(("of", "the", "in", "and", "with", "to", "s", "type", "or", "an", "for", "by", "due"))
_GENE_FILLERS = _FILLERS - {"s"} | {
    "gene",
    "genes",
    "protein",
    "proteins",
    "mrna",
    "human",
    "mouse",
    "murine",
    "rat",
}
_SOUNDS = (("ph", "f"), ("th", "t"), ("y", "i"), ("k", "c"), ("ae", "e"), ("oe", "e"), ("our", "or"))
_DOUBLED = re.compile(r"([b-hj-z])\1")
_ENDING = re.compile(
    r"(?<=....)(?:ies|osis|oses|otic|asis|atic|ical|ation|ated|ions?|ives?|ing|ous|ic|ias?|al|ed|es|e|s|y|ar|a|um|us)$"
)
# Words that name the same organ or the same sort of thing. Each line's first stands for the rest.
_ALIKE = """
    neoplasm tumor tumour cancer malignancy neoplasia
    disease disorder dysfunction illness condition
    injury damage lesion
    abnormality anomaly malformation defect deformity
    insufficiency failure
    hemorrhage bleeding
    hereditary familial inherited
    kidney renal
    liver hepatic
    heart cardiac
    lung pulmonary
    brain cerebral
    stomach gastric
    skin cutaneous dermal
    eye ocular
    breast mammary
    mouth oral
    ovary ovarian
    uterus uterine
    muscle muscular
    bowel intestine
    nerve neural
    gastrointestinal gi
    tuberculosis tb
    myocardium myocardial
    bone skeletal osseous
    toxicity poisoning intoxication
"""


def key_hash(space: str, key: str) -> int:
    return int.from_bytes(
        blake2b(f"{space}{key}".encode(errors="replace"), digest_size=8).digest(), "little", signed=True
    )


@lru_cache(1 << 17)
def sounded(word: str) -> str:
    """The same for amoxycillin and amoxicillin, or for mesilate and mesylates."""
    if len(word) < 5:
        return word
    for letters, sound in _SOUNDS:
        word = word.replace(letters, sound)
    return _DOUBLED.sub(r"\1", word).removesuffix("s").removesuffix("e")


def _stem(word: str) -> str:
    return sounded(
        _ENDING.sub("", word.removesuffix("s") if len(word) > 3 and word[-2] not in "eius" else word)
    )


_USUAL = {_stem(word): _stem(line.split()[0]) for line in _ALIKE.splitlines() for word in line.split()}


@lru_cache(1 << 17)
def _usual_stem(word: str) -> str:
    stem = _ROMAN.get(word) or _stem(word)
    return _USUAL.get(stem, stem)


def words_of(name: str, label: str | None) -> list[str]:
    """Without the differences that do not matter in a name of this kind."""
    text = spelled_out(name)
    if label == CHEMICAL:
        return [sounded(word) for word in _WORD.findall(text) if word != "of"]
    if label == GENE:
        words = _WORD.findall(_GREEK_WITHIN.sub(lambda letter: f" {_GREEK[letter[0]]} ", text))
        return [
            _usual_stem(word) if len(word) > 5 else _ROMAN.get(word, word)
            for word in words
            if word not in _GENE_FILLERS
        ]
    if label == CELL_LINE:
        return [word for word in _WORD.findall(text) if word not in ("cell", "cells", "line")]
    if label == SPECIES:
        words = _WORD.findall(text)
        return [words[0][0], words[1]] if len(words) == 2 else []  # so that "E. coli" finds its genus
    return [_usual_stem(word) for word in _WORD.findall(text) if word not in _FILLERS]


def words_key(words: list[str], label: str | None) -> str:
    """Order counts in a symbol, and in a chemical's name if it has locants."""
    if label in (CELL_LINE, SPECIES) or (label == GENE and max(map(len, words), default=0) < 6):
        return f"{label} {''.join(words)}"
    is_ordered = label == CHEMICAL and sum(len(word) == 1 or word.isdigit() for word in words) > 1
    return f"{label} {' '.join(words if is_ordered else sorted(words))}"
