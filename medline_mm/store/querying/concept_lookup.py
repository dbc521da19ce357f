"""From what a user types to one of a run's concepts."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple

from medline_mm.formats.lexicons.entries import prefixed
from medline_mm.names.spelling import case_agrees, other_number, spelling_key
from medline_mm.support.errors import InputError

Rows = Callable[[str, Mapping[str, object]], Iterable[tuple[Any, ...]]]

# A name means one concept if that has this share of the name's mentions.
USUAL_SHARE = 0.9
MEANINGS_LISTED = 10

_BY_IDENTIFIER = """
    SELECT identifier, name, label, 0, documents, name FROM concepts
    WHERE identifier = $identifier OR $identifier = ANY(xrefs) ORDER BY identifier <> $identifier, identifier
    LIMIT 1"""
_BY_NAME = """
    SELECT identifier, concepts.name, label, names.mentions, concepts.documents, names.name
    FROM (SELECT * FROM concept_names WHERE key IN ($key, $other_key)) AS names
    JOIN concepts USING (identifier)"""


class Meaning(NamedTuple):
    identifier: str
    name: str
    label: str | None
    mentions: int  # under the name that was typed
    documents: int  # under any name

    def __str__(self) -> str:
        return f"{self.identifier} {self.name} ({self.label or 'no label'}, {self.documents:,} citations)"


def meanings_of(rows: Rows, typed: str) -> list[Meaning]:
    """The concepts with this identifier or name, the likeliest first. A rare use of a name is left out."""
    if found := list(rows(_BY_IDENTIFIER, {"identifier": prefixed(typed)})):
        return [Meaning(*found[0][:-1])]
    if not (key := spelling_key(typed)):
        return []
    found = list(rows(_BY_NAME, {"key": key, "other_key": next(iter(other_number(key)), key)}))
    # Each test is applied only if something passes it: Co is cobalt, but "tnf" need not be typed in capitals.
    tests: list[Callable[[tuple[Any, ...]], bool]] = [
        lambda row: spelling_key(row[-1]) == key,
        lambda row: case_agrees(typed, row[-1]),
        lambda row: row[2] != "gene" or row[-1] == typed or any(own[2] != "gene" for own in found),
    ]
    for test in tests:
        found = list(filter(test, found)) or found
    meanings: dict[str, Meaning] = {}
    for row in found:
        before = meanings[row[0]].mentions if row[0] in meanings else 0
        meanings[row[0]] = Meaning(*row[:-1])._replace(mentions=before + row[3])
    ranked = sorted(meanings.values(), key=lambda one: (-one.mentions, -one.documents, one.identifier))
    total = sum(one.mentions for one in ranked)
    if total and ranked[0].mentions >= USUAL_SHARE * total:
        return ranked[:1]
    preferred = [one for one in ranked if one.name.lower() == typed.lower()]
    return preferred if len(preferred) == 1 and len(typed) > 5 else ranked


def one_concept(meanings: list[Meaning], typed: str, label: str | None = None) -> Meaning | None:
    """`label` may choose among several."""
    meanings = [one for one in meanings if label and one.label == label.lower()] or meanings
    if len(meanings) > 1:
        listed = "; ".join(map(str, meanings[:MEANINGS_LISTED]))
        raise InputError(
            f"{typed!r:.80} has {len(meanings)} meanings here; give one of these identifiers: {listed}"
        )
    return meanings[0] if meanings else None


def nearest_name(rows: Rows, table: str, typed: str) -> str | None:
    """The name in `names` or `concept_names` that is spelled most like it."""
    query = f"""
        SELECT name FROM {table}
        WHERE abs(length(name) - length($typed)) <= 3 AND may_resemble(name, $typed)
        AND likeness(name, $typed) >= 0.3
        ORDER BY likeness(name, $typed) DESC, mentions DESC, name LIMIT 1"""
    return next((name for (name,) in rows(query, {"typed": typed[:200]})), None)
