import pytest

from medline_mm.sources.medline.read import read_batches
from medline_mm.sources.medline.records import Citation
from medline_mm.support.errors import InputError

# Made up.
RECORD = """PMID- 11
DP  - 1998 Winter
TI  - Zinc and
      DNA - binding proteins.
LID - 10.1/a [doi]
AB  - AIM: To bind zinc. MATERIALS AND METHODS: We used 
      EDTA (95% CI: 1-2).
LA  - eng
LA  - ger
PT  - Review
JT  - Made-up Letters
"""  # noqa: W291
CITATION = Citation(
    11,
    year=1998,
    journal="Made-up Letters",
    language="eng;ger",
    doi="10.1/a",
    publication_types=("Review",),
    title="Zinc and DNA - binding proteins.",
    abstract="To bind zinc.\nWe used EDTA (95% CI: 1-2).",
)


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", "\n\n"])
@pytest.mark.parametrize(("top", "between"), [("", "\n"), ("\ufeff", "\ufeff"), ("My search\n\n", "")])
def test_exports_as_saved_and_joined(records, line_end, top, between):
    assert records((top + RECORD + between + RECORD).replace("\n", line_end)) == [CITATION] * 2


@pytest.mark.parametrize(
    ("fields", "abstract"),
    [
        ("AB  - NADPH: quinone reductase fell.", "NADPH: quinone reductase fell."),
        ("OAB - Publisher: Uno.\nOABL- spa\nOAB - Publisher: One.\nOABL- eng", "One."),
        ("OAB - Uno.\nOABL- spa", None),
        ("AB  - Own.\nOAB - Other.", "Own."),
    ],
)
def test_abstracts(records, fields, abstract):
    assert records(f"PMID- 1\n{fields}\n")[0].abstract == abstract


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("PMID- one\n", "line 1: 'one' is not a PMID"),
        (RECORD + "\n<html>\n", "line 13: .* is no field"),
        (RECORD + "\nTI  - Another\nDP  - 2001\n", "has no PMID"),
        ("PMC - PMC1\nTI  - One\n\nPMC - PMC2\nPMID- 2\nTI  - Two\n", "line 1: '' is not a PMID"),
    ],
)
def test_bad_records(records, content, cause):
    with pytest.raises(InputError, match=cause):
        records(content)


@pytest.mark.parametrize("line_end", ["", "\n"])
def test_an_endless_line_or_record_is_refused(records, line_end):
    with pytest.raises(InputError, match="over 20 MB"):
        records("PMID- 1\nAB  - " + (" a" * (1 << 19) + line_end) * 21)


def test_headings(tmp_path):
    lines = [
        "PMID- 1",
        "TI  - Made up.",
        "RN  - 0 (Vitamin K(2))",
        "MH  - HIV/*genetics/drug effects",
        "OT  - *rare",
    ]
    (tmp_path / "a.nbib").write_text("\n".join([*lines, "MH  - Bites/Stings"]))

    [batch] = read_batches(tmp_path / "a.nbib")

    assert [tuple(heading.values()) for heading in batch["headings"][0].as_py()] == [
        ("heading", None, "HIV", True, ["genetics", "drug effects"]),
        ("heading", None, "Bites/Stings", False, []),
        ("substance", None, "Vitamin K(2)", False, []),
        ("keyword", None, "rare", True, []),
    ]
