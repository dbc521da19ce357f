"""A name's other spellings, and the PubMed query that finds them all."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from rapidfuzz.distance import Indel
from starlette.exceptions import HTTPException

from medline_mm.concepts.lexicon.linker import SAME_SUBSTANCE
from medline_mm.concepts.vocabulary.keys import words_of
from medline_mm.names.caution import caution, is_another_name
from medline_mm.names.spelling import case_agrees, other_number, spelling_key
from medline_mm.search import expansion
from medline_mm.search.lookups import RunSearch
from medline_mm.search.syntax import text_words
from medline_mm.support.errors import InputError
from medline_mm.text.document import Link
from medline_mm.text.labels import CHEMICAL
from medline_mm.web.explore.catalog import search_keys
from medline_mm.web.explore.rows import Row, as_rows, ask
from medline_mm.web.explore.served_run import Reading


class CatalogSearch(RunSearch):
    """What `expand` asks of a folder, put to the catalog and to either engine."""

    def __init__(self, reading: Reading) -> None:
        self._reading, self._connection = reading, reading.memory_connection
        self._pmids: dict[int, set[int]] = {}
        if reading.folder:
            self._run = reading.folder

    def spelled_like(self, names: Iterable[str]) -> dict[str, str]:
        sought: dict[str, str] = {}
        keys = set()
        for name in names:
            key, [coarse] = spelling_key(name), search_keys([name])
            sought = dict.fromkeys([key, *other_number(key)], name) | sought
            keys |= {coarse, f"{coarse}s", coarse.removesuffix("s")}
        rows = ask(self._reading.memory, "keyed", keys=list(keys)) if keys else []
        likes = {row["name"]: sought.get(spelling_key(row["name"])) for row in rows}
        return {name: like for name, like in likes.items() if like and case_agrees(name, like)}

    def sure_links(self, name: str) -> list[Link]:
        if self._reading.folder:
            return super().sure_links(name)
        # Postgres has no lexicons, only the links of the names that the run has.
        rows = ask(self._reading.memory, "identifiers", names=[name])
        return [Link(**row) for row in rows if row["method"] in SAME_SUBSTANCE and not row["ambiguous"]]

    def gather_citations(self, groups: Sequence[Sequence[str]]) -> dict[int, int]:
        places = {name: place for place, names in enumerate(groups) for name in names}
        self._pmids = defaultdict(set)
        for row in ask(self._reading.database, "occurrences", names=list(places)) if places else []:
            self._pmids[places[row["name"]]].update(row["pmids"])
        return {place: len(pmids) for place, pmids in self._pmids.items()}

    def added_citations(self, order: list[int]) -> dict[int, int]:
        seen: set[int] = set()
        added = {}
        for place in order:
            added[place] = len(self._pmids[place] - seen)
            seen |= self._pmids[place]
        return added


class UncountedSearch(CatalogSearch):
    """Orders the spellings by the catalog's counts, which spares reading the run's large tables."""

    def gather_citations(self, groups: Sequence[Sequence[str]]) -> dict[int, int]:
        names = [name for group in groups for name in group]
        rows = ask(self._reading.memory, "uses", names=names) if names else []
        uses = {row["spelling"]: row["uses"] for row in rows}
        return {place: sum(uses.get(name, 0) for name in group) for place, group in enumerate(groups)}

    def added_citations(self, order: list[int]) -> dict[int, int]:
        return {}


def search_query(
    reading: Reading, name: str, syntax: str, cautioned: bool, meaning: int, counts: bool
) -> Row:
    """With `counts`, as `medline-mm expand` gives it."""
    search = CatalogSearch(reading) if counts else UncountedSearch(reading)
    try:
        found = expansion.expand_name(search, name, syntax, meaning)
    except InputError as error:
        raise HTTPException(422, str(error)) from error
    spellings = found.spellings
    terms = (term for term in found.block(name).terms if cautioned or term.is_wanted)
    return {
        "query": text_words(terms, syntax, reading.catalog.sections),
        "meanings": [one.name for one in found.meanings],
        "spellings": [
            row._asdict() | ({} if counts else {"citations": None, "added": None}) for row in spellings
        ],
    }


def variants(reading: Reading, name: str) -> list[Row]:
    """The name as otherwise typed, and the spellings that the variants job grouped with it or under it."""
    found: dict[str, Row] = {}
    [key] = search_keys([name])
    near = (row["name"] for row in ask(reading.memory, "near-keys", key=key))
    alike = [
        *CatalogSearch(reading).spelled_like([name]),
        *(other for other in near if _sounds(other) == _sounds(name)),
    ]
    for row in ask(reading.memory, "uses", names=alike) if alike else []:
        found.setdefault(row["spelling"].lower(), row | {"of": name})
    for row in as_rows(reading.memory.ask("variants", {"name": name})):
        of = row["canonical"] if row["acronym"].lower() == name.lower() else name
        if row["variant"].lower() != of.lower() and not is_another_name(of, row["variant"]):
            found.setdefault(
                row["variant"].lower(), {"spelling": row["variant"], "uses": row["definitions"], "of": of}
            )
    found.pop(name.lower(), None)
    return [
        row
        | {"caution": caution(row["of"], row["spelling"]), "pieces": differences(row["of"], row["spelling"])}
        for row in sorted(found.values(), key=lambda row: (-row["uses"], row["spelling"]))
    ]


def _sounds(name: str) -> list[str]:
    return words_of(name, CHEMICAL) if len(name) > 6 else [name]


def differences(one: str, other: str) -> list[Row]:
    """The pieces that make `other` of `one`. Case is no difference."""
    pieces: list[Row] = []
    letters = ([letter.lower() for letter in text] for text in (one, other))
    for step in Indel.opcodes(*letters):
        gone, come = one[step.src_start : step.src_end], other[step.dest_start : step.dest_end]
        pieces.append({"change": step.tag, "text": come or gone})
    return pieces
