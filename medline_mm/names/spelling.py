"""One key for all the ways in which the same name is typed."""

import re
import unicodedata

from medline_mm.text.plain import HYPHENS

# Goes up whenever `spelling_key` changes, so that stored keys are made anew.
KEY_VERSION = 1

_GREEK_NAMES = (
    "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho sigma sigma tau "
    "upsilon phi chi psi omega"
)
_SPELLED_OUT = str.maketrans(
    dict(zip("αβγδεζηθικλμνξοπρςστυφχψω", _GREEK_NAMES.split(), strict=True))
    | dict.fromkeys(HYPHENS, "-")
    | dict.fromkeys("′’‘ʹʼ", "'")
    | dict.fromkeys(map(chr, range(0x300, 0x370)), "")
    | {"ß": "beta", "∆": "delta", "±": "+-", "∓": "+-"}
)
_RESPELLINGS = {
    **{"sulph": "sulf", "oestr": "estr", "haem": "hem", "caesium": "cesium"},
    **{"aluminium": "aluminum", "alfa": "alpha"},
}
_RESPELLED = re.compile("|".join(_RESPELLINGS))
# The letters that neither a respelling nor a plural adds or takes away.
_STEADY = "bcdegjklmnqrtuvwxyz0-9"

# What stays of a name: words, numbers, primes, plus signs, and a minus that is a rotation or a charge.
_KEPT = re.compile(r"[^\W\d_]+|\d+|['+]|-(?=[)\]]|$)")
_BETWEEN_NUMBERS = re.compile(r"(?<=\d)[^\w'+.]+(?=\d)|(?<=\d)(\.)(?=\d)")
_COMMA, _POINT = "ǀ", "ǁ"  # letters to `_KEPT`, and in no name


def spelled_out(name: str) -> str:
    """Lower case, with Greek letters by name, plain digits and no accents."""
    if name.isascii():
        return name.lower()
    return unicodedata.normalize("NFKD", name.replace("´", "'")).lower().translate(_SPELLED_OUT)


def respelled(text: str) -> str:
    """Lower-case text with British spellings made American."""
    return _RESPELLED.sub(lambda found: _RESPELLINGS[found[0]], text)


def spelling_key(name: str) -> str:
    """Equal for `17β-Oestradiol` and `17 beta-estradiol`; not for `(+)-` and `(-)-`, or `1,2-` and `12-`."""
    if name.isascii() and name.replace(" ", "").isalpha():  # as most are
        return respelled(name.replace(" ", "").lower())
    text = spelled_out(name).replace('"', "''")
    text = _BETWEEN_NUMBERS.sub(lambda gap: _POINT if gap[1] else _COMMA, text)
    return respelled("".join(_KEPT.findall(text)))


def other_number(key: str) -> list[str]:
    """The key of a singular's plural, or of a plural's singular. A short word's `s` may be anything."""
    singular = key.removesuffix("s")
    if len(singular) < 4 or not singular[-3:].isalpha():
        return []
    return [singular if singular != key else f"{key}s"]


def case_agrees(one: str, other: str) -> bool:
    """For names with one key. Case tells short names apart: CO and Co, NO and No, TIN and tin."""
    first, second = ("".join(filter(str.isalpha, name)) for name in (one, other))
    if min(len(first), len(second)) > 3 or first == second or not (first + second).isascii():
        return True
    if len(first) == 3 and first[1:] == second[1:] and first[1:].islower():
        return True
    return sum(map(str.isdigit, one)) >= 3  # a code, such as Ro 15-1788


def sieves(keys: list[str]) -> tuple[str, str]:
    """Two RE2 patterns, for ASCII names and for others, that each lower-cased name with one of the keys fits.

    They let a database discard nearly every name before `spelling_key` is called.
    """
    gap = f"[^{_STEADY}]*"
    skeletons = sorted({"".join(re.findall(f"[{_STEADY}]", key)) for key in keys})

    def pattern(step: str) -> str:
        choices = ("".join(step.format(letter + gap) for letter in skeleton) for skeleton in skeletons)
        return f"{gap}(?:{'|'.join(choices)})"

    # Outside ASCII, one character may stand for several of the key's.
    return pattern("{}"), pattern("(?:{})?")
