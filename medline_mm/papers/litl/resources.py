"""What the features draw on: taggers and lemmas from a treebank, and word lists."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from medline_mm.formats.treebanks.treebank import Parsed
from medline_mm.sequence.crf.chains import Crf
from medline_mm.sequence.crf.fit import train_crf
from medline_mm.sequence.crf.states import Chain
from medline_mm.sequence.features.extraction import Features
from medline_mm.sequence.features.resources import LexicalResources
from medline_mm.sequence.training.corpus import Corpus
from medline_mm.sequence.training.syntax import FITTING, Syntax, train_syntax

RELATION_TEMPLATES = (
    *("bias[0]", "suffix3[0]", "lower[-1] pos[0]", "lower[-2] pos[-1] pos[0]", "pos[0] lower[1]"),
    *(f"lower[{offset}]" for offset in (-2, -1, 0, 1)),
    *(f"pos[{offset}] pos[0]" for offset in (-4, -3, -2, -1, 1, 2, 3)),
    *("pos[0]", "pos[-2] pos[-1] pos[0]", "pos[-3] pos[-2] pos[-1] pos[0]", "pos[0] pos[1] pos[2]"),
)


@dataclass(frozen=True)
class Resources:
    """Words are held as `plain_word` gives them."""

    syntax: Syntax
    relations: Crf | None
    lemmas: Mapping[tuple[str, str], str]  # by word and part of speech
    word_lists: Sequence[frozenset[str]]

    @classmethod
    def of(cls, treebank: Sequence[Parsed], name_lists: Iterable[Iterable[str]]) -> "Resources":
        syntax = train_syntax(treebank, LexicalResources(), with_chunks=False)
        relations = train_relations(treebank, syntax)[0] if any(one.relations for one in treebank) else None
        return cls(syntax, relations, _lemmas(treebank), list(map(main_words, name_lists)))

    def lemma_of(self, word: str, tag: str) -> str:
        """As in the paper, a word that the lexicon lacks is its own lemma."""
        return self.lemmas.get((word, tag), word)

    def list_of(self, *forms: str) -> int:
        """The number of the first list that has any of a word's forms, or 0."""
        return next((at for at, words in enumerate(self.word_lists, 1) if not words.isdisjoint(forms)), 0)


def plain_word(word: str) -> str:
    return "".join(
        one for one in unicodedata.normalize("NFKD", word.lower()) if not unicodedata.combining(one)
    )


def main_words(names: Iterable[str]) -> frozenset[str]:
    """The names of one word, and the first word of each brand in capitals: ABSTRAL 100 µg is Abstral."""
    words = set()
    for name in names:
        first, *rest = re.findall(r"[^\s,/()]+", name) or [""]
        if not rest or first.isupper() or rest[0][0].isdigit():
            words.add(plain_word(first))
    return frozenset(word for word in words if word.isalpha() and len(word) > 2)


def train_relations(treebank: Sequence[Parsed], syntax: Syntax) -> tuple[Crf, list[str]]:
    """Tags a word with its relation to its head, without subtypes. State s is the s-th of the relations."""
    documents = [
        (one.text, [(start, end, relation.partition(":")[0]) for start, end, relation in one.relations])
        for one in treebank
    ]
    relations = sorted({relation for _, spans in documents for *_, relation in spans})
    examples = Corpus.of(documents, relations).examples(LexicalResources())
    features, chains = Features(RELATION_TEMPLATES, syntax.taggers), (Chain("S", 1, len(relations)),)
    return train_crf(features, chains, examples, FITTING, "Training relations"), relations


def _lemmas(treebank: Sequence[Parsed]) -> dict[tuple[str, str], str]:
    counts: Counter[tuple[str, str, str]] = Counter()
    for sentence in treebank:
        tags = {start: tag for start, _, tag in sentence.tags}
        counts.update(
            (plain_word(sentence.text[start:end]), tags.get(start, ""), plain_word(lemma))
            for start, end, lemma in sentence.lemmas
        )
    return {(word, tag): lemma for (word, tag, lemma), _ in reversed(counts.most_common())}
