import unicodedata

import pyarrow as pa
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from medline_mm.names.acronyms.finder import SCHEMA, find_acronyms, find_acronyms_batch
from medline_mm.text import batch
from medline_mm.text.document import Acronym


def pairs(text):
    return [(found.short, found.long) for found in find_acronyms(text)]


@pytest.mark.parametrize(
    ("long", "short"),
    [
        ("γ-aminobutyric acid", "GABA"),
        ("gamma-aminobutyric acid", "GABA"),
        ("17β-estradiol", "E2"),
        ("17 beta-estradiol", "E2"),
        ("8-(p-sulfophenyl)theophylline", "8-SPT"),
        ("dimethyl disulfide", "DD"),
        ("2,3,7,8-tetrachlorodibenzo-p-dioxin", "TCDD"),
        ("(±)-3,4-methylenedioxymethamphetamine", "MDMA"),
        ("(R,S)-3,5-dihydroxyphenylglycine", "DHPG"),
        ("(-)-epigallocatechin gallate", "EGCG"),
        ("alpha-amino-3-hydroxy-5-methyl-4-isoxazolepropionic acid", "AMPA"),
        ("N(G)-nitro-L-arginine methyl ester", "L-NAME"),
        ("all-trans-retinoic acid", "RA"),
        ("7,12-dimethylbenz[a]anthracene", "DMBA"),
        ("benzo[a]pyrene", "B[a]P"),
        ("poly(ethylene glycol)", "PEG"),
        ("poly(ADP-ribose) polymerase", "PARP"),
        ("Δ9-tetrahydrocannabinol", "THC"),
        ("5‑hydroxytryptamine", "5‑HT"),
        ("tumor necrosis factor-alpha", "TNF-α"),
        ("prostaglandin E2", "PGE₂"),
        ("éthylène glycol", "EG"),
        ("acetylcholine", "ACh"),
        ("glutathione", "GSH"),
        ("polychlorinated biphenyls", "PCBs"),
        ("three-dimensional", "3D"),
        ("intravenous", "IV"),
        ("intraperitoneal", "i.p."),
        ("testosterone", "T"),
    ],
)
@pytest.mark.parametrize("brackets", ["()", "[]"])
def test_a_long_form_is_found_whole(long, short, brackets):
    assert pairs(f"Işık measured {long} {brackets[0]}{short}{brackets[1]} twice.") == [(short, long)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "Sodium dodecyl sulfate (SDS) unfolded bovine serum albumin (BSA).",
            {"SDS": "Sodium dodecyl sulfate", "BSA": "bovine serum albumin"},
        ),
        (
            "Arsenic and selenium oxides (ASO) were kept in argon (airtight).",
            {"ASO": "Arsenic and selenium oxides"},
        ),
        ("Polyethylene glycol [PEG] bound [3H]thymidine.", {"PEG": "Polyethylene glycol"}),
        (
            "We used DMSO (dimethyl sulfoxide) and haloperidol (HAL; 2 mg/kg).",
            {"DMSO": "dimethyl sulfoxide", "HAL": "haloperidol"},
        ),
        ("We used GABA [γ-aminobutyric acid, 1 mM].", {"GABA": "γ-aminobutyric acid"}),
        ("We used BTX (benzene, toluene, and xylene).", {"BTX": "benzene, toluene, and xylene"}),
        ("One solvent (dimethyl sulfoxide, DMSO) did.", {"DMSO": "dimethyl sulfoxide"}),
        ("We used superoxide dismutase (EC 1.15.1.1; SOD).", {"SOD": "superoxide dismutase"}),
        ("Drugs (such as valproic acid (VPA)) did.", {"VPA": "valproic acid"}),
        ("We used nitric oxide(NO).", {"NO": "nitric oxide"}),
        ("We used nitric\xa0oxide  ( NO ).", {"NO": "nitric\xa0oxide"}),
        ('We used "nitric oxide" ("NO").', {"NO": "nitric oxide"}),
        ("We gave anti-tumor necrosis factor (TNF) drugs.", {"TNF": "tumor necrosis factor"}),
        ("Both ethanol/acetic acid (AA) mixes.", {"AA": "acetic acid"}),
        ("We gave haloperidol (HAL; " + "2 mg and " * 40 + "more).", {"HAL": "haloperidol"}),
    ],
)
def test_layouts(text, expected):
    assert pairs(text) == list(expected.items())


