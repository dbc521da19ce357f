"""Precision from judged sheets: Table 3 of Wren (2006), intervals, and agreement between reviewers."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import combinations
from statistics import fmean, stdev
from typing import NamedTuple

from scipy.special import betaincinv

from medline_mm.evaluation.sampling import Pool, Role
from medline_mm.evaluation.sheets import UNSURE, YES, Sheet, one_for_each_judge
from medline_mm.support.errors import InputError

TAIL = 0.025


class Estimate(NamedTuple):
    precision: float
    low: float
    high: float


class Band(NamedTuple):
    band: str
    names: int
    judged: int
    repeats: list[float]  # the precision of each; empty for a band that was drawn whole
    mean: float | None
    sd: float | None


class Agreement(NamedTuple):
    sheets: tuple[str, str]
    rows: int
    share: float
    kappa: float | None  # undefined when both gave one and the same verdict throughout
    disputed: list[str]


class Precision(NamedTuple):
    bands: list[Band]
    per_name: Estimate | None
    per_mention: Estimate | None
    mentions: int
    mentions_judged: int
    unjudged: list[str]
    unsure: list[str]
    absent: int  # places in a draw whose rows are in none of the sheets
    agreements: list[Agreement]


def measure(sheets: Sequence[Sheet]) -> Precision:
    design, roles = sheets[0].design, _roles(sheets)
    sheets = one_for_each_judge(sheets)
    marks = _marks(sheets)
    by_repeat: dict[str, dict[int, list[float]]] = {band: defaultdict(list) for band in design.bands}
    for row, mark in marks.items():
        if roles[row].repeat:
            by_repeat[roles[row].band][roles[row].repeat].append(mark)
    by_band = {band: [mark for part in by_repeat[band].values() for mark in part] for band in design.bands}
    of_mentions = [mark for row, mark in marks.items() if roles[row].as_mention]
    seen = {row for sheet in sheets for row in sheet.verdicts}
    return Precision(
        bands=[_band(band, pool, by_repeat[band], by_band[band]) for band, pool in design.bands.items()],
        per_name=estimate([(pool.total, by_band[band]) for band, pool in design.bands.items()]),
        per_mention=estimate([(design.mentions.total, of_mentions)]),
        mentions=design.mentions.total,
        mentions_judged=len(of_mentions),
        unjudged=sorted(roles.keys() - seen),
        unsure=sorted(seen - marks.keys()),
        absent=_absent(sheets[0], roles),
        agreements=list(filter(None, (_agreement(*pair) for pair in combinations(sheets, 2)))),
    )


def estimate(strata: Sequence[tuple[int, Sequence[float]]]) -> Estimate | None:
    """From each stratum's size and the marks (1 right, 0 wrong) of an even draw from it.

    The interval is Clopper and Pearson's, at the size of the plain sample that would have the same variance.
    A stratum without marks could be all wrong or all right, and the interval allows for both.
    """
    judged = [(size, marks) for size, marks in strata if marks]
    covered = sum(size for size, _ in judged)
    if not covered:
        return None
    precision = sum(size * fmean(marks) for size, marks in judged) / covered
    smoothed = variance = 0.0
    for size, marks in judged:
        # Half a verdict each way, or a stratum with no error in its sample would seem certain.
        weight, share = size / covered, (sum(marks) + 0.5) / (len(marks) + 1)
        smoothed += weight * share
        variance += weight**2 * (1 - len(marks) / size) * share * (1 - share) / len(marks)
    low = high = precision
    if variance:
        effective_size = smoothed * (1 - smoothed) / variance
        right, wrong = precision * effective_size, (1 - precision) * effective_size
        low = float(betaincinv(right, wrong + 1, TAIL)) if right > 0 else 0.0
        high = float(betaincinv(right + 1, wrong, 1 - TAIL)) if wrong > 0 else 1.0
    known = covered / sum(size for size, _ in strata)
    return Estimate(precision, low * known, high * known + (1 - known))


def _roles(sheets: Sequence[Sheet]) -> dict[str, Role]:
    roles: dict[str, Role] = {}
    first = sheets[0]
    for sheet in sheets:
        if (sheet.sample, sheet.design) != (first.sample, first.design):
            raise InputError(f"{sheet.source}: from another sample than {first.source}; give one at a time")
        for row, role in sheet.roles.items():
            if roles.setdefault(row, role) != role:
                raise InputError(f"{sheet.source}: the band or draw of {row} differs from an earlier sheet's")
    return roles


def _absent(sheet: Sheet, roles: Mapping[str, Role]) -> int:
    present = Counter(role.band for role in roles.values())
    gaps = [pool.drawn - present[band] for band, pool in sheet.design.bands.items()]
    gaps.append(sheet.design.mentions.drawn - sum(role.as_mention for role in roles.values()))
    if min(gaps) < 0:
        raise InputError(f"{sheet.source}: has more rows than were drawn; were rows added or ids changed?")
    return sum(gaps)


def _decided(sheet: Sheet) -> dict[str, bool]:
    return {row: verdict == YES for row, verdict in sheet.verdicts.items() if verdict != UNSURE}


def _marks(sheets: Sequence[Sheet]) -> dict[str, float]:
    """For each row, the share of its reviewers who said yes."""
    votes = defaultdict(list)
    for sheet in sheets:
        for row, right in _decided(sheet).items():
            votes[row].append(right)
    return {row: fmean(votes[row]) for row in sorted(votes)}


def _band(band: str, pool: Pool, by_repeat: Mapping[int, list[float]], marks: list[float]) -> Band:
    if pool.drawn == pool.total or not marks:
        return Band(band, pool.total, len(marks), [], fmean(marks) if marks else None, None)
    repeats = [fmean(by_repeat[repeat]) for repeat in sorted(by_repeat)]
    sd = stdev(repeats) if len(repeats) > 1 else None
    return Band(band, pool.total, len(marks), repeats, fmean(repeats), sd)


def _agreement(one: Sheet, other: Sheet) -> Agreement | None:
    first, second = _decided(one), _decided(other)
    shared = sorted(first.keys() & second.keys())
    if not shared:
        return None
    disputed = [row for row in shared if first[row] != second[row]]
    share = 1 - len(disputed) / len(shared)
    first_yes, second_yes = (fmean(verdicts[row] for row in shared) for verdicts in (first, second))
    chance = first_yes * second_yes + (1 - first_yes) * (1 - second_yes)
    kappa = (share - chance) / (1 - chance) if chance < 1 else None
    return Agreement((one.source, other.source), len(shared), share, kappa, disputed)
