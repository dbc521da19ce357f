import csv
import gzip
import os
import subprocess
import sys
import threading

import pytest

from medline_mm.sources.medline.read import read_batches, read_medline
from medline_mm.sources.medline.records import BATCH_TEXT, RECORDS
from medline_mm.support.errors import InputError
from tests.sources.medline.samples import abstract, article, article_set

OTHER_EXPORTS = ("abstract-text", "summary-text", "pmid-list")


def test_every_real_form_gives_its_counts_or_a_message(data):
    forms = data / "medline" / "forms"
    for row in csv.DictReader((forms / "expected.tsv").read_text().splitlines(), delimiter="\t"):
        path, warnings = forms / row["file"], []
        if row["format"] in ("other", *OTHER_EXPORTS) or "old-site" in path.name:
            advice = "" if row["format"] == "other" else ".*the format 'PubMed'"
            with pytest.raises(InputError, match=path.name + advice):
                list(read_batches(path))
            continue
        batches = list(read_batches(path, warnings.append))
        assert all(batch.schema == RECORDS and batch.nbytes < 1.5 * BATCH_TEXT for batch in batches)
        rows = [record for batch in batches for record in batch.to_pylist()]
        citations = [record for record in rows if not record["deleted"]]
        assert len(citations) == int(row["citations"]), path
        assert len(rows) - len(citations) == int(row["deleted_pmids"]), path
        assert len({citation["pmid"] for citation in citations}) == int(row["distinct_pmids"]), path
        abstracts = sum(citation["abstract"] is not None for citation in citations)
        assert abstracts == int(row["with_abstract"]) + int(row["other_abstract_only"]), path
        assert [path.name in warning for warning in warnings] == ([] if abstracts else [True])


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b"\xef\xbb\xbf \r\n", "empty"),
        (gzip.compress(b""), "empty"),
        (bytes(range(256)), "binary"),
        (b"PK\x03\x04....", "zip"),
        (gzip.compress(gzip.compress(b"x")), "gzipped twice"),
        (gzip.compress(b"<!DOCTYPE html><html><p>502<br></html>"), "HTML page"),
        ("PMID,Title\n1,a".encode("utf-16"), "save it as UTF-8"),
        ("PMID,Title\n1,café noir".encode("latin-1"), "save it as UTF-8"),
        (b'{"error":"API rate limit exceeded"}', "JSON"),
        (b"1\n22\n333", "list of PMIDs"),
        (b"1 \n" * 40 + b"x", "not MEDLINE"),
        (b"Title,Abstract\na,b\n", "without a PMID column"),
        (b"PMID,Author\n1,b\n", "without a title or abstract"),
        (b"TY  - JOUR\nTI  - a\n", "RIS"),
        ("TY  – JOUR\nTI  – a\n".encode(), "RIS"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",  # gzip's bytes hold the time
)
def test_other_files_are_named_for_what_they_are(records, content, cause):
    with pytest.raises(InputError, match=f"input.dat: .*{cause}"):
        records(content)


@pytest.mark.usefixtures("both_xml_readers")
def test_a_pipe_is_read_though_the_scanner_declines_half_way(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    articles = [article(pmid, abstract("text " * 200)) for pmid in range(1, 2001)]
    content = article_set(*articles[:1500], "<!-- a note -->", *articles[1500:])
    threading.Thread(target=pipe.write_bytes, args=[gzip.compress(content)], daemon=True).start()
    assert [record.pmid for record in read_medline(pipe)] == list(range(1, 2001))


def test_a_small_file_does_not_wait_for_the_compiler(tmp_path):
    (path := tmp_path / "small.xml").write_bytes(article_set(article()))
    script = "import sys; from medline_mm.sources.medline.read import *; list(read_medline(sys.argv[1]));"
    subprocess.run([sys.executable, "-c", script + "assert 'numba' not in sys.modules", path], check=True)
