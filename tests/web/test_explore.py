import json
import random
from urllib.parse import quote

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rapidfuzz.distance import OSA

from medline_mm.sources.medline.sections import Sections
from medline_mm.store.querying.database import open_database
from medline_mm.web.explore import name_page
from medline_mm.web.explore.catalog import search_keys
from medline_mm.web.explore.rows import as_rows
from medline_mm.web.explore.search import search
from medline_mm.web.explore.served_run import ServedRun
from medline_mm.web.explore.spellings import differences
from tests.web.made_up_run import FRENCH_PMID, ODD_NAMES, write_run
from tests.web.servers import answer, refused

ROUTES = ["names", "trend", "sentences", "together", "acronyms", "variants", "query"]


def about(client, route, name, **values):
    return answer(client.get(f"/api/{route}/{quote(name, safe='')}", params=values))


def found(client, typed, **values):
    items = answer(client.get("/api/names", params={"q": typed, **values}))["items"]
    return [(item["name"], item["match"]) for item in items]


def test_both_engines_give_the_same_answers(on_folder, on_postgres):
    for name in ["N-acetylcysteine", "NAC", "insulin", "urée"]:
        for route in ROUTES[:-1]:
            assert about(on_folder, route, name) == about(on_postgres, route, name), (route, name)
        assert about(on_folder, "query", name)["spellings"] == about(on_postgres, "query", name)["spellings"]


@pytest.mark.parametrize(
    ("typed", "first"),
    [
        ("DOPAMINE ", ("dopamine", "same")),
        ("copper sulphate", ("copper sulfate", "same")),
        ("alpha tocopherol", ("𝛼-tocopherol", "same")),
        ("uree", ("urée", "same")),
        ("n acetyl", ("N-acetylcysteine", "start")),
        ("sulfate, copper", ("copper sulfate", "part")),
        ("dopmaine", ("dopamine", "close")),
        ("copper sulphait", ("copper sulfate", "close")),
        ("Co", ("Co", "same")),
        ("CO", ("CO", "same")),
        ("N-acetlycystiene", ("N-acetylcysteine", "close")),
    ],
)
def test_search_forgives_spelling(on_folder, typed, first):
    assert found(on_folder, typed)[0] == first


def test_search_takes_wildcards_and_sql_as_text(api):
    for typed in ["%", "_", "\0", "'; DROP TABLE names; --", "$key"]:
        assert found(api, typed) == []
    assert found(api, "insulin", label="protein") == [("insulin", "same")]
    assert found(api, "", size=1, page=2) == [("dopamine", "start")]
    assert answer(api.get("/api/names?q=insulin&page=9")) == {"total": 2, "page": 9, "size": 20, "items": []}


def test_a_name_of_signs_alone_does_not_lead_the_commonest(tmp_path):
    texts = [("Of urea, •••.", None, ["urea", "•••"]), ("Of urea.", None, ["urea"])]
    run = ServedRun(str(write_run(tmp_path / "run", texts)))

    rows, _ = run.read(lambda reading: search(reading, "", "", 10, 0))

    assert [row["name"] for row in rows] == ["urea", "urée", "•••"]


def test_search_misses_nothing_that_a_plain_comparison_finds(tmp_path):
    chance = random.Random(1)
    names = sorted({"".join(chance.choices("ab", k=chance.randint(3, 17))) for _ in range(1500)})
    run = ServedRun(str(write_run(tmp_path / "run", [(name, None, [name]) for name in names])))
    for typed in chance.sample(names, 15):
        slips = (len(typed) >= 4) + (len(typed) >= 8) + (len(typed) >= 16)
        rows, total = run.read(lambda reading, typed=typed: search(reading, typed, "", len(names), 0))

        assert len(rows) == total
        assert {row["name"] for row in rows} >= {
            name for name in names if typed in name or OSA.distance(name, typed) <= slips
        }


@given(st.lists(st.text(), min_size=1))
def test_keys_made_together_equal_those_made_alone(names):
    assert search_keys(names) == [search_keys([name])[0] for name in names]


@given(st.text("abİ𝛼- "), st.text("abİ𝛼- "))
def test_differences_spell_both_names(one, other):
    pieces = differences(one, other)

    assert "".join(piece["text"] for piece in pieces if piece["change"] != "insert") == one
    assert "".join(piece["text"] for piece in pieces if piece["change"] != "delete") == other


def test_awkward_names_survive_in_addresses(api):
    for name in ODD_NAMES:
        assert found(api, name)[0] == (name, "same")
        assert about(api, "sentences", name)["items"][0]["text"] == name
    assert answer(api.get("/api/names/(+/-)-catechin"))["name"] == "(+/-)-catechin"
    refused(api.get("/api/names/no%00thing"), 404, "has no name")


