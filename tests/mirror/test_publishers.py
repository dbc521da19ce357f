"""`vocabulary download` against a server on loopback."""

import gzip
import random

import pytest

from medline_mm.mirror import publishers
from tests.nlm_server import answer, truncate

MESH = "nlmpubs.nlm.nih.gov/projects/mesh/MESH_FILES/xmlmesh/"
CONTENT = gzip.compress(random.Random(0).randbytes(50_000))
NAMES = ["desc2031.gz", "supp2031.gz", "chebi.obo.gz", "taxdump.tar.gz", "cellosaurus.obo"]


@pytest.fixture
def download(nlm, cli, tmp_path):
    nlm.files[MESH] = b'<a href="desc2030.gz"> <a href="supp2030.gz"> desc2031.gz supp2031.gz desc2032.gz'
    genes = [
        f"ftp.ncbi.nlm.nih.gov/gene/DATA/GENE_INFO/{path}.gene_info.gz"
        for path in (*publishers.SPECIES.values(), "Mammalia/Sus_scrofa")
    ]
    others = [
        "ftp.ebi.ac.uk/pub/databases/chebi/ontology/chebi.obo.gz",
        "ftp.ncbi.nlm.nih.gov/pub/taxonomy/taxdump.tar.gz",
    ]
    nlm.files |= dict.fromkeys([f"{MESH}desc2031.gz", f"{MESH}supp2031.gz", *genes, *others], CONTENT)
    nlm.files["ftp.expasy.org/databases/cellosaurus/cellosaurus.obo"] = b"format-version: 1.2\n"
    return lambda *words: cli("vocabulary", "download", tmp_path, "--url", nlm.url, *words)


def test_every_file_is_fetched_once_through_passing_faults(download, nlm, tmp_path):
    (tmp_path / "desc2030.gz").write_text("last year's")
    nlm.faults["chebi.obo.gz"] += [truncate(20_000), answer(503)]
    nlm.faults["cellosaurus.obo"].append(answer(200, b"<html>Down for the night</html>"))

    first, again = download("--species", "Mammalia/Sus_scrofa"), download()

    assert (first.status, again.status) == (0, 0) and "Fetched 14" in first.out and "Fetched 0" in again.out
    assert {*NAMES, "Rattus_norvegicus.gene_info.gz", "Sus_scrofa.gene_info.gz"} < {
        file.name for file in tmp_path.iterdir()
    }
    assert (tmp_path / "chebi.obo.gz").read_bytes() == CONTENT and not (tmp_path / "desc2030.gz").exists()
    assert [request.range for request in nlm.requests if request.name == "chebi.obo.gz"][-1] == "bytes=20000-"


def test_a_beginning_from_another_edition_is_dropped(download, tmp_path):
    (tmp_path / ".partial").mkdir()
    (tmp_path / ".partial/chebi.obo.gz").write_bytes(gzip.compress(random.Random(1).randbytes(900))[:500])

    assert download("--only", "ChEBI").status == 0
    assert [(file.name, file.read_bytes()) for file in tmp_path.glob("[!.]*")] == [("chebi.obo.gz", CONTENT)]


def test_a_missing_file_stops_no_other(download, nlm, tmp_path):
    nlm.faults["chebi.obo.gz"].append(answer(404))

    outcome = download("--only", "chebi", "taxonomy")

    assert outcome.status == 1 and "404" in outcome.err and (tmp_path / "taxdump.tar.gz").exists()
