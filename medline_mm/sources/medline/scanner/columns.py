"""From the scanner's pieces of text to the columns of `RECORDS`, by the rules of `xml_fields`."""

from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from medline_mm.sources.medline.records import HEADING_KINDS, HEADINGS, RECORDS
from medline_mm.sources.medline.scanner.kernels import IN_ROW, OWNED_BY, STATE, TEXT_END
from medline_mm.sources.medline.scanner.paths import FIELDS
from medline_mm.sources.medline.values import YEAR

# What `str.strip` removes. U+3000 is Unicode's last space.
SPACES = "".join(filter(str.isspace, map(chr, range(0x3001))))


class Pieces(NamedTuple):
    """Texts in file order, each with its row and the element whose attributes govern it."""

    texts: pa.Array
    rows: np.ndarray
    owners: np.ndarray

    def where(self, mask: np.ndarray) -> "Pieces":
        return self if mask.all() else Pieces(self.texts.filter(mask), self.rows[mask], self.owners[mask])

    def stripped(self) -> "Pieces":
        """Without blank texts, and without spaces around the others."""
        texts = pc.utf8_trim(self.texts, SPACES)
        return self._replace(texts=texts).where(pc.binary_length(texts).to_numpy() > 0)

    def owners_with(self, value: str) -> np.ndarray:
        return self.owners[pc.equal(self.texts, value).to_numpy(zero_copy_only=False)]


class Scanned:
    def __init__(self, text: np.ndarray, pieces: np.ndarray, row_count: int) -> None:
        offsets = np.insert(pieces[TEXT_END], 0, 0)
        self.texts = pa.StringArray.from_buffers(pieces.shape[1], pa.py_buffer(offsets), pa.py_buffer(text))
        self.pieces, self.row_count = pieces, row_count
        self._by_state = pieces[STATE].astype(np.uint8).argsort(kind="stable")
        self._bounds = np.r_[0, np.bincount(pieces[STATE], minlength=max(FIELDS.values()) + 1).cumsum()]

    def raw(self, field: str) -> Pieces:
        found = self._by_state[self._bounds[FIELDS[field]] : self._bounds[FIELDS[field] + 1]]
        return Pieces(self.texts.take(found), self.pieces[IN_ROW, found], self.pieces[OWNED_BY, found])

    def field(self, field: str) -> Pieces:
        return self.raw(field).stripped()

    def lists(self, pieces: Pieces) -> pa.ListArray:
        return pa.ListArray.from_arrays(self._offsets(pieces), pieces.texts)

    def joined(self, pieces: Pieces, separator: str) -> pa.Array:
        offsets = self._offsets(pieces)
        lists = pa.ListArray.from_arrays(offsets, pieces.texts, mask=pa.array(offsets[:-1] == offsets[1:]))
        return pc.binary_join(lists, separator)

    def first(self, *choices: Pieces) -> pa.Array:
        """Each row's first text, from the first choice that has one."""
        columns = []
        for pieces in choices:
            offsets = self._offsets(pieces)
            columns.append(pieces.texts.take(pa.array(offsets[:-1], mask=offsets[:-1] == offsets[1:])))
        return pc.coalesce(*columns)

    def _offsets(self, pieces: Pieces) -> np.ndarray:
        return np.insert(np.bincount(pieces.rows, minlength=self.row_count).cumsum(), 0, 0).astype(np.int32)


def to_table(scanned: Scanned) -> pa.Table:
    """The table shares no memory with the scanner's buffers."""
    first, field, raw = scanned.first, scanned.field, scanned.raw
    date = first(field("year"), field("medline_date"))
    columns = {
        "pmid": first(raw("pmid"), raw("deleted_pmid")),
        "version": first(raw("version"), raw("deleted_version")).fill_null("1"),
        "year": _years(date),
        "journal": first(field("journal")),
        "language": scanned.joined(field("language"), ";"),
        "doi": first(*_dois(scanned)),
        "publication_types": scanned.lists(field("publication_type")),
        "title": first(field("title")).fill_null(""),
        "vernacular_title": first(field("vernacular_title")),
        "abstract": pc.coalesce(
            scanned.joined(field("section"), "\n"), scanned.joined(_other_sections(scanned), "\n")
        ),
        "deleted": first(raw("deleted_pmid")).is_valid(),
        "abstract_unknown": pa.repeat(False, scanned.row_count),
        "headings": _headings(scanned),
    }
    return pa.table(columns).cast(RECORDS)


def _headings(scanned: Scanned) -> pa.ListArray:
    def among(wanted: Pieces, owners: np.ndarray) -> np.ndarray:
        """The index of each owner's piece, or -1."""
        index = np.full(scanned.pieces[OWNED_BY, -1] + 1, -1)
        index[wanted.owners] = np.arange(len(wanted.owners))
        return index[owners]

    named = [scanned.field(kind) for kind in HEADING_KINDS]
    names, identifiers = _together(named), _together([scanned.field(f"{kind}_id") for kind in HEADING_KINDS])
    marks = _together([scanned.raw(f"{kind}_major") for kind in (*HEADING_KINDS, "qualifier")])
    order = names.rows.argsort(kind="stable")
    names = Pieces(names.texts.take(order), names.rows[order], names.owners[order])
    own_identifiers = among(identifiers, names.owners)
    qualifiers = scanned.field("qualifier")
    qualified = among(names, qualifiers.owners)
    bounds = np.r_[0, np.bincount(qualified[qualified >= 0], minlength=len(order)).cumsum()].astype(np.int32)
    columns = [
        pa.array(HEADING_KINDS).take(
            np.repeat(np.arange(len(named)), [len(own.rows) for own in named])[order]
        ),
        pc.binary_replace_slice(identifiers.texts, 0, 0, "MESH:").take(
            pa.array(own_identifiers, mask=own_identifiers < 0)
        ),
        names.texts,
        pa.array(np.isin(names.owners, marks.owners_with("Y"), kind="table")),
        pa.ListArray.from_arrays(bounds, qualifiers.texts.filter(qualified >= 0)),
    ]
    return scanned.lists(
        names._replace(texts=pa.StructArray.from_arrays(columns, fields=list(HEADINGS.value_type)))
    )


def _together(sets: list[Pieces]) -> Pieces:
    texts, rows, owners = zip(*sets, strict=True)
    return Pieces(pa.concat_arrays(texts), np.concatenate(rows), np.concatenate(owners))


def _years(dates: pa.Array) -> pa.Array:
    distinct = dates.dictionary_encode()
    return pc.struct_field(pc.extract_regex(distinct.dictionary, YEAR), "year").take(distinct.indices)


def _dois(scanned: Scanned) -> tuple[Pieces, Pieces]:
    ids, locations = scanned.raw("id"), scanned.raw("location")
    is_doi = np.isin(locations.owners, scanned.raw("location_type").owners_with("doi"))
    is_invalid = np.isin(locations.owners, scanned.raw("location_valid").owners_with("N"))
    return (
        ids.where(np.isin(ids.owners, scanned.raw("id_type").owners_with("doi"))).stripped(),
        locations.where(is_doi & ~is_invalid).stripped(),
    )


def _other_sections(scanned: Scanned) -> Pieces:
    """The sections of each row's first English `OtherAbstract`."""
    sections, languages = scanned.field("other_section"), scanned.raw("other_language")
    foreign = np.setdiff1d(languages.owners, languages.owners_with("eng"))
    english = sections.where(~np.isin(sections.owners, foreign))
    return english.where(english.owners == english.owners[np.searchsorted(english.rows, english.rows)])