@pytest.mark.parametrize("name", ["DOPAMINE", "insulin"])
def test_sections_equal_the_ready_queries(on_folder, web_run, name):
    with open_database(web_run) as database:
        trend = as_rows(database.ask("trend", {"name": name}))
        citations, together, similar = (
            as_rows(database.ask(query, {"name": name, "limit": 99}))
            for query in ("citations", "together", "similar")
        )
    pages = [about(on_folder, "sentences", name, page=page, size=10)["items"] for page in (1, 2, 3, 4)]
    sentences = [(row["pmid"], row["before"] + row["text"] + row["after"]) for page in pages for row in page]
    companions = about(on_folder, "together", name)["items"]

    assert about(on_folder, "names", name)["mentions"] == similar[0]["mentions"]
    assert about(on_folder, "trend", name)["years"] == trend
    assert sentences == [(row["pmid"], row["sentence"]) for row in citations]
    assert {(row["name"], row["documents"]) for row in companions} == {
        (row["name"], row["documents"]) for row in together
    }


@pytest.mark.parametrize("name", ["N-acetylcysteine", "NAC", "(+/-)-catechin"])
def test_the_query_equals_expands(on_folder, web_run, cli, name):
    full, quick = (about(on_folder, "query", name, counts=counts) for counts in (True, False))
    ovid = about(on_folder, "query", name, syntax="ovid", cautioned=True)

    assert full["query"] == quick["query"] == cli("expand", web_run, name).out.strip()
    assert full["spellings"] == json.loads(cli("expand", web_run, name, "--counts", "json").out)
    assert ovid["query"] == cli("expand", web_run, name, "--syntax", "ovid", "--cautioned").out.strip()


def test_labels_and_case_narrow_a_name(api):
    labels = [{"label": "protein", "mentions": 2}, {"label": "chemical", "mentions": 1}]

    assert about(api, "names", "insulin")["labels"] == labels
    assert [about(api, "trend", "insulin", label=label)["documents"] for label in ("", "chemical")] == [2, 1]
    assert [about(api, "names", "Co", match_case=exact)["mentions"] for exact in (False, True)] == [2, 1]
    refused(api.get("/api/names/urea?label=protein"), 404, "with the label 'protein'")


def test_acronyms_and_marked_variants(on_folder):
    variants = about(on_folder, "variants", "N-acetylcysteine")["items"]
    added = [[piece["text"] for piece in row["pieces"] if piece["change"] != "equal"] for row in variants]

    assert [(row["spelling"], row["caution"]) for row in variants] == [
        ("N-acetyl-L-cysteine", "stereo: none / L"),
        ("N-acetyl cysteine", None),
    ]
    assert added == [["-L-"], [" "]]
    assert [
        (row["acronym"], row["definitions"])
        for row in about(on_folder, "acronyms", "n-acetylcysteine")["items"]
    ] == [("NAC", 23)]
    assert [row["definitions"] for row in about(on_folder, "acronyms", "NAC")["items"]] == [23, 2]


def test_companions_say_when_only_some_citations_were_counted(api, monkeypatch):
    monkeypatch.setattr(name_page, "TOGETHER_CITATIONS", 5)
    monkeypatch.setattr("medline_mm.web.explore.rows.LONGEST_SPELLED_LIST", 1)
    some = about(api, "together", "dopamine", size=1)

    assert (some["citations"], some["is_complete"], some["items"][0]["documents"]) == (5, False, 3)


def test_a_french_model_is_given_vernacular_titles(on_folder, models, monkeypatch):
    monkeypatch.setattr(models.get("markov"), "sections", Sections.of("fre"))
    read = answer(on_folder.get("/api/documents", params={"pmid": [1, FRENCH_PMID], "model": "markov"}))

    assert [source["passages"] for source in read["documents"]] == [
        [{"section": "vernacular_title", "text": "De l'urée."}]
    ]
    assert read["warning"] == "PMID 1: no text in vernacular_title (language fre)"


def test_a_citation_has_the_runs_mentions_unless_a_model_is_named(api):
    [stored] = answer(api.get(f"/api/citations/{FRENCH_PMID}"))["mentions"]
    [fresh] = answer(api.get(f"/api/citations/{FRENCH_PMID}?model=crf"))["mentions"]

    assert (stored["section"], stored["start"], stored["text"]) == ("vernacular_title", 5, "urée")
    assert (fresh["section"], fresh["text"]) == ("title", "Urea")
    assert about(api, "trend", "urée")["undated"] == 1
