"""The CRF's features in plain Python, as strings: the reference for the compiled ones, and their peer.

A value is a text, a number written "#3", or several of those with tabs between. What depends on one token
alone is cached, so a model's hashed tables cost what dictionaries of words would.
"""

import re
from bisect import bisect_left
from collections.abc import Sequence
from functools import cache, reduce
from itertools import groupby

import numpy as np

from medline_mm.markov.words import Words
from medline_mm.sequence.features import token_shape
from medline_mm.sequence.features.context import MAX_OUTLINE_TOKENS
from medline_mm.sequence.features.extraction import MARKOV_STEPS, TYPE_CHANNELS, WORDY_LENGTH
from medline_mm.sequence.features.resources import LexicalResources, Lookup
from medline_mm.sequence.features.templates import parts_of
from medline_mm.sequence.hashing.phrases import IS_PREFIX
from medline_mm.text.tokens import HASH_FACTOR, HASH_START
from tests.text.plain_tokens import Token, kinds_of, loose_form, lower_case, plain_form

NOTHING = "#0"
Values = dict[str, str]  # one token's value in each channel

_CATEGORIES = {
    word: f"#{number}"
    for number, words in enumerate(token_shape.CATEGORIES.values(), 1)
    for word in words.split()
}
_SCATTER, _WORD = 0x61C8864680B583EB, 1 << 64


def _hash(value: str) -> int:
    if re.fullmatch(r"#\d+", value):
        return int(value[1:])
    return _text_hash(value)


def _text_hash(text: str) -> int:
    return reduce(lambda state, character: (state ^ ord(character)) * HASH_FACTOR % _WORD, text, HASH_START)


def _mix(state: int, value: int) -> int:
    state = (state ^ value) * _SCATTER % _WORD
    return state ^ state >> 32


def _key(*hashes: int) -> int:
    return reduce(_mix, hashes) * _SCATTER % _WORD >> 32


def attribute_key(attribute: str) -> int:
    """The key under which a model holds an attribute's weights."""
    template, values = attribute.split("=", 1)
    if template == "ngram":
        return _key(_text_hash(template), _text_hash(values))
    hashes = (reduce(_mix, map(_hash, value.split("\t"))) for value in values.split(" "))
    return _key(_text_hash(template), *hashes)


def _look_up(lookup: Lookup, *hashes: int) -> list[int]:
    key = np.uint32(_key(0, *hashes))
    place = lookup.keys.searchsorted(key)
    known = place < len(lookup.keys) and lookup.keys[place] == key
    return lookup.values[:, place].tolist() if known else [0] * len(lookup.values)


def spelling_values(word: str) -> Values:
    lower = lower_case(word)
    symbols = "".join(own if kind == "." else kind for own, kind in zip(word, kinds_of(word), strict=True))
    shape = re.sub(r"(.)\1{4,}", r"\1\1\1\1", symbols)
    ending = next(
        (end for end in token_shape.ENDINGS if word.endswith(end) and len(word) - len(end) >= 3), ""
    )
    return {
        "word": word,
        "lower": lower,
        "lemma": shape if symbols.endswith("0") else lower.removesuffix(ending),
        "shape": shape,
        "outline": "".join(symbol for symbol, _ in groupby(symbols)),
        "length": f"#{min(len(word), 8 + max(len(word) - 8, 0) // 3, 13)}",
        "category": _CATEGORIES.get(word, shape),
        "prefix3": lower[:3],
        **{f"suffix{size}": lower[-size:] for size in (2, 3, 5)},
    }


@cache
def _ngrams(lower: str) -> list[str]:
    padded = f" {lower} "
    return [
        f"ngram={padded[at : at + size]}"
        for size in token_shape.NGRAM_SIZES
        for at in range(len(padded) - size + 1)
    ]


@cache
def _is_sign(word: str) -> bool:
    return kinds_of(word[0]) == "."


@cache
def _is_wordy(word: str) -> bool:
    return kinds_of(word[0]) in "gAa" and len(word) >= WORDY_LENGTH


