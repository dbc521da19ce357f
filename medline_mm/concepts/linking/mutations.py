"""One spelling for each way of writing a mutation, after HGVS: R882H and p.(Arg882His) are both p.R882H."""

import re

from medline_mm.concepts.linking.chemicals import AMINO_ACIDS

_LETTERS = dict(zip(AMINO_ACIDS, "ARNDCQEGHILKMFPSTWYV", strict=True))
_RESIDUES = {
    **{code.lower(): letter for code, letter in _LETTERS.items()},
    **{AMINO_ACIDS[code]: letter for code, letter in _LETTERS.items()},
    **{"aspartate": "D", "glutamate": "E"},
    **dict.fromkeys(("ter", "term", "stop", "x", "*"), "*"),
}
_SPELLED = "|".join(map(re.escape, sorted(_RESIDUES, key=len, reverse=True)))
_RESIDUE = rf"((?i:{_SPELLED})|[ACDEFGHIKLMNPQRSTVWY])"
_TO = r"(?:-*>|→|-+to-+| to |--+|/)"
_PLACE = r"((?:IVS[0-9]+|[-+*]?[0-9]+)(?:[-+][0-9]+)?)"
_AT = r"(?: (?:point |missense )?(?:substitution|mutation|change|transition|transversion))? (?:at|in) [a-z ]*"
_DBSNP = re.compile(r"(?i)rs[- #]?([0-9]+)")
_PREFIX = re.compile(r"([cgmnrp])\. ?")
_PROTEIN = re.compile(
    rf"{_RESIDUE}[- ]?([0-9]+)[- ]?(?:{_TO} ?)?(?:{_RESIDUE}|(?=fs|del|dup))((?:fs|del|dup)\S*)?"
)
_PROTEIN_IN_WORDS = re.compile(rf"{_RESIDUE} ?{_TO} ?{_RESIDUE}{_AT}([0-9]+)")
_DNA = re.compile(rf"{_PLACE} ?([ACGT]) ?{_TO} ?([ACGT])")
_DNA_AROUND = re.compile(rf"([ACGT]) ?{_PLACE} ?(?:{_TO} ?)?([ACGT])")
_DNA_IN_WORDS = re.compile(rf"([ACGT]) ?{_TO} ?([ACGT]){_AT}{_PLACE}")
_INDEL = re.compile(rf"{_PLACE}(?:[_-]{_PLACE})? ?(delins|del|ins|dup) ?([ACGT]+|[0-9]+)?")
_DELETED = re.compile(r"(?:Δ|[Dd]elta ?-?|del)([A-Z])([0-9]+)")


def dbsnp_identifier(name: str) -> str | None:
    return f"dbSNP:rs{int(number[1])}" if len(name) < 20 and (number := _DBSNP.fullmatch(name)) else None


def normal_change(name: str) -> str | None:
    """None if the name does not say both where and what."""
    if len(name) > 120:
        return None
    prefix = _PREFIX.match(name)
    level, text = (prefix[1], name[prefix.end() :]) if prefix else ("", name)
    text = re.sub(r"[()\[\]]", "", text).strip()
    # The letters A, C, G and T are amino acids too. G12C and A53T mean those, and C677T does not.
    level = level or ("p" if re.fullmatch(r"[ACGT][0-9]{1,2}[ACGT]", text) else "")
    return (
        (level != "p" and _in_dna(text, level or "c")) or (level in ("", "p") and _in_protein(text)) or None
    )


def _in_dna(text: str, level: str) -> str | None:
    if found := _DNA.fullmatch(text):
        return f"{level}.{found[1].lstrip('+')}{found[2]}>{found[3]}"
    if found := _DNA_AROUND.fullmatch(text):
        return f"{level}.{found[2].lstrip('+')}{found[1]}>{found[3]}"
    if found := _DNA_IN_WORDS.fullmatch(text):
        return f"{level}.{found[3].lstrip('+')}{found[1]}>{found[2]}"
    if found := _INDEL.fullmatch(text):
        inserted = found[4] or "" if "ins" in found[3] else ""
        return f"{level}.{'_'.join(filter(None, found.group(1, 2)))}{found[3]}{inserted}"
    return None


def _in_protein(text: str) -> str | None:
    def letter(residue: str | None) -> str:
        return _RESIDUES.get((residue or "").lower(), residue or "")

    if found := _PROTEIN.fullmatch(text):
        ending = re.sub(r"(?<=fs).*", "", found[4] or "")
        return f"p.{letter(found[1])}{found[2]}{ending or letter(found[3])}"
    if found := _PROTEIN_IN_WORDS.fullmatch(text):
        return f"p.{letter(found[1])}{found[3]}{letter(found[2])}"
    return f"p.{found[1]}{found[2]}del" if (found := _DELETED.fullmatch(text)) else None
