"""Subscripts and superscripts that were copied with spaces around them: "H 2 O 2", "Ca 2+" and "18 F-FDG"."""

import re

from medline_mm.text.cleaning.rule import Rule

_METALS = (
    "Li|Be|Na|Mg|Al|Si|Ca|Sc|Ti|Cr|Mn|Fe|Co|Ni|Cu|Zn|Ga|Ge|Rb|Sr|Zr|Nb|Mo|Tc|Ru|Rh|Pd|Ag|Cd|Sn|Sb|Cs|Ba|La|Ce"
    "|Pr|Nd|Sm|Eu|Gd|Tb|Dy|Ho|Er|Tm|Yb|Lu|Hf|Ta|Re|Ir|Pt|Au|Hg|Tl|Pb|Bi|Ra|Th"
)
_SYMBOL = f"(?:{_METALS}|Cl|Br|Se|Te|[BCFHIKNOPSVWY])"
_SYMBOLS = f"{_SYMBOL}{{1,5}}"
_GROUP = rf"(?:\((?:{_SYMBOL}(?: ?[2-9] ?)?){{1,4}}\))"
# A number before one of these is an amount, as in "NaCl 5 mM" and "NO 3 days later".
_UNITS = (
    "(?:[mµμnpk]?(?:M|g|l|L|m|mol|Pa|Gy)|N|U|IU|mEq|cm|ppm|h|hrs?|min|s|sec|d|wk|mo|times|fold|of|out|per"
    "|(?:hour|minute|second|day|week|month|year|patient|case)s?)"
)
_WHOLE_NUMBER = rf"(?![\w%°/]|[.,:\-–][0-9]| ?[%°×±]| to [0-9]| {_UNITS}(?![\w-]))"
_CHARGE = r"(?:[2-6][+\-−–]|[+−])(?![\w+])"
_END = r"(?: (?=-\w|[),.;\]](?!\d)))?"

_PART = f"(?:{_SYMBOLS}{_GROUP}?|{_GROUP})"
_COUNT = "(?:[1-9]|1[0-2]|(?<=[CH] )[1-9][0-9])"
# A lone N after a number is a normality, as in "HCl 1 N".
_CHAIN = (
    rf"(?:{_PART} {_COUNT} (?!N(?!\w| [0-9]))){{1,9}}{_PART}"
    rf"(?: {_COUNT}{_WHOLE_NUMBER})?(?: {_CHARGE})?(?!\w)"
)
_ONE_SUBSCRIPT = (
    rf"(?:{_SYMBOL}{{0,4}}(?:Cl|Br|Se|[OH])|{_SYMBOLS}{_GROUP}|(?:{_METALS})[FINS]|[BCS]F|N)"
    rf" [2-6]{_WHOLE_NUMBER}(?!(?<!O .)-\w)(?: {_CHARGE})?"
)
_ION = rf"(?:{_METALS}|[OSV]) [2-6][+−](?![\w+])|(?:Li|Na|Cs|Rb|Ag|Cu|Cl|NADP?|[HK]) [+−](?![\w+]| [A-Z0-9])"
_VITAMIN = (
    r"(?:[Vv]itamins? [BDK]|[Pp]rostaglandins? [A-J]|[Aa]flatoxins? [BGM]|PG[A-J])"
    rf" (?:12|[1-6]){_WHOLE_NUMBER}"
)
# "18 F" may be a count of women and "13 C" a temperature, so what follows has to show that it is a label.
_LIGHT_ISOTOPES = (
    "1 H|2 H|3 H|11 C|13 C|14 C|15 N|15 O|17 O|18 O|18 F|19 F|31 P|32 P|35 S|90 Y|1(?:2[345]|31) I"
)
_HEAVY_ISOTOPES = (
    "99m? Tc|6[78] Ga|177 Lu|111 In|6[47] Cu|89 Zr|22[36] Ra|225 Ac|51 Cr|5[59] Fe|(?:57|60) Co|13[47] Cs"
    "|90 Sr|201 Tl|45 Ca|86 Rb|153 Sm|18[68] Re|210 P[bo]|222 Rn|129 Xe|23 Na"
)
_ISOTOPE = (
    rf"(?:(?<=\[) )?(?:(?:{_LIGHT_ISOTOPES})(?=[\-\]]| NMR| MRS| PET| label)|(?:{_HEAVY_ISOTOPES})(?!\w))"
)


def _closed_up(formula: re.Match[str]) -> str:
    word = formula["word"] or ""
    return word + formula[0].removeprefix(word).replace(" ", "")


SUBSCRIPTS = Rule.of(
    rf"\b(?:{_SYMBOLS}|NADP?) (?:[1-9][0-9]? [A-Z(]|[2-6](?:[^0-9.]|\.[^0-9]|\.?$)|[+−])"
    rf"|{_GROUP} [1-9]|(?:ins? |PG)[A-M] [1-6]"
    rf"|\b(?:{_LIGHT_ISOTOPES})(?:[\-\]]| NMR| MRS| PET| label)|\b(?:{_HEAVY_ISOTOPES})\b",
    rf"(?<![\w.])(?=[A-Z0-9( ]|vit|pro|afl)"
    rf"(?:(?:{_CHAIN}|{_ONE_SUBSCRIPT}|{_ION}|(?=(?P<word>[A-Za-z]{{7,}} ))?{_VITAMIN}){_END}|{_ISOTOPE})",
    _closed_up,
)
