"""What NLM's two folders offer, and whether a year's baseline is all there."""

import re
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple
from urllib.parse import urlsplit

from lxml import etree

from medline_mm.mirror.client import PoliteClient, Transient, shown
from medline_mm.support.errors import InputError

BASELINE, UPDATES = FOLDERS = ("baseline", "updatefiles")

# A whole name must match, so none can lead out of its folder.
_NAME = re.compile(r"pubmed(\d\d)n(\d{4,6})\.xml\.gz", re.ASCII)
_SIZE = re.compile(r"\d\d:\d\d\s+(\d{1,12}(?:\.\d+)?)([KMG]?)\s*$")
_UNITS = {"": 1, "K": 1 << 10, "M": 1 << 20, "G": 1 << 30}


class NlmFile(NamedTuple):
    """Sorts in NLM's order."""

    year: int
    number: int
    folder: str
    name: str

    @property
    def path(self) -> str:
        return f"{self.folder}/{self.name}"


def nlm_file(path: str) -> NlmFile | None:
    *_, folder, name = f"/{path}".split("/")
    match = _NAME.fullmatch(name)
    return NlmFile(2000 + int(match[1]), int(match[2]), folder, name) if match else None


@dataclass(frozen=True)
class Listing:
    url: str
    sizes: dict[NlmFile, int]  # rounded, or 0 if the page gives none
    unchecked: set[NlmFile]  # listed without their .md5, so perhaps still being uploaded

    @property
    def year(self) -> int | None:
        return max((file.year for file in self.sizes if file.folder == BASELINE), default=None)

    def files(self, year: int, limit: int | None = None) -> list[NlmFile]:
        return sorted(file for file in self.sizes if file.year == year)[:limit]

    def doubt(self, year: int, limit: int | None, old: Collection[NlmFile]) -> str | None:
        """Why a year's files cannot take the place of `old` yet, if they cannot."""
        files = self.files(year)
        baseline = [file for file in files if file.folder == BASELINE]
        if limit is not None and limit < min(len(old), len(baseline)):
            return f"--limit {limit} would put {limit:,} in the place of {len(old):,} files"
        for number, file in enumerate(baseline[:limit], 1):
            if file.number != number or file in self.unchecked:
                return f"its file {number} or that file's .md5 is not listed yet"
        if limit is not None and limit <= len(baseline):
            return None
        # No file says how long a baseline is, but the year's first update takes the next number.
        if len(files) > len(baseline):
            follows = files[len(baseline)].number == len(baseline) + 1
            return None if follows else f"its file {len(baseline) + 1} is not listed yet"
        # Failing that: NLM has cleared the old updates away, and MEDLINE does not shrink.
        cleared = not any(file.folder == UPDATES for file in self.sizes)
        if cleared and len(baseline) >= sum(file.folder != UPDATES for file in old):
            return None
        return "no update file shows yet where it ends"


def read_listing(client: PoliteClient, url: str) -> Listing:
    url = url.strip().rstrip("/")
    if not re.match(r"https?://[^/]", url, re.IGNORECASE):
        raise InputError("--url must start with https:// or http://")
    if url.endswith(tuple(f"/{folder}" for folder in FOLDERS)):
        url = url.rpartition("/")[0]
    links: dict[str, int] = {}
    for folder in FOLDERS:
        links |= client.read(f"{url}/{folder}/", partial(parse_page, folder))
    sizes = {file: size for path, size in links.items() if (file := nlm_file(path))}
    if not sizes:
        raise InputError(f"{shown(url)}: lists no PubMed files in baseline/ or updatefiles/")
    return Listing(url, sizes, {file for file in sizes if f"{file.path}.md5" not in links})


def parse_page(folder: str, content: bytes) -> dict[str, int]:
    """The path and size of each data file and checksum on a folder's page."""
    page = etree.HTML(content)
    if page is None:
        raise Transient("the server sends an empty page")
    links = {}
    for link in page.iter("a"):
        name = _name_within(folder, link.get("href", ""))
        if _NAME.fullmatch(name.removesuffix(".md5")):
            size = _SIZE.search(link.tail or "")
            links[f"{folder}/{name}"] = int(float(size[1]) * _UNITS[size[2]]) if size else 0
    text = "".join(page.itertext()).strip()
    if text and not links and not re.search(r"Index of|Directory listing|Parent Directory|README", text):
        raise Transient("the server sends a page that is not a list of files")
    return links


def _name_within(folder: str, href: str) -> str:
    """Only the name is ever used. A link that leads to some other folder has none."""
    with suppress(ValueError):
        parent, _, name = urlsplit(href).path.rpartition("/")
        if href in (name, f"./{name}") or (parent.endswith(f"/{folder}") and ".." not in parent):
            return name
    return ""
