"""ChemIDplus, in NLM's XML."""

from lxml import etree

from medline_mm.formats.lexicons.entries import Entry, NameKind
from medline_mm.formats.lexicons.name_lists import chemid_names, without_tags
from medline_mm.text.labels import CHEMICAL

TERMS = "Courtesy of the U.S. National Library of Medicine, under its terms for ChemIDplus"


def chemid_entry(chemical: etree._Element) -> Entry | None:
    registry_number = chemical.findtext("NumberList/CASRegistryNumber", "").strip()
    # A mixture's name is listed under each of its ingredients, and is none of them.
    mixtures = {name.text for name in chemical.iterfind("NameList/MixtureName")}
    names = [name for name in chemid_names(chemical) if name.strip()]
    if not names or not (registry_number or chemical.get("id")):
        return None
    identifier = f"CAS:{registry_number}" if registry_number else f"ChemIDplus:{chemical.get('id')}"
    synonyms = [(without_tags(name), NameKind.SYNONYM) for name in names[1:] if name not in mixtures]
    return Entry(identifier, without_tags(names[0]), CHEMICAL, synonyms)
