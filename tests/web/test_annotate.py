import gzip
import io
import zipfile
from concurrent.futures import ThreadPoolExecutor

import pytest

from medline_mm import load_model
from medline_mm.annotate.documents import annotate_documents
from medline_mm.concepts.lexicon.linker import Linker
from medline_mm.models import SHIPPED
from medline_mm.text.document import Document
from medline_mm.web.http import limits
from medline_mm.web.service import Service
from medline_mm.web.tagging import annotation
from medline_mm.web.tagging.annotation import DOWNLOADS
from tests.made_up import SAMPLE
from tests.web.servers import answer, refused, serving

TEXT = "𝛼-tocopherol or zinc\r\nDopamine, <b>dopamine</b> and N-acetylcysteine (NAC) bound IL-2. NAC fell."


def as_library(tagger, text):
    return {"mentions": [mention._asdict() for mention in tagger.tag(text)]}


def described(client, text):
    body = {"documents": [{"passages": [{"text": text}]}]}
    return answer(client.post("/api/documents/annotate", json=body))["documents"][0]


@pytest.mark.parametrize("model", SHIPPED)
def test_results_equal_the_librarys(bare, model):
    info = answer(bare.get(f"/api/models/{model}"))
    for cutoff in (None, info["lowest"], info["highest"]):
        tagger, choice = load_model(model, cutoff=cutoff), {"model": model, "cutoff": cutoff}
        texts = [TEXT, "", TEXT * 60]
        expected = [as_library(tagger, text) for text in texts]

        assert [
            answer(bare.post("/api/annotate", json={"text": text} | choice)) for text in texts
        ] == expected
        assert answer(bare.post("/api/annotate/batch", json={"texts": texts} | choice))["results"] == expected
    assert info["labels"] == list(tagger.labels)


def test_crf_comes_first_and_offsets_count_code_points(bare):
    mentions = answer(bare.post("/api/annotate", json={"text": "𝛼-tocopherol or zinc"}))["mentions"]

    assert answer(bare.get("/api/health"))["models"][0] == "crf"
    assert (mentions[-1]["start"], mentions[-1]["end"], mentions[-1]["text"]) == (16, 20, "zinc")


def test_twenty_clients_each_get_their_own_answer(bare):
    tagger, texts = load_model("crf"), [f"{TEXT} " * (1 + 3 * size) for size in range(40)]
    with ThreadPoolExecutor(20) as pool:
        answers = list(pool.map(lambda text: answer(bare.post("/api/annotate", json={"text": text})), texts))

    assert answers == [as_library(tagger, text) for text in texts]


def test_names_are_ranked_with_definitions_and_the_runs_identifiers(api):
    document = described(api, f"{TEXT} A NUL in dop\0amine. More dopamine.")
    last_nac = [mention for mention in document["mentions"] if mention["text"] == "NAC"][-1]

    assert [(name["name"], len(name["mentions"])) for name in document["names"][:2]] == [
        ("dopamine", 3),
        ("NAC", 2),
    ]
    assert last_nac["definition"] == "N-acetylcysteine"
    assert [(link["identifier"], link["method"]) for link in last_nac["links"]] == [("D000111", "acronym")]


def test_an_acronym_means_its_latest_definition():
    text = "AC first. We gave acetylcholine (AC). ACs fell. Later we gave ammonium chloride (AC). AC rose."
    tagger = load_model("markov", include=["AC", "ACs"], exclude=["acetylcholine", "ammonium chloride"])
    [document] = annotate_documents([Document.plain("", text)], tagger)
    mentions = annotation.described(document)["mentions"]

    assert [mention["definition"] for mention in mentions] == ["acetylcholine"] * 3 + [
        "ammonium chloride"
    ] * 2


@pytest.mark.parametrize("form", DOWNLOADS)
def test_an_upload_downloads_as_tag_writes_it(models, cli, tmp_path, form):
    lexicon, output = tmp_path / "own.csv", tmp_path / "out"
    lexicon.write_text("id,name\nX:1,methotrexate\n")
    assert cli("tag", SAMPLE, "--format", form, "--lexicon", lexicon, "--output", output).status == 0

    with serving(Service(models, linker=Linker.from_files([lexicon]))) as client:
        read = answer(client.post("/api/documents/read", content=gzip.compress(SAMPLE.read_bytes())))
        body = {"documents": read["documents"]}
        content = client.post("/api/documents/export", params={"format": form}, json=body).content

    if form == "brat":
        archive = zipfile.ZipFile(io.BytesIO(content))
        assert {name: archive.read(name) for name in archive.namelist()} == {
            path.name: path.read_bytes() for path in output.iterdir()
        }
    else:
        assert content == output.read_bytes()


def test_an_uploaded_text_keeps_its_line_ends_and_its_name_is_no_path(bare):
    response = bare.post(
        "/api/documents/read?name=../my notes.txt", content=b"\xef\xbb\xbfAdd urea.\r\nAdd zinc."
    )

    assert answer(response)["documents"] == [
        {"id": "my notes", "passages": [{"section": "text", "text": "Add urea.\r\nAdd zinc."}]}
    ]


@pytest.mark.filterwarnings("ignore:.*no abstracts")
def test_a_table_without_abstracts_comes_with_a_warning(bare):
    read = answer(bare.post("/api/documents/read?name=a.csv", content=b"PMID,Title\n1,Of urea.\n"))

    assert read["warning"].startswith("a.csv has no abstracts")


@pytest.mark.parametrize(
    ("content", "status", "cause"),
    [
        (b"", 400, "a.txt: holds no text"),
        (b"%PDF-1.7", 400, "a.txt: a PDF"),
        ("urée".encode("latin-1"), 400, "a.txt: not UTF-8"),
        (b"<PubmedArticleSet><PubmedArticle>", 400, "a.txt"),
        (b"a " * limits.CHARACTERS, 413, "a.txt has over 1,000,000 characters"),
        (gzip.compress(b" " * (51 << 20), 1), 413, "once unpacked"),
    ],
    ids=range(6),
)
def test_a_bad_upload_is_refused_under_its_own_name(bare, content, status, cause):
    refused(bare.post("/api/documents/read?name=a.txt", content=content), status, cause)


@pytest.mark.parametrize(
    "name",
    [
        "abstract-text-export-2020.txt.gz",
        "summary-text-export-2020.txt",
        "pmid-list-export.txt",
        "csv-export-old-site-2019.csv",
    ],
)
def test_an_export_that_cannot_be_read_names_the_one_to_choose(bare, data, name):
    content = (data / "medline" / "forms" / name).read_bytes()

    refused(bare.post("/api/documents/read", content=content), 400, "then the format 'PubMed'")


def test_prose_that_opens_like_an_export_is_read_and_ris_is_not(bare):
    for prose in ("1. Add urea.\n2. Stir.", "1: Add urea.", "See this.\nPMID: 123 has urea.", "[urea]", "12"):
        assert answer(bare.post("/api/documents/read", content=prose))["documents"]
    refused(bare.post("/api/documents/read", content="TY  - JOUR\nTI  - Urea.\n"), 400, "cut short")
