"""A name's structure, with the slips that papers make mended where only one mending gives one."""

import re
from collections import defaultdict
from collections.abc import Iterator

from medline_mm.discovery.opsin import Opsin, Structure

MAX_NAME_CHARACTERS, MIN_REPAIRED, MOST_REPAIRS = 500, 10, 40
# Words that OPSIN reads as their simplest member, and two whole names with a hyphen between them.
_FAMILY = re.compile(
    r"(?i)(?:(?:mono|di|tri|tetra|poly)?(?:am[ie]ne|amide|imi[dn]e|thiol|ol|oxide|oxime|azole|hydride|sulfide|sulfone"
    r"|sulfoxide|sulfonamide|phosphine|phosphonate|silane|siloxane|borane|carbene|hydrazone|hydrazide|nitrile)"
    r"|[a-z]{2,}(?:ol|[aeio]ne|ide|ate|ole|ose)-[a-z]{2,}(?:ol|[aeio]ne|ide|ate|ole|ose))"
)
_SYSTEMATIC = re.compile(r"[0-9]['′]*-[(\[A-Za-z]|yl|oxy|chlor|brom|fluor|nitr|amin")
_PARTS = """
    methyl ethyl propyl butyl pentyl hexyl phenyl benzyl acetyl benzoyl methoxy ethoxy hydroxy chloro bromo
    fluoro amino nitro cyano cyclo carboxy carbonyl sulfonyl phosph benzo benzene naphth pyrid pyrimid pyrrol
    piperid piperaz imidazol thiazol quinolin dihydro tetra deoxy aldehyde
"""
# These are a letter from one of those, and yet no slips.
_OTHER_PARTS = """
    amine amide amido imino amidi phenol phenox benzol benzid benzyd benzam triazol acetal ethanol methan
    sulfinyl butyr nitri nitra cyani cyana chlori chlora bromi fluori fluore tetro dioxy pyraz piperon
"""
_RIGHT = re.compile("|".join((_PARTS + _OTHER_PARTS).split()))


def _slips() -> dict[str, set[str]]:
    """The parts of names that each pattern could be, but for one letter."""
    parts = defaultdict(set)
    for part in _PARTS.split():
        for at, letter in enumerate(part):
            before, after = part[:at], part[at + 1 :]
            slips = [before + after[:1] + letter + after[1:]]
            slips += [before + after, f"{before}[a-z]{after}", f"{before}[a-z]{letter}{after}"] if at else []
            for slip in slips:
                if slip != part and len(slip) >= 5:
                    parts[slip].add(part)
    return parts


_SLIPS = [(re.compile(slip), sorted(parts)) for slip, parts in _slips().items()]


def repairs(name: str) -> Iterator[str]:
    """The name without one of its spaces, or with one part spelled rightly."""
    for space in re.finditer(" ", name):
        before, after = name[: space.start()], name[space.end() :]
        # The space in "ethyl acetate" or "phenol amine" is no slip.
        is_prefix = before.endswith(("yl", "oxy", "o")) and not name.endswith(("ate", "ide"))
        if is_prefix or not (before[-1].isalnum() and after[0].isalnum()):
            yield before + after
    lowered = name.lower()
    right = [found.span() for found in _RIGHT.finditer(lowered)]
    for slip, parts in _SLIPS if len(lowered) == len(name) else ():
        for start, end in (found.span() for found in slip.finditer(lowered)):
            if not any(min(end, past) - max(start, first) > 2 for first, past in right):
                yield from (name[:start] + part + name[end:] for part in parts)


def structure_of(name: str, opsin: Opsin, is_listed: bool = False) -> tuple[Structure, str | None] | None:
    """With the mended name, if it took that. OPSIN itself refuses fragments and plurals.

    A name that a vocabulary lists is no slip: benzydamine is not benzylamine.
    """
    name = " ".join(name.split())
    if (
        len(name) > MAX_NAME_CHARACTERS
        or not re.search("[A-Za-z][a-z]{3}|[A-Z]{7}", name)
        or _FAMILY.fullmatch(name)
    ):
        return None
    if structure := opsin.parse(name):
        is_mixture = "." in structure.smiles and name.endswith(("ol", "ine", "ose", "one", "urea"))
        return None if is_mixture and " " in name else (structure, None)
    if is_listed or len(name) < MIN_REPAIRED or name.endswith(("s", "yl")) or not _SYSTEMATIC.search(name):
        return None
    mended = sorted(set(repairs(name)))
    found = (
        {own.inchikey: (own, one) for one in mended if (own := opsin.parse(one))}
        if len(mended) <= MOST_REPAIRS
        else {}
    )
    return next(iter(found.values())) if len(found) == 1 else None
