"""Measures the text words of `expand` against NLM's indexing, on citations that no term was learnt from.

Run it as `python -m scripts.strategy_scores FILE VOCABULARY MESH-VOCABULARY SCRATCH`. Three quarters of the
file become a run, and the strategies from that run are searched for in the fourth. Settings were chosen with
the odd PMIDs as the run, and those that 4 divides as the citations to find.
"""

import sys
from collections import Counter, defaultdict
from functools import partial
from pathlib import Path
from statistics import fmean

import numpy as np

from medline_mm.cli.main import execute
from medline_mm.cli.printing.rows import print_rows
from medline_mm.concepts.forms import uninverted
from medline_mm.concepts.vocabulary.reader import Vocabulary
from medline_mm.search.catalogue import Catalogue
from medline_mm.search.strategy import Builder, Choices
from medline_mm.search.terms import TEXT, Term
from medline_mm.search.texts import Texts, sample_texts
from medline_mm.sources.medline.read import read_batches
from medline_mm.store.querying import duck
from medline_mm.store.querying.concept_lookup import Meaning
from medline_mm.store.querying.database import Database
from medline_mm.store.run_folder import RunFolder
from medline_mm.store.vocabulary import open_vocabulary
from medline_mm.support.files import open_text
from medline_mm.text.labels import CHEMICAL, DISEASE

HEADINGS = 200
TEST_REMAINDER = 2  # of a PMID, divided by 4


def _write_the_rest(file: str, rest: Path) -> None:
    with open_text(file) as stream:
        head, *records = stream.read().replace("</PubmedArticleSet>", "").split("<PubmedArticle>")
    kept = (
        record
        for record in records
        if int(record.partition("</PMID>")[0].rpartition(">")[2]) % 4 != TEST_REMAINDER
    )
    rest.write_text("<PubmedArticle>".join([head, *kept]) + "</PubmedArticleSet>")


def measure(file: str, mesh: Vocabulary, run: Path, remainder: int = TEST_REMAINDER) -> None:
    """`mesh` is a vocabulary of MeSH alone, whose own terms, exploded by its trees, are the baseline."""
    rows = [
        row
        for batch in read_batches(file)
        for row in batch.to_pylist()
        if row["pmid"] % 4 == remainder and row["abstract"]
    ]
    held_out = Texts([(row["pmid"], row["title"], row["abstract"]) for row in rows], np.empty(0))
    indexed = defaultdict(list)
    for row in rows:
        for identifier in {
            heading["identifier"] for heading in row["headings"] if heading["kind"] == "heading"
        }:
            indexed[identifier].append(row["pmid"])
    commonest = [
        (one, mesh.find(one))
        for one, _ in Counter({one: len(own) for one, own in indexed.items()}).most_common()
    ]
    trees = mesh.arrays["trees"]
    results = []
    with duck.connect(RunFolder(run)) as connection:
        database = Database(partial(duck.execute, connection))
        texts = sample_texts(database)
        builder = Builder(Catalogue(open_vocabulary(run), database), lambda: texts, Choices())
        for label in (CHEMICAL, DISEASE):
            recalls, hits = [], np.zeros(2)
            for identifier, concept in [
                pair for pair in commonest if pair[1] is not None and mesh.label(pair[1]) == label
            ][:HEADINGS]:
                assert concept is not None
                roots = tuple(trees[concept].as_py())
                below = [
                    one
                    for one in mesh.with_members(concept)
                    if any(tree.startswith(roots) for tree in trees[one].as_py())
                ]
                wanted = np.isin(
                    held_out.pmids, [pmid for one in below for pmid in indexed.get(mesh.identifiers[one], ())]
                )
                plain = [
                    Term(uninverted(name) or name, "") for one in below for name, _ in mesh.names_of(one)
                ]
                ours = builder.block([Meaning(identifier, mesh.names[concept], label, 0, 0)]).used(TEXT)
                found = [held_out.found_by(terms) for terms in (plain, ours)]
                recalls.append([own[wanted].mean() for own in found])
                hits += [own.sum() for own in found]
            results.append(
                [
                    label,
                    len(recalls),
                    *(100 * fmean(column) for column in zip(*recalls, strict=True)),
                    hits[1] / hits[0],
                ]
            )
    print_rows(["headings", "count", "MeSH's terms find %", "expand finds %", "times the hits"], results)


if __name__ == "__main__":
    file, full, mesh_alone, scratch = sys.argv[1:]
    Path(scratch).mkdir(exist_ok=True)
    _write_the_rest(file, Path(scratch, "rest.xml"))
    execute(
        ["run", f"{scratch}/rest.xml", "--model=biomed", "--vocabulary", full, "--output", f"{scratch}/run"]
    )
    measure(file, Vocabulary.open(mesh_alone), Path(scratch, "run"))
