"""A small made-up run with awkward names, nested mentions and two labels, written without Spark."""

import pyarrow as pa

from medline_mm.concepts.lexicon.index import lexicon_table
from medline_mm.concepts.lexicon.linker import Linker
from medline_mm.formats.lexicons.terms import Term
from medline_mm.names.acronyms.finder import find_acronyms
from medline_mm.names.variants import Definition, VariantOptions, group_variants
from medline_mm.store.layout import LEXICON, NEXT, part_path
from medline_mm.store.manifest import Input, Manifest
from medline_mm.store.publish import drafting
from medline_mm.store.run_folder import RunFolder
from medline_mm.store.tables import TABLES
from medline_mm.store.tallies import TALLIES

HTML = "<img src=x onerror=alert(1)>"
ODD_NAMES = ["(+/-)-catechin", "Na+/K+ #2?", "50% a%2Fb&c=d", "𝛼-tocopherol", "a/../b", "it's $name", HTML]
# A title, an abstract, and the names in them. Each one's first occurrence is a mention.
TEXTS = [
    *[
        (
            "Made up.",
            "It rained. We gave N-acetylcysteine (NAC) and dopamine.",
            ["N-acetylcysteine", "NAC", "dopamine"],
        )
    ]
    * 23,
    *[("We gave N-acetyl-L-cysteine (NAC).", None, ["N-acetyl-L-cysteine", "NAC"])] * 2,
    ("Dopamine and N-acetyl cysteine.", None, ["Dopamine", "N-acetyl cysteine"]),
    (
        "The dopamine receptor and insulin.",
        None,
        ["dopamine", ("dopamine receptor", "protein"), "insulin", ("insulin", "protein")],
    ),
    ("Only insulin.", None, [("insulin", "protein")]),
    ("Of copper sulfate, CO and Co.", None, ["copper sulfate", "CO", "Co"]),
    *[(f"𝛽 <b>then</b> {name} and urea.", None, [name, "urea"]) for name in ODD_NAMES],
]
FRENCH_PMID = 100
LEXICON_TERMS = [Term("mesh", "D004298", "Dopamine", True), Term("mesh", "D000111", "N-acetylcysteine", True)]


def write_run(path, texts=TEXTS):
    """Publishes as a job does, so it can also replace a run that is being served."""
    french = {"pmid": FRENCH_PMID, "language": "fre", "title": "[Urea].", "vernacular_title": "De l'urée."}
    rows = {"citations": [french | {"version": 1}], "definitions": []}
    rows["mentions"] = list(_mentions(FRENCH_PMID, "vernacular_title", french["vernacular_title"], ["urée"]))
    for pmid, (title, abstract, names) in enumerate(texts, 1):
        citation = {"pmid": pmid, "version": 1, "year": 2000 + pmid % 3, "language": "eng"}
        rows["citations"].append(citation | {"title": title, "abstract": abstract})
        for section, text in ("title", title), ("abstract", abstract or ""):
            rows["mentions"] += _mentions(pmid, section, text, names)
            rows["definitions"] += [
                _place(pmid, section, pair.long_start, pair.long_end)
                | {"acronym": pair.short, "definition": pair.long, "score": 0.9}
                for pair in find_acronyms(text)
            ]
    tables = {table: pa.Table.from_pylist(content, TABLES[table]) for table, content in rows.items()}
    _derive(tables)
    run = RunFolder(path)
    with drafting(run) as draft:
        for kind, content in tables.items():
            run.write_table(part_path(kind, "made-up", NEXT), content)
        draft.publish(
            Manifest({}, {}, "made-up", [Input("made-up", str(len(texts)), 0, None, "made-up", {})])
        )
    return path


def _place(pmid, section, start, end):
    return {"pmid": pmid, "section": section, "start_offset": start, "end_offset": end}


def _mentions(pmid, section, text, names):
    for name, label in ((name, "chemical") if isinstance(name, str) else name for name in names):
        if (start := text.find(name)) >= 0:
            place = _place(pmid, section, start, start + len(name))
            yield place | {"text": name, "name": name, "label": label, "score": 0.9}


def _derive(tables):
    for tally in TALLIES:
        dated = tables[tally.counted].join(tables["citations"].select(["pmid", "year"]), "pmid")
        tables[tally.table] = tally.count(dated)
    definitions = map(Definition, *tables["acronyms"].to_pydict().values())
    variants = [row._asdict() for row in group_variants(definitions, VariantOptions())]
    tables["variants"] = pa.Table.from_pylist(variants, TABLES["variants"])
    tables[LEXICON] = lexicon_table(LEXICON_TERMS)
    linker, names = Linker(tables[LEXICON]), tables["names"]["name"].unique().to_pylist()
    links = [{"name": name, **link._asdict()} for name in names for link in linker.link(name)]
    tables["links"] = pa.Table.from_pylist(links, TABLES["links"])
