import pytest

from medline_mm.concepts.lexicon.linker import Linker
from medline_mm.formats.lexicons.terms import read_lexicon
from medline_mm.support.errors import InputError


@pytest.mark.parametrize(
    ("file", "name", "expected"),
    [
        ("mesh-desc2017-excerpt.xml", "A23187", [("D000001", "Calcimycin", "MeSH")]),
        ("mesh-desc2017-excerpt.xml", "Abdomen", []),
        (
            "mesh-supp2017-excerpt.xml",
            "QD macrocyclic",
            [("C114158", "quantum dye macrocyclic europium-chelate", "MeSH")],
        ),
        ("chebi-213-excerpt.obo", "Ionen", [("CHEBI:24870", "ion", "ChEBI")]),
        ("chebi-compounds-excerpt.tsv", "cerivastatin", [("CHEBI:3558", "cerivastatin", "ChEBI")]),
        ("chemidplus-2023-02-22-excerpt.xml", "Adonal", [("50-06-6", "Phenobarbital", "ChemIDplus")]),
        ("chemidplus-2023-02-22-excerpt.xml", "Antrocol", []),
    ],
)
def test_publishers_files(data, file, name, expected):
    links = Linker.from_files([data / "lexicons/native" / file]).link(name)
    assert [link[:3] for link in links] == expected


@pytest.mark.parametrize(
    "content",
    [
        "id\tname\n7\turea\n7\tcarbamide\n",
        "\ufeffMade-up list\nName;ID;Type\ncarbamide;7;synonym\n;;\nurea [INN];7;Preferred name\n",
        "Identifier,Preferred name,Synonyms\r\n7,urea,carbamide|\r\n,pending,\r\n",
    ],
)
def test_own_tables(tmp_path, content):
    (tmp_path / "own.csv").write_text(content)
    terms = sorted(term[1:4] for term in read_lexicon(tmp_path / "own.csv"))
    assert terms == [("7", "carbamide", False), ("7", "urea", True)]


def test_chebi_names_join_their_compounds(tmp_path):
    names, compounds = tmp_path / "names.tsv", tmp_path / "compounds.tsv"
    names.write_text("ID\tCOMPOUND_ID\tTYPE\tNAME\tADAPTED\n1\t7\tNAME\t<i>N</i>-carbamide\tF\n")
    compounds.write_text(
        "ID\tCHEBI_ACCESSION\tPARENT_ID\tNAME\n8\tCHEBI:8\t7\tnull\n7\tCHEBI:7\tnull\turea\n"
    )
    [link] = Linker.from_files([names, compounds]).link("N-carbamide")
    assert link == ("CHEBI:7", "urea", "ChEBI", "exact", False, None)


@pytest.mark.parametrize(
    ("content", "cause"),
    [("urea\n", "no header"), ("id,name\n", "no names"), ("<html/>", "<html>"), ("<file><C", "broken")],
)
def test_a_bad_lexicon_is_named_with_its_cause(tmp_path, content, cause):
    (tmp_path / "bad").write_text(content)
    with pytest.raises(InputError, match=f"bad.*{cause}"):
        list(read_lexicon(tmp_path / "bad"))
