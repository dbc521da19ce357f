"""Each mention's concept, in made-up texts."""

import pytest

import medline_mm
from medline_mm.annotate.concepts import with_concepts
from medline_mm.annotate.documents import annotate_documents
from medline_mm.annotate.given import given_mentions
from medline_mm.annotate.passages import document_passages
from medline_mm.annotate.sentences import Sentences
from medline_mm.concepts.linking.linker import Headings
from medline_mm.concepts.linking.mutations import normal_change
from medline_mm.concepts.vocabulary.reader import Vocabulary
from medline_mm.models.readers import concept_linker
from medline_mm.text.document import Document, Span


@pytest.fixture(scope="module")
def pipeline(vocabulary):
    return medline_mm.load_pipeline("biomed", vocabulary)


@pytest.fixture(scope="module")
def link(vocabulary):
    linker = concept_linker(Vocabulary.open(vocabulary))

    def links(name, label="chemical", headings=()):
        documents = [Document.plain("1", name).with_spans([Span(0, len(name), label)])]
        passages = document_passages(documents)
        linked = with_concepts(
            *given_mentions(documents, passages), Sentences(passages), linker, Headings.of(headings)
        )
        return [link["identifier"] for link in linked["links"][0].as_py()]

    return links


@pytest.mark.parametrize(
    ("text", "name", "identifiers"),
    [
        ("Mice got 3,4-methylenedioxyamphetamine (MDA). MDA raised dopamine.", "MDA", ("MESH:D015104",)),
        ("We made a tetrahydrocarbazole (THC).", "THC", ()),
        ("Aspirin (ASA) was given. ASA cut pain.", "ASA", ("MESH:D001241",)),
        ("Ru, Rh, Pd and Pt were recovered.", "Rh", ("MESH:D012238",)),
        ("Rats got rhein (Rh). Rh was absorbed.", "Rh", ("MESH:C020491",)),
        ("Trp53 was deleted in mice.", "Trp53", ("NCBIGene:22059",)),
        ("TP53 is mutated in patients.", "TP53", ("NCBIGene:7157",)),
        ("In knockout mice, p53 was raised.", "p53", ("NCBIGene:22059",)),
        ("In HeLa cells, p53 was raised.", "p53", ("NCBIGene:7157",)),
        ("Patients had DNMT3A R882H. In them p.Arg882His was common.", "R882H", ("HGVS:1788:p.R882H",)),
        ("Patients had DNMT3A R882H. In them p.Arg882His was common.", "p.Arg882His", ("HGVS:1788:p.R882H",)),
        (
            "We gave vitamins A, C and E.",
            "vitamins A, C and E",
            ("MESH:D014801", "MESH:D001205", "MESH:D014810"),
        ),
        ("We measured 3- and 4-nitrophenol.", "3- and 4-nitrophenol", ("MESH:C041596", "MESH:C024836")),
        ("The SNP rs334 was common.", "rs334", ("dbSNP:rs334",)),
        ("They took acetyl-\nsalicylic\nacid.", "acetyl-\nsalicylic\nacid", ("MESH:D001241",)),
    ],
)
def test_in_context(pipeline, text, name, identifiers):
    assert {mention.identifiers for mention in pipeline(text).mentions if mention.text == name} == {
        identifiers
    }


@pytest.mark.parametrize(
    ("name", "identifiers"),
    [
        ("Cu", "D003300"),
        ("Cu(I)", "D003300"),
        ("Co", "D003035"),
        ("CO", "D002248"),
        ("K+", "D011188"),
        ("Met", "D008715"),
        ("MgO", "D008277"),
        ("Pb(II)", "D007854"),
        ("Cr(VI)", "C074702"),
        ("15N", "C000615243"),
        ("prostaglandin E", "D011458"),
        ("Fe3O4", "D052203"),
        ("Fe₃O₄", "D052203"),
        ("imatinib mesilate", "D000068877"),
        ("DL-tyrosine", "D014443"),
        ("amoxycillin", "D000658"),
        ("acetaminophin", ""),
        ("cispaltin", "D002945"),
        ("acetaimnophen", ""),  # it changes "amino", a part that chemists tell apart
        ("metformin hydrochloride", "D008687"),
        ("2-nitrophenol", ""),
        ("3- and 4-nitrophenol", "C041596 C024836"),
        ("vitamins A, C and E", "D014801 D001205 D014810"),
    ],
)
def test_a_chemical_by_its_name_alone(link, name, identifiers):
    assert link(name) == [f"MESH:{identifier}" for identifier in identifiers.split()]


def test_diseases_by_their_words(link):
    assert link("breast and ovarian cancer", "disease") == ["MESH:D001943", "MESH:D010051"]
    assert link("tumours of the ovary", "disease") == ["MESH:D010051"]
    assert link("lactic acidosis", "disease") == ["MESH:D000140"]


def test_a_gene_gets_no_chemicals_identifier(link):
    assert link("Tax", "gene") == []


@pytest.mark.parametrize("heading", ["MESH:D015104", "MESH:D008315"])
def test_a_citations_heading_chooses_among_meanings(link, heading):
    assert link("MDA", headings=[(0, heading)]) == [heading]


@pytest.mark.parametrize(
    ("change", "spellings"),
    [
        (
            "p.R882H",
            "R882H|p.Arg882His|p.(Arg882His)|Arg882-->His|arginine to histidine substitution at codon 882",
        ),
        ("p.G12C", "G12C|Gly12Cys"),
        ("p.W24*", "W24X|p.Trp24Ter|Trp24stop"),
        ("c.677C>T", "C677T|677C>T|c.677 C-->T|C-to-T transition at nucleotide 677"),
        ("p.F508del", "ΔF508|deltaF508|p.Phe508del"),
        ("c.35del", "35delG|c.35del"),
        (None, "deletion of exon 7|G/A|"),
    ],
)
def test_spellings_of_a_mutation(change, spellings):
    assert set(map(normal_change, spellings.split("|"))) == {change}


def test_with_no_vocabulary_there_are_no_identifiers():
    document = medline_mm.load_pipeline()("Aspirin (ASA) was given.")

    assert [mention.identifiers for mention in document.mentions] == [(), ()]
    assert [acronym.short for acronym in document.acronyms] == ["ASA"]


def test_a_documents_links_do_not_depend_on_its_batch(vocabulary):
    texts = [
        "Malondialdehyde (MDA) rose. 3,4-Methylenedioxyamphetamine (MDA) did not, and MDA was safe.",
        "MDA and p53 R175H rose in mice with breast and ovarian cancer, but in patients p53 fell.",
        "Aspirin (ASA) was given.",
        "ASA and Trp53 were studied.",
    ]
    documents = [Document.plain(str(number), text) for number, text in enumerate(texts)]
    model, opened = medline_mm.load_model("biomed"), Vocabulary.open(vocabulary)

    together = list(annotate_documents(documents, model, concept_linker(opened)))

    assert together == [next(annotate_documents([one], model, concept_linker(opened))) for one in documents]
    meanings = [span.identifier for span in together[0].spans if span.name == "MDA"]
    assert meanings == ["MESH:D008315", "MESH:D015104", "MESH:D015104"]
