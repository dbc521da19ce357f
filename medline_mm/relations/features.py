"""What the trees know of each pair: counts, positions, and how its phrasing compares with its rivals'."""

from typing import NamedTuple

import numpy as np

from medline_mm.relations import phrasing
from medline_mm.relations.pairs import Candidates
from medline_mm.support.compiled import kernel
from medline_mm.support.odds import expit

ABSENT = -9.0  # in place of a weight, for a pair that shares no sentence


class Weighed(NamedTuple):
    """What the linear models say. Column 0 of `instances` is the log-odds of any relation."""

    instances: np.ndarray  # [instance, head]
    counts: np.ndarray  # [instance, phrasing.COUNTS]
    mentions: np.ndarray  # [mention, head]


def best_in_groups(groups: np.ndarray, values: np.ndarray) -> np.ndarray:
    """The index of the highest value in each group that occurs. The first wins a tie."""
    order = np.lexsort((-values, groups))
    return order[np.diff(groups[order], prepend=-1) > 0]


def reduced(how: np.ufunc, groups: np.ndarray, values: np.ndarray, size: int, absent: float) -> np.ndarray:
    """`groups` must rise."""
    result = np.full((size, *values.shape[1:]), absent, np.float32)
    if len(firsts := np.flatnonzero(np.diff(groups, prepend=-1))):
        result[groups[firsts]] = how.reduceat(values, firsts)
    return result


def _rank(groups: np.ndarray, values: np.ndarray) -> np.ndarray:
    """How many in its group are higher."""
    keys = groups.astype(np.int64) << 20 | (1 << 19) - np.round(values * 100).astype(np.int64)
    ordered = np.sort(keys)
    return ordered.searchsorted(keys) - ordered.searchsorted(keys >> 20 << 20)


def _entity_columns(candidates: Candidates, weighed: Weighed) -> tuple[np.ndarray, np.ndarray]:
    """With each entity's sentences, as bits counted from the start of its scope."""
    (entity, position, sentence), (scope, kind, *_) = candidates.mentions, candidates.entities
    first_sentence, end_sentence = candidates.scope_sentences[:, scope]
    order = entity.argsort(kind="stable")
    starts, mentions = np.flatnonzero(np.diff(entity[order], prepend=-1)), np.bincount(entity)
    bits = np.bitwise_or.reduceat(1 << (sentence - first_sentence[entity])[order], starts)
    first, last = sentence[order[starts]], sentence[order[starts + mentions - 1]]
    group, sentences = scope * 8 + kind, end_sentence - first_sentence
    columns = [
        kind,
        mentions,
        np.bitwise_count(bits) / sentences,
        _rank(scope, mentions),
        _rank(group, mentions),
        np.bincount(group)[group],
        mentions / np.bincount(group, mentions)[group],
        first - first_sentence,
        end_sentence - last,
        (last - first) / sentences,
        (position[order[starts]] - candidates.words.sentence_starts[first_sentence]).clip(max=300),
        np.add.reduceat(weighed.mentions[order], starts) / mentions[:, None],
    ]
    return np.column_stack(columns).astype(np.float32), bits


def feature_count(instance_heads: int, mention_heads: int) -> int:
    return 2 * (11 + mention_heads) + 2 * instance_heads + phrasing.COUNTS + 21


def pair_features(candidates: Candidates, weighed: Weighed) -> np.ndarray:
    """[pair, feature]"""
    (subjects, objects), owners, scope = (
        candidates.pairs,
        candidates.instance_pairs,
        candidates.entities.scope,
    )
    size = len(subjects)
    of_entities, bits = _entity_columns(candidates, weighed)
    shared = bits[subjects] & bits[objects]
    sentences = np.diff(candidates.scope_sentences, axis=0)[0, scope[subjects]]
    near = [
        np.bitwise_count(bits[subjects] & (bits[objects] << shift | bits[objects] >> shift))
        for shift in (1, 2)
    ]
    # The instances that most look like a relation have most to say of its type.
    shares = expit(weighed.instances[:, :1])
    total = reduced(np.add, owners, shares, size, 0)
    values = np.c_[weighed.instances, weighed.counts]
    mean = np.where(total > 0, reduced(np.add, owners, values * shares, size, 0) / (total + 1e-6), ABSENT)
    highest = reduced(np.maximum, owners, weighed.instances, size, ABSENT)
    strength = highest[:, 0] + np.log1p(total[:, 0])
    columns = [
        of_entities[subjects],
        of_entities[objects],
        candidates.pair_kinds,
        np.bincount(scope)[scope[subjects]],
        sentences,
        np.bitwise_count(shared),
        np.bitwise_count(shared) / np.bitwise_count(bits[subjects]),
        np.bitwise_count(shared) / np.bitwise_count(bits[objects]),
        shared & 1,
        np.bitwise_count(shared >> (sentences - 2).clip(0)),
        *near,
        total,
        mean,
        highest,
        reduced(np.minimum, owners, weighed.counts[:, [phrasing.GAP, phrasing.MENTIONS_BETWEEN]], size, 99),
        _rivalry(candidates, strength),
    ]
    return np.column_stack(columns).astype(np.float32)


def _rivalry(candidates: Candidates, strength: np.ndarray) -> np.ndarray:
    """[pair, 8]: how a pair's strength compares with that of the other pairs of its two entities."""
    result = np.empty((len(strength), 8), np.float32)
    _compare(candidates.entities.scope, candidates.entities.kind, strength.astype(np.float32), result)
    return result


@kernel
def _compare(scope: np.ndarray, kind: np.ndarray, strength: np.ndarray, result: np.ndarray) -> None:
    """`scope` and `kind` are [entity], `strength` is [pair], and `result` is filled."""
    first = pair = 0
    while first < len(scope):
        size = np.searchsorted(scope, scope[first], "right") - first
        matrix, at = np.full((size, size), np.float32(ABSENT)), pair
        for one in range(size):
            for other in range(one + 1, size):
                matrix[one, other] = matrix[other, one] = strength[at]
                at += 1
        for one in range(size):
            for other in range(one + 1, size):
                result[pair] = ABSENT
                for third in range(size):
                    if third in (one, other):
                        continue
                    ours, theirs = matrix[one, third], matrix[other, third]
                    # Its best partner of the same kind, and of another; the same for the other; the best
                    # bridge.
                    column = 0 if kind[first + third] == kind[first + other] else 1
                    result[pair, column] = max(result[pair, column], ours)
                    column = 2 if kind[first + third] == kind[first + one] else 3
                    result[pair, column] = max(result[pair, column], theirs)
                    result[pair, 4] = max(result[pair, 4], min(ours, theirs))
                own = result[pair, 5] = matrix[one, other]
                result[pair, 6], result[pair, 7] = own - result[pair, 0], own - result[pair, 2]
                pair += 1
        first += size
