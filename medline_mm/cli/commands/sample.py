import argparse
import math
import re
import shlex

from medline_mm.cli.options.document_output import add_section_argument
from medline_mm.cli.options.new_files import write_new
from medline_mm.support.errors import InputError

SHEET, PAGE = "sheet.csv", "review.html"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("run", metavar="RUN", help="a run folder")
    parser.add_argument("--output", required=True, metavar="FOLDER", help=f"where {SHEET} and {PAGE} go")
    parser.add_argument(
        "--of",
        choices=["names", "links", "relations"],
        default="names",
        help="what to judge (default: names)",
    )
    parser.add_argument("--label", help="draw only those with this label or verb")
    add_section_argument(parser)
    parser.add_argument("--size", type=int, default=100, help="names for each band and repeat (default: 100)")
    parser.add_argument("--repeats", type=int, default=3, help="(default: 3)")
    parser.add_argument("--seed", type=int, default=0, help="(default: 0)")
    parser.add_argument(
        "--bands", type=_edges, nargs="+", metavar="SCORE", help="where bands start (default: the model's)"
    )
    parser.add_argument(
        "--mentions", type=int, help="mentions to draw for precision per mention (default: size × repeats)"
    )


def _edges(text: str) -> list[float]:
    try:
        edges = [float(part) for part in re.split(r"[,;\s]+", text.strip(",; "))]
        if all(map(math.isfinite, edges)):
            return edges
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(f"{text!r} is not a score; write, for example, --bands 1 2 5 10")


def run(arguments: argparse.Namespace) -> None:
    from medline_mm.cli.printing.rows import print_rows
    from medline_mm.evaluation import sampling, sheets
    from medline_mm.reports.review import review_page
    from medline_mm.store.querying import duck
    from medline_mm.store.run_folder import RunFolder

    folder = RunFolder(arguments.run)
    typed_edges = [edge for edges in arguments.bands or [] for edge in edges]
    own_edges = folder.finished_manifest().model.get("bands", sampling.PAPER_EDGES)
    plan = sampling.Plan(
        typed_edges or (own_edges if arguments.of == sampling.NAMES else sampling.PROBABILITY_EDGES),
        arguments.size,
        arguments.repeats,
        arguments.size * arguments.repeats if arguments.mentions is None else arguments.mentions,
        arguments.seed,
        arguments.of,
        arguments.label,
        arguments.section,
    )
    with duck.connect(folder) as connection:
        sample = sampling.draw(connection, plan)
        if not sample.roles:
            raise InputError(
                f"{arguments.run}: has no {arguments.of} to sample"
                + f" with the label {arguments.label}" * bool(arguments.label)
            )
        sentences = sampling.sentences(connection, sample)
    rows = sheets.sheet_rows(sample, sentences)
    page = review_page(rows, [(place, sentences[place]) for place in sample.roles], arguments.of)
    write_new(arguments.output, {SHEET: sheets.sheet_bytes(rows), PAGE: page.encode()})

    pools = {f"names scoring {band}": pool for band, pool in sample.design.bands.items()}
    pools["all mentions"] = sample.design.mentions
    print_rows(["from", "drawn", "of"], [(name, *pool) for name, pool in pools.items()])
    output = arguments.output.rstrip("/")
    print(
        f"\nJudge the {len(rows):,} rows in {output}/{PAGE} and save the sheet, which your browser downloads:"
    )
    print("  medline-mm precision ~/Downloads/sheet-judged*.csv")
    print(f"Or fill in the verdict column of {output}/{SHEET}:")
    print(f"  medline-mm precision {shlex.quote(f'{output}/{SHEET}')}")
