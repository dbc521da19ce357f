"""From tokens to the keys of their features."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Generic, NamedTuple, Protocol, TypeVar

import numpy as np

from medline_mm.markov.words import Words
from medline_mm.sequence.features import context, token_shape
from medline_mm.sequence.features.resources import MAX_KINDS, LexicalResources
from medline_mm.sequence.features.templates import parts_of
from medline_mm.sequence.hashing.phrases import find_phrases
from medline_mm.sequence.hashing.table import key_of, mix, number_distinct, text_hash
from medline_mm.support.compiled import lean_kernel
from medline_mm.text.batch import TextBatch, groups_within
from medline_mm.text.tokens import GREEK, OTHER, Tokens, alphabet

# Sentences are worked through in runs of about this many tokens, which bounds memory.
RUN_TOKENS = 200_000
MARKOV_STEPS = np.array([-12, -8, -5, -3, -1.5, 0, 1.5, 3, 5, 8, 12, 18])
MAX_CLUSTERINGS, MAX_MARKOV_MODELS, MAX_PARTS = 4, 2, 4
WORDY_LENGTH = 3
REACH = 2  # how far to either side a template that reads one token may look
_BLOCK = 512
# Channels whose value depends on the token alone, and those that depend on its place.
TYPE_CHANNELS = (
    *token_shape.CHANNELS,
    "bias",
    "usage",
    *(f"usage{number}" for number in range(MAX_KINDS)),
    *(f"markov{number}" for number in range(MAX_MARKOV_MODELS)),
    *(f"cluster{number}" for number in range(MAX_CLUSTERINGS)),
)


def runs_of(tokens: Tokens) -> Iterator[tuple[int, Tokens]]:
    """Runs of whole sentences, each with the index of its first token."""
    for first, end in groups_within(tokens.sentences, RUN_TOKENS):
        yield int(tokens.sentences[first]), tokens.of_sentences(first, end)


class Channels:
    """Every channel's values for some sentences. At a sentence's edge, all are 0."""

    def __init__(self, batch: TextBatch, tokens: Tokens, resources: LexicalResources) -> None:
        self.sentences = tokens.sentences
        self.types, firsts = number_distinct(tokens.hashes)
        plain, lower, character_kinds = alphabet()
        self.letters, self.bounds = token_shape.token_letters(
            batch.data, tokens.starts[firsts], tokens.ends[firsts], plain, character_kinds
        )

        self.by_type = np.zeros((len(TYPE_CHANNELS), len(firsts) + 1), np.int64)
        own = dict(zip(TYPE_CHANNELS, self.by_type[:, :-1], strict=True))
        self.by_type[: len(token_shape.CHANNELS), :-1] = token_shape.shape_channels(
            self.letters, self.bounds, lower, character_kinds
        )
        own["usage"][:], *of_kinds = resources.usage.get(tokens.loose_hashes[firsts]) + 1
        for number, usage in enumerate(of_kinds):
            own[f"usage{number}"][:] = usage
        for number, clusters in enumerate(resources.clusters.get(tokens.terms[firsts])):
            own[f"cluster{number}"][:] = clusters + 1
        codes = np.minimum(lower[self.letters], 128).astype(np.uint8)
        for number, scorer in enumerate(resources.scorers):
            scores = scorer.score(codes, Words(self.bounds[:-1], self.bounds[1:]))
            own[f"markov{number}"][:] = MARKOV_STEPS.searchsorted(scores) + 1

        opens_with = character_kinds[self.letters[self.bounds[:-1]]]
        is_wordy = (opens_with >= GREEK) & (own["length"] >= WORDY_LENGTH)
        about_words = (own[name] for name in ("word", "lemma", "outline", "category", "suffix3"))
        words = context.word_channels(
            tokens.starts,
            tokens.ends,
            tokens.sentences,
            self.types,
            opens_with == OTHER,
            is_wordy,
            *about_words,
        )
        self.by_token = dict(zip(context.CHANNELS, words, strict=True))
        matches = find_phrases(resources.gazetteer.slots, tokens.loose_hashes, tokens.sentences)
        for name, bits in resources.channel_bits.items():
            self.by_token[name] = context.gazetteer_channel(len(self.types), *matches, bits)

    def write(self, channel: str, row: np.ndarray) -> None:
        """Fill a row with each token's value."""
        if channel in self.by_token:
            row[:] = self.by_token[channel]
        else:
            _spread(self.by_type[TYPE_CHANNELS.index(channel)], self.types, row)


@lean_kernel
def _spread(of_types: np.ndarray, types: np.ndarray, of_tokens: np.ndarray) -> None:
    """`of_types` has a value for each distinct token, and `types` says which one each token is."""
    for token in range(len(types)):
        of_tokens[token] = of_types[np.uintp(types[token])]


class Observed(NamedTuple):
    """The features of some sentences: keys at first, and rows of a CRF's weights once they are looked up.

    A type is a distinct token. One more type, the last, stands for the place beyond a sentence's edge.
    """

    sentences: np.ndarray  # [sentence + 1]: each one's first token and, last, the number of tokens
    types: np.ndarray  # [token]: its type
    single: np.ndarray  # [template, type]: of the templates that read one token
    single_places: np.ndarray  # [template]: each such template's offset + REACH
    ngrams: np.ndarray  # a type's character n-grams are `ngrams[ngram_bounds[type] : ngram_bounds[type + 1]]`
    ngram_bounds: np.ndarray  # [type + 1]
    joint: np.ndarray  # [template, token]: of the other templates


