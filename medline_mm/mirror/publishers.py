"""Fetching the files that a vocabulary is built from, each from its publisher."""

import re
from collections.abc import Callable, Collection, Iterator
from functools import partial
from pathlib import Path

from medline_mm.mirror.client import PoliteClient, Transient
from medline_mm.mirror.transfer import amount, fetch_whole
from medline_mm.support.errors import InputError
from medline_mm.support.files import GZIP_MAGIC
from medline_mm.support.progress import progress

SOURCES = ("mesh", "chebi", "genes", "taxonomy", "cellosaurus")
SPECIES = {
    "human": "Mammalia/Homo_sapiens",
    "mouse": "Mammalia/Mus_musculus",
    "rat": "Mammalia/Rattus_norvegicus",
    "zebrafish": "Non-mammalian_vertebrates/Danio_rerio",
    "fly": "Invertebrates/Drosophila_melanogaster",
    "worm": "Invertebrates/Caenorhabditis_elegans",
    "yeast": "Fungi/Saccharomyces_cerevisiae",
    "arabidopsis": "Plants/Arabidopsis_thaliana",
}
PARTIAL = ".partial"
_MESH = "nlmpubs.nlm.nih.gov/projects/mesh/MESH_FILES/xmlmesh/"
_GENES = "ftp.ncbi.nlm.nih.gov/gene/DATA/GENE_INFO/"
_FILES = {
    "chebi": "ftp.ebi.ac.uk/pub/databases/chebi/ontology/chebi.obo.gz",
    "taxonomy": "ftp.ncbi.nlm.nih.gov/pub/taxonomy/taxdump.tar.gz",
    "cellosaurus": "ftp.expasy.org/databases/cellosaurus/cellosaurus.obo",
}
_MESH_FILE = re.compile(r"(desc|supp)(20[0-9]{2})\.gz")


class Download:
    """`base` stands before each publisher's host name. It is `https://`, or the address of a mirror."""

    def __init__(self, client: PoliteClient, folder: Path, base: str) -> None:
        self.client, self.folder, self.base = client, folder, base
        self.fetched: list[str] = []
        self.kept: list[str] = []
        self.failures: list[str] = []

    def fetch(self, sources: Collection[str], species: Collection[str], refresh: bool) -> None:
        """A file that fails goes into `failures`, and stops no other."""
        (self.folder / PARTIAL).mkdir(parents=True, exist_ok=True)
        for source in sources:
            for path in self._tried(partial(self._paths, source, species)):
                name = path.rpartition("/")[2]
                if (self.folder / name).exists() and not refresh:
                    self.kept.append(name)
                else:
                    self.fetched += self._tried(partial(self._fetch_one, path))

    def _tried(self, work: Callable[[], list[str]]) -> list[str]:
        try:
            return work()
        except InputError as error:
            self.failures.append(str(error))
            return []

    def _paths(self, source: str, species: Collection[str]) -> list[str]:
        if source == "genes":
            return [f"{_GENES}{path}.gene_info.gz" for path in species]
        if source == "mesh":
            year = self.client.read(self.base + _MESH, _latest_year)
            return [f"{_MESH}{kind}{year}.gz" for kind in ("desc", "supp")]
        return [_FILES[source]]

    def _fetch_one(self, path: str) -> list[str]:
        name, size = path.rpartition("/")[2], 0

        def received(piece: int) -> None:
            nonlocal size
            size += piece
            bar.set_postfix_str(amount(size), refresh=False)
            bar.update(0)

        unfinished = self.folder / PARTIAL / name
        with progress(f"Fetching {name}", total=1) as bar:
            opening = GZIP_MAGIC if name.endswith(".gz") else b"format-version"
            fetch_whole(self.client, self.base + path, unfinished, opening, received)
            bar.update()
        unfinished.replace(self.folder / name)
        for older in self._older_editions(name):  # or a vocabulary would be built from two years at once
            older.unlink()
        return [name]

    def _older_editions(self, name: str) -> Iterator[Path]:
        if mesh := _MESH_FILE.fullmatch(name):
            yield from (file for file in self.folder.glob(f"{mesh[1]}20[0-9][0-9].gz") if file.name < name)


def _latest_year(page: bytes) -> str:
    listed = set(_MESH_FILE.findall(page.decode("latin-1")))
    if not (years := [year for kind, year in listed if kind == "desc" and ("supp", year) in listed]):
        raise Transient("it lists no MeSH files")
    return max(years)
