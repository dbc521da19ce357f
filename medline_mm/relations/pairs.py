"""The pairs of concepts that may be related, and their instances.

Concepts are paired only within a scope. That is an abstract with its title, one passage of a full text, or a
stretch of a longer text, so that the work grows with the text and not with its square. An entity is one
concept in one scope.
"""

from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from medline_mm.relations.words import Words, read_words
from medline_mm.text.full_text import BODY
from medline_mm.text.labels import usual_label
from medline_mm.text.relation_types import RELATED_KINDS

MAX_SCOPE_MENTIONS, MAX_SCOPE_SENTENCES = 150, 60
MAX_MENTIONS_APART = 14
OTHER_KIND = len(RELATED_KINDS)


class Mentions(NamedTuple):
    """Those that have a concept, in text order. One with several concepts is here once for each."""

    entity: np.ndarray
    position: np.ndarray  # in the words
    sentence: np.ndarray


class Entities(NamedTuple):
    """By scope, then as subjects come before objects."""

    scope: np.ndarray
    kind: np.ndarray
    identifier: pa.Array
    document: np.ndarray
    sureness: np.ndarray  # that of its surest mention and link


class Candidates(NamedTuple):
    words: Words
    mentions: Mentions
    entities: Entities
    scope_sentences: np.ndarray  # [2, scope]: its first sentence, and the end of its last passage
    pairs: np.ndarray  # [2, pair]: each two entities of a scope, in order
    instances: np.ndarray  # [2, instance]: two mentions, in text order
    instance_pairs: np.ndarray  # [instance], rising

    @property
    def pair_kinds(self) -> np.ndarray:
        """[pair]: the two entities' kinds as one number."""
        subjects, objects = self.entities.kind[self.pairs]
        return subjects * OTHER_KIND + objects


def find_candidates(passages: pa.Table, sentences: pa.Table, mentions: pa.Table) -> Candidates | None:
    """`mentions` are in text order and have their `links`. None if no two concepts share a scope."""
    labels = mentions["label"].combine_chunks().dictionary_encode()
    known = [usual_label(label) for label in labels.dictionary.to_pylist()]
    codes = [RELATED_KINDS.index(label) if label in RELATED_KINDS else OTHER_KIND for label in known]
    kinds = np.array(codes, np.int64)[labels.indices.to_numpy()]
    links = mentions["links"].combine_chunks()
    rows, links = pc.list_parent_indices(links).to_numpy(), links.flatten()
    rows, links = rows[kinds[rows] != OTHER_KIND], links.filter(kinds[rows] != OTHER_KIND)
    if len(rows) < 2 or not len(sentences):
        return None
    words = read_words(passages["text"], sentences, mentions, kinds)
    scopes, scope_sentences = _scopes(passages, sentences, words.sentences[rows])
    identifiers = links.field("identifier")
    ranks = pc.rank(identifiers, tiebreaker="dense").to_numpy().astype(np.int64)
    # A concept that is tagged as two kinds in one scope is of the kind of its first mention.
    _, firsts, concepts = np.unique(scopes << 32 | ranks, return_index=True, return_inverse=True)
    keys = scopes << 35 | kinds[rows][firsts][concepts] << 32 | ranks
    _, firsts, entity = np.unique(keys, return_index=True, return_inverse=True)
    sureness = np.zeros(len(firsts))
    np.maximum.at(sureness, entity, links.field("score").to_numpy() * mentions["score"].to_numpy()[rows])
    documents = mentions["document"].to_numpy()[rows[firsts]]
    entities = Entities(scopes[firsts], kinds[rows[firsts]], identifiers.take(firsts), documents, sureness)

    numbers = np.arange(len(firsts))
    partners = entities.scope.searchsorted(entities.scope, "right") - numbers - 1
    if not partners.any():
        return None
    first_pairs, subjects = partners.cumsum() - partners, np.repeat(numbers, partners)
    objects = np.arange(len(subjects)) - first_pairs[subjects] + subjects + 1
    own = Mentions(entity, words.positions[rows], words.sentences[rows])
    instances = _instances(own, scopes)
    lower, higher = np.sort(entity[instances], axis=0)
    pairs = first_pairs[lower] + higher - lower - 1
    order = np.lexsort((*instances[::-1], pairs))
    return Candidates(
        words,
        own,
        entities,
        scope_sentences,
        np.stack([subjects, objects]),
        instances[:, order],
        pairs[order],
    )


def _scopes(passages: pa.Table, sentences: pa.Table, owners: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """From each mention's sentence: its scope, and each scope's sentences."""
    is_body = np.asarray(pc.starts_with(passages["section"], BODY))
    opens_text = (np.diff(passages["document"].to_numpy(), prepend=-1) != 0) | is_body
    texts = opens_text.cumsum()[sentences["passage"].to_numpy()]
    numbers = np.arange(len(texts))
    stretches = ((numbers - texts.searchsorted(texts)) % MAX_SCOPE_SENTENCES == 0).cumsum()
    own = stretches[owners]
    opens_scope = (np.arange(len(own)) - own.searchsorted(own)) % MAX_SCOPE_MENTIONS == 0
    bounds = [stretches.searchsorted(own[opens_scope], side) for side in ("left", "right")]
    return opens_scope.cumsum() - 1, np.stack(bounds)


def _instances(mentions: Mentions, scopes: np.ndarray) -> np.ndarray:
    """Two mentions of one sentence, with no mention of either's concept between them."""
    entity, count = mentions.entity, len(scopes)
    order = entity.argsort(kind="stable")
    repeats = entity[order[1:]] == entity[order[:-1]]
    following, preceding = np.full(count, count), np.full(count, -1)
    following[order[:-1][repeats]], preceding[order[1:][repeats]] = order[1:][repeats], order[:-1][repeats]
    found = []
    for gap in range(1, MAX_MENTIONS_APART + 1):
        first = np.flatnonzero(mentions.sentence[gap:] == mentions.sentence[:-gap])
        second = first + gap
        fits = (following[first] > second) & (preceding[second] < first) & (scopes[first] == scopes[second])
        found.append(
            np.stack([first, second])[:, fits & (mentions.position[first] < mentions.position[second])]
        )
    return np.hstack(found)