@pytest.mark.parametrize(
    "text",
    [
        "",
        "Uptake fell in lean rats (Larsen et al., 2004).",
        "Lean adult rats showed enough need (Larsen et al., 2004).",
        "Rats got nicotine. Acetylcholine (NAC) rose.",
        "Rats got nicotine\nacetylcholine (NAC) rose.",
        "Rats got nitric oxide. (NO) rose.",
        "(TCA) was added last.",
        "iron(III)",
        "inorganic iron (II)",
        "ionic vanadium(IV)",
        "poly(ethylene glycol)",
        "a polymer, poly(A), and poly(ADP-ribose)",
        "the patients (P < 0.05) and normals (n = 12)",
        "the first group (Fig. 1) and the second group (group 2)",
        "phosphate buffer (pH 7.4)",
        "the NO donor (NO)",
        "nitric oxide (NO",
        "nitric oxide ()",
    ],
)
def test_other_brackets_define_nothing(text):
    assert pairs(text) == []


def test_an_accent_typed_apart_belongs_to_its_letter():
    text = "une hépatite, une acétylcholinestérase érythrocytaire (AChÉ) et l'éthanol (É)"
    decomposed = unicodedata.normalize("NFD", text)

    found = [[unicodedata.normalize("NFC", form) for form in one[:2]] for one in find_acronyms(decomposed)]

    assert found == [list(one[:2]) for one in find_acronyms(text)] != []
    assert find_acronyms_batch([decomposed])["short_end"].to_pylist() == [
        one.short_end for one in find_acronyms(decomposed)
    ]


def test_offsets_count_code_points():
    assert find_acronyms("𝛼 or γ-aminobutyric acid (GABA)") == [
        Acronym("GABA", "γ-aminobutyric acid", 26, 30, 5, 24)
    ]


PIECES = [
    *"()[]{} ,;.-/\n'\"γé𝛼₂2",
    " (",
    ") ",
    "nitric",
    " oxide",
    "NO",
    " (NO)",
    "NO (",
    "N-",
    ", NO)",
    "two",
]
TEXTS = st.lists(st.sampled_from([*PIECES, "nitric oxide"]), max_size=25).map("".join)


@settings(max_examples=500)
@given(TEXTS | st.text())
@example("NO (nitric oxide (NO))")
def test_every_result_is_a_sound_pair(text):
    results = find_acronyms(text)
    assert results == sorted(results, key=lambda found: found.short_start)
    for found in results:
        assert text[found.short_start : found.short_end] == found.short == found.short.strip()
        assert text[found.long_start : found.long_end] == found.long == found.long.strip()
        assert found.long_end <= found.short_start or found.short_end <= found.long_start
        assert 0 < len(found.short) < len(found.long)
        assert "\n" not in found.short + found.long
        assert sum(map(found.long.count, "([{")) == sum(map(found.long.count, ")]}"))


@given(TEXTS, TEXTS)
def test_lines_do_not_affect_each_other(first, second):
    assert pairs(f"{first}\n{second}") == pairs(first) + pairs(second)


WORDS = st.lists(st.text("bcdgklmpqrz", min_size=3, max_size=9), min_size=2, max_size=6)


@given(WORDS, WORDS, st.sampled_from(["{before} {long} ({short})", "{before} {short} [{long}]"]))
def test_initials_give_exactly_their_words(before, words, layout):
    short, long = "".join(word[0] for word in words).upper(), " ".join(words)
    assert pairs(layout.format(before=" ".join(before), long=long, short=short)) == [(short, long)]


def one_by_one(texts):
    return [
        {"document": document, **found._asdict()}
        for document, text in enumerate(texts)
        for found in find_acronyms(text or "")
    ]


@given(st.lists(st.none() | TEXTS, max_size=8), st.sampled_from([1, 60, 1 << 20]))
def test_a_batch_gives_the_same_as_one_by_one(texts, batch_bytes):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(batch, "BATCH_BYTES", batch_bytes)
        for column in (texts, pa.chunked_array([texts[:2], texts[2:]], pa.string())):
            table = find_acronyms_batch(column)
            assert table.schema == SCHEMA
            assert table.to_pylist() == one_by_one(texts)


@pytest.mark.parametrize("unit", ["(", ")", "[(", "() ", " ", "(AB) ", "a-", ". "])
def test_a_megabyte_of_noise_hides_nothing(unit):
    text = unit * (10**6 // len(unit)) + " nitric oxide (NO)"
    assert pairs(text) == [("NO", "nitric oxide")]
