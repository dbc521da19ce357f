"""What the form of a name says: that it names no one new compound, or how likely it is to."""

import re

SYSTEMATIC, CODE, DRUG, NATURAL_PRODUCT, WORD, PHRASE, ACRONYM = FORMS = (
    "systematic name",
    "code",
    "drug name",
    "natural product",
    "word",
    "phrase",
    "acronym",
)

_ELEMENT = (
    "(?:A[cglmrstu]|B[aeikr]?|C[adeflmorsu]?|Dy?|E[ru]|F[er]?|G[ade]|H[efgo]?|I[nr]?|Kr?|L[aiu]|M[gno]|N[abdeip]?"
    "|Os?|P[abdmortu]?|R[abehnu]|S[bceimnr]?|T[abcehilm]|U|V|W|Xe|Yb?|Z[nr])"
)
_METAL = (
    "(?:A[glu]|B[ai]|C[adeorsu]|Eu|Fe|G[ade]|H[fg]|I[nr]|L[ai]|M[gno]|N[abdi]|P[bdt]|R[ehu]|S[beinr]|T[aei]"
    "|Z[nr])"
)
_IN_FORMULA = rf"(?:{_ELEMENT}|Ph|Me|Et|Bu|Ac|[MRXLxyzn0-9.·•⋅:=≡()\[\]{{}} δ₀-₉+-])"
_CLASS_WORDS = """
    inhibitor agonist antagonist blocker agent drug compound derivative analog analogue metabolite extract oil
    vaccine antibody complex salt species product polymer conjugate ligand dye medicine decoction formula
    injection capsule granule tablet alkaloid flavonoid glycoside saponin steroid lipid peptide protein
    hormone polysaccharide group moiety residue radical ion cation anion bond ring scaffold hybrid fraction
"""
ISOTOPE, ION, MATERIAL, LIST, CLASS, FRAGMENT = "isotope", "ion", "material", "list", "class", "fragment"
_NOT_ONE_COMPOUND = [
    (
        ISOTOPE,
        rf"^\(?[0-9]{{2,3}}m?\)? ?(?![RSEZH][,)-]){_ELEMENT}(?![a-z])|^3H(?:-?[A-Z]|$)|^δ[0-9D]",
    ),  # 99mTc
    (ISOTOPE, rf"\[[0-9,U-]*\(?[0-9]+m?\)?{_ELEMENT}[0-9]?\]"),  # [14C]urea
    (ISOTOPE, r"(?i)um-[0-9]{2,3}m?\b|label+ed|tritiated|deuterated"),
    (ION, r"(?i)[+⁺⁻]\)?$|[0-9)]-\)?$|\((?:i{1,3}|iv|vi{0,2}|[0-9]?[+-])\)$"),  # Ca2+, copper(II)
    (MATERIAL, rf"^(?![A-Z]{{1,5}}[- ]?[0-9]{{3}}){_IN_FORMULA}++$"),  # Fe3O4, but not CP-690550
    (MATERIAL, rf"[@/](?![+-])|\b{_METAL}(?:[0-9.]|-?[A-Z]|\b)"),  # Ag@SiO2, Cu-doped
    (MATERIAL, r"(?i)nano|\bpoly(?!.* [A-Z]$)|graph[ey]ne|zeolit|perovskit|hydrogel"),
    (MATERIAL, r"\b(?:MOF|COF|ZIF|MIL|UiO|PEG|PLGA|NP|QD)s?(?![a-z])"),
    (LIST, r"\b(?:and|or|of|with|in|to|for)\b|, |;|\+(?![)/])"),
    (CLASS, rf"(?i)\b(?:{'|'.join(_CLASS_WORDS.split())})$|(?:oid|terpene|fatty acid|amino acid)$|^organo"),
    (
        CLASS,
        r"(?i)(?<![a-z])(?:hetero)?(?:ar|alk|ac|alken|alkyn)yl|alkoxy|substituted|based|containing|derived",
    ),
    (CLASS, r"(?<![aiuo])s(?: [A-Z]\W[A-Z])?$"),  # a plural
    (FRAGMENT, r"(?:yl|ylidene|oxy|ino|ido|hydro|chloro|fluoro|bromo|nitro|thio|oxo)$|^-|-$"),
    (FRAGMENT, r"(?:ic|ous|ated|ation|ase|(?<!chr)ome|ing)$|^[A-Z][a-z]{2}-?[0-9]+$"),  # phenolic, Ser473
]
_RULES = [(reason, re.compile(pattern)) for reason, pattern in _NOT_ONE_COMPOUND]
_CODE = re.compile(
    r"(?!CID|GSE|LOC|NCT|ZINC|CHEMBL|PCB|BDE)[A-Z][A-Za-z]{0,5}[- "
    r"]?[0-9]{2,}[A-Za-z]{0,2}(?:-[0-9]+[A-Za-z]?)*"
)
_DRUG_STEM = re.compile(
    r"(?i)[a-z]{3}(?:mab|nib|ciclib|lisib|parib|stat|vir|gliflozin|gliptin|glutide|sertib|toclax|degib|rasib|zomib|prazan"
    r"|pant|lukast|sentan|xaban|fexor|cept|siran|rsen|limod|milast|cycline|oxacin|conazole|platin|caftor|domide|tecan)\b"
)
_NATURAL = re.compile(r"[A-Za-z)-]{5,}(?:in|ine|ide|one|ol|ate|ene|an|al|ane|ic acid) [A-Z][0-9]?")
_LOCANT = re.compile(r"(?:^|[-(\[,])(?:[0-9]+[a-zαβRSEZH]?|[NOS])['′]*[-,]")


def ruled_out(name: str, has_structure: bool) -> str | None:
    """What the name is, if it is not that of one compound."""
    if _DRUG_STEM.search(name) and name.isalpha():
        return None
    reasons = (reason for reason, rule in _RULES if rule.search(name))
    return next((reason for reason in reasons if not has_structure or reason in (ISOTOPE, ION)), None)


def form_of(name: str) -> str:
    if _CODE.fullmatch(name) and len(name) > 4:
        return CODE
    if not re.search("[a-z]{4}", name):
        return ACRONYM
    if _NATURAL.fullmatch(name):
        return NATURAL_PRODUCT
    if _LOCANT.search(name):
        return SYSTEMATIC
    if _DRUG_STEM.search(name) and name.count(" ") <= 1:
        return DRUG
    return WORD if name.removesuffix(" acid").isalpha() else PHRASE
