"""Measures structures and the queue. Run it as `python -m scripts.discovery_scores PUBCHEM RUN SCRATCH
    SOURCE...`.

The run's vocabulary must have been built from the sources, of which PubChem's table is one.
"""

import csv
import json
import random
import shutil
import sys
from collections import Counter
from contextlib import closing, redirect_stdout
from pathlib import Path

from medline_mm import open_run
from medline_mm.cli.commands.vocabulary.build import source_files
from medline_mm.cli.main import execute
from medline_mm.cli.printing.rows import print_rows
from medline_mm.concepts.vocabulary.build import build_vocabulary, entries_of
from medline_mm.discovery.opsin import Opsin
from medline_mm.discovery.structures import structure_of
from medline_mm.formats.lexicons.entries import Publication
from medline_mm.names.spelling import spelling_key
from medline_mm.pipeline.readings import link_concepts
from medline_mm.pipeline.spark.session import Spark
from medline_mm.store.run_folder import RunFolder
from medline_mm.store.vocabulary import open_vocabulary
from medline_mm.support.files import open_text

NAMES, HIDDEN, MOST_CITATIONS = 10_000, 300, 2


def score_structures(pubchem: str, seed: int) -> None:
    """OPSIN is given no vocabulary, so every name is held out."""
    with open_text(pubchem) as lines:
        rows = [
            row
            for row in csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE)
            if row["type"] == "iupac" and row["inchikey"]
        ]
    verdicts: Counter[str] = Counter()
    with closing(Opsin()) as opsin:
        for row in random.Random(seed).sample(rows, NAMES):
            key = found[0].inchikey if (found := structure_of(row["name"], opsin)) else ""
            is_isomer = key[:14] == row["inchikey"][:14]
            verdicts[
                "right"
                if key == row["inchikey"]
                else "same skeleton"
                if is_isomer
                else "wrong"
                if key
                else "none"
            ] += 1
    print_rows(
        ["key", "% of names"], ([verdict, 100 * count / NAMES] for verdict, count in verdicts.most_common())
    )


def score_queue(run: str, scratch: Path, sources: list[str], seed: int) -> None:
    """A compound is a concept with a structure, which its texts name in full.

    It is hidden from every source.
    """
    vocabulary = open_vocabulary(run)
    mentioned = open_run(run).sql(
        f"""SELECT identifier, list(names.name) AS names FROM concepts JOIN concept_names AS names USING
            (identifier)
        WHERE label = 'chemical' AND concepts.documents BETWEEN 1 AND {MOST_CITATIONS} AND names.mentions > 0
        AND kind IN ('preferred', 'synonym') AND regexp_matches(names.name, '[a-z]{{4}}') GROUP BY 1 ORDER BY
        1"""
    )
    keys = vocabulary.arrays["inchikey"]
    compounds = [row for row in mentioned.to_pylist() if keys[vocabulary.find(row["identifier"])].is_valid]
    hidden = random.Random(seed).sample(compounds, HIDDEN)
    concepts = [concept for row in hidden if (concept := vocabulary.find(row["identifier"])) is not None]
    gone = {
        one
        for own in concepts
        for one in (vocabulary.identifiers[own], *vocabulary.arrays["xrefs"][own].as_py())
    }
    gone |= {
        vocabulary.identifiers[vocabulary.owners[at]]
        for row in hidden
        for name in row["names"]
        for at in vocabulary.spelled(name)
    }
    skeletons = {keys[concept].as_py()[:14] for concept in concepts}
    publications: list[Publication] = []
    entries = entries_of((file for source in sources for file in source_files(source)), publications)
    kept = (
        one for one in entries if one.identifier not in gone and (one.inchikey or "")[:14] not in skeletons
    )
    copy = shutil.copytree(run, scratch / "run")
    with Spark() as spark:
        link_concepts(spark, RunFolder(copy), build_vocabulary(kept, publications))
        with (scratch / "queue.json").open("w") as stream, redirect_stdout(stream):
            execute(["discover", str(copy), "--limit=1000000", "--format=json"])
    queue = json.loads((scratch / "queue.json").read_text())
    listed = {spelling_key(name) for row in queue for name in (row["name"], *row["synonyms"])}
    missed = [row["names"][0] for row in hidden if listed.isdisjoint(map(spelling_key, row["names"]))]
    print(
        f"{100 * (1 - len(missed) / HIDDEN):.1f}% of {HIDDEN} hidden compounds are in a queue of "
        f"{len(queue):,}."
    )
    print("Missed:", "; ".join(missed))


if __name__ == "__main__":
    pubchem, run, scratch, *sources = sys.argv[1:]
    score_structures(pubchem, seed=2)  # settings were chosen with the seed 1
    score_queue(run, Path(scratch), sources, seed=2)
