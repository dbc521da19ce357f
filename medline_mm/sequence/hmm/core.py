"""The HMM over a run of tokens: training it by counting, asking it for spans, and storing it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from medline_mm.sequence.crf.chains import Crf
from medline_mm.sequence.crf.fit import Example
from medline_mm.sequence.crf.nesting import layer_of
from medline_mm.sequence.crf.states import Chain
from medline_mm.sequence.features.extraction import Channels
from medline_mm.sequence.hmm import decoding
from medline_mm.sequence.hmm.classes import WordClasses, commonest_words
from medline_mm.sequence.hmm.emissions import TABLES, Emissions, keys_by_type
from medline_mm.sequence.hmm.smoothing import Counts
from medline_mm.sequence.hmm.splits import COMMON_LABELS, DEFAULT_SPLIT
from medline_mm.sequence.hmm.transitions import Transitions, number_states


@dataclass(frozen=True)
class Hmm:
    transitions: Transitions
    emissions: Emissions
    classes: WordClasses

    def likely_spans(self, channels: Channels, beam: float = decoding.BEAM) -> np.ndarray:
        """Rows of first token, end, label and probability."""
        chain, classes = self.transitions.chain, self.classes.of(channels)
        return decoding.likely_spans(
            self.emissions(channels, classes),
            classes,
            channels.sentences,
            self.transitions.tables,
            chain.edges,
            chain.limits[1] > 0,
            chain.roles[0],
            beam,
        )


def train_hmm(
    examples: Sequence[Example], label_count: int, pos: Crf | None, split: str = DEFAULT_SPLIT
) -> Hmm:
    """`split` is one of `SPLITS`. Of names that overlap, the outermost is learnt."""
    chain = Chain("BIOES", 1, label_count)
    tags = np.concatenate(
        [chain.path(layer_of(spans, "outer"), channels.sentences) for channels, spans, _ in examples]
    )
    runs = [example.channels for example in examples]
    words = commonest_words(runs) if split == "words" else np.empty(0, np.int64)
    classes = WordClasses(None if split == "none" else pos, words)
    of_tokens = np.concatenate([classes.of(run) for run in runs])
    opens = np.concatenate([np.isin(np.arange(len(run.types)), run.sentences) for run in runs])
    by_type = [keys_by_type(run) for run in runs]
    events = {
        name: np.concatenate([keys[name][run.types] for keys, run in zip(by_type, runs, strict=True)])
        for name in TABLES
    }
    transitions = Transitions.of(chain, _split_tags(chain, tags, split), len(classes), of_tokens, tags, opens)
    return Hmm(transitions, Emissions.of(len(chain.states), events, of_tokens, tags), classes)


def _split_tags(chain: Chain, tags: np.ndarray, split: str) -> np.ndarray:
    """Labels are taken in order of how many tokens they cover."""
    labels = chain.roles.max(axis=0)
    sizes = np.bincount(labels[tags] + 1, minlength=chain.label_count + 1)[1:]
    count = {"none": 0, "outside": 1, "common": 1 + COMMON_LABELS}.get(split)
    return np.isin(labels, [-1, *np.argsort(-sizes, kind="stable")][:count])


def store_hmm(hmm: Hmm) -> dict[str, np.ndarray]:
    """Counts of hashes. The part-of-speech tagger is left to the caller, who may hold it already."""
    transitions = hmm.transitions
    arrays = {
        "split": transitions.split,
        "classes": transitions.classes,
        "triples": transitions.rows,
        "common_words": hmm.classes.words,
    }
    return arrays | {name: counts.rows for name, counts in hmm.emissions.tables.items()}


def restore_hmm(arrays: Mapping[str, np.ndarray], label_count: int, pos: Crf | None) -> Hmm:
    """Compiled code trusts the arrays, so any that do not fit raise `ValueError` here."""
    tag_count = 1 + 4 * label_count
    split, together, triples = arrays["split"].astype(bool), arrays["classes"], arrays["triples"]
    classes = WordClasses(pos, arrays["common_words"].astype(np.int64).ravel())
    tables = {name: Counts(arrays[name], novelty) for name, (_, novelty) in TABLES.items()}
    counted = [triples, *(table.rows for table in tables.values())]
    if (
        split.shape != (tag_count,)
        or together.shape != (len(classes), tag_count)
        or not np.all(together >= 0)
        or any(rows.dtype != np.uint32 or rows.ndim != 2 or len(rows) != 4 for rows in counted)
        or any(table.rows[2].max() >= tag_count for table in tables.values())
        or triples[:3].max() > number_states(split, together).max() + 1
    ):
        raise ValueError("its counts do not fit its states")
    transitions = Transitions(Chain("BIOES", 1, label_count), split, together, triples)
    return Hmm(transitions, Emissions(tag_count, tables), classes)
