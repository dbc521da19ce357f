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
from medline_mm.support.compiled import kernel, lean_kernel
from medline_mm.support.vectors import WORDS, store, words
from medline_mm.text.batch import TextBatch, groups_within
from medline_mm.text.tokens import GREEK, OTHER, Tokens, alphabet

# Sentences are worked through in runs of about this many tokens, which bounds memory.
RUN_TOKENS = 200_000
MARKOV_STEPS = np.array([-12, -8, -5, -3, -1.5, 0, 1.5, 3, 5, 8, 12, 18])
MAX_CLUSTERINGS, MAX_MARKOV_MODELS, MAX_PARTS = 4, 2, 4
WORDY_LENGTH = 3
REACH = 2  # how far to either side a template that reads one token may look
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
        of_words = context.word_channels(
            tokens.starts,
            tokens.ends,
            tokens.sentences,
            self.types,
            opens_with == OTHER,
            is_wordy,
            *about_words,
        )
        self.by_token = dict(zip(context.CHANNELS, of_words, strict=True))
        self._matches = find_phrases(resources.gazetteer.slots, tokens.loose_hashes, tokens.sentences)
        self._list_bits = resources.channel_bits

    def write(self, channel: str, row: np.ndarray, first: int = 0) -> None:
        """Fill a row with each token's value, from the `first` on."""
        if channel in self._list_bits and channel not in self.by_token:
            bits = self._list_bits[channel]
            self.by_token[channel] = context.gazetteer_channel(len(self.types), *self._matches, bits)
        if channel in self.by_token:
            row[:] = self.by_token[channel][first : first + len(row)]
        else:
            _spread(self.by_type[TYPE_CHANNELS.index(channel)], self.types[first : first + len(row)], row)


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
        return self.observe_types(channels)._replace(joint=self.joint_keys(channels, channels.sentences))

    def observe_types(self, channels: Channels) -> Observed:
        """All but `joint`, which takes most room and so may be made for a few sentences at a time."""
        for name, tagger in self.taggers.items():
            if name not in channels.by_token:
                channels.by_token[name] = tagger.best_path(channels).astype(np.int64)
        single, places, *_ = self._plans
        type_count = channels.by_type.shape[1]
        ngrams, ngram_bounds = np.empty(0, np.uint32), np.zeros(type_count, np.int64)
        if "ngrams[0]" in self.templates:
            ngrams, ngram_bounds = token_shape.ngram_keys(channels.letters, channels.bounds, alphabet().lower)
        values = np.empty((len(channels.by_type), type_count + WORDS), np.int64)
        values[:, :type_count] = channels.by_type
        return Observed(
            channels.sentences,
            channels.types,
            _template_keys(single, values, np.array([0, type_count]), 0),
            places,
            ngrams,
            np.concatenate([ngram_bounds, ngram_bounds[-1:]]),
            np.empty((0, len(channels.types)), np.uint32),
        )

    def joint_keys(self, channels: Channels, sentences: np.ndarray) -> np.ndarray:
        """[template, token], for a stretch of `channels.sentences`."""
        (*_, joint, used), reach = self._plans, self._joint_reach
        first, count = int(sentences[0]), int(sentences[-1] - sentences[0])
        values = np.empty((len(used), count + 2 * reach + WORDS), np.int64)
        for name, row in zip(used, values[:, reach : reach + count], strict=True):
            channels.write(name, row, first)
        return _template_keys(joint, values, sentences - first, reach)

    @cached_property
    def _joint_reach(self) -> int:
        return max((abs(offset) for template in self.joint for _, offset in parts_of(template)), default=0)


def _plan(templates: Sequence[str], channels: Sequence[str]) -> np.ndarray:
    """A row for each template: its seed, its number of parts, then each part's channel and offset."""
    plan = np.zeros((len(templates), 2 + 2 * MAX_PARTS), np.int64)
    for row, template in zip(plan, templates, strict=True):
        parts = [
            number for channel, offset in parts_of(template) for number in (channels.index(channel), offset)
        ]
        row[: 2 + len(parts)] = [text_hash(template), len(parts) // 2, *parts]
    return plan


@kernel
def _template_keys(plan: np.ndarray, values: np.ndarray, sentences: np.ndarray, reach: int) -> np.ndarray:
    """[template, token], from a `_plan`. A value from another sentence counts as 0.

    `values` is [channel, token], with room for `reach` tokens more at each side, and then for `WORDS` more.
    """
    count, room = sentences[-1], values.shape[1]
    within = np.full((2 * reach + 1, room), -1, np.int8)  # [offset + reach, token]: all bits set, or none
    for sentence in range(len(sentences) - 1):
        first, end = sentences[sentence], sentences[sentence + 1]
        for offset in range(1, reach + 1):
            for step in range(min(offset, end - first)):
                within[reach - offset, first + step] = within[reach + offset, end - 1 - step] = 0
    keys = np.empty(len(plan) * count + WORDS, np.uint32)
    for template in range(len(plan)):
        own = plan[template]
        for token in range(0, count, WORDS):
            state = words(values, 0) & 0 ^ own[0]
            for part in range(1, own[1] + 1):
                channel, shift = own[np.uintp(2 * part)], own[np.uintp(2 * part + 1)] + reach
                value = words(values, channel * room + token + shift) & words(within, shift * room + token)
                state = mix(state, value)
            store(keys, template * count + token, key_of(state))
    return keys[: len(plan) * count].reshape(len(plan), count)
