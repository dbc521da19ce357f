"""Building a vocabulary from made-up files in the publishers' formats, and from real excerpts."""

import io
import tarfile

import pytest

from medline_mm.concepts.lexicon.linker import Linker
from medline_mm.concepts.vocabulary.reader import Vocabulary
from medline_mm.formats.lexicons.entries import NameKind
from medline_mm.support.errors import InputError


def referred(tag, identifiers):
    inner = "".join(
        f"<{tag}><DescriptorReferredTo><DescriptorUI>{one}</DescriptorUI></DescriptorReferredTo></{tag}>"
        for one in identifiers
    )
    return f"<{tag}List>{inner}</{tag}List>"


def descriptor(identifier, name, tree, terms=(), actions=()):
    listed = "".join(f'<Term LexicalTag="{tag}"><String>{term}</String></Term>' for term, tag in terms)
    return (
        f"<DescriptorRecord><DescriptorUI>{identifier}</DescriptorUI>"
        f"<DescriptorName><String>{name}</String></DescriptorName>"
        f"{referred('PharmacologicalAction', actions)}"
        f"<TreeNumberList><TreeNumber>{tree}</TreeNumber></TreeNumberList>"
        f"<ConceptList><Concept><TermList>{listed}</TermList></Concept></ConceptList></DescriptorRecord>"
    )


def supplementary(identifier, name, heading):
    return (
        f"<SupplementalRecord "
        f'SCRClass="1"><SupplementalRecordUI>{identifier}</SupplementalRecordUI>'
        f"<SupplementalRecordName>"
        f"<String>{name}</String></SupplementalRecordName>"
        f"{referred('HeadingMappedTo', [heading])}</SupplementalRecord>"
    )


CHEBI = r"""format-version: 1.2
data-version: 999

[Term]
id: CHEBI:1
name: ibuprofen
alt_id: CHEBI:100
synonym: "2-(4-isobutylphenyl)propanoic acid" EXACT IUPAC_NAME [IUPAC]
property_value: chemrof:inchi_key_string "HEFNNWSXXWATRW-UHFFFAOYSA-N" xsd:string
property_value: http://purl.obolibrary.org/obo/chebi/formula "C13H18O2" xsd:string
relationship: RO:0000087 CHEBI:2 ! a role

[Term]
id: CHEBI:2
name: made-up role
[Term]
id: CHEBI:3
name: Tryptophol [xylosyl-(1->6)-glucoside]
synonym: "IBU" RELATED []

[Term]
id: CHEBI:4
name: gone
is_obsolete: true
"""


@pytest.fixture
def sources(tmp_path):
    folder = tmp_path / "sources"
    folder.mkdir()
    descriptors = [
        descriptor("D000001", "Painkillers", "D27.1"),
        descriptor("D000002", "Propionates", "D02.1"),
        descriptor("D000003", "Ibuprofen", "D02.1.1", [("Advil", "TRD"), ("IBU", "ABB")], ["D000001"]),
        descriptor("D000004", "Kidney", "A05.1"),
    ]
    records = [
        supplementary("C000001", "newprofen", "*D000002"),
        supplementary("C000002", "nitroibuprofen", "D000003"),
    ]
    (folder / "desc2030.xml").write_text(f"<DescriptorRecordSet>{''.join(descriptors)}</DescriptorRecordSet>")
    (folder / "supp2030.xml").write_text(f"<SupplementalRecordSet>{''.join(records)}</SupplementalRecordSet>")
    (folder / "chebi.obo").write_text(CHEBI)
    (folder / "cellosaurus.obo").write_text(
        "[Term]\nid: CVCL_0030\nname: HeLa\nxref: NCBI_TaxID:9606 ! Homo sapiens\n"
    )
    gene = "10090\t5\tAbc1\t-\tAb|Cd1\t-\t1\t-\tmade-up kinase 1\tprotein-coding\tAbc1\t-\tO\t-\t20300101\t-"
    (folder / "mouse.gene_info").write_text(f"#tax_id\tGeneID\tSymbol\n{gene}\n")
    dump = {
        "names.dmp": [
            (9605, "Homo", "", "scientific name"),
            (9606, "Homo sapiens", "", "scientific name"),
            (9606, "human", "", "genbank common name"),
            (9606, "Someone, 1758", "", "authority"),
        ],
        "nodes.dmp": [(9605, 1, "genus"), (9606, 9605, "species")],
        "merged.dmp": [(63, 9606)],
    }
    with tarfile.open(folder / "taxdump.tar.gz", "w:gz") as archive:
        for name, rows in dump.items():
            content = "".join("\t|\t".join(map(str, row)) + "\t|\n" for row in rows).encode()
            member = tarfile.TarInfo(name)
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
    (folder / "README.md").write_text("Not a source.")
    return folder


def built(cli, output, *sources):
    outcome = cli("vocabulary", "build", *sources, "--output", output)
    assert outcome.status == 0, outcome.err
    return Vocabulary.open(output)


def parents(vocabulary, identifier):
    return {
        (vocabulary.identifiers[one], step) for one, step in vocabulary.parents(vocabulary.find(identifier))
    }


