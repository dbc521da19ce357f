"""Fitting a relation model. The trees learn from weights that were fitted without the same documents."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from scipy import sparse

from medline_mm.relations import phrasing
from medline_mm.relations.features import Weighed, pair_features
from medline_mm.relations.model import Heads, RelationModel
from medline_mm.relations.pairs import Candidates
from medline_mm.relations.trees import Trees
from medline_mm.support.errors import InputError
from medline_mm.support.progress import progress

FOLDS, CUTOFF = 5, 0.33
MAX_TYPES, MIN_RELATIONS = 30, 10
TYPES_OF_MENTIONS = 3  # the commonest types get a head that weighs an entity's own surroundings
NONE = ""
_RELATED = {"max_iter": 170, "learning_rate": 0.06, "max_leaf_nodes": 15, "max_features": 0.3}
_TYPED = {"max_iter": 80, "learning_rate": 0.07, "max_leaf_nodes": 6, "max_features": 0.5}


class Examples(NamedTuple):
    candidates: Candidates
    types: np.ndarray  # [pair], or `NONE`

    @classmethod
    def of(cls, candidates: Candidates, gold: Mapping[tuple[int, frozenset[str]], str]) -> "Examples":
        """`gold` has the type for a document and two identifiers."""
        identifiers, documents = (
            candidates.entities.identifier.to_pylist(),
            candidates.entities.document.tolist(),
        )
        keys = (
            (documents[one], frozenset((identifiers[one], identifiers[other])))
            for one, other in zip(*candidates.pairs.tolist(), strict=True)
        )
        return cls(candidates, np.array([gold.get(key, NONE) for key in keys]))

    def instances(self) -> "Instances":
        owners = self.candidates.instance_pairs
        rows = _matrix(phrasing.instance_rows(self.candidates)[0])
        return Instances(rows, self.types[owners], np.bincount(owners)[owners] ** -0.5)


class Instances(NamedTuple):
    """Each is taken to state its pair's relation, and so weighs less where the pair has many."""

    rows: sparse.csr_array
    types: np.ndarray
    weights: np.ndarray

    def where(self, wanted: np.ndarray) -> "Instances":
        return Instances(self.rows[np.flatnonzero(wanted)], self.types[wanted], self.weights[wanted])

    @classmethod
    def joined(cls, *parts: "Instances") -> "Instances":
        rows, types, weights = zip(*parts, strict=True)
        return cls(sparse.vstack(rows, "csr"), np.concatenate(types), np.concatenate(weights))

    def head(self, name: str | None, freedom: float) -> np.ndarray:
        """The weights that tell this type from the others or, with None, any relation from none."""
        return fit_head(self.rows, self.types == name if name else self.types != NONE, self.weights, freedom)


def fit_head(
    rows: sparse.csr_array, right: np.ndarray, weights: np.ndarray | None, freedom: float
) -> np.ndarray:
    from sklearn.linear_model import LogisticRegression

    head = np.zeros(rows.shape[1] + 1, np.float32)
    used = np.flatnonzero(np.bincount(rows.indices) > 1)
    if len(used) and min(right.sum(), (~right).sum()) >= 3:
        learner = LogisticRegression(C=freedom, solver="liblinear", dual=True, tol=0.05, random_state=0)
        known = rows[:, used]
        known.indices, known.indptr = known.indices.astype(np.int32), known.indptr.astype(np.int32)
        learner.fit(known, right, weights)
        head[used], head[-1] = learner.coef_[0], learner.intercept_[0]
    return head


def train_relations(examples: Examples, pooled: np.ndarray, sources: np.ndarray) -> RelationModel:
    """`pooled` are the `POOLED_HEADS`. Documents with the same number in `sources` share a fold."""
    candidates, is_related = examples.candidates, examples.types != NONE
    types = [str(name) for name, _ in Counter(examples.types[is_related]).most_common()]
    if not MIN_RELATIONS <= is_related.sum() <= len(is_related) - MIN_RELATIONS or len(types) > MAX_TYPES:
        raise InputError(
            f"the corpus has {is_related.sum():,} related and {(~is_related).sum():,} unrelated pairs of "
            f"chemicals, "
            f"diseases, genes or mutations, in {len(types)} type(s); training needs at least "
            f"{MIN_RELATIONS} of "
            f"each, and at most {MAX_TYPES} types"
        )
    instances, entity = examples.instances(), candidates.mentions.entity
    entity_folds = sources[candidates.entities.document] % FOLDS
    instance_folds = entity_folds[entity[candidates.instances[0]]]
    means = sparse.csr_array((1 / np.bincount(entity)[entity], (entity, np.arange(len(entity)))))
    entity_rows = (means @ _matrix(phrasing.mention_rows(candidates))).tocsr()

    def heads_without(fold: int) -> Heads:
        own = instances.where(instance_folds != fold)
        related = own.where(own.types != NONE)
        of_instances = [own.head(None, 0.01), *(related.head(name, 0.03) for name in types), pooled]
        of_mentions = _mention_heads(examples, entity_rows, entity_folds != fold, types[:TYPES_OF_MENTIONS])
        return Heads(np.column_stack(of_instances), np.column_stack(of_mentions))

    heads = heads_without(-1)
    weighed = heads(candidates)
    for fold in progress("Weighing phrases", range(FOLDS)):
        unseen: Weighed = heads_without(fold)(candidates)
        weighed.instances[instance_folds == fold] = unseen.instances[instance_folds == fold]
        weighed.mentions[entity_folds[entity] == fold] = unseen.mentions[entity_folds[entity] == fold]

    features, kinds = pair_features(candidates, weighed), np.unique(candidates.pair_kinds[is_related])
    possible = np.isin(candidates.pair_kinds, kinds)
    shared = {"l2_regularization": 10, "min_samples_leaf": int(np.clip(is_related.sum() // 20, 2, 30))}
    related = Trees.fit(features[possible], is_related[possible], None, **_RELATED, **shared)
    # A document's relations tend to share a type, so one that has many must not outweigh the rest.
    scopes = candidates.entities.scope[candidates.pairs[0, is_related]]
    weights = (np.bincount(scopes)[scopes] + 1) ** -0.5
    classes = np.array(list(map(types.index, examples.types[is_related])))
    typed = Trees.fit(features[is_related], classes, weights / weights.mean(), **_TYPED, **shared)
    return RelationModel(heads, related, typed, types, kinds.tolist(), CUTOFF)


def _mention_heads(
    examples: Examples, rows: sparse.csr_array, usable: np.ndarray, types: Sequence[str]
) -> list[np.ndarray]:
    """Whether an entity is in any relation and, if it is, in one of each type."""

    def is_in(pairs: np.ndarray) -> np.ndarray:
        return np.bincount(examples.candidates.pairs[:, pairs].ravel(), minlength=len(usable)) > 0

    in_any = is_in(examples.types != NONE)
    tasks = [(usable, in_any), *((usable & in_any, is_in(examples.types == name)) for name in types)]
    return [fit_head(rows[np.flatnonzero(own)], right[own], None, 0.1) for own, right in tasks]


def _matrix(rows: phrasing.Rows) -> sparse.csr_array:
    shape = len(rows.bounds) - 1, phrasing.COLUMNS
    return sparse.csr_array((np.ones(len(rows.keys), np.float32), *rows), shape)
