"""Many MEDLINE files made from the two real ones, under new PMIDs and with rare words of their own."""

import re
from collections import Counter
from functools import cache
from pathlib import Path
from typing import NamedTuple

from isal import igzip

from medline_mm.support.progress import progress

FIRST_PMID, PMID_STEP = 100_000_000, 100_000
# A long word that occurs this seldom in its file is spelled anew in each copy.
RARE = 2
SYLLABLES = [consonant + vowel for consonant in "bcdflmnprstxz" for vowel in "aeiouy"]

_PMID_OR_ABSTRACT = re.compile(rb"<MedlineCitation[^>]*>\s*<PMID[^>]*>(\d+)|<AbstractText[^>]*>([^<]*)")
_DELETED_PMID = re.compile(rb"<PMID[^>]*>(\d+)(?=</PMID>\s*(?:<PMID|</DeleteCitation))")
_LONG_WORD = re.compile(rb"(?<![&#\w])[a-z]{8,}")


class Pattern(NamedTuple):
    """A file in pieces, with the indexes of those that are PMIDs and of the gaps inside rare words."""

    pieces: list[bytes]
    pmids: list[int]
    gaps: list[int]


def bulk_files(data: Path) -> list[Path]:
    return sorted((data / "medline" / "bulk").glob("*.xml.gz"))


@cache
def _pattern(original: Path) -> Pattern:
    content = igzip.decompress(original.read_bytes())
    found = list(_PMID_OR_ABSTRACT.finditer(content))
    words = [word for match in found if match[2] for word in _LONG_WORD.finditer(content, *match.span(2))]
    counts = Counter(word[0] for word in words)
    cuts = [match.span(1) for match in [*found, *_DELETED_PMID.finditer(content)] if match[1]]
    cuts += [(word.start() + 4,) * 2 for word in words if counts[word[0]] <= RARE]
    pattern, done = Pattern([], [], []), 0
    for start, end in sorted(cuts):
        pattern.pieces.extend([content[done:start], content[start:end]])
        (pattern.pmids if end > start else pattern.gaps).append(len(pattern.pieces) - 1)
        done = end
    pattern.pieces.append(content[done:])
    return pattern


def write_copy(original: Path, number: int, path: Path, revises: range = range(0)) -> None:
    """With `revises`, its PMIDs are dealt out from those of the copies with these numbers."""
    pattern = _pattern(original)
    pieces = list(pattern.pieces)
    places: dict[bytes, int] = {}  # versions of one PMID stay together
    for at in pattern.pmids:
        place = places.setdefault(pieces[at], len(places))
        owner = revises[place % len(revises)] if revises else number
        pieces[at] = b"%d" % (FIRST_PMID + owner * PMID_STEP + place)
    syllables = "".join(
        SYLLABLES[digit % len(SYLLABLES)] for digit in divmod(number, len(SYLLABLES))
    ).encode()
    for at in pattern.gaps:
        pieces[at] = syllables
    path.write_bytes(igzip.compress(b"".join(pieces), 2))


def make_copies(data: Path, folder: Path, count: int) -> list[Path]:
    originals = bulk_files(data)
    folder.mkdir(exist_ok=True)
    copies = [folder / f"pubmed26n{number + 1:04}.xml.gz" for number in range(count)]
    for number, copy in enumerate(progress("Making copies", copies)):
        if not copy.exists():
            write_copy(originals[number % len(originals)], number, copy)
    _pattern.cache_clear()
    return copies
