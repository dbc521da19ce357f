import hashlib
import os
import pickle

import pytest

from medline_mm.sources.medline.inputs import checked_md5, find_inputs, stat
from medline_mm.store.run_folder import RunFolder
from medline_mm.support.errors import InputError
from medline_mm.web.explore.served_run import ServedRun
from tests.made_up import SAMPLE, Record, rows, tables, write_xml
from tests.made_up_articles import write_article
from tests.postgres_fixtures import execute

ABSTRACT = "Rats took 5-hydroxytryptamine (5-HT). Then 5-hydroxy-tryptamine (5-HT) and chloroquine."


def test_every_command_works_on_s3_and_an_update_gives_a_local_run_s_tables(
    spark, cli, s3, database, tmp_path
):
    local, clean, run = tmp_path / "local", tmp_path / "clean", f"{s3.url}/a run"
    write_xml(
        local / "in" / "pubmed26n0001.xml.gz", [Record(pmid, abstract=ABSTRACT) for pmid in (1, 2, 3, 4)]
    )
    (local / "names.tsv").write_text("id\tname\nX:1\tchloroquine\n")
    s3.upload(local)
    for command in (
        ["extract", f"{s3.url}/in", "--output", run],
        ["variants", run],
        ["link", run, "--lexicon", f"{s3.url}/names.tsv"],
    ):
        outcome = cli(*command)
        assert outcome.status == 0, outcome.err

    update = write_xml(tmp_path / "later" / "in" / "pubmed26n0002.xml", [Record(2, "Methotrexate.")], [3])
    s3.upload(tmp_path / "later")
    for command in (
        ["extract", f"{s3.url}/in/pubmed*", "--output", run],
        ["report", run],
        ["sample", run, "--output", f"{s3.url}/sample"],
        ["load", run, "--db", database],
    ):
        outcome = cli(*command)
        assert outcome.status == 0, outcome.err

    cli("run", local / "in", update, "--output", clean, "--lexicon", local / "names.tsv")
    copy = s3.download("a run", tmp_path / "copy")
    assert tables(copy) == tables(clean)
    assert rows(copy, "variants") and rows(copy, "links")
    assert "Methotrexate" in cli("query", run, "SELECT title FROM citations WHERE pmid = 2").out
    served = ServedRun(run)
    for _ in range(2):  # the second request shares the first one's connection
        found = served.read(
            lambda reading: reading.database.rows("SELECT pmid FROM citations WHERE pmid = 2")
        )
        assert found == [(2,)]
    assert execute(database, "SELECT pmid FROM citations ORDER BY 1") == [(1,), (2,), (4,)]
    assert "chloroquine" in (copy / "report.html").read_text()
    assert "chloroquine" in (s3.download("sample", tmp_path / "sample") / "sheet.csv").read_text()
    stored = (copy / "run.json").read_bytes() + pickle.dumps(RunFolder(run))
    for name in ("AWS_ACCESS_KEY_ID", "AWS_SECRET_ACCESS_KEY"):
        assert os.environ[name].encode() not in stored


def test_prefixes_and_globs_find_what_they_find_on_disk(s3, tmp_path):
    for name in (
        "a/x1.xml",
        "a/x2.xml.gz",
        "a/deep/x3.xml",
        "a/.hidden/x4.xml",
        "b [1]/x 5%20.xml",
        "x6.xml",
    ):
        write_xml(tmp_path / name, [Record(1)])
    (tmp_path / "a" / "x1.xml.md5").write_text("0" * 32)
    s3.upload(tmp_path)

    def found(root, pattern):
        return [file.location.removeprefix(str(root)) for file in find_inputs([f"{root}/{pattern}"])]

    for pattern in ("", "a/", "a/x1.xml", "a/*.xml", "a/*", "*/x?.xml*", "**/x[13].xml", "b [1]", "*.xml"):
        assert found(s3.url, pattern) == found(tmp_path, pattern), pattern
    listed = find_inputs([s3.url.replace("s3:", "s3a:")])
    assert listed == [stat(file.location) for file in listed]
    assert set(listed) <= set(find_inputs(["s3://made-up"]))
    assert checked_md5(f"{s3.url}/x6.xml") == hashlib.md5((tmp_path / "x6.xml").read_bytes()).hexdigest()
    with pytest.raises(InputError, match="fails its checksum"):
        checked_md5(f"{s3.url}/a/x1.xml")
    with pytest.raises(InputError, match="no input found"):
        find_inputs([f"{s3.url}/nothing"])


@pytest.mark.parametrize(
    ("settings", "url", "cause"),
    [
        ({"AWS_SECRET_ACCESS_KEY": "hush"}, "s3://made-up/run", "access denied"),
        ({"AWS_ACCESS_KEY_ID": "hush"}, "s3://made-up/run", "access denied"),
        ({"AWS_ENDPOINT_URL": "http://127.0.0.1:{port}"}, "s3://made-up/run", "does not answer"),
        ({}, "s3://missing/run", "no bucket named missing"),
        ({}, "s3://key:hush/hush@made-up/run", "AWS_* variables"),
        ({}, "s3://", "names no bucket"),
    ],
)
def test_a_mistake_is_one_line_without_the_key(
    cli, s3, monkeypatch, closed_port, tmp_path, settings, url, cause
):
    for name, value in settings.items():
        monkeypatch.setenv(name, value.format(port=closed_port))

    for command in (["extract", SAMPLE, "--output", url], ["extract", url, "--output", tmp_path]):
        outcome = cli(*command)

        assert (outcome.status, outcome.err.count("\n")) == (1, 1)
        assert cause in outcome.err
        assert "hush" not in outcome.err


def test_update_keeps_a_run_on_s3_into_a_new_year(spark, cli, s3, nlm, tmp_path):
    command = ["update", tmp_path / "mirror", "--output", f"{s3.url}/run", "--url", nlm.url]
    for year, pmids in ((26, (1, 2)), (27, (2, 3))):
        name = f"baseline/pubmed{year}n0001.xml.gz"
        nlm.files.clear()
        nlm.put(name, write_xml(tmp_path / name, map(Record, pmids)).read_bytes())

        outcome = cli(*command, "--limit", 1)

        assert outcome.status == 0, outcome.err
        copy = s3.download("run", tmp_path / str(year))
        assert rows(copy, "citations", "pmid") == [(pmid,) for pmid in pmids]


def test_full_texts_are_read_from_the_layout_of_pmcs_bucket(spark, cli, s3, tmp_path):
    for version in (1, 2):
        file = write_article(
            tmp_path / f"in/PMC7.{version}/PMC7.{version}.xml", 7, 70, title=f"Version {version}."
        )
        file.with_suffix(".txt").write_text("The same, as plain text.")
    s3.upload(tmp_path)

    assert cli("extract", f"{s3.url}/in", "--output", f"{s3.url}/run").status == 0
    assert (
        "Version 2."
        in cli("query", f"{s3.url}/run", "SELECT title FROM citations JOIN articles USING (pmid)").out
    )
