"""Drawing names and mentions from a run, for a person to judge.

Names are drawn evenly within each score band, as in Wren (2006). Such a draw mostly misses the few names
that hold most mentions, so precision per mention has a draw of its own: evenly from all mentions.

Each draw takes the items with the lowest seeded MD5. That does not depend on the order or the split of the
files, and DuckDB holds only the lowest so far.
"""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import pyarrow as pa
from duckdb import DuckDBPyConnection

from medline_mm.support.errors import InputError
from medline_mm.text.excerpts import Sentence, sentence_around

PAPER_EDGES = (1, 2, 5, 10)
MAX_ROWS = 100_000
NAMES = "names"
PROBABILITY_EDGES = (0.5, 0.8, 0.95)
# What can be judged, as the rows of `mentions` would have it. A link's or a relation's name says all that is
# claimed.
SUBJECTS = {
    NAMES: "SELECT * FROM mentions",
    "links": """
        SELECT pmid, section, start_offset, end_offset, linked.label, min(score) AS score,
               linked.name || ' → ' || string_agg(concepts.name || ' (' || identifier || ')', ', '
               ORDER BY identifier) AS name
        FROM mention_concepts AS linked JOIN concepts USING (identifier)
        GROUP BY pmid, section, start_offset, end_offset, linked.label, linked.name""",
    "relations": """
        SELECT pmid, section, start_offset, end_offset, verb AS label, score,
               subjects.name || ' ' || verb || ' ' || objects.name AS name
        FROM relations JOIN concepts AS subjects ON subjects.identifier = subject
        JOIN concepts AS objects ON objects.identifier = object""",
}

# Several relations may share their sentence and their verb, so their names must tell them apart.
_MENTION_KEY = """md5_number(concat_ws(
    ' ', $seed, pmid, section, start_offset, end_offset, label, CASE WHEN getvariable('is_shared') THEN name
    END
))"""
_MENTION = "(pmid, section, start_offset, end_offset, name, label)"


@dataclass(frozen=True)
class Plan:
    edges: Sequence[float] = PAPER_EDGES
    size: int = 100
    repeats: int = 3
    mentions: int = 300
    seed: int = 0
    subject: str = NAMES
    label: str | None = None  # to draw from one label only
    section: str | None = None  # or from one kind of section

    def __post_init__(self) -> None:
        if self.size < 1 or self.repeats < 1 or self.mentions < 0:
            raise InputError("--size and --repeats must be 1 or more, and --mentions 0 or more")
        if not self.edges or not all(low < high for low, high in pairwise(self.edges)):
            raise InputError("--bands must be rising scores, such as 1 2 5 10")
        if self.size * self.repeats * len(self.edges) + self.mentions > MAX_ROWS:
            raise InputError(f"that would draw more than {MAX_ROWS:,} rows, which is the limit")

    @property
    def bands(self) -> list[str]:
        """In words, since a spreadsheet takes `1-2` for a date."""
        edges = [f"{edge:.15g}" for edge in self.edges]
        return [f"below {edges[0]}", *map(" to ".join, pairwise(edges)), f"{edges[-1]} and above"]


class Pool(NamedTuple):
    drawn: int
    total: int


class Design(NamedTuple):
    """How many were drawn out of how many: names in each band that has any, and mentions."""

    bands: dict[str, Pool]
    mentions: Pool


class Place(NamedTuple):
    pmid: int
    section: str
    start: int
    end: int
    name: str
    label: str


class Role(NamedTuple):
    """Which draws a row counts in. A row that only the draw of mentions took has no band and no repeat."""

    band: str = ""
    repeat: int = 0
    as_mention: bool = False


class Sample(NamedTuple):
    design: Design
    roles: dict[Place, Role]  # shuffled, so that neither order nor stopping early favours a band


