"""Where two near-identical spellings may be different chemicals."""

import re
from collections import Counter
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein, Postfix, Prefix

from medline_mm.names.spelling import respelled, spelled_out
from medline_mm.text.plain import plain_name

_SAME_THING = {
    "para": "p",
    "meta": "m",
    "ortho": "o",
    "tert": "t",
    "d,l": "dl",
    "r,s": "rs",
    "+/-": "±",
    "+-": "±",
    "--": "-",
}

_CONFIGURATION = r"\d*'?[a-z]?(?:rs|[rsez])\*?"
_STEREO = re.compile(
    rf"\((?P<sign>\+/?-|--?|[+±])\)|\((?P<bracketed>d,?l|[dl]|\d*(?:rs|[rsez])(?:, ?{_CONFIGURATION})*)\)"
    r"|(?<![a-z])(?P<word>cis|trans|threo|erythro|meso|endo|exo|d,l|\d*(?:dl|rs|[dlrez]))(?=[- ])"
    r"|(?<![a-z])(?P<prefix>dextro|la?evo)"
)
_GREEK_NAMES = "alpha|beta|gamma|delta|epsilon|kappa|omega"
_LOCANT = re.compile(
    rf"\d+(?:[ab](?![a-z]))?'*|{_GREEK_NAMES}|(?<![a-z])(?:para|meta|ortho|tert|sec|[mnopst])'*(?=[-,( \d])"
    r"|(?<![a-z])(?:i{1,3}|iv|vi{0,3}|[a-k])(?![a-z])|(?<![a-z])[a-k](?=\d)"
)
_PART = re.compile(
    r"(?:meth|eth|prop|but|pent|hex|hept|oct|non|undec|dodec|dec)(?:yl|an|en|oxy|ion|yr)|phenyl|benzyl|vinyl|acet"
    r"|mono|tri(?!pt)|di|tetra|penta|hexa|iso|cyclo|nor|dehydro|deoxy|hydroxy|thio|seleno|cyan|nitroso|nitr|amin|amid"
    r"|fluor|chlor|brom|iod|sulf|phosph|glyc|gluc|galact|mann|aden|guan|cyti|urid|thym|inos"
    r"|lithium|sodium|potassium|magnesium|calcium|barium|zinc|copper|cupric|cuprous|ferric|ferrous|silver|gold"
)
_ENDING = re.compile(r"(ate|ite|ide|ane|ene|yne|one|ol|al)s?$")


class Features(NamedTuple):
    stereo: list[str]
    locants: list[str]
    parts: list[str]
    ending: str
    stem: str  # the letters that are left without descriptors and locants


def features(name: str) -> Features:
    spaced = re.sub(r"[α-ω]", r" \g<0> ", plain_name(name).lower())
    text = respelled(spelled_out(spaced)).replace("desoxy", "deoxy")
    stereo = ["".join(groups).replace(" ", "") for groups in _STEREO.findall(text)]
    text = _STEREO.sub(" ", text)
    stem = re.sub(r"[\W\d_]", "", _LOCANT.sub(" ", text))
    ending = _ENDING.search(stem)
    return Features(
        [_SAME_THING.get(mark, mark) for mark in stereo],
        [_SAME_THING.get(locant, locant) for locant in _LOCANT.findall(text)],
        _PART.findall(stem),
        ending[1] if ending else "",
        stem,
    )


def caution(first: str, second: str) -> str | None:
    """How two names differ in more than spelling, such as "stereo: D / L"; None if they do not."""
    one, other = features(first), features(second)
    if {"r", "s", "rs"} & {*one.stereo, *other.stereo}:  # then a bare S- is not the sulfur atom
        one, other = _with_s_as_stereo(one), _with_s_as_stereo(other)
    notes = []
    if one.stereo != other.stereo:
        notes.append(_note("stereo", *([_shown(mark) for mark in side.stereo] for side in (one, other))))
    if sorted(one.locants) != sorted(other.locants) or (
        one.locants != other.locants and one.stem == other.stem
    ):
        notes.append(_note("locant", one.locants, other.locants))
    parts, other_parts = Counter(one.parts), Counter(other.parts)
    if parts != other_parts:
        notes.append(_note("part", list(parts - other_parts), list(other_parts - parts)))
    elif one.ending and other.ending and one.ending != other.ending:
        notes.append(_note("part", [f"-{one.ending}"], [f"-{other.ending}"]))
    elif _start_unlike(one.stem, other.stem):
        notes.append(_note("part", *([stem] for stem in _without_shared_end(one.stem, other.stem))))
    return "; ".join(notes) or None


def is_another_name(first: str, second: str) -> bool:
    """Whether they are different words, and no spellings of one, though they may share an acronym."""
    one, other = features(first), features(second)
    return one.parts == other.parts and _start_unlike(one.stem, other.stem)


def _start_unlike(one: str, other: str) -> bool:
    """True of folic and ferulic acid. Typing slips and British spellings change a letter or two."""
    return Prefix.similarity(one, other) < 3 and Levenshtein.distance(one, other) >= 3


def _without_shared_end(one: str, other: str) -> tuple[str, str]:
    shared = Postfix.similarity(one, other)
    return one[: len(one) - shared] or "none", other[: len(other) - shared] or "none"


def _with_s_as_stereo(name: Features) -> Features:
    if "s" not in name.locants:
        return name
    return name._replace(
        stereo=["s", *name.stereo], locants=[locant for locant in name.locants if locant != "s"]
    )


def _shown(mark: str) -> str:
    return f"({mark})" if mark in "+-±" else mark if mark.isalpha() and len(mark) > 2 else mark.upper()


def _note(kind: str, one: list[str], other: list[str]) -> str:
    return f"{kind}: {','.join(one) or 'none'} / {','.join(other) or 'none'}"
