"""The queue: substances by the evidence that each is one specific compound, and new."""

import math
from collections.abc import Collection, Iterable
from typing import NamedTuple

from medline_mm.concepts.vocabulary.reader import Vocabulary
from medline_mm.discovery import name_forms as forms
from medline_mm.discovery.decisions import Decision, keys_of
from medline_mm.discovery.details import describe
from medline_mm.discovery.known import Known
from medline_mm.discovery.substances import Row, Substance, find_substances
from medline_mm.store.querying.database import Database

# Log-odds, set by reading the lists. No corpus says which compounds are new.
# A drug that has been given a name is mostly in the vocabulary already, under its code.
_FORMS = {
    forms.NATURAL_PRODUCT: 2.5,
    forms.SYSTEMATIC: 1.2,
    forms.DRUG: 1.0,
    forms.CODE: 0.4,
    forms.WORD: 0.0,
    forms.PHRASE: -1.5,
}
_CUES = {
    "is_introduced": 1.6,
    "is_numbered": 1.4,
    "is_described": 0.8,
    "is_in_title": 0.4,
    "is_scaffold": -4.0,
}
_BASE, _STRUCTURE, _UNLIKE, _MODEL_SCORE, _EACH_DECADE = -6.0, 1.5, -3.0, 3.0, -0.5
_LINKED_KEYS = """
    SELECT DISTINCT inchikey, identifier FROM structures JOIN concept_names USING (name)
    WHERE kind <> 'seen' ORDER BY ALL"""


class Wanted(NamedTuple):
    limit: int
    since: int | None = None  # the earliest first year
    sources: Collection[str] = ()  # the only input files that may mention it


def evidence(substance: Substance, this_year: int) -> float:
    """From 0 to 1, for ranking. It is no probability."""
    rows = substance.names
    mentions = sum(row["mentions"] for row in rows)
    odds = (
        _BASE
        + max(_FORMS.get(row["form"], -9) for row in rows)
        + _MODEL_SCORE * max(row["score"] for row in rows)
        + _STRUCTURE
        * (substance.structure["inchikey"] is not None and substance.structure["form"] == forms.SYSTEMATIC)
        + sum(weight for cue, weight in _CUES.items() if any(row[cue] for row in rows))
        + _UNLIKE * sum(row["unlike"] * row["mentions"] for row in rows) / mentions
        + 0.3 * math.log(min(mentions, 10))
        + _EACH_DECADE * min(this_year - (substance.first_year or this_year), 40) / 10
    )
    return round(1 / (1 + math.exp(-odds)), 4)


def queue_rows(
    database: Database, vocabulary: Vocabulary, decisions: Iterable[Decision], wanted: Wanted
) -> tuple[list[Row], int]:
    """The first rows, and how many there are."""
    known = Known(vocabulary, database.rows(_LINKED_KEYS))
    settled = {key for decision in decisions for key in decision.keys}
    [(this_year,)] = database.rows("SELECT coalesce(max(year), 0) FROM citations")
    ranked = sorted(
        (
            (evidence(substance, this_year), substance)
            for substance in find_substances(database, known)
            if (wanted.since is None or (substance.first_year or 0) >= wanted.since)
            and (not wanted.sources or substance.gathered("sources") <= set(wanted.sources))
            and settled.isdisjoint(
                keys_of([row["name"] for row in substance.names], substance.structure["inchikey"])
            )
        ),
        key=lambda pair: (-pair[0], pair[1].name),
    )
    return describe(database, known, ranked[: wanted.limit]), len(ranked)
