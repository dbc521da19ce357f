"""A relation model, and how it is stored."""

from typing import NamedTuple

import numpy as np

from medline_mm.relations import phrasing
from medline_mm.relations.features import Weighed, feature_count
from medline_mm.relations.pairs import Candidates
from medline_mm.relations.trees import Trees
from medline_mm.support.errors import InputError
from medline_mm.support.model_file import ModelFile

KIND = "relations"
# The last heads of `instance_weights` come from other corpora than the model's own, and can be borrowed.
POOLED_HEADS = 4


class Heads(NamedTuple):
    """Linear models over hashed features. The last row of each holds the biases."""

    instance_weights: np.ndarray  # [feature + 1, head]: any relation, each type, and the pooled heads
    mention_weights: np.ndarray  # [feature + 1, head]

    def __call__(self, candidates: Candidates) -> Weighed:
        rows, counts = phrasing.instance_rows(candidates)
        mentions = phrasing.mention_rows(candidates).weighed(self.mention_weights)
        return Weighed(rows.weighed(self.instance_weights), counts, mentions)


class RelationModel(NamedTuple):
    heads: Heads
    related: Trees
    typed: Trees
    types: list[str]
    kinds: list[int]  # the pairs of kinds that its corpus relates
    cutoff: float

    def to_file(self) -> ModelFile:
        arrays = {
            f"{step}/{name}": array
            for step in ("related", "typed")
            for name, array in getattr(self, step)._asdict().items()
        }
        for name, weights in self.heads._asdict().items():
            used = np.flatnonzero(weights.any(axis=1))
            arrays |= {f"{name}/rows": used.astype(np.int32), name: weights[used].astype(np.float16)}
        return ModelFile(KIND, {"types": self.types, "kinds": self.kinds, "cutoff": self.cutoff}, arrays)

    @classmethod
    def from_bytes(cls, content: bytes, source: object) -> "RelationModel":
        file = ModelFile.from_bytes(content, source)
        if file.kind != KIND:
            raise InputError(
                f"{source}: finds no relations; `medline-mm train relations` makes a model that does"
            )
        arrays, dense = file.arrays, []
        try:
            for name in Heads._fields:
                dense.append(np.zeros((phrasing.COLUMNS + 1, arrays[name].shape[1]), np.float32))
                dense[-1][arrays[f"{name}/rows"]] = arrays[name]
            related, typed = (
                Trees(*(arrays[f"{step}/{name}"] for name in Trees._fields)) for step in ("related", "typed")
            )
            if not all(
                trees.fits(feature_count(*(own.shape[1] for own in dense))) for trees in (related, typed)
            ):
                raise ValueError("the trees do not fit the features")
            return cls(Heads(*dense), related, typed, *(file.settings[name] for name in cls._fields[3:]))
        except (KeyError, IndexError, ValueError) as error:
            raise InputError(f"{source}: the model is damaged; train it again") from error
