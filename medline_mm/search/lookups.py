"""The questions that expanding a name asks of a run."""

from collections.abc import Collection, Iterable, Sequence
from typing import Any

import duckdb
import pyarrow as pa

from medline_mm.concepts.forms import acid_of
from medline_mm.concepts.lexicon.linker import SAME_SUBSTANCE, Linker
from medline_mm.names.spelling import case_agrees, other_number, sieves, spelling_key
from medline_mm.store.layout import LEXICON
from medline_mm.store.lexicon import stored_lexicon
from medline_mm.store.run_folder import RunFolder
from medline_mm.text.document import Link

# More keys than this in one pattern would overrun the memory that RE2 allows itself.
KEYS_PER_SIEVE = 40

_SIFTED = """
    SELECT DISTINCT name FROM (
        SELECT name FROM names UNION ALL SELECT definition FROM acronyms WHERE score IS NOT NULL
    )
    WHERE CASE WHEN strlen(name) = length(name) THEN regexp_full_match(lower(name), ?)
               ELSE regexp_full_match(lower(name), ?) END
"""
_OCCURRENCES = """
    CREATE OR REPLACE TEMP TABLE occurrences AS SELECT DISTINCT pmid, place FROM (
        SELECT pmid, name FROM mentions
        UNION ALL SELECT pmid, definition FROM definitions
        UNION ALL SELECT pmid, acronym FROM definitions
    ) JOIN wanted USING (name)
"""


class RunSearch:
    def __init__(self, run: RunFolder, connection: duckdb.DuckDBPyConnection) -> None:
        self._run, self._connection = run, connection

    def _rows(self, sql: str, *parameters: object) -> list[tuple[Any, ...]]:
        return self._connection.execute(sql, parameters).fetchall()

    def spelled_like(self, names: Iterable[str]) -> dict[str, str]:
        """The run's names and definitions that are a spelling or plural of one of these, and of which."""
        sought: dict[str, str] = {}
        for name in names:
            key = spelling_key(name)
            sought |= {form: name for form in (key, *other_number(key)) if form not in sought}
        keys, found = list(sought), {}
        for first in range(0, len(keys), KEYS_PER_SIEVE):
            for (name,) in self._rows(_SIFTED, *sieves(keys[first : first + KEYS_PER_SIEVE])):
                like = sought.get(spelling_key(name))
                if like and case_agrees(name, like):
                    found[name] = like
        return dict(sorted(found.items()))

    def definitions_of(self, acronym: str) -> list[tuple[Any, ...]]:
        """Acronym, definition, its group's canonical spelling, its count and whether it is a chemical's."""
        sql = """
            SELECT a.acronym, a.definition,
                   coalesce(min(v.canonical) FILTER (v.caution IS NULL), a.definition),
                   a.definitions, a.score IS NOT NULL
            FROM (FROM acronyms WHERE lower(acronym) = lower(?)) a
            LEFT JOIN variants v ON v.acronym = a.acronym AND lower(v.variant) = lower(a.definition)
            GROUP BY a.acronym, a.definition, a.definitions, a.score ORDER BY 4 DESC, 2, 1
        """
        return self._rows(sql, acronym)

    def documents_of(self, name: str) -> int:
        """In this very case."""
        return self._rows("SELECT coalesce(max(documents), 0) FROM names WHERE name = ?", name)[0][0]

    def acronyms_of(self, names: Collection[str]) -> list[str]:
        sql = "SELECT DISTINCT acronym FROM acronyms WHERE definition IN (SELECT unnest(?)) ORDER BY 1"
        return [acronym for (acronym,) in self._rows(sql, list(names))]

    def grouped_with(self, names: Collection[str]) -> list[str]:
        sql = """
            SELECT DISTINCT variant FROM variants SEMI JOIN (
                FROM variants WHERE lower(variant) IN (SELECT lower(unnest(?)))
            ) USING (acronym, canonical) ORDER BY 1
        """
        return [variant for (variant,) in self._rows(sql, list(names))]

    def sure_links(self, name: str) -> list[Link]:
        """Those that the run's lexicons give the name beyond doubt, whether or not the run has it."""
        key = spelling_key(name)
        self._run.finished_manifest([LEXICON])
        keys = [key, *other_number(key), spelling_key(acid_of(name) or name)]
        return [
            link
            for path in self._run.parts(LEXICON).values()
            for link in Linker(stored_lexicon(self._run, path, keys)).link(name)
            if link.method in SAME_SUBSTANCE and not link.ambiguous
        ]

    def linked_to(self, links: list[Link]) -> list[tuple[Any, ...]]:
        """Name, identifier, method and ambiguity, the surest link of a name first."""
        sql = """
            SELECT name, identifier, method, ambiguous FROM links
            WHERE concat(lexicon, chr(9), identifier) IN (SELECT unnest(?))
            ORDER BY ambiguous, NOT list_contains(?, method), name, identifier
        """
        identifiers = [f"{link.lexicon}\t{link.identifier}" for link in links]
        return self._rows(sql, identifiers, list(SAME_SUBSTANCE)) if identifiers else []

    def gather_citations(self, groups: Sequence[Sequence[str]]) -> dict[int, int]:
        """How many citations have each group of names, by the group's place."""
        rows = [{"name": name, "place": place} for place, names in enumerate(groups) for name in names]
        self._connection.register("wanted", pa.Table.from_pylist(rows))
        self._rows(_OCCURRENCES)
        return dict(self._rows("SELECT place, count(*) FROM occurrences GROUP BY place"))

    def added_citations(self, order: list[int]) -> dict[int, int]:
        """For the groups last gathered: the citations that each has and none before it in this order."""
        sql = """
            SELECT first, count(*) FROM (
                SELECT arg_min(place, list_position(?, place)) AS first FROM occurrences GROUP BY pmid
            ) GROUP BY first
        """
        return dict(self._rows(sql, order))
