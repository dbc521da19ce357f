"""From linked mentions to a table of relations, each with its evidence."""

import numpy as np
import pyarrow as pa

from medline_mm.relations import phrasing
from medline_mm.relations.features import Weighed, best_in_groups, pair_features, reduced
from medline_mm.relations.model import RelationModel
from medline_mm.relations.pairs import Candidates, find_candidates
from medline_mm.support.odds import expit
from medline_mm.text.relation_types import ASSOCIATION, NEGATIVE, POSITIVE, RELATED_KINDS, verb_of

RELATIONS = pa.schema(
    [
        *((name, pa.int32()) for name in ("document", "passage", "start", "end")),
        *((name, pa.string()) for name in ("subject", "object", "type", "verb")),
        ("score", pa.float64()),
    ]
)
# Of the weight of a pair's instances. Denial drops the relation, and doubt takes away its direction.
DENIED_FROM, DOUBTED_FROM = 0.45, 0.8
MAX_EVIDENCE_SENTENCES = 3
GAP_PENALTY = 0.05  # for each word between two mentions: a reader checks a short claim more easily


def find_relations(
    model: RelationModel, passages: pa.Table, sentences: pa.Table, mentions: pa.Table
) -> pa.Table:
    """A table of `RELATIONS`, with one row for a pair of concepts in a document, the surest first."""
    if not (candidates := find_candidates(passages, sentences, mentions)):
        return RELATIONS.empty_table()
    weighed = model.heads(candidates)
    features = pair_features(candidates, weighed)
    denied, doubted = _shares_unasserted(candidates, weighed)
    pairs = np.flatnonzero(np.isin(candidates.pair_kinds, model.kinds) & (denied < DENIED_FROM))
    chances = model.related(features[pairs])[:, -1]
    pairs, chances = pairs[chances > model.cutoff], chances[chances > model.cutoff]
    of_types = model.typed(features[pairs])
    types = of_types.argmax(axis=1)
    scores = chances * of_types.max(axis=1)
    if ASSOCIATION in model.types:
        is_directed = np.isin(model.types, (POSITIVE, NEGATIVE))[types]
        types[is_directed & (doubted[pairs] >= DOUBTED_FROM)] = model.types.index(ASSOCIATION)
        scores = chances * of_types[np.arange(len(types)), types]

    entities, (subjects, objects) = candidates.entities, candidates.pairs[:, pairs]
    scores = (scores * entities.sureness[subjects] * entities.sureness[objects]).round(4).clip(0.0001)
    first, last = _evidence(candidates, weighed, pairs, types, sentences["passage"].to_numpy())
    labels = np.array(RELATED_KINDS)[entities.kind[[subjects, objects]]].tolist()
    names = np.array(model.types)[types].tolist()
    columns = [
        entities.document[subjects],
        sentences["passage"].take(first),
        sentences["start"].take(first),
        sentences["end"].take(last),
        entities.identifier.take(subjects),
        entities.identifier.take(objects),
        pa.array(names, pa.string()),
        pa.array(map(verb_of, names, *labels), pa.string()),
        scores,
    ]
    return _best_of_each(pa.table(columns, RELATIONS.names).cast(RELATIONS))


def _shares_unasserted(candidates: Candidates, weighed: Weighed) -> np.ndarray:
    """[2, pair]: the shares of its instances that are denied, and that are denied or doubted."""
    denied, doubted = weighed.counts[:, phrasing.IS_DENIED], weighed.counts[:, phrasing.IS_DOUBTED]
    # A denial looks less like a relation, which must not make it count for less.
    weights = np.maximum(expit(weighed.instances[:, 0]), 0.6 * denied)
    values = np.c_[denied, np.maximum(denied, doubted), np.ones(len(denied))] * weights[:, None]
    sums = reduced(np.add, candidates.instance_pairs, values, candidates.pairs.shape[1], 0)
    return sums[:, :2].T / (sums[:, 2] + 1e-6)


def _evidence(
    candidates: Candidates, weighed: Weighed, pairs: np.ndarray, types: np.ndarray, passages: np.ndarray
) -> np.ndarray:
    """[2, relation]: its first and last sentence. `passages` has that of each sentence."""
    (entity, _, sentence), result = candidates.mentions, np.full((2, len(pairs)), -1)
    own = np.flatnonzero(np.isin(candidates.instance_pairs, pairs))
    relations, weights = pairs.searchsorted(candidates.instance_pairs[own]), weighed.instances[own]
    is_unasserted = weighed.counts[own][:, [phrasing.IS_DENIED, phrasing.IS_DOUBTED]].any(axis=1)
    support = weights[:, 0] + weights[np.arange(len(own)), 1 + types[relations]] - 100 * is_unasserted
    best = best_in_groups(relations, support - GAP_PENALTY * weighed.counts[own, phrasing.GAP])
    result[:, relations[best]] = sentence[candidates.instances[0, own[best]]]

    order = entity.argsort(kind="stable")
    bounds, by_entity = np.r_[0, np.bincount(entity).cumsum()].tolist(), sentence[order].tolist()
    for relation in np.flatnonzero(result[0] < 0).tolist():
        rarer, other = sorted(
            (by_entity[bounds[end] : bounds[end + 1]] for end in candidates.pairs[:, pairs[relation]]),
            key=len,
        )
        gap, one, near = min((abs(one - near), one, near) for one in set(rarer) for near in set(other))
        is_close = gap < MAX_EVIDENCE_SENTENCES and passages[one] == passages[near]
        result[:, relation] = sorted((one, near if is_close else one))
    return result


def _best_of_each(relations: pa.Table) -> pa.Table:
    """A long document may say the same in several scopes."""
    order = [
        ("document", "ascending"),
        ("score", "descending"),
        ("subject", "ascending"),
        ("object", "ascending"),
    ]
    relations = relations.sort_by(order)
    numbered = relations.append_column("row", pa.array(np.arange(len(relations))))
    firsts = numbered.group_by(["document", "subject", "object"], use_threads=False).aggregate(
        [("row", "min")]
    )
    return relations.take(np.sort(firsts["row_min"].to_numpy()))
