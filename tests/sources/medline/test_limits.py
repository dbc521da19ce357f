"""Small made-up files that would fill 2 GB or more are refused by a process that may have half of that."""

import gzip
import os
import subprocess
import sys

from tests.sources.medline.samples import abstract, article, article_set

READ_UNDER_A_CAP = """
import resource, sys
resource.setrlimit(resource.RLIMIT_DATA, (1 << 30, 1 << 30))
from medline_mm import InputError, read_medline
for path in sys.argv[1:]:
    try:
        print("read", sum(1 for _ in read_medline(path)))
    except InputError as error:
        print(error)
"""
IN_A_RECORD = b"<PubmedArticleSet><PubmedArticle><MedlineCitation><PMID>1</PMID>"


def endless(start, piece):
    return gzip.compress(start) + gzip.compress(piece * ((8 << 20) // len(piece))) * 256


def test_each_limit_holds_under_a_cap_on_memory(tmp_path):
    entities = "".join(f'<!ENTITY e{level + 1} "{f"&e{level};" * 10}">' for level in range(10))
    prolog = f'<!DOCTYPE PubmedArticleSet [<!ENTITY e0 "ha">{entities}]>'
    cases = [
        ("read 1", article_set(article())),
        ("over 10 MB", endless(IN_A_RECORD, b"a")),
        ("over 20 MB", endless(IN_A_RECORD, b"<a>" + b"a" * 1000 + b"</a>")),
        ("tags and attributes", endless(IN_A_RECORD, b"<a/>")),
        ("nested over 256", endless(IN_A_RECORD, b"<a>")),
        ("entities", article_set(article(inside=abstract("&e10;")), prolog=prolog)),
        ("20 MB", endless(b"PMID- 1\nAB  - ", b"a")),
        ("lines", endless(b"PMID- 1\nAB  - a\n", b"      a\n")),
        ("20 MB", endless(b"pmid,title\n1,", b"a")),
        ("inflates more than", endless(b"pmid,title\n", b"1," + b"a" * 100_000 + b"\n")),
    ]
    paths = [tmp_path / str(number) for number in range(len(cases))]
    for path, (_, content) in zip(paths, cases, strict=True):
        path.write_bytes(content)
    # Thread pools and Arrow's own allocator reserve memory that they never touch, and the cap counts it.
    lean = {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1", "ARROW_DEFAULT_MEMORY_POOL": "system"}

    said = subprocess.check_output(
        [sys.executable, "-c", READ_UNDER_A_CAP, *paths], env=os.environ | lean, text=True, timeout=300
    )

    for (cause, _), line in zip(cases, said.splitlines(), strict=True):
        assert cause in line, said
