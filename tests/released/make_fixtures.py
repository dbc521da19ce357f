"""Writes what a release stores and answers into a folder of fixtures. All of the text is made up.

Run it from this checkout, with the release's own package first on the path:

    PYTHONPATH=RELEASE:. python -P tests/released/make_fixtures.py tests/released/v1
"""

import contextlib
import csv
import io
import json
import random
import re
import shutil
import subprocess
import sys
from pathlib import Path

from fastapi.testclient import TestClient

import medline_mm
from medline_mm.cli.main import execute
from tests.made_up import Record, write_xml
from tests.released.interface import MODEL_KINDS, QUERIES, ROUTES, SHIPPED_TEXT, TRAINED_TEXT, interface

WORK = Path("/tmp/made-up")
FIRST = [
    Record(1, "Chloroquine sulfate in rats.", "We gave 5-hydroxytryptamine (5-HT). 5-HT and glycine rose."),
    Record(2, "Methotrexate and water.", "Levels of 5-hydroxy-tryptamine (5-HT) fell.", year=2001),
    Record(3, "An early draft on phenylalanine.", "Sodium dodecyl sulfate (SDS) was added.", year=2002),
    Record(3, "A later draft on tryptophan.", "Sodium dodecylsulfate (SDS) was added.", 2, 2002),
    Record(4, "Dinitrophenol, withdrawn.", year=None),
]
SECOND = [
    Record(2, "Methotrexate and chloroquine.", "Levels of 5-hydroxy-tryptamine (5-HT) rose.", year=2001),
    Record(5, "γ-Aminobutyric acid.", "We measured γ-aminobutyric acid (GABA) and chloroquine.", year=2003),
]
LEXICON = "id\tname\nX:1\tchloroquine\nX:2\t5-hydroxytryptamine\nX:3\tmethotrexate\nX:4\ttryptophan\n"


def cli(*words):
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        assert execute(list(map(str, words))) == 0, words
    return printed.getvalue()


def make_run():
    write_xml(WORK / "first.xml", FIRST)
    write_xml(WORK / "second.xml", SECOND, deletions=[4])
    (WORK / "lexicon.tsv").write_text(LEXICON)
    cli("run", "first.xml", "second.xml", "--lexicon", "lexicon.tsv", "--output", "run")
    (WORK / "run/report.html").unlink()


def make_schema():
    url = re.search(r"postgresql://\S+", cli("db", "start", "server"))[0].strip("'\"")
    cli("load", "run", "--db", url, "--schema", "released")
    command = ["pg_dump", "--inserts", "--no-owner", "--no-privileges", "--no-comments", url]
    dump = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    cli("db", "stop", "server")
    (WORK / "schema.sql").write_text(re.sub(r"(?m)^(--.*|\\.*|)\n", "", dump))


def make_sheet():
    cli("sample", "run", "--output", "review", "--size", "3", "--repeats", "1")
    with (WORK / "review/sheet.csv").open(encoding="utf-8-sig", newline="") as stream:
        rows = list(csv.DictReader(stream))
    with (WORK / "sheet.csv").open("w", encoding="utf-8-sig", newline="") as stream:
        writer = csv.DictWriter(stream, list(rows[0]), quoting=csv.QUOTE_ALL)
        writer.writeheader()
        writer.writerows(row | {"verdict": "yes" if at % 4 else "no"} for at, row in enumerate(rows))


def make_models():
    generator, lines, trees = random.Random(0), [], []
    for number in range(1, 41):
        drug, bird = ("".join(generator.choices("abdeiklmou", k=6)) for _ in range(2))
        lines += [f"{number}|t|We gave {drug}zol daily.", f"{number}|a|We saw a grey {bird} fly."]
        lines += [f"{number}\t8\t17\t{drug}zol\tDrug", f"{number}\t34\t45\tgrey {bird}\tBird", ""]
        tagged = [("We", "PRON"), ("saw", "VERB"), ("grey", "ADJ"), (bird, "NOUN"), (".", "PUNCT")]
        trees += [f"{at}\t{w}\t{w}\t{tag}\t_\t_\t0\troot\t_\t_" for at, (w, tag) in enumerate(tagged, 1)]
        trees.append("")
    (WORK / "corpus.txt").write_text("\n".join(lines))
    (WORK / "trees.conllu").write_text("\n".join(trees) + "\n")
    (WORK / "names.txt").write_text("\n".join(f"{number}-methylmikazol" for number in range(200)))
    (WORK / "prose.txt").write_text("We gave water daily and saw a grey heron fly.\n" * 200)
    (WORK / "models").mkdir()
    lists, syntax = ["names.txt", "--background", "prose.txt"], ["--treebank", "trees.conllu"]
    helpers = ["--helpers", "memory", "hmm", "--steps", "brackets", "agreement", "exclusion", "relatives"]
    for kind, words in {
        "markov": ["markov", *lists],
        "markov-plus": ["markov", *lists, "--plus", "--order", "2"],
        "crf": ["crf", "corpus.txt", "--names", "names.txt", "--text", "prose.txt"],
        "crf-with-helpers": ["crf", "corpus.txt", "--nested", *helpers, *syntax],
        "hmm": ["hmm", "corpus.txt", *syntax],
    }.items():
        cli("train", *words, "--output", f"models/{kind}.model")


def answers():
    from medline_mm.models import SHIPPED
    from medline_mm.web.app import create_app
    from medline_mm.web.explore.served_run import ServedRun
    from medline_mm.web.service import Service
    from medline_mm.web.tagging.taggers import Models

    client = TestClient(create_app(Service(Models(["markov"]), ServedRun("run"))), "http://localhost")
    load = medline_mm.load_model
    return {
        "queries": {
            query: json.loads(cli("query", "run", *query.split(), "--format=json")) for query in QUERIES
        },
        "routes": {route: client.get(route).raise_for_status().json() for route in ROUTES},
        "precision": json.loads(cli("precision", "sheet.csv", "--format", "json")),
        "trained": {kind: load(f"models/{kind}.model").tag(TRAINED_TEXT) for kind in MODEL_KINDS},
        "shipped": {name: load(name).tag(SHIPPED_TEXT) for name in SHIPPED},
    }


def main(target):
    shutil.rmtree(WORK, ignore_errors=True)
    WORK.mkdir()
    with contextlib.chdir(WORK):
        for make in (make_run, make_schema, make_sheet, make_models):
            make()
        recorded = {"answers.json": answers(), "interface.json": interface()}
    target.mkdir()
    for name, content in recorded.items():
        (target / name).write_text(json.dumps(content, indent=1, ensure_ascii=False) + "\n")
    for name in ("first.xml", "second.xml", "lexicon.tsv", "schema.sql", "sheet.csv"):
        shutil.copy(WORK / name, target)
    for name in ("run", "models"):
        shutil.copytree(WORK / name, target / name)


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
