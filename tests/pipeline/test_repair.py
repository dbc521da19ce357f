"""A damaged run gives no quiet wrong answer, and a repair gives back the tables that it had."""

import json
import shutil

import pytest

from medline_mm.cli.main import execute
from medline_mm.store.layout import KINDS, kind_folder
from tests.made_up import REPOSITORY, Record, rounded, rows, tables, write_xml
from tests.made_up_articles import write_article
from tests.postgres_fixtures import holds

RELEASED = REPOSITORY / "tests" / "released" / "v1"
INPUTS = RELEASED / "first.xml", RELEASED / "second.xml"


@pytest.fixture(scope="module")
def sound(spark, tmp_path_factory):
    """It has revisions, reserves, variants and links."""
    run = tmp_path_factory.mktemp("sound") / "run"
    assert (
        execute(["run", *map(str, INPUTS), f"--lexicon={RELEASED / 'lexicon.tsv'}", f"--output={run}"]) == 0
    )
    return run


@pytest.fixture
def run(sound, tmp_path):
    return shutil.copytree(sound, tmp_path / "run")


@pytest.fixture(params=["current", "released"])
def any_run(request, sound, tmp_path):
    original = sound if request.param == "current" else RELEASED / "run"
    return shutil.copytree(original, tmp_path / "run")


def first_file(run, kind):
    return min((run / kind_folder(kind)).glob("*.parquet"))


def remove(file):
    file.unlink()
    return file


def truncate(file):
    file.write_bytes(file.read_bytes()[:-40])
    return file


def double(file):
    return shutil.copy(file, file.with_name(f"{file.stem} (conflicted copy).parquet"))


@pytest.mark.parametrize("damage", [remove, truncate, double])
def test_every_reader_names_the_damage(cli, any_run, damage, tmp_path):
    file = damage(first_file(any_run, "mentions"))

    for words in (
        ["query", any_run, "top-names"],
        ["report", any_run],
        ["sample", any_run, "--output", tmp_path / "review"],
        ["export", any_run],
        ["expand", any_run, "chloroquine"],
        ["extract", write_xml(tmp_path / "new.xml", [Record(9)]), "--output", any_run],
    ):
        outcome = cli(*words)
        assert (outcome.status, outcome.out) == (1, ""), words
        assert f"mentions/{file.name}" in outcome.err and "--repair" in outcome.err


def test_verify_misses_no_kind_of_file(cli, sound, concept_run, tmp_path):
    discovered = shutil.copytree(concept_run, tmp_path / "discovered")
    for version in (1, 2):
        write_article(tmp_path / "pmc" / f"PMC7.{version}" / f"PMC7.{version}.xml", 7, 70)
    assert cli("extract", tmp_path / "pmc", "--output", tmp_path / "articles").status == 0
    assert cli("discover", discovered).status == 0
    tried = set()

    for number, original in enumerate([sound, RELEASED / "run", discovered, tmp_path / "articles"]):
        run = shutil.copytree(original, tmp_path / str(number))
        assert cli("verify", run).status == 0
        for kind in (kind for kind in KINDS if any((run / kind_folder(kind)).glob("*.parquet"))):
            content = first_file(run, kind).read_bytes()
            file = remove(first_file(run, kind))

            outcome = cli("verify", run)

            assert outcome.status == 1
            assert f"{file.relative_to(run)} is missing" in outcome.out
            file.write_bytes(content)
            tried.add(kind)
    assert tried >= {kind for kind in KINDS if not kind.endswith("_in_reserve")} | {"mentions_in_reserve"}


def test_a_damaged_run_is_not_loaded(cli, run, database):
    assert cli("load", run, "--db", database).status == 0
    whole = shutil.copytree(run, run.with_name("whole"))
    remove(first_file(run, "mentions"))

    assert "is missing" in cli("load", run, "--db", database).err
    assert holds(database, whole)


def test_system_litter_is_ignored(cli, spark, any_run, tmp_path):
    counted = cli("query", any_run, "top-names").out
    for file in list(any_run.rglob("*")):
        file.with_name(f"._{file.name}").write_bytes(b"\0\5\26\7")
        file.with_name(".DS_Store").touch()

    assert cli("query", any_run, "top-names").out == counted
    assert cli("export", any_run).status == cli("verify", any_run).status == 0
    assert cli("extract", write_xml(tmp_path / "new.xml", [Record(9)]), "--output", any_run).status == 0


