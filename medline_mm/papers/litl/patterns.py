"""From BIO back to entities, and the patterns that rebuild longer ones from the shortest."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

LINKS = {"de", "d", "du", "des", "au", "aux"}
# A letter a word. N and A: a noun and an adjective that begin an entity; a: an adjective that continues one;
# d: one of LINKS; p: another preposition; t: a determiner.
PATTERNS = [re.compile(f"(?=({pattern}))") for pattern in ("NA", "NA[Aa]", "NdN", "N[dp]tN")]

Entity = tuple[int, int, int]  # first token, end and label


class Token(NamedTuple):
    word: str
    tag: str
    is_joined: bool  # no space stands before it


def entities_of(begins: Sequence[int], continues: Sequence[int]) -> list[Entity]:
    """Given, for each token, the label that it begins and the one that it continues, or -1."""
    entities: list[Entity] = []
    for token, (begun, continued) in enumerate(zip(begins, continues, strict=True)):
        if begun >= 0:
            entities.append((token, token + 1, begun))
        elif continued >= 0:
            entities[-1] = (entities[-1][0], token + 1, entities[-1][2])
    return entities


def rebuilt(tokens: Sequence[Token], entities: Sequence[Entity]) -> set[Entity]:
    """The longer entities of one sentence. Each has its head's label, and ends where its last part does."""
    holders = {token: entity for entity in entities for token in range(*entity[:2])}
    firsts = list(_word_starts(tokens))
    letters = "".join(_letter(tokens[first], first, holders.get(first)) for first in firsts)
    longer = set()
    for pattern in PATTERNS:
        for match in pattern.finditer(letters):
            head, last = (holders[firsts[word]] for word in (match.start(1), match.end(1) - 1))
            longer.add((head[0], last[1], head[2]))
    return longer


def _word_starts(tokens: Sequence[Token]) -> Iterator[int]:
    """The paper's words are longer than our tokens: l', B12 and intra-utérin are one each."""
    for at, token in enumerate(tokens):
        before = tokens[at - 1].word if at and token.is_joined else " "
        goes_on = token.word.isalnum() and (before.isalnum() or before == "-")
        if not (goes_on or (token.word in "-'" and before.isalnum())):
            yield at


def _letter(token: Token, at: int, holder: Entity | None) -> str:
    begins = holder is not None and holder[0] == at
    if token.tag == "NOUN" and begins:
        return "N"
    if token.tag == "ADJ" and holder:
        return "A" if begins else "a"
    return "d" if token.word in LINKS else {"ADP": "p", "DET": "t"}.get(token.tag, "x")
