"""The features, by group. A template such as `lemma[-1] lemma[0]` joins channels' values at offsets."""

import re
from collections.abc import Collection
from functools import cache

from medline_mm.support.errors import InputError

# The channels of each group. Those in `_OWN` are features of their token; the rest appear only in templates.
GROUP_CHANNELS = {
    "token": ("word", "lower", "compound"),
    "lemma": ("lemma", "word_before", "word_after"),
    "pos": ("pos",),
    "chunk": ("chunk",),
    "orthography": ("length", "category", "gap", "formula"),
    "affixes": ("prefix3", "suffix2", "suffix3", "suffix5", "word_ending"),
    "ngrams": ("ngrams",),
    "shape": ("shape", "outline", "word_outline"),
    "lists": ("listed", "listed_other", "usage"),
    "markov": ("markov0", "markov1"),
    "clusters": ("cluster0", "cluster1", "cluster2", "cluster3"),
}
GROUPS = (*GROUP_CHANNELS, "windows", "conjunctions", "spacing")
# These depend on where the spaces are, which a corpus that is already cut into tokens no longer shows.
SPACED_CHANNELS = {"gap", "word_before", "word_after", "word_outline", "word_ending"}
HELPERS = ("memory", "hmm")  # what can propose spans beside the CRFs
DEFAULT_STEPS = ("brackets", "abbreviations", "agreement")
STEPS = (*DEFAULT_STEPS, "exclusion", "relatives", "kinds")  # what can follow them

_OWN = """
    word[0], lower[0], lemma[0], length[0], category[0], suffix5[0], ngrams[0], shape[0], outline[0],
    usage[0], markov0[0], markov1[0], cluster0[0], cluster1[0], cluster2[0], cluster3[0], pos[0], chunk[0],
    gap[0] outline[0], usage[0] shape[0], usage[0] markov1[0], markov0[0] markov1[0], compound[0],
    formula[0] gap[0], word_outline[0] outline[0] gap[0], word_ending[0] gap[0] outline[0],
    listed[0] shape[0], listed_other[0] shape[0], listed[0] listed_other[0] usage[0]
"""
_NEAR = (
    "word",
    "lemma",
    "category",
    "suffix3",
    "usage",
    "markov1",
    "cluster0",
    "cluster1",
    "cluster2",
    "pos",
    "chunk",
)
_FAR = ("lemma", "category", "suffix3", "usage", "cluster1", "pos")
_WINDOWS = "listed[-1] gap[0], listed[1] gap[0], word_before[0] gap[0], word_after[0] gap[0]"
_CONJUNCTIONS = """
    lemma[-1] lemma[0], lemma[0] lemma[1], lemma[-2] lemma[-1], lemma[1] lemma[2], lemma[-1] lemma[1],
    category[-1] category[0] category[1] gap[0], compound[0] word_after[0], shape[0] lemma[1],
    lemma[-1] shape[0], cluster0[-1] cluster0[0], cluster0[0] cluster0[1], listed[0] cluster1[1],
    pos[-1] pos[0], pos[0] pos[1], pos[-2] pos[-1], pos[-1] pos[1], pos[-3] pos[-1]
"""


@cache
def parts_of(template: str) -> tuple[tuple[str, int], ...]:
    return tuple((channel, int(offset)) for channel, offset in re.findall(r"(\w+)\[(-?\d+)\]", template))


def groups_without(*left_out: str) -> tuple[str, ...]:
    return tuple(group for group in GROUPS if group not in left_out)


def templates_for(groups: Collection[str], kinds: int = 0) -> tuple[str, ...]:
    """`kinds` is the number of labels that have name lists of their own."""
    if unknown := set(groups) - set(GROUPS):
        raise InputError(f"no feature group is called {min(unknown)}; there are {', '.join(GROUPS)}")
    templates = _listed(_OWN)
    if "windows" in groups:
        templates += [f"{channel}[{side}]" for channel in _NEAR for side in (-1, 1)]
        templates += [f"{channel}[{side}]" for channel in _FAR for side in (-2, 2)] + _listed(_WINDOWS)
    if "conjunctions" in groups:
        templates += _listed(_CONJUNCTIONS)
    channels = {channel for group in groups for channel in GROUP_CHANNELS.get(group, ())}
    if kinds and "lists" in groups:
        templates += _typed_templates(kinds, "windows" in groups)
        channels |= {f"{channel}{kind}" for channel in ("listed", "usage") for kind in range(kinds)}
    channels -= set() if "spacing" in groups else SPACED_CHANNELS
    # A template loses the channels that are switched off, and goes with its first.
    kept = (
        " ".join(f"{channel}[{offset}]" for channel, offset in parts if channel in channels)
        for parts in map(parts_of, templates)
        if parts[0][0] in channels
    )
    return ("bias[0]", *dict.fromkeys(kept))


def _typed_templates(kinds: int, windows: bool) -> list[str]:
    offsets = range(-2, 3) if windows else [0]
    return [
        *(f"usage{kind}[{offset}]" for kind in range(kinds) for offset in offsets),
        *(f"usage{kind}[0] usage[0]" for kind in range(kinds)),
        *(f"listed{kind}[0]" for kind in range(kinds)),
    ]


def _listed(templates: str) -> list[str]:
    return re.split(r",\s+", templates.strip())
