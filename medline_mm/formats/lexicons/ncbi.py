"""NCBI's `gene_info` files and its taxonomy's `taxdump` archive."""

import io
import tarfile
from collections import defaultdict
from collections.abc import Iterator
from datetime import UTC, datetime

from medline_mm.formats.lexicons.entries import IS_A, Entry, NameKind, Publication
from medline_mm.support.errors import InputError
from medline_mm.text.labels import GENE, SPECIES

TERMS = "Public domain, from NCBI"
_GENE_COLUMNS = 14
# Enhancers and the like have descriptions in place of names, and outnumber the genes.
_NOT_GENES = ("biological-region",)
_TAXON_NAMES = {
    b"synonym",
    b"equivalent name",
    b"common name",
    b"genbank common name",
    b"acronym",
    b"genbank acronym",
}


def is_gene_info(head: bytes) -> bool:
    return (
        head.lstrip(b"\xef\xbb\xbf")
        .lower()
        .startswith((b"#tax_id\tgeneid\tsymbol", b"#format: tax_id geneid"))
    )


def is_tar(head: bytes) -> bool:
    return head[257:262] == b"ustar"


def gene_entries(lines: Iterator[str], publication: Publication, source: object) -> Iterator[Entry]:
    """A gene's name is its symbol."""
    publication.name, publication.terms = "NCBI Gene", TERMS
    for number, line in enumerate(lines, 1):
        if line.startswith("#") or not line.strip():
            continue
        cells = line.rstrip("\r\n").split("\t")
        if len(cells) < _GENE_COLUMNS or not cells[0].isdecimal():
            raise InputError(f"{source}, line {number}: not a row of a gene_info file; is it cut short?")
        taxon, gene, symbol, _, aliases, _, _, _, description, kind, official, full_name, _, others, *rest = (
            cells
        )
        publication.version = max([publication.version, *rest[:1]])
        if kind not in _NOT_GENES and symbol != "NEWENTRY":
            names = dict.fromkeys([description, full_name, official, *aliases.split("|"), *others.split("|")])
            synonyms = [(name, NameKind.SYNONYM) for name in names if name not in ("-", symbol)]
            yield Entry(f"NCBIGene:{gene}", symbol, GENE, synonyms, taxon=int(taxon))


def taxon_entries(stream: io.BufferedReader, publication: Publication, source: object) -> Iterator[Entry]:
    publication.name, publication.terms = "NCBI Taxonomy", TERMS
    parents: dict[int, int] = {}
    names: dict[int, str] = {}
    synonyms, merged = defaultdict(list), defaultdict(list)
    try:
        with tarfile.open(fileobj=stream, mode="r|") as archive:
            for member in archive:
                file = member.name.rpartition("/")[2]
                content = (
                    archive.extractfile(member) if file in ("names.dmp", "nodes.dmp", "merged.dmp") else None
                )
                if content and member.mtime:
                    publication.version = f"{datetime.fromtimestamp(member.mtime, UTC):%Y-%m-%d}"
                for line in content or ():
                    taxon, value, *rest = line.rstrip(b"\t|\r\n").split(b"\t|\t", 3)
                    if file == "nodes.dmp":
                        parents[int(taxon)] = int(value)
                    elif file == "merged.dmp":
                        merged[int(value)].append(f"NCBITaxon:{int(taxon)}")
                    elif rest[1] == b"scientific name":
                        names[int(taxon)] = value.decode()
                    elif rest[1] in _TAXON_NAMES:
                        synonyms[int(taxon)].append((value.decode(), NameKind.SYNONYM))
    except (tarfile.TarError, ValueError, IndexError) as error:
        raise InputError(f"{source}: a damaged taxonomy archive ({error}); fetch it again") from error
    if not names or not parents:
        raise InputError(f"{source}: an archive without names.dmp and nodes.dmp, so not NCBI's taxdump")
    for number, name in names.items():
        above = [(f"NCBITaxon:{parents[number]}", IS_A)] if parents.get(number, 1) != 1 else []
        yield Entry(
            f"NCBITaxon:{number}", name, SPECIES, synonyms.pop(number, []), above, merged.pop(number, [])
        )
