import argparse
import json
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from medline_mm.cli.printing.rows import print_rows
from medline_mm.support.errors import InputError

if TYPE_CHECKING:
    from medline_mm.evaluation.precision import Estimate, Precision

ROWS_NAMED = 10


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("sheets", nargs="+", metavar="SHEET", help="judged sheets of one sample")
    parser.add_argument("--format", choices=["table", "json"], default="table", help="(default: table)")


def run(arguments: argparse.Namespace) -> None:
    from medline_mm.evaluation.precision import measure
    from medline_mm.evaluation.sheets import read_sheet
    from medline_mm.support.files import absolute

    distinct = {absolute(location): location for location in arguments.sheets}
    result = measure([read_sheet(location) for location in distinct.values()])
    if not result.per_name and not result.per_mention:
        raise InputError(
            f"{', '.join(distinct.values())}: no row is judged yet; write yes or no in the verdict column, "
            "or give the sheet that the review page saved"
        )
    if arguments.format == "json":
        print(json.dumps(_plain(result), indent=1))
    else:
        _print_bands(result)
        _print_totals(result)


def _plain(value: Any) -> Any:
    if hasattr(value, "_asdict"):
        return {name: _plain(part) for name, part in value._asdict().items()}
    return list(map(_plain, value)) if isinstance(value, list) else value


def _print_bands(result: "Precision") -> None:
    rows = []
    for band in result.bands:
        mean = "not judged" if band.mean is None else f"{band.mean:.1%}"
        spread = "" if band.sd is None else f" ± {band.sd:.1%}"
        repeats = " ".join(f"{share:.1%}" for share in band.repeats) or "drawn whole"
        rows.append((band.band, band.names, band.judged, mean + spread, repeats if band.judged else ""))
    print_rows(["score", "names", "judged", "mean ± SD", "repeats"], rows)
    print()


def _print_totals(result: "Precision") -> None:
    names, judged = sum(band.names for band in result.bands), sum(band.judged for band in result.bands)
    lines = [
        ("Per name", _estimate(result.per_name, judged, names, "names")),
        ("Per mention", _estimate(result.per_mention, result.mentions_judged, result.mentions, "mentions")),
    ]
    if result.per_name and (empty := [band.band for band in result.bands if not band.judged]):
        lines.append(("No verdicts", f"in {', '.join(empty)}: the interval per name allows for any there"))
    lines.append(("Unjudged", _rows(result.unjudged)))
    if result.unsure:
        lines.append(("Unsure", f"{_rows(result.unsure)}, left out"))
    if result.absent:
        lines.append(("Missing", f"{result.absent:,} drawn names or mentions are in none of these sheets"))
    for pair in result.agreements:
        kappa = "undefined" if pair.kappa is None else f"{pair.kappa:.2f}"
        who = " and ".join(pair.sheets)
        lines.append(("Agreement", f"{pair.share:.1%} of {pair.rows:,} rows, Cohen's kappa {kappa} ({who})"))
        lines.append(("Disputed", _rows(pair.disputed)))
    for label, text in lines:
        print(f"{label:<13}{text}")


def _estimate(estimate: "Estimate | None", judged: int, total: int, unit: str) -> str:
    if estimate is None:
        return f"unknown: no row from the draw of {unit} is judged"
    interval = f"95% interval {estimate.low:.1%} to {estimate.high:.1%}"
    return f"{estimate.precision:.1%} ({interval}), from {judged:,} of {total:,} {unit}"


def _rows(ids: Sequence[str]) -> str:
    if not ids:
        return "none"
    named = ", ".join(ids[:ROWS_NAMED]) + ", …" * (len(ids) > ROWS_NAMED)
    return f"{len(ids):,} row{'s' * (len(ids) > 1)} ({named})"