def draw(connection: DuckDBPyConnection, plan: Plan) -> Sample:
    connection.execute("SET VARIABLE is_shared = ?", [plan.subject == "relations"])
    connection.execute("SET VARIABLE label = ?", [plan.label])
    only = "WHERE lower(label) = lower(getvariable('label'))" if plan.label else ""
    totals = "SELECT name, label, max(score) AS score FROM judged GROUP BY ALL"
    connection.execute("SET VARIABLE section = ?", [plan.section])
    within = "WHERE list_contains(string_split(section, '.'), getvariable('section'))" if plan.section else ""
    connection.execute(
        f"CREATE OR REPLACE TEMPORARY VIEW judged AS FROM (FROM ({SUBJECTS[plan.subject]}) {within}) {only}"
    )
    connection.execute(
        f"CREATE OR REPLACE TEMPORARY VIEW judged_names AS "
        f"{f'FROM names {only}' if plan.subject == NAMES and not within else totals}"
    )
    bands, name_roles = _draw_names(connection, plan)
    roles = {
        place: name_roles[place.name, place.label]
        for place in _one_mention_each(connection, name_roles, plan)
    }
    mentions = _draw_mentions(connection, plan)
    for place in mentions:
        roles[place] = roles.get(place, Role())._replace(as_mention=True)
    [(total,)] = connection.sql("SELECT count(*) FROM judged").fetchall()
    order = sorted(roles, key=lambda place: hashlib.sha256(f"{plan.seed} {tuple(place)}".encode()).digest())
    return Sample(Design(bands, Pool(len(mentions), total)), {place: roles[place] for place in order})


def _draw_names(
    connection: DuckDBPyConnection, plan: Plan
) -> tuple[dict[str, Pool], dict[tuple[str, str], Role]]:
    band = " + ".join(f"(score >= ${index}::DOUBLE)::INTEGER" for index in range(3, len(plan.edges) + 3))
    found = connection.execute(
        f"""SELECT {band} AS band, count(*),
                min_by((name, label), md5_number(concat_ws(' ', $1, label, name)), $2)
            FROM judged_names GROUP BY band ORDER BY band""",
        [str(plan.seed), plan.size * plan.repeats, *plan.edges],
    ).fetchall()
    pools, bands = {}, plan.bands
    roles: dict[tuple[str, str], Role] = {}
    for index, total, names in found:
        pools[bands[index]] = Pool(len(names), total)
        roles |= {name: Role(bands[index], rank // plan.size + 1) for rank, name in enumerate(names)}
    return pools, roles


def _one_mention_each(
    connection: DuckDBPyConnection, names: dict[tuple[str, str], Role], plan: Plan
) -> list[Place]:
    columns = [pa.array([key[index] for key in names], pa.string()) for index in (0, 1)]
    connection.register("drawn_names", pa.table(columns, ["name", "label"]))
    found = connection.execute(
        f"""SELECT min_by({_MENTION}, {_MENTION_KEY})
            FROM judged SEMI JOIN drawn_names USING (name, label) GROUP BY name, label""",
        {"seed": str(plan.seed)},
    )
    return [Place(*place) for (place,) in found.fetchall()]


def _draw_mentions(connection: DuckDBPyConnection, plan: Plan) -> list[Place]:
    found = connection.execute(
        f"SELECT {_MENTION[1:-1]} FROM judged ORDER BY {_MENTION_KEY} LIMIT {plan.mentions:d}",
        {"seed": str(plan.seed)},
    )
    return [Place(*place) for place in found.fetchall()]


def sentences(connection: DuckDBPyConnection, sample: Sample) -> dict[Place, Sentence]:
    places: dict[int, list[Place]] = {}
    for place in sample.roles:
        places.setdefault(place.pmid, []).append(place)
    connection.register("drawn_pmids", pa.table({"pmid": pa.array(places, pa.int64())}))
    connection.execute(
        """FROM (UNPIVOT (SELECT pmid, title, abstract, vernacular_title FROM citations SEMI JOIN drawn_pmids
            USING (pmid))
        ON title, abstract, vernacular_title)
        UNION ALL SELECT pmid, section, text FROM passages SEMI JOIN drawn_pmids USING (pmid)"""
    )
    return {
        place: sentence_around(text, place.start, place.end)
        for pmid, section, text in iter(connection.fetchone, None)
        for place in places[pmid]
        if place.section == section
    }
