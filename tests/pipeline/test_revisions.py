import csv
import random
from itertools import count, pairwise

import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st

from medline_mm.pipeline.revisions import standings
from medline_mm.pipeline.spark import shuffle
from medline_mm.pipeline.spark.session import Spark
from medline_mm.store.parts import Standing
from medline_mm.store.run_folder import RunFolder
from medline_mm.store.tables import TABLES
from tests.made_up import Record, rows, tables, write_xml
from tests.postgres_fixtures import execute, holds

FORMS = ("with abstract", "without abstract", "deletion", "table row")
events = st.lists(
    st.tuples(st.integers(1, 3), st.integers(1, 3), st.sampled_from(FORMS)), min_size=1, max_size=14
)


def replay(history):
    """NLM's rules, read plainly: the indexes of the events that are current."""
    stored = {}
    for index, (pmid, version, form) in enumerate(history):
        if form == "deletion":
            stored.pop((pmid, version), None)
        elif (
            form != "table row"
            or (pmid, version) not in stored
            or history[stored[pmid, version]][2] != FORMS[0]
        ):
            stored[pmid, version] = index
    return set({pmid: index for (pmid, _), index in sorted(stored.items())}.values())


def resolve(history, indexes):
    indexes = sorted(indexes, key=lambda index: (*history[index][:2], index))
    pmids, versions, forms = zip(*(history[index] for index in indexes), strict=True)
    flags = {"has_abstract": FORMS[0], "deleted": "deletion", "abstract_unknown": "table row"}
    columns = {flag: [form == meant for form in forms] for flag, meant in flags.items()}
    return dict(
        zip(indexes, standings(pa.table({"pmid": pmids, "version": versions, **columns})), strict=True)
    )


@given(events, st.randoms(use_true_random=False))
def test_keys_arriving_in_any_order_end_as_a_plain_replay(history, generator):
    standing = {}
    for index in generator.sample(range(len(history)), len(history)):
        standing = resolve(history, [index, *(kept for kept in standing if standing[kept] != Standing.GONE)])

    current = {
        index for index in standing if standing[index] == Standing.CURRENT and history[index][2] != "deletion"
    }
    assert current == replay(history)


def test_versions_revisions_and_deletions_file_by_file(spark, cli, tmp_path):
    steps = [
        ([Record(7, "Chloroquine."), Record(7, "Methotrexate.", version=2)], [], "Methotrexate"),
        ([Record(7, "Haloperidol.")], [], "Methotrexate"),
        ([], [(7, 2)], "Haloperidol"),
        ([], [7], None),
        ([Record(7, "Chloroquine.")], [], "Chloroquine"),
    ]
    for number, (records, deletions, name) in enumerate(steps):
        file = write_xml(tmp_path / f"pubmed26n{number:04}.xml", records, deletions)
        assert cli("extract", file, "--output", tmp_path / "run").status == 0
        file.unlink()
        assert rows(tmp_path / "run", "citations", "title") == ([(f"{name}.",)] if name else [])
        assert rows(tmp_path / "run", "names", "name", "mentions") == ([(name, 1)] if name else [])


def test_nlms_files_apply_by_year_and_number_and_others_follow_as_given(spark, cli, tmp_path):
    held = {"z.xml": [1, 2], "pubmed26n0001.xml": [1, 2, 3], "a.xml": [1], "pubmed25n0900.xml": [1, 2, 3, 4]}
    files = [write_xml(tmp_path / name, map(Record, pmids)) for name, pmids in held.items()]

    outcome = cli("extract", *files, "--output", tmp_path / "run")

    sources = ["a.xml", "z.xml", "pubmed26n0001.xml", "pubmed25n0900.xml"]
    assert rows(tmp_path / "run", "citations", "pmid", "source") == list(enumerate(sources, 1))
    assert "different years (2025, 2026)" in outcome.err


def made_up_history(folder, generator):
    def record():
        words = ["Dimethyl sulfoxide (DMSO)", "Dimethylsulfoxide (DMSO)", "Chloroquine", "Water"]
        abstract = generator.choice([None, " and ".join(generator.choices(words, k=3))])
        pmid, version = generator.randint(1, 12), generator.choice([1, 1, 2])
        return Record(pmid, generator.choice(words), abstract, version, generator.choice([None, 1990, 2020]))

    files = [
        write_xml(
            folder / f"pubmed26n{number:04}.xml",
            [record() for _ in range(10)],
            [(record().pmid, v) for v in (1, 1, 2)],
        )
        for number in range(5)
    ]
    with (folder / "export.csv").open("w", newline="") as table:
        csv.writer(table).writerows([("PMID", "Title"), *(record()[:2] for _ in range(6))])
    return [*files, folder / "export.csv"]


def interrupt(patch, owner, method, at_call):
    original, calls = getattr(owner, method), count(1)

    def interrupted(*arguments):
        if next(calls) == at_call:
            raise KeyboardInterrupt
        return original(*arguments)

    patch.setattr(owner, method, interrupted)


def writers(database):
    """For each row in Postgres, the transaction that wrote it."""
    return {
        (table, row): writer
        for table in TABLES
        for row, writer in execute(database, f"SELECT t::text, xmin::text FROM {table} t")
    }


# A job that adds a file has at least this many steps of each sort.
STEPS = [(Spark, "collect", 5), (RunFolder, "move", 12), (RunFolder, "remove", 9)]


@pytest.mark.parametrize("seed", range(2))
def test_late_files_and_interruptions_give_the_tables_of_one_clean_run(
    spark, cli, database, tmp_path, monkeypatch, seed
):
    generator = random.Random(seed)
    files, late = made_up_history(tmp_path / "in", generator), tmp_path / "late"
    cli("run", *files, "--output", tmp_path / "clean")

    monkeypatch.setattr(shuffle, "ROWS_PER_TASK", 30)  # several buckets, as in a large run
    generator.shuffle(files)
    cli("run", files[0], "--output", late, "--db", database)
    cuts = [1, *sorted(generator.sample(range(2, len(files)), 2)), len(files)]
    untouched = 0
    for (start, end), (owner, method, steps) in zip(pairwise(cuts), generator.sample(STEPS, 3), strict=True):
        before = writers(database)
        with monkeypatch.context() as patch:
            interrupt(patch, owner, method, generator.randint(1, steps))
            stray = generator.choice(files)  # read already, in this batch, or not due until later
            interrupted = cli("extract", stray, *files[start:end], "--output", late)
        assert cli("extract", *files[start:end], "--output", late, "--db", database).status == 0
        assert interrupted.status == 130 or start > 1  # an earlier stray may have left nothing to do

        assert holds(database, late)
        after = writers(database)
        kept = before.keys() & after.keys()
        assert all(before[row] == after[row] for row in kept)
        untouched += len(kept)

    assert tables(late) == tables(tmp_path / "clean")
    assert untouched and all(tables(late)[table] for table in ("names", "acronyms", "variants"))