def _add_word_values(words: list[list[Values]]) -> None:
    """A word is the tokens between two spaces."""
    wordy = [[token for token in word if _is_wordy(token["word"])] for word in words]
    openings = [(own or word)[0]["lemma"] for own, word in zip(wordy, words, strict=True)]
    closings = [(own or word)[-1]["lemma"] for own, word in zip(wordy, words, strict=True)]
    for word, own, before, after in zip(
        words, wordy, [NOTHING, *closings], [*openings[1:], NOTHING], strict=False
    ):
        outline = "#1"
        if len(word) <= MAX_OUTLINE_TOKENS:
            outline = "\t".join([NOTHING, *(token["outline"] for token in reversed(word))])
        ending = own[-1]["suffix3"] if own else NOTHING
        for at, token in enumerate(word):
            gap = f"#{1 + (at > 0) + 2 * (at < len(word) - 1)}"
            token.update(
                gap=gap, word_outline=outline, word_ending=ending, word_before=before, word_after=after
            )
        for are_signs, group in groupby(word, lambda token: _is_sign(token["word"])):
            for run in [[token] for token in group] if are_signs else [list(group)]:
                compound, formula = ("\t".join(token[name] for token in run) for name in ("word", "category"))
                for token in run:
                    token.update(compound=compound, formula=formula)


class PlainChannels:
    def __init__(self, resources: LexicalResources) -> None:
        self._resources = resources
        self._own = cache(self._own_values)
        self._bits = cache(self._listed_bits)

    def __call__(self, sentence: Sequence[Token]) -> list[Values]:
        tokens = [dict(self._own(token.text)) for token in sentence]
        words: list[list[Values]] = []
        for at, values in enumerate(tokens):
            if at == 0 or sentence[at].start > sentence[at - 1].end:
                words.append([])
            words[-1].append(values)
        _add_word_values(words)
        self._add_listed(tokens)
        return tokens

    def _own_values(self, text: str) -> Values:
        word, half, known = plain_form(text), token_shape.MAX_CHARACTERS // 2, self._resources
        values = dict.fromkeys((*TYPE_CHANNELS, *known.channel_bits), NOTHING)
        values |= spelling_values(word if len(word) <= 2 * half else word[:half] + word[-half:])
        values["loose"] = loose_form(text)
        loose = _text_hash(values["loose"])
        for number, usage in enumerate(_look_up(known.usage, loose)):
            values[f"usage{number - 1}" if number else "usage"] = f"#{usage + 1}"
        term = _text_hash(word) if len(word) < 3 else loose + kinds_of(word).startswith("AA")
        for number, cluster in enumerate(_look_up(known.clusters, term)):
            values[f"cluster{number}"] = f"#{cluster + 1}"
        codes = np.array([min(ord(letter), 128) for letter in values["lower"]], np.uint8)
        for number, scorer in enumerate(known.scorers):
            (score,) = scorer.score(codes, Words(np.array([0]), np.array([len(codes)])))
            values[f"markov{number}"] = f"#{bisect_left(MARKOV_STEPS.tolist(), score) + 1}"
        return values

    def _listed_bits(self, phrase: tuple[str, ...]) -> int:
        return _look_up(self._resources.gazetteer, *map(_text_hash, phrase))[0]

    def _add_listed(self, tokens: list[Values]) -> None:
        """Each token takes the longest listed name that covers it and, of equals, the first."""
        loose, matches = tuple(token["loose"] for token in tokens), []
        for first in range(len(tokens)):
            for end in range(first + 1, len(tokens) + 1):
                bits = self._bits(loose[first:end])
                if bits > IS_PREFIX:
                    matches.append((end - first, -first, bits))
                if not bits & IS_PREFIX:
                    break
        for length, negated_first, bits in sorted(matches):
            for channel, mask in self._resources.channel_bits.items():
                lists = bits & mask
                for at in range(length if lists else 0):
                    tokens[at - negated_first][channel] = (
                        f"#{lists << 2 | (at == 0) << 1 | (at == length - 1)}"
                    )


def attributes(templates: Sequence[str], tokens: Sequence[Values]) -> list[list[str]]:
    """Each token's features."""

    @cache
    def shifted(channel: str, offset: int) -> list[str]:
        edge = [NOTHING] * abs(offset)
        return (edge + [token[channel] for token in tokens] + edge)[len(edge) + offset :][: len(tokens)]

    columns = [
        [
            f"{template}={' '.join(values)}"
            for values in zip(*(shifted(*part) for part in parts_of(template)), strict=True)
        ]
        for template in templates
        if template != "ngrams[0]"
    ]
    has_ngrams = "ngrams[0]" in templates
    return [
        [*own, *(_ngrams(token["lower"]) if has_ngrams else ())]
        for token, *own in zip(tokens, *columns, strict=True)
    ]
