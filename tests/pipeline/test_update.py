import shutil
import subprocess
import sys

import pytest

from medline_mm.mirror.folder import Mirror, opened
from medline_mm.store.run_folder import RunFolder
from tests.made_up import Record, rows, tables, write_xml
from tests.nlm_server import answer
from tests.postgres_fixtures import holds

SULFOXIDE, SULPHOXIDE = "Cells lay in dimethyl sulfoxide (DMSO).", "Rats had dimethyl sulphoxide (DMSO)."
OLD_YEAR = {
    "baseline/pubmed26n0001": ([Record(1, SULFOXIDE), Record(2, SULFOXIDE), Record(3), Record(9)], []),
    "baseline/pubmed26n0002": ([Record(4, SULPHOXIDE), Record(5, "Haloperidol.")], []),
    "updatefiles/pubmed26n0003": ([Record(5, SULPHOXIDE)], [3]),
}
NEW_YEAR = {  # 9 goes without a word, which only a fresh run can know
    "baseline/pubmed27n0001": ([Record(pmid, SULFOXIDE) for pmid in (1, 2, 3)], []),
    "baseline/pubmed27n0002": ([Record(4, SULPHOXIDE), Record(5, SULPHOXIDE)], []),
    "updatefiles/pubmed27n0003": ([Record(6, "Methotrexate.")], [1]),
}


class Site:
    """A user's mirror and run, and the server that they follow."""

    def __init__(self, cli, nlm, folder):
        self.cli, self.nlm, self.folder = cli, nlm, folder
        self.mirror, self.run, self.lexicon = folder / "mirror", folder / "run", folder / "own.csv"
        self.lexicon.write_text("id,name\nX1,Dimethyl sulfoxide\nX2,Methotrexate\n")

    def offer(self, year, count=None):
        self.nlm.files.clear()
        self.files = []
        for path, content in list(year.items())[:count]:
            self.files.append(write_xml(self.folder / "server" / f"{path}.xml.gz", *content))
            self.nlm.put(f"{path}.xml.gz", self.files[-1].read_bytes())

    def command(self, *options):
        return ["update", self.mirror, "--output", self.run, "--url", self.nlm.url, *options]

    def update(self, *options):
        return self.cli(*self.command(*options))

    def clean_tables(self, *more):
        shutil.rmtree(self.folder / "clean", ignore_errors=True)
        assert self.cli("run", *self.files, *more, "--output", self.folder / "clean").status == 0
        return tables(self.folder / "clean")


@pytest.fixture
def site(spark, cli, nlm, tmp_path):
    return Site(cli, nlm, tmp_path)


def test_a_year_in_the_life_of_a_cron_job(site, nlm, database):
    options = ("--db", database, "--lexicon", site.lexicon, "--discard")
    site.offer(OLD_YEAR, 2)
    assert site.update(*options).status == 0
    site.offer(OLD_YEAR)

    outcome = site.update(*options)

    assert outcome.status == 0 and "3 of NLM's files, up to pubmed26n0003.xml.gz" in outcome.out
    assert tables(site.run) == site.clean_tables("--lexicon", site.lexicon)
    assert rows(site.run, "variants") and rows(site.run, "links") and holds(database, site.run)
    assert not list(site.mirror.rglob("*.gz*")) and (site.run / "report.html").exists()

    # With nothing new: no word, no download, no file written, and no Spark, which is taken away.
    written = {path: path.stat().st_mtime_ns for path in site.run.rglob("*.*")}
    script = (
        "from medline_mm.pipeline.spark.session import Spark; del Spark.context; import medline_mm.__main__"
    )
    quiet = subprocess.run([sys.executable, "-c", script, *site.command(*options)], capture_output=True)
    assert (quiet.returncode, quiet.stdout, quiet.stderr, len(nlm.downloads())) == (0, b"", b"", 3)
    assert written == {path: path.stat().st_mtime_ns for path in site.run.rglob("*.*")}

    own = write_xml(site.folder / "own.xml", [Record(77, "Propranolol.")])
    site.cli("extract", own, "--output", site.run)
    site.cli("load", site.run, "--db", database)
    old = tables(site.run)
    site.offer(NEW_YEAR, 1)
    assert "stays with 2026" in site.update(*options).err
    site.offer(NEW_YEAR)
    nlm.faults["pubmed27n0002.xml.gz"] = [answer(404)]
    assert site.update(*options).status == 1
    assert tables(site.run) == old and holds(database, site.run)

    assert site.update(*options).status == 0
    assert tables(site.run) == site.clean_tables(own, "--lexicon", site.lexicon)
    assert rows(site.run, "citations", "pmid") == [(pmid,) for pmid in (2, 3, 4, 5, 6, 77)]
    assert holds(database, site.run)
    assert not [*site.run.rglob("pubmed26*"), *site.run.rglob("successor")]
    assert len(nlm.downloads()) == 3 + 3 + 1
    assert site.update(*options) == (0, "", "")


