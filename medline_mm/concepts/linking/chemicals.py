"""The names that a chemical's symbol, ion, isotope or stereoisomer may be listed under."""

import re
import unicodedata
from collections.abc import Iterator

from medline_mm.concepts.forms import formula_in_words, related_forms


def _pairs(listing: str) -> dict[str, str]:
    return dict(pair.split(maxsplit=1) for pair in listing.split(","))


ELEMENTS = _pairs(
    """H hydrogen, He helium, Li lithium, Be beryllium, B boron, C carbon, N nitrogen, O oxygen, F fluorine,
    Ne neon, Na sodium, Mg magnesium, Al aluminum, Si silicon, P phosphorus, S sulfur, Cl chlorine, Ar argon,
    K potassium, Ca calcium, Sc scandium, Ti titanium, V vanadium, Cr chromium, Mn manganese, Fe iron,
    Co cobalt, Ni nickel, Cu copper, Zn zinc, Ga gallium, Ge germanium, As arsenic, Se selenium, Br bromine,
    Kr krypton, Rb rubidium, Sr strontium, Y yttrium, Zr zirconium, Nb niobium, Mo molybdenum, Tc technetium,
    Ru ruthenium, Rh rhodium, Pd palladium, Ag silver, Cd cadmium, In indium, Sn tin, Sb antimony,
    Te tellurium, I iodine, Xe xenon, Cs cesium, Ba barium, La lanthanum, Ce cerium, Pr praseodymium,
    Nd neodymium, Sm samarium, Eu europium, Gd gadolinium, Tb terbium, Dy dysprosium, Ho holmium, Er erbium,
    Tm thulium, Yb ytterbium, Lu lutetium, Hf hafnium, Ta tantalum, W tungsten, Re rhenium, Os osmium,
    Ir iridium, Pt platinum, Au gold, Hg mercury, Tl thallium, Pb lead, Bi bismuth, Po polonium, Rn radon,
    Ra radium, Th thorium, U uranium, Np neptunium, Pu plutonium, Am americium"""
)
AMINO_ACIDS = _pairs(
    """Ala alanine, Arg arginine, Asn asparagine, Asp aspartic acid, Cys cysteine, Gln glutamine,
    Glu glutamic acid, Gly glycine, His histidine, Ile isoleucine, Leu leucine, Lys lysine, Met methionine,
    Phe phenylalanine, Pro proline, Ser serine, Thr threonine, Trp tryptophan, Tyr tyrosine, Val valine"""
)
# Formulas whose names do not follow from their parts.
_NAMED = _pairs(
    """Fe3O4 ferrosoferric oxide, Fe2O3 ferric oxide, FeCl3 ferric chloride, FeSO4 ferrous sulfate,
    HgCl2 mercuric chloride, Al2O3 aluminum oxide, CeO2 ceric oxide, ZrO2 zirconium oxide,
    MnO2 manganese dioxide, MoS2 molybdenum disulfide, H+ protons, Cl- chlorides, F- fluorides, I- iodides,
    Br- bromides, O2- superoxides, HCO3- bicarbonates, HCO3 bicarbonates, NO3- nitrates, NO2- nitrites,
    NH4+ ammonium compounds, 3H tritium, 2H deuterium, D2O deuterium oxide, NaN3 sodium azide"""
)
_ELEMENT = f"({'|'.join(ELEMENTS)})"
_ION = re.compile(rf"{_ELEMENT}(?:[1-6]?\++|\+[1-6]|(?<=[a-z])(?:I{{1,3}}|IV|VI?))")
_ISOTOPE = re.compile(rf"([0-9]{{1,3}})m?-?{_ELEMENT}|{_ELEMENT}-([0-9]{{2,3}})m?")
_UNBRACKETED = str.maketrans("−", "-", "()[] ")
_STEREO = re.compile(
    r"(?i)(?:\((?:[+\-±]|\+/-|[rsdlez]|rs|dl)\)|d,l|dl|[dl]|rac|racemic|trans|cis)[- ](?=.{4})"
)
_TRAILER = re.compile(
    r"(?i)[- ](?:ions?|salts?|cations?|anions?|metal|molecules?|drugs?|agents?|compounds?|nanoparticles?)$"
)


def symbol_in_words(name: str) -> Iterator[str]:
    """What a symbol or a formula spells, the closest first. Case counts: Co is not CO."""
    if len(name) > 14:
        return
    symbol = unicodedata.normalize("NFKC", name).translate(_UNBRACKETED)
    if words := _NAMED.get(symbol) or ELEMENTS.get(symbol) or AMINO_ACIDS.get(symbol):
        yield words
    elif ion := _ION.fullmatch(symbol):
        yield ELEMENTS[ion[1]]
    elif isotope := _ISOTOPE.fullmatch(symbol):
        element = ELEMENTS[isotope[2] or isotope[3]]
        yield from (f"{element}-{isotope[1] or isotope[4]}", element)
    elif words := formula_in_words(symbol):
        yield words


def close_relatives(name: str) -> Iterator[tuple[str, str]]:
    """Each name with its method, the closest first."""
    if (stereo := _STEREO.match(name)) and name[: stereo.end()].lower().strip("-") in ("dl", "d,l", "l"):
        yield "spelling", name[stereo.end() :]
    elif stereo:
        yield "broader", name[stereo.end() :]
    if (of_agents := re.sub(r"(?i)(?<=[ -])(?:drug|medication|compound)s?$", "agents", name)) != name:
        yield "spelling", of_agents
    if (bare := _TRAILER.sub("", name)) != name:
        yield from (("spelling", words) for words in (*symbol_in_words(bare), bare))
    if valence := re.fullmatch(r"([A-Za-z]{3,}) ?\([IV]{1,3}\)", name):
        yield "formula", valence[1]
    yield from related_forms(name)
    if name.endswith((" extract", " extracts")):
        yield "broader", "plant extracts"
