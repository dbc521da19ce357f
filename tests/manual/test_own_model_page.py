"""Follows docs/guides/own-model.md, command by command, on a made-up corpus of birds."""

import random
import re
import shlex
from pathlib import Path

from tests.made_up import Record, rows, write_xml

PAGE = Path(__file__).parents[2] / "docs/guides/own-model.md"
COLOURS = ["grey", "black", "golden", "purple"]


def write_brat(folder, count, generator):
    folder.mkdir(parents=True)
    for number in range(count):
        colour, kind = generator.choice(COLOURS), "".join(generator.choices("abdeiklmou", k=6))
        (folder / f"{number}.txt").write_text(f"We saw a {colour} {kind} fly. It was {number} days old.")
        (folder / f"{number}.ann").write_text(
            f"T1\tBird 9 {16 + len(colour)}\t{colour} {kind}\nT2\tColour 9 {9 + len(colour)}\t{colour}\n"
        )


def test_the_page_leads_from_brat_files_to_a_run(cli, spark, tmp_path, monkeypatch):
    generator = random.Random(0)
    write_brat(tmp_path / "brat/training", 40, generator)
    write_brat(tmp_path / "brat/held-out", 10, generator)
    (tmp_path / "names.txt").write_text("grey heron\nblack tern\n")
    (tmp_path / "pubmed").mkdir()
    write_xml(tmp_path / "pubmed/a.xml", [Record(1, "A walk.", "We saw a grey heron fly.")])
    monkeypatch.chdir(tmp_path)

    printed = {}
    for line in re.findall(r"^    medline-mm (.*)", PAGE.read_text(), re.MULTILINE):
        words = shlex.split(line)
        outcome = cli(*words)
        assert outcome.status == 0, (line, outcome.err)
        printed[words[0]] = outcome.out

    assert re.search(r"^exact +20 +20 +20", printed["evaluate"], re.MULTILINE)
    names = set(rows(tmp_path / "out/mine", "names", "name", "label"))
    assert names == {("grey", "Colour"), ("grey heron", "Bird")}
    assert "grey heron" in printed["query"] and "Colour" not in printed["query"]
    assert (tmp_path / "out/mine/report.html").exists()