def test_the_publishers_files(cli, sources, tmp_path):
    vocabulary = built(cli, tmp_path / "vocabulary", sources)

    ibuprofen = vocabulary.find("D000003")
    assert {vocabulary.find(one) for one in ("chebi:1", "CHEBI:100", "HEFNNWSXXWATRW-UHFFFAOYSA-N")} == {
        ibuprofen
    }
    assert {("Advil", NameKind.BRAND), ("C13H18O2", NameKind.FORMULA)} < set(vocabulary.names_of(ibuprofen))
    assert parents(vocabulary, "CHEBI:1") == {
        ("MESH:D000001", "action"),
        ("MESH:D000002", "is_a"),
        ("CHEBI:2", "role"),
    }
    assert parents(vocabulary, "C000001") == {("MESH:D000002", "mapped_to")}
    assert parents(vocabulary, "C000002") == set(), "a derivative is no kind of its parent drug"
    assert vocabulary.names[vocabulary.find("CHEBI:3")].endswith("glucoside]"), "and a symbol merges nothing"
    assert vocabulary.find("CHEBI:4") is None
    assert parents(vocabulary, "NCBITaxon:63") == {("NCBITaxon:9605", "is_a")}
    assert [name for name, _ in vocabulary.names_of(vocabulary.find("NCBITaxon:9606"))] == [
        "Homo sapiens",
        "human",
    ]
    assert [vocabulary.taxa[vocabulary.find(one)] for one in ("NCBIGene:5", "CVCL_0030")] == [10090, 9606]
    assert vocabulary.counts == {"chemical": 7, "other": 1, "gene": 1, "species": 2, "cell_line": 1}
    versions = {source["name"]: source["version"] for source in vocabulary.sources if source["terms"]}
    assert versions == {
        "Cellosaurus": "",
        "ChEBI": "999",
        "MeSH": "2030",
        "NCBI Gene": "20300101",
        "NCBI Taxonomy": "",
    }
    assert built(cli, tmp_path / "again", sources).digest == vocabulary.digest


def test_real_excerpts(cli, data, tmp_path):
    files = [file for file in (data / "lexicons/native").iterdir() if file.suffix != ".dtd"]

    vocabulary = built(cli, tmp_path / "vocabulary", *files)

    assert {source["name"] for source in vocabulary.sources} == {"MeSH", "ChEBI", "ChemIDplus"}
    assert vocabulary.names[vocabulary.find("CHEBI:38545")] == "rosuvastatin"
    assert vocabulary.arrays["inchikey"].null_count < len(vocabulary.arrays["inchikey"])


def test_a_name_under_a_merged_identifier_of_chebis_flat_files(cli, tmp_path):
    files = tmp_path / "names.tsv", tmp_path / "compounds.tsv"
    files[0].write_text("ID\tCOMPOUND_ID\tTYPE\tNAME\tADAPTED\n1\t38918\tSYNONYM\tSTI 571\tF\n")
    files[1].write_text(
        "ID\tCHEBI_ACCESSION\tPARENT_ID\tNAME\n38918\tCHEBI:38918\t45783\tnull\n45783\tCHEBI:45783\tnull\timatinib\n"
    )

    vocabulary = built(cli, tmp_path / "vocabulary", *files)

    assert [vocabulary.identifiers[vocabulary.owners[row]] for row in vocabulary.spelled("STI-571")] == [
        "CHEBI:45783"
    ]
    assert [link[:2] for link in Linker.from_files(files).link("STI 571")] == [("CHEBI:45783", "imatinib")]


def test_a_table_as_a_spreadsheet_saves_it(cli, tmp_path):
    clean, saved = tmp_path / "clean" / "own.csv", tmp_path / "own.csv"
    clean.parent.mkdir()
    clean.write_text(
        "identifier,name,label,synonyms,parents\n1,fever,disease,pyrexia|high heat,\n2,ague,disease,,1\n"
    )
    saved.write_text(
        "\ufeffOur list\r\n\r\nID;Name;Label;Synonyms;Parents\r\n1;fever;Disease;pyrexia|high "
        "heat\r\n;;;;\r\n2; ague ;DISEASE;;1\r\n"
    )

    vocabulary = built(cli, tmp_path / "vocabulary", saved)

    assert vocabulary.digest == built(cli, tmp_path / "other", clean).digest
    assert parents(vocabulary, "own:2") == {("own:1", "is_a")}


def test_a_table_as_pandas_or_r_saves_it(cli, tmp_path):
    def digest(folder, taxon, nothing):
        (tmp_path / folder).mkdir()
        rows = [
            "id,name,label,parents,taxon",
            f"1,ABL1,gene,{nothing},{taxon}",
            f"2,urea,{nothing},,{nothing}",
        ]
        (tmp_path / folder / "own.csv").write_text("\n".join(rows))
        return built(cli, tmp_path / folder / "vocabulary", tmp_path / folder / "own.csv").digest

    assert digest("clean", "9606", "") == digest("pandas", "9606.0", "") == digest("r", "9606", "NA")


def test_what_is_no_vocabulary_is_named(cli, vocabulary, sources, tmp_path):
    (tmp_path / "cut").write_bytes(vocabulary.read_bytes()[:-100])
    (sources / "taxdump.tar.gz").write_bytes((sources / "taxdump.tar.gz").read_bytes()[:150])

    for location, cause in (
        (tmp_path / "cut", "damaged"),
        (sources, "a folder"),
        (tmp_path / "none", "no such"),
    ):
        with pytest.raises(InputError, match=cause):
            Vocabulary.open(location)
    outcome = cli("vocabulary", "build", sources, "--output", tmp_path / "new")
    assert outcome.status == 1 and "taxdump.tar.gz" in outcome.err and not (tmp_path / "new").exists()
