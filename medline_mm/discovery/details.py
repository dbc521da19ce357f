"""All that a row of the queue says of its substance."""

import re
from collections import defaultdict
from collections.abc import Sequence

from medline_mm.annotate.relations import given_tables
from medline_mm.discovery.known import Known
from medline_mm.discovery.substances import DESCRIBED, INTRODUCED, Row, Substance
from medline_mm.models.readers import shipped_relations
from medline_mm.relations.finder import find_relations
from medline_mm.store.querying.database import Database
from medline_mm.text.document import Document, Span
from medline_mm.text.excerpts import sentence_around
from medline_mm.text.full_text import shown_id
from medline_mm.text.relation_types import CHEMICALS_VERBS

SENTENCES, PMIDS, CLAIMS, SURE_CLAIM = 2, 10, 3, 0.4
COLUMNS = (
    *("name", "score", "synonyms", "citations", "first_year", "said", "formula", "smiles", "inchikey"),
    *("nearest", "nearest_name", "pmids", "sentences"),
)
_SUBJECT = "NEW:0"
_PLACES = """
    SELECT name, pmid, section, start_offset, end_offset, before, after FROM unsure
    WHERE name IN (SELECT unnest($names)) ORDER BY pmid DESC, section <> 'title', section, start_offset"""
_PASSAGES = """
    FROM (UNPIVOT (SELECT pmid, title, abstract, vernacular_title FROM citations WHERE pmid IN (SELECT
    unnest($pmids)))
          ON title, abstract, vernacular_title)
    UNION ALL SELECT pmid, section, text FROM passages WHERE pmid IN (SELECT unnest($pmids))"""
_CONCEPTS = """
    SELECT pmid, section, start_offset, end_offset, linked.label, identifier, concepts.name
    FROM mention_concepts AS linked JOIN concepts USING (identifier) WHERE pmid IN (SELECT unnest($pmids))"""
_ROLE = (
    r"(?:(?!(?:of|and|or|with|in|to|for|as|its) )[\w/+αβγδκ-]+,? "
    r"){0,7}?(?:inhibitor|(?:ant)?agonist|modulator|degrader|activator|blocker|prodrug|antibody|analog(?:ue)?|derivative|alkaloid|glycoside|saponin|agent|drug|probe)"
)
_ROLE_AFTER = re.compile(
    rf"(?: \([^()]*\))?\)?(?:,| is| was) (an? {_ROLE}\b(?: of [\w/ -]{{2,40}}?(?=[,.(]| "
    rf"(?:that|which|with|in|for|is|has)\b))?)"
)
_ROLE_BEFORE = re.compile(rf"\b((?:[Aa]n?|[Tt]he) {_ROLE}),? \(?$")

Place = tuple[int, str, int, int, str, str]


def describe(database: Database, known: Known, ranked: Sequence[tuple[float, Substance]]) -> list[Row]:
    """Rows of `COLUMNS`. Each also has its first sentence in three pieces, as `sentence`."""
    if not ranked:
        return []
    by_name = defaultdict(list)
    for name, *place in database.rows(
        _PLACES, {"names": [name for _, one in ranked for name in one.gathered("written")]}
    ):
        by_name[name].append(tuple(place))
    places = [_best_places(substance, by_name) for _, substance in ranked]
    pmids = {"pmids": sorted({place[0] for own in places for place in own[:SENTENCES]})}
    texts = {(pmid, section): text for pmid, section, text in database.rows(_PASSAGES, pmids)}
    claims = _claims(database.rows(_CONCEPTS, pmids), places, texts)
    rows = []
    for (score, substance), own, claimed in zip(ranked, places, claims, strict=True):
        sentences = [sentence_around(texts[place[:2]], *place[2:4]) for place in own[:SENTENCES]]
        roles = (_ROLE_AFTER.match(after) or _ROLE_BEFORE.search(before) for *_, before, after in own)
        nearest, cited = (
            known.nearest(substance.name, substance.structure["inchikey"]),
            substance.gathered("pmids"),
        )
        rows.append(
            {name: substance.structure[name] for name in ("formula", "smiles", "inchikey")}
            | {
                "name": substance.name,
                "score": score,
                "synonyms": substance.spellings,
                "citations": len(cited),
                "first_year": substance.first_year,
                "said": [role[1] for role in filter(None, roles)][:1] + claimed,
                "nearest": None if nearest is None else known.vocabulary.identifiers[nearest],
                "nearest_name": None if nearest is None else known.vocabulary.names[nearest],
                "pmids": list(map(shown_id, dict.fromkeys([own[0][0], *sorted(cited, reverse=True)])))[
                    :PMIDS
                ],
                "sentences": list(dict.fromkeys(" ".join("".join(one).split()) for one in sentences)),
                "sentence": sentences[0],
            }
        )
    return rows


def _best_places(substance: Substance, by_name: dict[str, list[Place]]) -> list[Place]:
    """Those that introduce it come first."""
    pmids = substance.gathered("pmids")
    own = [
        place
        for name in sorted(substance.gathered("written"))
        for place in by_name[name]
        if place[0] in pmids
    ]

    def cues(place: Place) -> int:
        around = f"{place[4]} | {place[5]}".lower()
        return 2 * bool(re.search(INTRODUCED, around)) + bool(re.search(DESCRIBED, around))

    return sorted(own[:200], key=cues, reverse=True)


def _claims(
    linked: Sequence[tuple], places: Sequence[list[Place]], texts: dict[tuple[int, str], str]
) -> list[list[str]]:
    """What the relation model reads of each substance in its best passage, once it is given an identifier."""
    spans, names, documents = defaultdict(list), {}, []
    for pmid, section, start, end, label, identifier, name in linked:
        names[identifier] = name
        spans[pmid, section].append(Span(start, end, label, identifier))
    for own in places:
        key = own[0][:2]
        new = {place[2]: Span(*place[2:4], "chemical", _SUBJECT) for place in own if place[:2] == key}
        others = (span for span in spans[key] if span.start not in new)
        documents.append(Document.of("", [(key[1], texts[key])]).with_spans([*new.values(), *others]))
    claims: list[list[str]] = [[] for _ in documents]
    for row in find_relations(shipped_relations(), *given_tables(documents)).to_pylist():
        if (
            row["subject"] == _SUBJECT
            and row["score"] >= SURE_CLAIM
            and row["verb"] in (*CHEMICALS_VERBS.values(), "binds")
        ):
            claims[row["document"]].append(f"{row['verb']} {names.get(row['object'], row['object'])}")
    return [own[:CLAIMS] for own in claims]
