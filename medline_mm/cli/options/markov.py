"""The options that `train markov` and `evaluate markov` share."""

import argparse


def add_training_arguments(parser: argparse.ArgumentParser, *, offer_plus: bool = False) -> None:
    parser.add_argument(
        "names",
        nargs="*" if offer_plus else "+",
        metavar="NAMES",
        help="chemical name lists: ChemIDplus XML, CSV or TSV with a name column, or one name a line",
    )
    parser.add_argument(
        "--background",
        nargs="+",
        action="extend",
        required=True,
        metavar="FILE",
        help="plain text with few chemical names, such as Project Gutenberg books, or MEDLINE files",
    )
    plus_order = "; with --plus, 1 to 7 (default: 4)" if offer_plus else ""
    parser.add_argument(
        "--order",
        type=int,
        default=None if offer_plus else 1,
        help=f"characters of context, 1 to 5 (default: 1, as in the paper){plus_order}",
    )
    if offer_plus:
        _add_plus_arguments(parser.add_argument_group("markov-plus"))


def _add_plus_arguments(group: argparse._ArgumentGroup) -> None:
    group.add_argument(
        "--plus", action="store_true", help="the markov-plus method: smoothing, tag-alongs and short words"
    )
    group.add_argument(
        "--class",
        dest="classes",
        nargs="+",
        action="append",
        default=[],
        metavar=("LABEL NAMES", "NAMES"),
        help="name lists whose mentions get this label; repeat it for each class (implies --plus)",
    )
