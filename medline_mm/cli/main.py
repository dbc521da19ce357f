"""Finds the subcommand, runs it, and turns a user's mistake into one line."""

import argparse
import io
import os
import sys
import warnings
from collections.abc import Sequence
from importlib import import_module
from importlib.metadata import version
from typing import NoReturn

from medline_mm.support.errors import InputError

# "train markov" lives in commands/train/markov.py. Only the chosen command's module is imported.
COMMANDS = {
    "extract": "find the names in MEDLINE files and write a run folder (Spark)",
    "variants": "group the spellings that share an acronym (Spark)",
    "link": "link a run's mentions to a vocabulary's concepts, or its names to lexicons (Spark)",
    "relate": "find what each citation says of each two of its concepts (Spark)",
    "vocabulary download": "fetch MeSH, ChEBI, NCBI Gene, NCBI Taxonomy and Cellosaurus",
    "vocabulary build": "make a vocabulary from those files, your own tables or a run's headings",
    "load": "copy a run into Postgres",
    "sample": "draw names from each score band for a person to judge",
    "run": "extract, group variants, link, relate and write the report, in one go",
    "verify": "check every file of a run, and repair what is damaged",
    "sync": "download NLM's baseline and update files into a mirror",
    "update": "sync, then bring a run and its database up to date; for cron (Spark)",
    "query": "ask a run or a database a question, in SQL or by name",
    "expand": "write a search strategy for PubMed or Ovid",
    "discover": "list the chemicals that the vocabulary lacks, for a curator (Spark)",
    "precision": "estimate precision from judged sheets",
    "report": "write a run's report as one HTML page",
    "tag": "find the names in a text, without Spark",
    "serve": "open a web page and a REST API, to tag texts and explore a run",
    "train markov": "train a character model from name lists and background text",
    "train crf": "train a CRF from annotated texts",
    "train hmm": "train a hidden Markov model from annotated texts",
    "train relations": "train a relation model from annotated texts",
    "evaluate ablation": "measure what each of the CRF's feature groups adds, and costs",
    "evaluate ner": "score a model on annotated texts",
    "export": "write a run's citations and mentions in an annotation format",
    "evaluate markov": "repeat the experiments of Wren (2006), with plots",
    "evaluate hmm": "repeat Ponomareva et al. (2007): HMMs against CRFs",
    "evaluate litl": "repeat the LITL team's experiments on French entities",
    "evaluate acronyms": "score the acronym finder on annotated corpora",
    "evaluate links": "score linking on a corpus with identifiers",
    "evaluate relations": "score relations, with gold entities and from raw text",
    "db start": "start a private Postgres server in a folder",
    "db stop": "stop that server",
    "setup": "install Java if there is none, and compile the models for this machine",
}
GROUPS = {
    "train": "train a model",
    "evaluate": "measure a model",
    "vocabulary": "make the vocabulary that mentions are linked to",
    "db": "start or stop a private Postgres server",
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message} (see `{self.prog} --help`)\n")


def _parser(words: Sequence[str]) -> argparse.ArgumentParser:
    parser = _Parser(
        prog="medline-mm",
        description="Find the chemicals, diseases and genes in MEDLINE, and what is said of them.",
    )
    parser.add_argument("--version", action="version", version=f"medline-mm {version('medline-mm')}")
    choices = {"": parser.add_subparsers(required=True, metavar="COMMAND")}
    for command, summary in COMMANDS.items():
        group, _, name = command.rpartition(" ")
        if group not in choices:
            group_parser = choices[""].add_parser(group, help=GROUPS[group], description=GROUPS[group])
            choices[group] = group_parser.add_subparsers(required=True, metavar="KIND")
        command_parser = choices[group].add_parser(name, help=summary, description=summary)
        if list(words[: len(command.split())]) == command.split():
            module = import_module(f"medline_mm.cli.commands.{command.replace(' ', '.')}")
            module.add_arguments(command_parser)
            command_parser.set_defaults(command=module.run, refuse=command_parser.error)
    return parser


def execute(words: Sequence[str]) -> int:
    """Run one command line and give its exit status."""
    try:
        arguments = _parser(words or ["--help"]).parse_args(words or ["--help"])
        with warnings.catch_warnings():
            warnings.showwarning = lambda message, *_, **__: print(f"warning: {message}", file=sys.stderr)
            status = arguments.command(arguments) or 0
        sys.stdout.flush()
        return status
    except BrokenPipeError:  # the reader, such as `head`, has seen enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except (InputError, OSError) as error:
        print(f"medline-mm: {_one_line(error)}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("medline-mm: interrupted", file=sys.stderr)
        return 130


def _one_line(error: Exception) -> str:
    if isinstance(error, OSError) and error.filename:
        return f"{error.filename}: {error.strerror}"
    return " ".join(str(error).splitlines())


def main(job: str | None = None) -> NoReturn:
    """The entry point of `medline-mm` and, given the job's name, of each script in jobs/."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # names hold Greek letters, whatever cron's locale is
    sys.exit(execute([job, *sys.argv[1:]] if job else sys.argv[1:]))
