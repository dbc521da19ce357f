"""The states of a chain. A second-order chain is a first-order one whose states are pairs of tags."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product

import numpy as np

from medline_mm.sequence.crf.nesting import FLAT, Spans, layer_of

OUTSIDE = ("O", -1)
Tag = tuple[str, int]  # B, I, E, S or O, and the label's index


@dataclass(frozen=True)
class Chain:
    """`scheme` is "BIO", "BIOES", or "S" when every token is a span of its own. State 0 is outside."""

    scheme: str
    order: int
    label_count: int
    layer: str = "outer"  # which it learns, of spans that overlap

    @cached_property
    def states(self) -> list[tuple[Tag, ...]]:
        tags = [
            OUTSIDE,
            *((mark, label) for label in range(self.label_count) for mark in self.scheme if mark != "O"),
        ]
        return [run for run in product(tags, repeat=self.order) if all(map(self._may_follow, run, run[1:]))]

    def _may_follow(self, before: Tag, after: Tag) -> bool:
        is_open = before[0] in "BI"
        if after[0] in "IE":
            return is_open and before[1] == after[1]
        return not (is_open and "E" in self.scheme)

    @cached_property
    def edges(self) -> np.ndarray:
        """The allowed steps: a row of states from, and a row of states to."""
        steps = [
            (source, target)
            for (source, before), (target, after) in product(enumerate(self.states), repeat=2)
            if before[1:] == after[:-1] and self._may_follow(before[-1], after[-1])
        ]
        return np.array(steps, np.uint32).T.copy()

    @cached_property
    def limits(self) -> np.ndarray:
        """Two rows of 0 and 1: the states that may open a sentence, and those that may close one."""
        opening = np.isin(np.arange(len(self.states)), self.edges[1, self.edges[0] == 0])
        return np.array(
            [opening, [self._may_follow(state[-1], OUTSIDE) for state in self.states]], np.float64
        )

    @cached_property
    def roles(self) -> np.ndarray:
        """Two rows: the label whose span each state begins, and the label whose span it continues; or -1."""
        last = [state[-1] for state in self.states]
        return np.array(
            [[label if mark in marks else -1 for mark, label in last] for marks in ("BS", "IE")], np.int64
        )

    def path(self, spans: Spans, sentences: np.ndarray) -> np.ndarray:
        """Each token's state, given the first token, end and label of each span."""
        tags = sorted({state[-1] for state in self.states}, key=lambda tag: tag != OUTSIDE)
        number = {tag: index for index, tag in enumerate(tags)}
        current = np.zeros(sentences[-1], np.int32)
        for first, end, label in zip(
            *(column.tolist() for column in layer_of(spans, self.layer)), strict=True
        ):
            marks = "B" + "I" * (end - first - 1)
            if self.scheme != "BIO":
                marks = "S" * (end - first) if end - first == 1 or self.scheme == "S" else marks[:-1] + "E"
            current[first:end] = [number[mark, label] for mark in marks]
        previous = np.roll(current, 1)
        previous[sentences[:-1]] = 0
        table = np.zeros((len(tags),) * self.order, np.int32)
        for index, state in enumerate(self.states):
            table[tuple(number[tag] for tag in state)] = index
        return table[(previous, current)[-self.order :]]


def chains_for(orders: Sequence[int], label_count: int, layers: Sequence[str] = FLAT) -> tuple[Chain, ...]:
    """A first-order chain needs E and S to know where spans end. A second-order one has its pairs."""
    return tuple(
        Chain("BIOES" if order == 1 else "BIO", order, label_count, layer)
        for layer in layers
        for order in orders
    )
