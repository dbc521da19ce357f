"""A whole search: a block for each group of names, and the blocks joined by AND."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from medline_mm.search import blocks
from medline_mm.search.catalogue import Catalogue
from medline_mm.search.learning import learnt_terms, weigh_names
from medline_mm.search.syntax import PUBMED, joined, line_name, subject_headings, text_words
from medline_mm.search.terms import TEXT, Block, choice_key, fold
from medline_mm.search.texts import Texts
from medline_mm.sources.medline.sections import ENGLISH_SECTIONS
from medline_mm.store.querying.concept_lookup import Meaning

MAX_WILDCARDS = 256  # PubMed's limit for one search
MAX_NAMES = 20
MOST_TERMS = 400  # text words in a block. Longer searches tend to time out
MOST_HEADINGS = 200


@dataclass(frozen=True)
class Choices:
    syntax: str = PUBMED
    cautioned: bool = False  # whether to put back all that has a caution
    keep: Collection[str] = ()
    drop: Collection[str] = ()
    below: bool = True
    most_terms: int = MOST_TERMS


class Line(NamedTuple):
    """A line either has a block's terms, or joins the earlier lines that `joins` numbers from 0."""

    text: str
    block: Block | None = None
    is_headings: bool = False
    joins: Sequence[int] = ()
    operator: str = "or"

    @property
    def title(self) -> str:
        kind = "headings" if self.is_headings else "text words"
        return f"{self.block.title}: {kind}" if self.block else self.text


@dataclass
class Strategy:
    blocks: list[Block]
    syntax: str
    sections: Sequence[str] = ENGLISH_SECTIONS

    def _parts(self, block: Block) -> list[Line]:
        lines = [
            Line(subject_headings(block.headings, self.syntax), block, is_headings=True),
            Line(text_words(block.used(TEXT), self.syntax, self.sections), block),
        ]
        return [line for line in lines if line.text]

    @property
    def query(self) -> str:
        return joined(
            (joined((line.text for line in self._parts(block)), "or", self.syntax) for block in self.blocks),
            "and",
            self.syntax,
        )

    @cached_property
    def lines(self) -> list[Line]:
        lines: list[Line] = []

        def join(numbers: Sequence[int], operator: str) -> None:
            if len(numbers) > 1:
                text = joined(
                    (line_name(number + 1, self.syntax) for number in numbers), operator, self.syntax
                )
                lines.append(Line(text[1:-1], joins=numbers, operator=operator))

        ends = []
        for block in self.blocks:
            if own := self._parts(block):
                lines += own
                join(range(len(lines) - len(own), len(lines)), "or")
                ends.append(len(lines) - 1)
        join(ends, "and")
        return lines

    @property
    def numbered(self) -> str:
        return "\n".join(
            f"{line_name(number, self.syntax)}\t{line.text}" for number, line in enumerate(self.lines, 1)
        )


class Builder:
    """`texts` gives the run's, or None for a vocabulary alone. It is called only if they are needed."""

    def __init__(self, catalogue: Catalogue, texts: Callable[[], Texts | None], choices: Choices) -> None:
        self._catalogue, self._texts, self._choices = catalogue, texts, choices

    def block(self, subjects: Sequence[Meaning | Block]) -> Block:
        """Of concepts, and of the blocks of any names that are none."""
        own = [subject if isinstance(subject, Block) else self._of_concept(subject) for subject in subjects]
        distinct = {
            (term.field, term.words, term.is_truncated): term
            for one in reversed(own)
            for term in reversed(one.terms)
        }
        identifiers = list(dict.fromkeys(identifier for one in own for identifier in one.identifiers))
        ordered = [
            term
            for one in own
            for term in one.terms
            if distinct[term.field, term.words, term.is_truncated] is term
        ]
        block = Block(" or ".join(one.title for one in own), ordered, identifiers)
        self._choose(block)
        return block

    def _of_concept(self, meaning: Meaning) -> Block:
        catalogue, texts = self._catalogue, self._texts()
        members = catalogue.members(meaning, self._choices.below)
        names = blocks.name_terms(members, catalogue)
        names += blocks.other_numbers(names, texts)
        names = blocks.truncate(names, texts, MAX_WILDCARDS // 8) + names
        block = Block(
            meaning.name,
            [*blocks.heading_terms(members, self._choices.syntax), *names],
            [one.identifier for one in members],
        )
        if texts and (wanted := np.isin(texts.pmids, catalogue.indexed_under(block.identifiers))).any():
            weigh_names(names, texts, wanted)
            for term in learnt_terms(texts, wanted, texts.found_by(term for term in names if term.is_wanted)):
                if term.is_wanted and (others := catalogue.other_concepts(term.text, block.identifiers)):
                    term.caution, term.is_wanted = f"it is the name of {others[0]}", False
                block.terms.append(term)
        return block

    def _choose(self, block: Block) -> None:
        """Applies the user's choices, and then the limits, to what folding has left."""
        keep, drop = (set(map(choice_key, texts)) for texts in (self._choices.keep, self._choices.drop))
        for term in block.terms:
            key = choice_key(term.choice)
            term.is_wanted = (term.is_wanted or key in keep or self._choices.cautioned) and key not in drop
        texts = self._texts() if block.identifiers else None
        fold(block.terms)
        used = [term for term in block.used(TEXT) if choice_key(term.choice) not in keep]
        if len(used) > self._choices.most_terms:
            used.sort(
                key=lambda term: (
                    not (term.uses or " of " not in term.source or (texts and len(texts.holding(term))))
                )
            )
        rarest = [*used[self._choices.most_terms :], *block.headings[MOST_HEADINGS:]]
        gone = {term.shown for term in rarest if term.field == TEXT}
        for term in (*rarest, *(term for term in block.terms if term.folded_into in gone)):
            term.caution, term.is_wanted = "the block is full, and this is among its rarest terms", False
        fold(block.terms)


def within_wildcards(strategy: Strategy) -> Strategy:
    """Past PubMed's limit, the last truncations give way to the words that they stood for."""
    truncated = [term for block in strategy.blocks for term in block.used(TEXT) if term.is_truncated]
    for term in truncated[MAX_WILDCARDS:]:
        term.caution, term.is_wanted = "PubMed allows no more wildcards", False
    for block in strategy.blocks:
        fold(block.terms)
    return strategy
