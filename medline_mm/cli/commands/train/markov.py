"""`medline-mm train markov`: a character model from name lists and background text."""

import argparse
import re
from typing import TYPE_CHECKING

from medline_mm.cli.options.markov import add_training_arguments
from medline_mm.cli.options.model_output import creating_model
from medline_mm.support.errors import InputError

if TYPE_CHECKING:
    from medline_mm.markov.model import MarkovModel
    from medline_mm.markov.plus.model import PlusModel


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_training_arguments(parser, offer_plus=True)
    parser.add_argument("--output", required=True, metavar="MODEL", help="the file to write")


def run(arguments: argparse.Namespace) -> None:
    with creating_model(arguments.output) as output:
        classes = {label: _read_names(paths) for label, paths in _lists_by_label(arguments).items()}
        train = _train_plus if arguments.plus or arguments.classes else _train_as_published
        model = train(classes, arguments.background, arguments.order)
        output.write(model.to_file().to_bytes())
    print(f"Trained a model of order {model.order} on {sum(map(len, classes.values())):,} distinct names.")
    if arguments.classes:
        print("Classes:", ", ".join(f"{label} ({len(names):,})" for label, names in classes.items()))
    print(f"Try it: medline-mm tag FILE --model {arguments.output}")


def _lists_by_label(arguments: argparse.Namespace) -> dict[str, list[str]]:
    lists = {"chemical": list(arguments.names)} if arguments.names else {}
    for label, *paths in arguments.classes:
        if not paths or not re.fullmatch(r"\w[\w-]{0,39}", label):
            raise InputError(
                f"--class {label}: give a label of up to 40 letters, digits or hyphens and then its lists, "
                "as in `--class gene genes.tsv`"
            )
        label = next((known for known in lists if known.lower() == label.lower()), label)
        lists.setdefault(label, []).extend(paths)
    if not lists:
        raise InputError("no name list: give one before --background, or use `--class LABEL NAMES`")
    return lists


def _read_names(paths: list[str]) -> list[str]:
    from medline_mm.formats.lexicons.name_lists import distinct_names, read_name_list
    from medline_mm.support.progress import progress

    return distinct_names(progress("Reading names", (row for path in paths for row in read_name_list(path))))


def _train_as_published(classes: dict[str, list[str]], paths: list[str], order: int | None) -> "MarkovModel":
    from medline_mm.formats.background import read_background
    from medline_mm.markov.model import MarkovModel
    from medline_mm.support.progress import progress

    names, background = progress("Names", classes["chemical"]), progress("Background", read_background(paths))
    return MarkovModel.train(names, background, 1 if order is None else order)


def _train_plus(classes: dict[str, list[str]], paths: list[str], order: int | None) -> "PlusModel":
    from medline_mm.formats.background import is_medline, read_background
    from medline_mm.markov.plus.model import DEFAULT_ORDER
    from medline_mm.markov.plus.training import train_plus
    from medline_mm.support.progress import progress

    medline = [path for path in paths if is_medline(path)]
    prose = read_background(path for path in paths if path not in medline)
    abstracts = progress("Background", read_background(medline))
    return train_plus(classes, prose, abstracts, DEFAULT_ORDER if order is None else order)
