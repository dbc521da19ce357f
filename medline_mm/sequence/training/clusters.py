"""Grouping words that keep the same company: positive mutual information, reduced by SVD, then k-means."""

import numpy as np
from scipy import sparse
from scipy.sparse.linalg import svds

from medline_mm.sequence.features.resources import Lookup
from medline_mm.sequence.hashing.table import keys_of
from medline_mm.text.tokens import Tokens

CLUSTER_COUNTS = (40, 200, 500, 1500)
MIN_COUNT = 3
DIMENSIONS = 96
NEAR_CONTEXTS = 6000  # the commonest tokens, counted by their place beside the word
TOPIC_REACH = 5  # tokens this near count wherever they stand
ROUNDS = 12


def cluster_words(tokens: Tokens) -> Lookup:
    keys, words, counts = np.unique(keys_of(tokens.terms), return_inverse=True, return_counts=True)
    kept = np.flatnonzero(counts >= MIN_COUNT)
    if len(kept) <= 2 * DIMENSIONS:
        return Lookup.empty()
    ranks = np.argsort(np.argsort(-counts, kind="stable")).astype(np.int32)
    vectors = _vectors(_contexts(words.astype(np.int32), ranks, tokens.sentences)[kept])
    generator = np.random.default_rng(0)
    clusters = [_k_means(vectors, min(count, len(kept) // 4), generator) + 1 for count in CLUSTER_COUNTS]
    return Lookup(keys[kept], np.array(clusters, np.uint16))


def _contexts(words: np.ndarray, ranks: np.ndarray, sentences: np.ndarray) -> sparse.csr_array:
    sentence = np.repeat(np.arange(len(sentences) - 1, dtype=np.int32), np.diff(sentences))
    near, topic = [], sparse.csr_array((len(ranks), len(ranks)), dtype=np.float32)
    for distance in range(1, TOPIC_REACH + 1):
        together = sentence[distance:] == sentence[:-distance]
        pairs = words[:-distance][together], words[distance:][together]
        following = sparse.csr_array((np.ones(len(pairs[0]), np.float32), pairs), shape=topic.shape)
        topic += (following + following.T) / distance**0.5
        if distance <= 2:
            near += [side.tocsr()[:, ranks < NEAR_CONTEXTS] for side in (following, following.T)]
    return sparse.hstack([*near, topic[:, (ranks > 100) & (ranks < 5 * NEAR_CONTEXTS)] / 2], format="csr")


def _vectors(counts: sparse.csr_array) -> np.ndarray:
    cells = counts.tocoo()
    of_context = counts.sum(axis=0) ** 0.75  # flattened, or rare contexts would dominate
    expected = counts.sum(axis=1)[cells.row] * (of_context / of_context.sum())[cells.col]
    cells.data = np.maximum(np.log(cells.data / expected), 0).astype(np.float32)
    information = cells.tocsr()
    information.eliminate_zeros()
    lengths = np.sqrt((information * information).sum(axis=1)) + 1e-6
    information = sparse.diags_array((lengths**-0.5).astype(np.float32)) @ information
    left, strengths, _ = svds(information, DIMENSIONS, tol=1e-2, random_state=0)
    return _unit(left * np.sqrt(strengths))


def _unit(vectors: np.ndarray) -> np.ndarray:
    return (vectors / (np.linalg.norm(vectors, axis=1, keepdims=True) + 1e-9)).astype(np.float32)


def _k_means(vectors: np.ndarray, count: int, generator: np.random.Generator) -> np.ndarray:
    """By angle rather than by distance, which SciPy's k-means does not offer."""
    centres = vectors[generator.choice(len(vectors), count, replace=False)]
    for _ in range(ROUNDS):
        nearest = np.concatenate(
            [(block @ centres.T).argmax(axis=1) for block in np.array_split(vectors, 32)]
        )
        members = sparse.csr_array(
            (np.ones(len(vectors), np.float32), (nearest, np.arange(len(vectors)))), (count, len(vectors))
        )
        centres = _unit(members @ vectors)
    return nearest