def test_repair_rebuilds_all_that_can_be_derived(cli, spark, any_run):
    before = tables(any_run)
    manifest = json.loads((any_run / "run.json").read_text())
    manifest["lexicons"][0]["location"] = str(RELEASED / "lexicon.tsv")
    (any_run / "run.json").write_text(json.dumps(manifest))
    stray = double(first_file(any_run, "citations"))
    truncate(first_file(any_run, "mentions"))
    remove(max((any_run / "_state" / "names_by_part").iterdir()))
    for kind in ("names", "variants", "links", "lexicon"):
        remove(first_file(any_run, kind))

    assert cli("verify", any_run, "--repair").status == 0

    assert rounded(tables(any_run)) == rounded({"headings": []} | before)
    assert cli("verify", any_run).status == 0
    assert (any_run / "_state" / "set-aside" / "citations" / stray.name).exists()


def test_changed_bytes_are_found_and_mended(cli, run):
    before, file = tables(run), first_file(run, "mentions")
    content = bytearray(file.read_bytes())
    content[30:40] = bytes(10)
    file.write_bytes(content)

    assert "--repair" in cli("export", run).err
    assert "cannot be read" in cli("verify", run).out
    assert cli("verify", run, "--repair").status == 0
    assert tables(run) == before


def test_lost_citations_come_back_from_the_input_that_repair_names(cli, run):
    before = tables(run)
    truncate(first_file(run, "citations"))

    outcome = cli("verify", run, "--repair")

    assert outcome.status == 1
    assert f"extract {INPUTS[0]} --output {run}" in outcome.out and INPUTS[1].name not in outcome.out
    assert "is damaged" in cli("extract", INPUTS[1], "--output", run).err
    assert cli("extract", INPUTS[0], "--output", run).status == 0
    assert tables(run) == before


def test_a_run_without_its_state_is_read_and_its_inputs_make_it_whole(cli, run, tmp_path):
    before = tables(run)
    shutil.rmtree(run / "_state")

    assert cli("query", run, "top-names").status == 0
    assert "_state/keys" in cli("extract", write_xml(tmp_path / "new.xml", [Record(9)]), "--output", run).err
    assert cli("extract", *INPUTS, "--output", run).status == 0
    assert tables(run) == before
    assert cli("verify", run).status == 0


def test_a_lost_lexicon_whose_file_is_gone_leaves_a_sound_run_without_links(cli, spark, tmp_path):
    run = shutil.copytree(RELEASED / "run", tmp_path / "run")
    remove(first_file(run, "lexicon"))

    assert "`medline-mm link` makes new ones" in cli("verify", run, "--repair").err
    assert cli("verify", run).status == 0
    assert list((run / "_state" / "set-aside" / "links").iterdir())


def test_retagging_in_place_gives_a_new_runs_tables_in_postgres_too(cli, run, database, tmp_path):
    (tmp_path / "never.txt").write_text("chloroquine\n")
    options = "--model", "markov-plus", "--exclude", tmp_path / "never.txt"
    cli("load", run, "--db", database)
    cli("run", *INPUTS, "--lexicon", RELEASED / "lexicon.tsv", *options, "--output", tmp_path / "new")
    assert tables(run) != tables(tmp_path / "new")
    assert "--retag" in cli("extract", run, "--output", run, *options).err

    assert cli("extract", run, "--output", run, "--retag", *options, "--db", database).status == 0

    assert tables(run) == tables(tmp_path / "new")
    assert holds(database, run)
    assert "nothing new to tag" in cli("extract", run, "--output", run, "--retag", *options).out
    (tmp_path / "never.txt").unlink()
    remove(first_file(run, "mentions"))
    assert cli("verify", run, "--repair").status == 0, "the run keeps its model and its lists"
    assert tables(run) == tables(tmp_path / "new")


def test_small_files_share_a_part_and_still_apply_one_by_one(cli, spark, tmp_path):
    folder, run = tmp_path / "in", tmp_path / "run"
    for number in range(1, 40):
        write_xml(folder / f"{number}.xml", [Record(number % 30 + 1, f"Chloroquine {number}.")])
    write_xml(folder / "40.xml", [], deletions=[21])
    shutil.copy(folder / "1.xml", folder / "41.xml")  # a copy does not apply again
    (folder / "42.xml").write_text((folder / "12.xml").read_text().replace("12.", "bad.")[:-9])
    titles = {number % 30 + 1: f"Chloroquine {number}." for number in range(1, 40) if number != 20}

    outcome = cli("extract", folder, "--output", run)

    assert (outcome.status, outcome.err.count("42.xml")) == (1, 1)
    assert len(list((run / "citations").iterdir())) == 1
    assert dict(rows(run, "citations", "pmid", "title")) == titles
    assert rows(run, "names", "name", "mentions") == [("Chloroquine", len(titles))]
    before = tables(run)
    remove(first_file(run, "mentions"))
    assert cli("verify", run, "--repair").status == 0
    assert tables(run) == before
