"""A run's unlinked chemical names, grouped into the substances that no concept stands for."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from scipy.cluster.hierarchy import DisjointSet

from medline_mm.discovery import name_forms as forms
from medline_mm.discovery.known import Known
from medline_mm.names.spelling import spelling_key
from medline_mm.store.querying.database import Database
from medline_mm.store.querying.sql_files import read_sql

Row = dict[str, Any]

# Patterns for the words around a mention, which stands as " | ".
INTRODUCED = (
    r"\b(?:novel|new|first-in-class|newly|undescribed|unreported|unprecedented|investigational|next-generation)\b"
    r"|\b(?:named|designated|termed|discovery of|we (?:have "
    r")?(?:synthesi[sz]ed|designed|discovered|developed|identified))\b"
    r"|\| [^|]{0,30}\bw(?:as|ere) (?:synthesi[sz]ed|designed|discovered)"
)
DESCRIBED = (
    r"inhibitor|agonist|modulator|degrader|activator|blocker|prodrug|small.molecule|antibody|candidate|analog|derivative"
    r"|compound|alkaloid|terpen|glycoside|saponin|lignan|polyketide|flavon|metabolite"
)
UNLIKE = (
    r"nano|catalys|electro|polymer|composite|framework|membrane|coating|adsor|alloy|strain|cultivar|cell "
    r"line|mutant"
    r"|mutation|isolate\b|decoction|formula|herbal|software|dataset|vaccine|regimen|transcription "
    r"factor|binding protein|phage|\bknown\b"
)
NUMBERED = r"\| +\((?:compound )?[0-9]{1,2}[a-z]?\)"  # as chemists number what they made or isolated
SCAFFOLD = (
    r"\| \)?(?: \([^()]*\))?[ -](?:deriv|analog|compounds|based|scaffold|hybrid|core|moiet|skeleton|series)"
    r"|(?:derivatives|analog(?:ue)?s|series|class) of (?:novel |new )?\s*\|"
)
_NAMING_ORDER = (
    forms.DRUG,
    forms.NATURAL_PRODUCT,
    forms.WORD,
    forms.CODE,
    forms.SYSTEMATIC,
    forms.PHRASE,
    forms.ACRONYM,
)


@dataclass
class Substance:
    names: list[Row]  # rows of sql/discovery/names.sql, with the one that it goes by first

    @property
    def name(self) -> str:
        return self.names[0]["name"]

    @property
    def structure(self) -> Row:
        return next((row for row in self.names if row["inchikey"]), self.names[0])

    @property
    def first_year(self) -> int | None:
        return min((row["first_year"] for row in self.names if row["first_year"]), default=None)

    def gathered(self, column: str) -> set[Any]:
        return {item for row in self.names for item in row[column]}

    @property
    def spellings(self) -> list[str]:
        return sorted({*(row["name"] for row in self.names), *self.gathered("written")} - {self.name})


def find_substances(database: Database, known: Known) -> Iterator[Substance]:
    """Leaves the temporary tables of sql/discovery/mentions.sql for `details`."""
    database.sql(read_sql("discovery/mentions"))
    cues = {
        "introduced": INTRODUCED,
        "described": DESCRIBED,
        "unlike": UNLIKE,
        "numbered": NUMBERED,
        "scaffold": SCAFFOLD,
    }
    columns, found = database.sql(read_sql("discovery/names"), cues)
    rows = {}
    for row in (dict(zip(columns, values, strict=True)) for values in found):
        row["form"] = forms.form_of(row["name"])
        if not forms.ruled_out(row["name"], bool(row["inchikey"])) and not _is_ion(row["smiles"]):
            rows[row["name"]] = row
    aliases = [one for one in database.rows(read_sql("discovery/aliases")) if _are_aliases(*one[:2])]
    aliased = {name for name, _, is_linked in aliases if is_linked}
    for group in _groups(rows, (one[:2] for one in aliases)):
        if not any(row["name"] in aliased or _is_known(row, known) for row in group):
            group.sort(key=lambda row: (_NAMING_ORDER.index(row["form"]), -row["mentions"], row["name"]))
            if group[0]["form"] != forms.ACRONYM and not all(row["is_other"] for row in group):
                yield Substance(group)


def _is_ion(smiles: str | None) -> bool:
    charges = re.findall(r"([+-])([0-9]?)\]", smiles or "")
    return sum(int(sign + (size or "1")) for sign, size in charges) != 0


def _are_aliases(name: str, alias: str) -> bool:
    """A code and a name. Brackets also hold examples and doses, so two names are not taken for one."""
    own = {forms.form_of(name), forms.form_of(alias)}
    return forms.CODE in own and forms.ACRONYM not in own and not forms.ruled_out(alias, False)


def _is_known(row: Row, known: Known) -> bool:
    if row["form"] == forms.ACRONYM:
        return False
    if row["inchikey"]:
        return known.has_structure(row["inchikey"]) or known.has_name(row["name"])
    return known.has_name(row["name"]) or (not row["is_introduced"] and known.misspells(row["name"]))


def _groups(rows: dict[str, Row], aliases: Iterable[tuple[str, ...]]) -> list[list[Row]]:
    sets, firsts = DisjointSet(rows), {}  # type: ignore[var-annotated]
    for name, row in rows.items():
        for key in filter(None, (spelling_key(name), row["inchikey"])):
            sets.merge(name, firsts.setdefault(key, name))
    for name, alias in aliases:
        if name in rows and alias in rows:
            sets.merge(name, alias)
    groups = defaultdict(list)
    for name, row in rows.items():
        groups[sets[name]].append(row)
    return list(groups.values())
