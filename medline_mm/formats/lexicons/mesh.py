"""MeSH's descriptors and supplementary records, in NLM's XML."""

from lxml import etree

from medline_mm.formats.lexicons.entries import ACTION, MAPPED_TO, OTHER, Entry, NameKind
from medline_mm.text.labels import CHEMICAL, DISEASE

RECORDS = {"DescriptorRecordSet": "DescriptorRecord", "SupplementalRecordSet": "SupplementalRecord"}
TERMS = "Courtesy of the U.S. National Library of Medicine, under its terms for MeSH"
_DISEASE_TREES = ("C", "F03")
_CLASSES = {"1": CHEMICAL, "3": DISEASE}
_STEPS = {"PharmacologicalActionList": ACTION, "HeadingMappedToList": MAPPED_TO}


def mesh_entry(record: etree._Element) -> Entry | None:
    """A descriptor's place in the trees is in `trees`. Its parents are known once all have been read."""
    fields = {child.tag: child for child in record}
    kind = record.tag.removesuffix("Record") if record.tag == "DescriptorRecord" else record.tag
    if not (identifier := record.findtext(f"{kind}UI", "").strip()):
        return None
    entry = Entry(f"MESH:{identifier}", record.findtext(f"{kind}Name/String", "").strip(), None)
    entry.trees = [tree.text for tree in fields.get("TreeNumberList", ()) if tree.text]
    if entry.trees:
        entry.label = _label(entry.trees)
    elif kind != "Descriptor":  # one that is in no tree is a check tag, such as Male
        entry.label = _CLASSES.get(record.get("SCRClass", "1"), OTHER)
    for tag, step in _STEPS.items():
        for heading in fields[tag].iter("DescriptorUI") if tag in fields else ():
            entry.parents.append((f"MESH:{(heading.text or '').strip(' *')}", step))
    for concept in fields.get("ConceptList", ()):
        usual = NameKind.RELATED if concept.get("PreferredConceptYN") == "N" else NameKind.SYNONYM
        for term in concept.iter("Term"):
            name_kind = NameKind.BRAND if term.get("LexicalTag") == "TRD" else usual
            if (name := term.findtext("String", "").strip()) and name != entry.name:
                entry.synonyms.append((name, name_kind))
    return entry


def _label(trees: list[str]) -> str:
    if any(tree.startswith("D") for tree in trees):
        return CHEMICAL
    return DISEASE if any(tree.startswith(_DISEASE_TREES) for tree in trees) else OTHER