class ChannelTagger(Protocol):
    """A model whose tags are a channel for another model, as parts of speech are."""

    def best_path(self, channels: Channels) -> np.ndarray: ...


AnyTagger = TypeVar("AnyTagger", bound=ChannelTagger)


@dataclass(frozen=True)
class Features(Generic[AnyTagger]):
    """A model's feature templates, which `observe` applies to some sentences' channels."""

    templates: Sequence[str]
    # Other models whose tags are a channel: part of speech, and chunk.
    taggers: Mapping[str, AnyTagger] = field(default_factory=dict)

    @cached_property
    def single(self) -> list[str]:
        """The templates that look at one token, whatever its place, in order of their offset."""
        single = [
            template
            for template in self.templates
            if all(channel in TYPE_CHANNELS for channel, _ in parts_of(template))
            and len(offsets := {offset for _, offset in parts_of(template)}) == 1
            and abs(offsets.pop()) <= REACH
        ]
        return sorted(single, key=lambda template: parts_of(template)[0][1])

    @cached_property
    def joint(self) -> list[str]:
        return [template for template in self.templates if template not in (*self.single, "ngrams[0]")]

    @cached_property
    def _plans(self) -> tuple[np.ndarray, np.ndarray, np.ndarray, list[str]]:
        used = list(dict.fromkeys(channel for template in self.joint for channel, _ in parts_of(template)))
        places = np.array([parts_of(template)[0][1] + REACH for template in self.single], np.int64)
        single = _plan(self.single, TYPE_CHANNELS)
        single[:, 3::2] = 0  # the offset is applied when the sums are added up
        return single, places, _plan(self.joint, used), used

    def observe(self, channels: Channels) -> Observed:
        for name, tagger in self.taggers.items():
            if name not in channels.by_token:
                channels.by_token[name] = tagger.best_path(channels).astype(np.int64)
        single, places, joint, used = self._plans
        type_count = channels.by_type.shape[1]
        ngrams, ngram_bounds = np.empty(0, np.uint32), np.zeros(type_count, np.int64)
        if "ngrams[0]" in self.templates:
            ngrams, ngram_bounds = token_shape.ngram_keys(channels.letters, channels.bounds, alphabet().lower)
        values = np.empty((len(used), len(channels.types)), np.int64)
        for name, row in zip(used, values, strict=True):
            channels.write(name, row)
        return Observed(
            channels.sentences,
            channels.types,
            _template_keys(single, channels.by_type, np.array([0, type_count])),
            places,
            ngrams,
            np.concatenate([ngram_bounds, ngram_bounds[-1:]]),
            _template_keys(joint, values, channels.sentences),
        )


def _plan(templates: Sequence[str], channels: Sequence[str]) -> np.ndarray:
    """A row for each template: its seed, its number of parts, then each part's channel and offset."""
    plan = np.zeros((len(templates), 2 + 2 * MAX_PARTS), np.int64)
    for row, template in zip(plan, templates, strict=True):
        parts = [
            number for channel, offset in parts_of(template) for number in (channels.index(channel), offset)
        ]
        row[: 2 + len(parts)] = [text_hash(template), len(parts) // 2, *parts]
    return plan


def _template_keys(plan: np.ndarray, values: np.ndarray, sentences: np.ndarray) -> np.ndarray:
    keys = np.empty((len(plan), values.shape[1]), np.uint32)
    sentence_of = np.arange(len(sentences) - 1, dtype=np.int32).repeat(sentences[1:] - sentences[:-1])
    _fill_keys(plan, values, sentence_of, np.empty(_BLOCK, np.int64), keys)
    return keys


@lean_kernel
def _fill_keys(
    plan: np.ndarray, values: np.ndarray, sentence_of: np.ndarray, states: np.ndarray, keys: np.ndarray
) -> None:
    """Fills `keys`, which is [template, token], from `values`, which is [channel, token].

    `plan` is from `_plan`, `sentence_of` has each token's sentence, and `states` is scratch space for a
    block.
    """
    # Blocks ignore sentences' ends, which makes the loops long and plain enough for vector instructions.
    count = len(sentence_of)
    for first in range(0, count, _BLOCK):
        size = min(_BLOCK, count - first)
        for template in range(len(plan)):
            for at in range(size):
                states[at] = plan[template, 0]
            for part in range(plan[template, 1]):
                row, offset = values[plan[template, 2 + 2 * part]], plan[template, 3 + 2 * part]
                low = min(max(-offset - first, 0), size)
                high = max(min(count - offset - first, size), low)
                here, there = first + low, first + low + offset
                _mix_within(states[low:high], row[there:], sentence_of[here:], sentence_of[there:])
                for at in range(low):
                    states[at] = mix(states[at], 0)
                for at in range(high, size):
                    states[at] = mix(states[at], 0)
            for at in range(size):
                keys[template, np.uintp(first + at)] = key_of(states[at])


@lean_kernel
def _mix_within(
    states: np.ndarray, values: np.ndarray, own_sentences: np.ndarray, theirs: np.ndarray
) -> None:
    """The arrays run in step. A value from another sentence counts as 0."""
    for at in range(len(states)):
        states[at] = mix(states[at], values[at] * (own_sentences[at] == theirs[at]))
