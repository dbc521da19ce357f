"""The schema of every table, declared once."""

import pyarrow as pa

from medline_mm.sources.medline.records import HEADINGS
from medline_mm.sources.pmc.records import ARTICLES, PASSAGES

_TEXT = pa.string()
_PLACE = [("pmid", pa.int64()), ("section", _TEXT), ("start_offset", pa.int32()), ("end_offset", pa.int32())]
_COUNTS = [
    ("mentions", pa.int64()),
    ("documents", pa.int64()),
    ("first_year", pa.int32()),
    ("last_year", pa.int32()),
]

TABLES = {
    "citations": pa.schema(
        [
            ("pmid", pa.int64()),
            ("version", pa.int32()),
            ("year", pa.int32()),
            ("journal", _TEXT),
            ("language", _TEXT),
            ("doi", _TEXT),
            ("publication_types", pa.list_(_TEXT)),
            ("title", _TEXT),
            ("vernacular_title", _TEXT),
            ("abstract", _TEXT),
            ("source", _TEXT),
        ]
    ),
    "mentions": pa.schema(
        [*_PLACE, ("text", _TEXT), ("name", _TEXT), ("label", _TEXT), ("score", pa.float64())]
    ),
    "names": pa.schema(
        [
            ("name", _TEXT),
            ("label", _TEXT),
            ("score", pa.float64()),
            *_COUNTS,
        ]
    ),
    "definitions": pa.schema([*_PLACE, ("acronym", _TEXT), ("definition", _TEXT), ("score", pa.float64())]),
    "acronyms": pa.schema(
        [("acronym", _TEXT), ("definition", _TEXT), ("score", pa.float64()), ("definitions", pa.int64())]
    ),
    "variants": pa.schema(
        [
            ("acronym", _TEXT),
            ("canonical", _TEXT),
            ("variant", _TEXT),
            ("identity", pa.float64()),
            ("definitions", pa.int64()),
            ("caution", _TEXT),
        ]
    ),
    "links": pa.schema(
        [
            ("name", _TEXT),
            ("identifier", _TEXT),
            ("preferred_name", _TEXT),
            ("lexicon", _TEXT),
            ("method", _TEXT),
            ("ambiguous", pa.bool_()),
        ]
    ),
    "headings": pa.schema([("pmid", pa.int64()), *HEADINGS.value_type, ("position", pa.int32())]),
    "articles": pa.schema([("pmid", pa.int64()), *ARTICLES.value_type]),
    "passages": pa.schema([("pmid", pa.int64()), *PASSAGES.value_type]),
    "mention_concepts": pa.schema(
        [
            *_PLACE,
            ("label", _TEXT),
            ("identifier", _TEXT),
            ("method", _TEXT),
            ("score", pa.float64()),
            ("name", _TEXT),
        ]
    ),
    "relations": pa.schema(
        [
            _PLACE[0],
            *((name, _TEXT) for name in ("subject", "object", "type")),
            ("score", pa.float64()),
            *_PLACE[1:],
            ("verb", _TEXT),
        ]
    ),
    "concepts": pa.schema(
        [("identifier", _TEXT), ("name", _TEXT), ("label", _TEXT), ("xrefs", pa.list_(_TEXT)), *_COUNTS]
    ),
    "structures": pa.schema(
        [(name, _TEXT) for name in ("name", "smiles", "inchikey", "formula", "repaired")]
    ),
    "concept_parents": pa.schema([("identifier", _TEXT), ("parent", _TEXT), ("kind", _TEXT)]),
    "concept_names": pa.schema(
        [("identifier", _TEXT), ("name", _TEXT), ("key", _TEXT), ("kind", _TEXT), *_COUNTS[:2]]
    ),
}

# Tables whose rows each belong to one citation. They have a part for every input file.
FULL_TEXT_TABLES = ("articles", "passages")  # except these, which have one only where it has rows
LISTED_TABLES = ("headings", *FULL_TEXT_TABLES)  # a record has their rows as a list
CITATION_TABLES = ("citations", *LISTED_TABLES, "mentions", "definitions")
# These have such parts too, but are made later, from the current rows of those.
READING_TABLES = ("mention_concepts", "relations")
CONCEPT_TABLES = ("concepts", "concept_parents", "concept_names")
# One part's mentions of each concept under each name and, in the row with no name, under all.
CONCEPT_COUNTS = pa.schema([("identifier", _TEXT), ("name", _TEXT), ("label", _TEXT), *_COUNTS])