def test_deaths_all_through_a_change_of_year(site, monkeypatch):
    """The disk is copied before each step. Each copy serves one whole year or none; some are run again."""
    remains = []

    def keeping_what_a_death_would_leave(step):
        def copy_then_step(*arguments):
            remains.append(site.folder / f"death-{len(remains)}")
            for folder in (site.mirror, site.run):
                shutil.copytree(folder, remains[-1] / folder.name)
            return step(*arguments)

        return copy_then_step

    site.offer(OLD_YEAR)
    site.update()
    old = tables(site.run)
    site.offer(NEW_YEAR)
    with monkeypatch.context() as patch:
        for owner, step in ((RunFolder, "move"), (Mirror, "admit"), (Mirror, "complete_switch")):
            patch.setattr(owner, step, keeping_what_a_death_would_leave(getattr(owner, step)))
        site.update("--discard")
    new = site.clean_tables()

    deciding = [death for death in remains if (death / "run/_state/plan.json").exists()]
    assert len(deciding) > 10
    for death in set(remains) - set(deciding):
        assert tables(death / "run") in (old, new)
    for death in [*remains[::20], deciding[0], deciding[-1]]:
        for folder in (site.mirror, site.run):
            shutil.rmtree(folder)
            shutil.copytree(death / folder.name, folder)
        assert site.update("--discard").status == 0, death
        assert tables(site.run) == new, death
        assert not [*site.mirror.rglob("*.gz"), *site.run.rglob("successor")]


def test_discarding_keeps_one_batch_on_disk_and_a_bad_file_is_fetched_again(site, nlm, monkeypatch):
    on_disk, admit = [], Mirror.admit

    def counting(*arguments):
        admit(*arguments)
        on_disk.append(len(list(site.mirror.rglob("*.gz"))))

    site.offer(OLD_YEAR)
    monkeypatch.setattr(Mirror, "admit", counting)
    monkeypatch.setattr(
        "medline_mm.pipeline.update.room", lambda _: 2 * sum(file.stat().st_size for file in site.files[:2])
    )
    nlm.put("baseline/pubmed26n0002.xml.gz", site.files[1].read_bytes()[:-30])

    outcome = site.update("--discard")

    assert outcome.status == 1 and outcome.err.count("pubmed26n0002.xml.gz: truncated") == 1
    assert on_disk == [1, 2, 1]
    site.offer(OLD_YEAR)
    assert site.update("--discard").status == 0
    assert tables(site.run) == site.clean_tables()


def test_refusals_come_before_any_download(site, nlm):
    site.offer(OLD_YEAR)
    site.update("--limit", 1)
    with opened(str(site.mirror)):
        outcomes = {"another job": site.update()}
    outcomes["cutoff"] = site.update("--cutoff", 3)
    outcomes["no such file"] = site.update("--lexicon", site.folder / "absent.obo")
    outcomes["cannot lie in the run"] = site.cli(
        "update", site.run / "mirror", "--output", site.run, "--url", nlm.url
    )
    assert len(nlm.downloads()) == 1

    site.offer(NEW_YEAR)
    site.cli("sync", site.mirror, "--url", nlm.url)
    outcomes["years must not mix"] = site.cli("extract", site.mirror, "--output", site.run)

    for said, outcome in outcomes.items():
        assert (outcome.status, outcome.err.count("\n")) == (1, 1) and said in outcome.err, said
