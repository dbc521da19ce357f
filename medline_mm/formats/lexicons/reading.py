"""Reading any file of names with identifiers. Its format is recognised by its content."""

import io
import re
from collections.abc import Iterator
from itertools import chain, islice

from medline_mm.formats.lexicons import chemidplus, mesh, ncbi
from medline_mm.formats.lexicons.entries import Entry, Publication
from medline_mm.formats.lexicons.name_lists import CHEMID_RECORDS
from medline_mm.formats.lexicons.obo import is_obo, obo_entries
from medline_mm.formats.lexicons.tables import find_name_header, table_entries
from medline_mm.formats.lexicons.xml_records import is_xml, xml_records
from medline_mm.sources.medline.inputs import file_name
from medline_mm.support.delimited import HEADER_SEARCH_LINES
from medline_mm.support.errors import InputError
from medline_mm.support.files import Location, as_text, open_bytes, prepend

FORMS = (
    "give MeSH or ChemIDplus XML, ChEBI's OBO or TSV, Cellosaurus's OBO, NCBI's gene_info or taxdump, "
    "or a CSV or TSV with `id` and `name` columns"
)


def read_entries(location: Location, publication: Publication, as_written: bool = False) -> Iterator[Entry]:
    """An identifier may have several entries. With `as_written`, a table's identifiers get no prefix."""
    found = False
    publication.name = file_name(str(location))
    with open_bytes(location) as stream:
        for entry in _entries(stream, location, publication, as_written):
            found = True
            yield entry
    if not found:
        raise InputError(f"{location}: holds no names; {FORMS}")


def _entries(
    stream: io.BufferedReader, location: Location, publication: Publication, as_written: bool
) -> Iterator[Entry]:
    head = stream.read(1024)
    stream = prepend(head, stream)
    if ncbi.is_tar(head):
        return ncbi.taxon_entries(stream, publication, location)
    if is_xml(stream):
        return _xml_entries(stream, location, publication, head)
    lines: Iterator[str] = as_text(stream)
    if ncbi.is_gene_info(head):
        return ncbi.gene_entries(lines, publication, location)
    first_lines = list(islice(lines, HEADER_SEARCH_LINES))
    lines = chain(first_lines, lines)
    if is_obo(first_lines):
        return obo_entries(lines, publication)
    if header := find_name_header(first_lines):
        return table_entries(lines, header, publication, location, as_written)
    raise InputError(f"{location}: has no header with both an identifier and a name; {FORMS}")


def _xml_entries(
    stream: io.BufferedReader, location: Location, publication: Publication, head: bytes
) -> Iterator[Entry]:
    # MeSH's files give their year only in the names of their DTD and of themselves.
    years = re.findall(r"(20[0-9]{2})[0-9]{4}\.dtd", head.decode("latin-1")) or re.findall(
        "20[0-9]{2}", publication.name
    )
    publication.version = "".join(years[:1])
    for record in xml_records(stream, location, CHEMID_RECORDS | mesh.RECORDS, f"a lexicon; {FORMS}"):
        if record.tag == "Chemical":
            publication.name, publication.terms, entry = (
                "ChemIDplus",
                chemidplus.TERMS,
                chemidplus.chemid_entry(record),
            )
        else:
            publication.name, publication.terms, entry = "MeSH", mesh.TERMS, mesh.mesh_entry(record)
        if entry:
            yield entry
