"""Other forms under which a lexicon may list a name: spelled out, as the acid, with or without its salt."""

import re
from collections.abc import Iterator

from medline_mm.names.spelling import spelled_out, spelling_key


def _pairs(listing: str) -> dict[str, str]:
    return dict(pair.split(" ", 1) for pair in listing.split(", "))


# Symbols that are more often words or other abbreviations (As, In, He, I, U) are left out.
_METALS = _pairs(
    "Li lithium, Na sodium, K potassium, Rb rubidium, Cs cesium, Mg magnesium, Ca calcium, Sr strontium, "
    "Ba barium, Al aluminum, Cr chromium, Mn manganese, Fe iron, Co cobalt, Ni nickel, Cu copper, Zn zinc, "
    "Ag silver, Cd cadmium, Hg mercury, Pb lead, Pt platinum, Au gold, Gd gadolinium, La lanthanum, "
    "Mo molybdenum, Ti titanium, Tl thallium, Ga gallium, Sn tin, Pd palladium, NH4 ammonium"
)
_ANIONS = _pairs(
    "F fluoride, Cl chloride, Br bromide, I iodide, OH hydroxide, O oxide, S sulfide, CN cyanide, N3 azide, "
    "SO4 sulfate, NO3 nitrate, NO2 nitrite, CO3 carbonate, HCO3 bicarbonate, PO4 phosphate, Ac acetate"
)
_FORMULAS = _METALS | _pairs(
    "Se selenium, Si silicon, Cl chlorine, Br bromine, Xe xenon, H2 hydrogen, N2 nitrogen, O2 oxygen, "
    "O3 ozone, H2O water, H2O2 hydrogen peroxide, H2S hydrogen sulfide, NO nitric oxide, N2O nitrous oxide, "
    "NO2 nitrogen dioxide, NH3 ammonia, CO carbon monoxide, CO2 carbon dioxide, SO2 sulfur dioxide, "
    "CH4 methane, CCl4 carbon tetrachloride, CS2 carbon disulfide, HCl hydrochloric acid, "
    "H2SO4 sulfuric acid, HNO3 nitric acid, TiO2 titanium dioxide, SiO2 silicon dioxide, EtOH ethanol, "
    "MeOH methanol"
)
# Salts that go by valence (FeCl2 and FeCl3 are not one "iron chloride"), and mere look-alikes of a formula.
_NOT_SPELLED_OUT = ("Fe", "Cr", "Mn", "Hg", "Sn", "Ti", "Tl", "Pt", "Au", "Mo", "Cu2", "KO", "KS")
_METAL = f"({'|'.join(_METALS)})"
_ION = re.compile(rf"{_METAL}[1-3]?\++")
_SALT_FORMULA = re.compile(rf"{_METAL}[23]?({'|'.join(_ANIONS)})(?:(?<![OS])[23])?")
_NO_BRACKETS = str.maketrans("₂₃₄²³⁺", "23423+", "()[] ")

_USUAL_SALTS = ("hydrochloride", "sodium", "sulfate", "maleate", "mesylate", "bromide", "tartrate", "citrate")
# Acetates and phosphates are as often esters, which are other substances.
_COUNTER_IONS = (
    "(?:di)?hydrochloride|hcl|hydrobromide|(?:di)?sodium|potassium|calcium|sulfate|sulphate|maleate|"
    "mes[yi]late|besylate|tosylate|(?:bi)?tartrate|citrate|fumarate|bromide|(?:mono|di|tri)?hydrate"
)
_AFTER_DRUG = re.compile(rf"(.{{4,}}(?:[ia]ne?|ol|il|[oe]ne|ion|ac|am|[ai]te|ide|pium)) (?:{_COUNTER_IONS})")
_BEFORE_ANION = re.compile(r"(?:di)?(?:sodium|potassium) (.{9,})")
_INORGANIC = re.compile(
    r"(?:phosph|sulf|sulph|chlor|brom|iod|fluor|carbon|nitr|chrom|cyan|ox|selen|arsen|mangan)(?:ate|ite|ide)$"
)
_LABEL = re.compile(
    r"[\[(]?\(?(?:[23]\)?h|1[134]\)?c|15n|18\)?f|32p|35s|1(?:2[35]|31)\)?i)[\])]?[- ]*(?=[a-z(])(.{5,})"
)


def formula_in_words(name: str) -> str | None:
    formula = name.translate(_NO_BRACKETS)
    if formula in _FORMULAS:
        return _FORMULAS[formula]
    if ion := _ION.fullmatch(formula):
        return _METALS[ion[1]]
    if (salt := _SALT_FORMULA.fullmatch(formula)) and not formula.startswith(_NOT_SPELLED_OUT):
        return f"{_METALS[salt[1]]} {_ANIONS[salt[2]]}"
    return None


def related_forms(name: str) -> Iterator[tuple[str, str]]:
    """Each form with its method, the closest first."""
    if len(name) < 12 and (words := formula_in_words(name)):
        yield "formula", words
    name = spelled_out(name)
    if len(name) > 6 and name.endswith(("azol", "azole", "in", "ine", "amid", "amide")):
        yield "spelling", name[:-1] if name.endswith("e") else f"{name}e"
    if labelled := _LABEL.fullmatch(name):
        yield "isotope", labelled[1]
    salt = _AFTER_DRUG.fullmatch(name) or _BEFORE_ANION.fullmatch(name)
    if salt and not _INORGANIC.search(salt[1]):
        yield "salt", salt[1]
        if acid := acid_of(salt[1]):
            yield "salt", acid


def salt_keys(name: str) -> list[str]:
    """MeSH lists some drugs only as a salt: raloxifene as `Raloxifene Hydrochloride`."""
    key = spelling_key(name) if name.isalpha() else ""
    is_drug_like = len(key) > 6 and not key.endswith(("yl", "ium", "ic", "ous", "gen"))
    return [key + salt for salt in _USUAL_SALTS] if is_drug_like else []


def uninverted(name: str) -> str | None:
    """`Contraceptives, Oral` in the order of running text."""
    head, comma, tail = name.partition(", ")
    if not comma or not re.fullmatch(r"[A-Za-z][A-Za-z ,-]*[A-Za-z]", tail):
        return None
    return " ".join([*reversed(tail.split(", ")), head])


def acid_of(anion: str) -> str | None:
    return f"{anion[:-3]}ic acid" if anion.lower().endswith("ate") and len(anion) > 4 else None
