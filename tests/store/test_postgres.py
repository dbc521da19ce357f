import json
import shutil
from concurrent.futures import ThreadPoolExecutor

import pyarrow as pa
import pytest

from medline_mm.cli.main import execute as command
from medline_mm.store.layout import MANIFEST, part_sizes
from medline_mm.store.migrations import manifest_json
from medline_mm.store.postgres import load as loading
from medline_mm.store.postgres import rows as copying
from medline_mm.store.postgres import server
from medline_mm.store.postgres.connection import connected
from medline_mm.store.querying.database import open_database
from medline_mm.store.run_folder import RunFolder
from medline_mm.store.tables import TABLES
from medline_mm.support.errors import InputError
from tests.made_up import Record, write_xml
from tests.postgres_fixtures import execute, holds, new_database, open_folder

FIRST = [
    Record(
        1, "Dopamine and haloperidol.", "Rats slept. We gave 5-hydroxytryptamine (5-HT) and dopamine. Done."
    ),
    Record(2, 'A "quoted", \\N back\\slash 𝛼 with dopamine.', year=2001),
    Record(3, "Chloroquine, first version.", year=None),
    Record(3, "Haloperidol, second version.", version=2),
    Record(4, "Propranolol."),
]
ODD_NAMES = [
    "Δ9-THC",
    "δ9-thc",
    "µ-oxo",
    "μ-OXO",
    "ΟΣ",
    "ος",
    "İx",
    "50%_a",
    "5000a",
    "o'\"k\\",
    "𐐀z",
    "𐐨z",
    "ｚz",
]


@pytest.fixture(scope="module")
def runs(spark, tmp_path_factory):
    """One run, before and after an update that revises, adds, deletes and brings back a version."""
    folder = tmp_path_factory.mktemp("runs")
    first = write_xml(folder / "a.xml", FIRST)
    update = write_xml(folder / "b.xml", [Record(2, "Now noradrenaline."), Record(5)], [4, (3, 2)])
    assert command(["extract", str(first), "--output", str(folder / "before")]) == 0
    shutil.copytree(folder / "before", folder / "after")
    assert command(["extract", str(update), "--output", str(folder / "after")]) == 0
    return folder / "before", folder / "after"


def load(run, url, **options):
    return loading.load(RunFolder(run), url, **options)


def after_sending(monkeypatch, action):
    send = loading._send
    monkeypatch.setattr(loading, "_send", lambda *given, **named: (send(*given, **named), action())[0])


def test_an_update_changes_only_its_rows_and_keeps_what_users_made(runs, database):
    load(runs[0], database)
    assert holds(database, runs[0])
    execute(
        database,
        "CREATE TABLE notes (pmid bigint REFERENCES citations ON DELETE CASCADE); "
        "INSERT INTO notes VALUES (2);"
        "CREATE VIEW mine AS SELECT title FROM citations JOIN notes USING (pmid);"
        "GRANT SELECT ON names TO public",
    )

    assert load(runs[1], database)["citations"] == 4
    assert holds(database, runs[1])
    assert not any(load(runs[1], database).values())
    assert execute(database, "SELECT * FROM mine") == [("Now noradrenaline.",)]
    assert execute(database, "SELECT has_table_privilege('public', 'names', 'SELECT')") == [(True,)]
    load(runs[0], database)
    assert holds(database, runs[0])


def test_readers_see_old_rows_and_a_lost_server_changes_nothing(runs, database, cli, monkeypatch):
    def read_then_cut():
        assert holds(f"{database}?options=-clock_timeout%3D1000", runs[0])
        execute(
            database,
            "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity"
            " WHERE application_name = 'medline-mm' AND datname = current_database()",
        )

    load(runs[0], database)
    after_sending(monkeypatch, read_then_cut)
    outcome = cli("load", runs[1], "--db", database)

    assert (outcome.status, outcome.err.count("\n")) == (1, 1) and "lost the connection" in outcome.err
    assert holds(database, runs[0])


def test_a_publication_during_the_load_undoes_it(runs, database, monkeypatch, tmp_path):
    run = shutil.copytree(runs[0], tmp_path / "run")
    after_sending(monkeypatch, lambda: shutil.copytree(runs[1], run, dirs_exist_ok=True))

    with pytest.raises(InputError, match="another job changed it"):
        load(run, database)
    assert execute(database, "SELECT to_regclass('names')") == [(None,)]


def test_loads_at_once(runs, database):
    with ThreadPoolExecutor() as pool:
        done = list(pool.map(lambda name: load(runs[0], database, typed_schema=name), [None, None, "other"]))

    assert sorted(changed["citations"] for changed in done) == [0, 4, 4]
    assert holds(database, runs[0])


def test_a_different_run_needs_replace(runs, database, cli, tmp_path):
    other = shutil.copytree(runs[1], tmp_path / "other")
    (other / "run.json").write_text(
        json.dumps(json.loads((other / "run.json").read_text()) | {"run_id": "x"})
    )
    loading.check(RunFolder(tmp_path / "new"), database)
    load(runs[0], database)

    with pytest.raises(InputError, match="different run"):
        loading.check(RunFolder(tmp_path / "new"), database)
    assert "--replace" in cli("load", other, "--db", database).err
    assert cli("load", other, "--db", database, "--replace").status == 0
    assert holds(database, other)


