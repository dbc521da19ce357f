"""The Greek and Latin pieces that French medical words are made of, without accents."""

import re

PREFIXES = """
    acro adeno adren amino angio anti arterio arthr auto bacteri bio brady bronch carcin cardi cephal cerebr
    cervic chimio chlor chol chondr chrom colo cortic crani cyst cyto dent derm dys echo electro embryo
    encephal endo endocrino entero epi erythr extra fibr gastr gingiv glomerul gluc glyc gyneco hemat hemi
    hemo hepat hetero histo homo hydr hyper hypo hyster ileo immun infra inter intra iso kerat laparo laryng
    leuc lip lymph macro mamm mening meta methyl micro mono myco myel myo naso necro neo nephr neur oculo
    odont oligo onco ophtalm ortho oste oto ovari oxy pancrea para patho peri pharmac pharyng phleb phosph
    photo physio pleur pneum poly post proct pseudo psych pulmon pyel radio recto retin retro rhin sarco
    scler sero spleno spondyl sulf tachy thermo thorac thromb thyr tox tracheo trans uretr uro vagin vaso
    vertebr vesic viro
"""
SUFFIXES = """
    algie amide amine ase asthenie ate azole blaste cardie cele centese cephalie cide cilline coque cytaire
    cyte derme dynie ectasie ectomie emie emique ene esthesie gene genese gramme graphie graphique iase iatre
    iatrie ide ine isme ite kinesie logie logique logue lyse lytique mab manie megalie metre metrie mycine
    oide ol ome one opie ose pathie penie pepsie pexie phage phagie phasie phile philie phobie phorese
    plasie plasme plastie plegie pnee poiese ptose rragie rraphie rrhee sclerose scope scopie spasme stase
    stenose stomie therapie thermie tome tomie tonie toxique trophie ure urie vir virus
"""

# Some of the word must remain, and the longest affix wins.
_PREFIX = re.compile(f"(?:{'|'.join(sorted(PREFIXES.split(), key=len, reverse=True))})(?=..)")
_SUFFIX = re.compile(f"(?<=..)({'|'.join(SUFFIXES.split())})s?$")


def prefix_of(word: str) -> str:
    return match[0] if (match := _PREFIX.match(word)) else ""


def suffix_of(word: str) -> str:
    return match[1] if (match := _SUFFIX.search(word)) else ""
