"""Training a whole model: the CRFs, then what follows them, from texts that they had not seen."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from medline_mm.sequence.crf.chains import Crf
from medline_mm.sequence.crf.descent import Descent, descend
from medline_mm.sequence.crf.fit import Fitting, train_crf
from medline_mm.sequence.crf.nesting import FLAT
from medline_mm.sequence.crf.states import chains_for
from medline_mm.sequence.features.extraction import Features
from medline_mm.sequence.features.resources import LexicalResources
from medline_mm.sequence.features.templates import DEFAULT_STEPS, groups_without, templates_for
from medline_mm.sequence.hmm.core import train_hmm
from medline_mm.sequence.hmm.splits import DEFAULT_SPLIT
from medline_mm.sequence.reranking.candidates import Candidates
from medline_mm.sequence.reranking.phrase_memory import build_phrase_memory
from medline_mm.sequence.reranking.proposers import Proposers
from medline_mm.sequence.reranking.reranker import Reranker
from medline_mm.sequence.reranking.span_features import span_features
from medline_mm.sequence.taggers.crf_model import CrfModel
from medline_mm.sequence.taggers.crf_tagger import name_hashes, postprocessed, select_spans
from medline_mm.sequence.taggers.hmm_model import HmmModel
from medline_mm.sequence.training.corpus import Annotated, Corpus, small_corpora
from medline_mm.sources.medline.sections import ENGLISH
from medline_mm.support.errors import InputError
from medline_mm.text.labels import KINDS

MAX_LABELS = 30
CUTOFFS = (0.4, 0.35, 0.45, 0.3, 0.5)  # of equally good ones, the first
# Campos et al. exclude a name that was wrong at least twice, if log(right / wrong) is below 0.3.
MIN_MISTAKES, MAX_LOG_ODDS = 2, 0.3


@dataclass(frozen=True)
class Recipe:
    groups: tuple[str, ...] = groups_without("pos", "chunk")
    orders: tuple[int, ...] = (1, 2)
    steps: tuple[str, ...] = DEFAULT_STEPS
    layers: tuple[str, ...] = FLAT
    helpers: tuple[str, ...] = ()  # which of `templates.HELPERS` propose spans beside the CRFs
    folds: int = 2
    fitting: Fitting | Descent = field(default_factory=Fitting)
    start: Crf | None = None  # weights for a `Descent` to go on from
    templates: tuple[str, ...] | None = None  # in place of those of `groups`
    taggers: Mapping[str, Crf] = field(default_factory=dict)  # for the groups "pos" and "chunk"
    language: str = ENGLISH
    reads_together: bool = False

    def features(self, resources: LexicalResources) -> Features[Crf]:
        taggers = {name: tagger for name, tagger in self.taggers.items() if name in self.groups}
        return Features(self.templates or templates_for(self.groups, len(resources.kind_bits)), taggers)


class HeldOut(NamedTuple):
    """Texts, and what CRFs that were trained without them find there."""

    corpus: Corpus
    found: Candidates


def train_model(documents: Sequence[Annotated], resources: LexicalResources, recipe: Recipe) -> CrfModel:
    labels = labels_of(documents)
    held_out = list(hold_out(documents, labels, resources, recipe))
    proposers = train_proposers(documents, labels, resources, recipe, "Training on all texts")
    model = complete_model(labels, resources, proposers, held_out, recipe.steps)
    return replace(model, language=recipe.language, reads_together=recipe.reads_together)


def train_hmm_model(
    documents: Sequence[Annotated], pos: Crf | None, split: str = DEFAULT_SPLIT, language: str = ENGLISH
) -> HmmModel:
    labels = labels_of(documents)
    examples = Corpus.of(documents, labels).examples(LexicalResources())
    if not any(len(example.spans[0]) for example in examples):
        raise InputError("the corpus has no name that lies within one sentence")
    return HmmModel(labels, train_hmm(examples, len(labels), pos, split), language)


def labels_of(documents: Sequence[Annotated]) -> tuple[str, ...]:
    labels = tuple(sorted({label for _, spans in documents for _, _, label in spans}))
    if not labels:
        raise InputError("the corpus has no annotated names to learn from")
    if len(labels) > MAX_LABELS:
        raise InputError(
            f"the corpus has {len(labels)} labels, and the limit is {MAX_LABELS}; choose with --labels"
        )
    # A name from `--include` gets the first label.
    return tuple(kind for kind in KINDS if kind in labels) if set(labels) <= set(KINDS) else labels


def train_proposers(
    documents: Sequence[Annotated],
    labels: Sequence[str],
    resources: LexicalResources,
    recipe: Recipe,
    title: str,
) -> Proposers:
    corpus, features, nested = Corpus.of(documents, labels), recipe.features(resources), recipe.layers != FLAT
    chains = chains_for(recipe.orders, len(labels), recipe.layers)
    if isinstance(recipe.fitting, Descent):
        parts = small_corpora(documents, labels)
        examples = [example for part in parts for example in part.examples(resources, nested)]
        crf = descend(features, chains, examples, recipe.fitting, recipe.start, title)
    else:
        examples = corpus.examples(resources, nested)
        crf = train_crf(features, chains, examples, recipe.fitting, title)
    names = corpus.firsts, corpus.ends, corpus.labels
    return Proposers(
        crf,
        build_phrase_memory(corpus.texts.tokens, *names) if "memory" in recipe.helpers else None,
        train_hmm(examples, len(labels), features.taggers.get("pos")) if "hmm" in recipe.helpers else None,
    )


def hold_out(
    documents: Sequence[Annotated], labels: Sequence[str], resources: LexicalResources, recipe: Recipe
) -> Iterator[HeldOut]:
    for fold in range(min(recipe.folds, len(documents))):
        others = [document for at, document in enumerate(documents) if at % recipe.folds != fold]
        if len(Corpus.of(others, labels).firsts):
            proposers = train_proposers(
                others, labels, resources, recipe, f"Training fold {fold + 1} of {recipe.folds}"
            )
            corpus = Corpus.of(documents[fold :: recipe.folds], labels)
            yield HeldOut(corpus, proposers.candidates(corpus.texts, resources))


def complete_model(
    labels: tuple[str, ...],
    resources: LexicalResources,
    proposers: Proposers,
    held_out: Sequence[HeldOut],
    steps: tuple[str, ...],
) -> CrfModel:
    """Fit the confidence, the cutoff and the exclusion list. With nothing held out, the CRFs are believed."""
    if not held_out:
        nothing = Corpus.of([], labels)
        held_out = [HeldOut(nothing, proposers.candidates(nothing.texts, resources))]
    parts = [HeldOut(corpus, postprocessed(corpus.texts, found, steps)) for corpus, found in held_out]
    rows = [span_features(corpus.texts, found, resources, steps, labels) for corpus, found in parts]
    right = [np.isin(found.codes, corpus.codes) for corpus, found in parts]
    reranker = Reranker.fit(np.concatenate(rows), np.concatenate(right))
    confidences = [reranker(own) for own in rows]

    def chosen_at(cutoff: float) -> np.ndarray:
        return np.concatenate(
            [
                select_spans(corpus.texts, found, own, cutoff, proposers.is_nested)
                for (corpus, found), own in zip(parts, confidences, strict=True)
            ]
        )

    is_right, gold = np.concatenate(right), sum(len(corpus.firsts) for corpus, _ in parts)
    choices = {cutoff: chosen_at(cutoff) for cutoff in CUTOFFS}
    cutoff = max(
        CUTOFFS, key=lambda cutoff: is_right[choices[cutoff]].sum() / (choices[cutoff].sum() + gold + 1)
    )
    names = np.concatenate([name_hashes(corpus.texts, found) for corpus, found in parts])
    listed = choices[cutoff] & ("exclusion" in steps)
    return CrfModel(
        labels, resources, proposers, steps, reranker, _mostly_wrong(names[listed], is_right[listed]), cutoff
    )


def _mostly_wrong(names: np.ndarray, is_right: np.ndarray) -> np.ndarray:
    distinct, rows = np.unique(names, return_inverse=True)
    right, wrong = (np.bincount(rows, weights, len(distinct)) for weights in (is_right, ~is_right))
    return distinct[(wrong >= MIN_MISTAKES) & (right < wrong * np.exp(MAX_LOG_ODDS))]