def test_a_users_table_of_the_same_name_is_left_alone(runs, database, cli):
    execute(database, "CREATE TABLE names (mine text)")

    assert "not medline-mm's" in cli("load", runs[0], "--db", database).err
    assert cli("load", runs[0], "--db", database, "--schema", "My-run").status == 0
    assert "--schema my-run" in cli("query", database, "top-names").err
    assert cli("query", database, "DELETE FROM names", "--schema", "my-run").status == 1


@pytest.mark.parametrize("password", ["secret", "a@secret", "secret/a", "secret%zz"])
def test_no_password_is_shown(runs, postgres, cli, password):
    outcome = cli("load", runs[0], "--db", postgres.replace("medline@", f"absent:{password}@"))

    assert (outcome.status, outcome.err.count("\n")) == (1, 1) and "secret" not in outcome.err


def test_copy_keeps_awkward_values(database):
    texts = ["", None, "\\N", 'a"b,\\', "x\n\\.\ny\r", "NULL", "{𝛼}"]
    lists = [[text, "a"] for text in texts[:-2]] + [[], None]
    with connected(database) as connection:
        cursor = connection.cursor()
        cursor.execute("CREATE TABLE t (a text, b text[])")
        copying.copy(cursor, "t", ["a", "b"], [pa.table({"a": texts, "b": lists}).slice(1)])
        cursor.execute("SELECT * FROM t")
        assert cursor.fetchall() == list(zip(texts, lists, strict=True))[1:]


def ask(source, *question):
    with open_database(source) as database:
        return list(database.ask(*question).rows)


@pytest.mark.parametrize("locale", ["", "TEMPLATE template0 LOCALE 'C'"])
def test_both_engines_agree(runs, postgres, tmp_path, locale):
    run = RunFolder(shutil.copytree(runs[0], tmp_path / "run"))
    made_up = {
        "mentions": [(1, "title", at, at + 1, name, name, "x", 1.0) for at, name in enumerate(ODD_NAMES)],
        "names": [(name, "x", 1.0, 1, 1, 2000, 2000) for name in ODD_NAMES],
        "variants": [("T", "Δ9-THC", name, 1.0, 2, None) for name in ODD_NAMES],
        "links": [("Dopamine", "MESH:D004298", "Dopamine", "mesh", "exact", False)],
    }
    for table, content in made_up.items():
        path = next(iter(run.parts(table).values()), f"{table}/made-up.parquet")
        held = run.read_table(path).to_pylist() if run.exists(path) else []
        added = [dict(zip(TABLES[table].names, row, strict=True)) for row in content]
        run.write_table(path, pa.Table.from_pylist(held + added, TABLES[table]))
    manifest = run.manifest()
    manifest.parts |= {table: dict(part_sizes(run, table)) for table in made_up}
    run.write_json(MANIFEST, manifest_json(manifest))
    url = new_database(postgres, locale)
    loading.load(run, url)
    questions = [("top-names", {}), ("unlinked-names", {}), ("new-names", {"since": 2000})]
    questions += [("meanings", {"acronym": "5-HT"})]
    for query in ("citations", "trend", "variants", "together", "similar"):
        questions += [
            (query, {"name": name}) for name in ["dopamine", "---", *ODD_NAMES[::2], *ODD_NAMES[7:10:2]]
        ]

    with open_database(run.location) as duck, open_database(url) as remote:
        for question in [(*question, exact) for question in questions for exact in (False, True)]:
            assert list(duck.ask(*question).rows) == list(remote.ask(*question).rows), question
    assert [row[:3] for row in ask(url, "top-names", {"limit": 1})] == [("dopamine", 3, 2)]
    assert "dopamine" not in [row[0].lower() for row in ask(url, "unlinked-names")]
    assert ask(url, "trend", {"name": "DOPAMINE"}) == [(2000, 1, 3, 1000 / 3), (2001, 1, 1, 1000)]
    assert ask(url, "trend", {"name": "DOPAMINE"}, True) == ask(url, "trend", {"name": "50%"}) == []
    assert ask(url, "citations", {"name": "5-hydroxytryptamine"})[0][-1].startswith("We gave")


def test_values_as_typed(runs, cli):
    in_order, named = (
        cli("query", runs[0], "citations", *words).out
        for words in (["dopamine", "1"], ["limit=1", "Dopamine"])
    )

    assert in_order == named and len(named.splitlines()) == 3
    assert "unlinked-names" in cli("query", runs[0]).out
    assert "name is missing" in cli("query", runs[0], "trend").err
    assert "in quotes" in cli("query", runs[0], "citations", "acetic", "acid").err
    assert "try trend" in cli("query", runs[0], "trends").err


def test_a_server_in_a_closed_folder_with_an_awkward_name(cli, tmp_path, monkeypatch):
    folder = tmp_path / "my 'db', é"
    with open_folder() as elsewhere:
        monkeypatch.setattr(server, "OPEN_FOLDER", elsewhere)
        url = cli("db", "start", folder).out.strip()
        try:
            assert cli("db", "start", folder).out.strip() == url
            assert execute(url, "SHOW listen_addresses") == [("",)]
        finally:
            assert "has stopped" in cli("db", "stop", folder).out
        assert "not running" in cli("db", "stop", folder).out
    assert "neither empty" in cli("db", "start", tmp_path).err
