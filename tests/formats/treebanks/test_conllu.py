import gzip

import pytest

from medline_mm.formats.treebanks.treebank import read_treebank
from medline_mm.support.errors import InputError

MADE_UP = """# sent_id = made-up-1
# text = L'été du foie.
1|L'|le|DET|_|_|2|det|_|SpaceAfter=No
2|été|été|NOUN|_|_|0|root|_|_
2.1|est|être|AUX|_|_|_|_|2:cop|_
3-4|du|_|_|_|_|_|_|_|_
3|de|de|ADP|_|_|5|case|_|_
4|le|le|DET|_|_|5|det|_|_
5|foie|foie|NOUN|_|_|2|nmod|_|SpaceAfter=No
6|.|.|PUNCT|_|_|2|punct|_|_

1|10 000|_|_|NUM|_|_|_|_|_""".replace("|", "\t")


def test_words_are_as_written(tmp_path):
    (tmp_path / "a.txt").write_text(MADE_UP)
    first, second = read_treebank(tmp_path / "a.txt")
    assert (first.id, first.text) == ("made-up-1", "L'été du foie.\n")
    assert first.tags == [
        (0, 2, "DET"),
        (2, 5, "NOUN"),
        (6, 8, "ADP+DET"),
        (9, 13, "NOUN"),
        (13, 14, "PUNCT"),
    ]
    assert [relation for *_, relation in first.relations] == ["det", "root", "case", "nmod", "punct"]
    assert [lemma for *_, lemma in first.lemmas] == ["le", "été", "de", "foie", "."]
    assert (second.tags, second.relations) == ([(0, 6, "NUM")], [])


def test_a_folder_of_files_as_editors_save_them(tmp_path):
    (tmp_path / "a.conllu").write_text(MADE_UP)
    (tmp_path / "b.conllu.gz").write_bytes(gzip.compress(MADE_UP.replace("\n", "\r\n").encode("utf-8-sig")))
    (tmp_path / "._a.conllu").write_bytes(b"\0\5")
    (tmp_path / "README.md").write_text("no trees")
    assert read_treebank(tmp_path) == 2 * read_treebank(tmp_path / "a.conllu")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "holds no"),
        (MADE_UP.replace("\t", " ").encode(), "line 3.*tabs"),
        (MADE_UP.encode("latin-1"), "UTF-8"),
        (MADE_UP.encode("utf-16"), "UTF-8"),
    ],
)
def test_a_bad_file_is_named_with_its_cause(tmp_path, content, cause):
    (tmp_path / "bad.conllu").write_bytes(content)
    with pytest.raises(InputError, match=f"bad.conllu.*{cause}"):
        read_treebank(tmp_path / "bad.conllu")


def test_sequoia_gives_back_the_texts_in_its_comments(data):
    file = data / "corpora/ud-french-sequoia/fr_sequoia-ud-dev.conllu.gz"
    lines = gzip.decompress(file.read_bytes()).decode().split("\n")
    texts = [line.removeprefix("# text = ").split() for line in lines if line.startswith("# text = ")]
    assert [sentence.text.split() for sentence in read_treebank(file)] == texts
