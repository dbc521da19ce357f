"""Finding the input files, putting them in NLM's order, and checking them against their .md5."""

import hashlib
import re
import warnings
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from pyarrow import fs

from medline_mm.support.errors import InputError
from medline_mm.support.files import absolute, check_name, has_utf8_name, is_url, listing, locate, open_stored
from medline_mm.support.globs import expand_glob, natural_order
from medline_mm.support.progress import note

_NLM_NAME = re.compile(r"(?:pubmed|medline)(\d\d)n(\d+)\b", re.IGNORECASE)
_DATA_NAME = re.compile(r".*\.(?:n?xml|nbib|medline|txt|ris|csv|tsv|tab|gz|tgz|tar)", re.IGNORECASE)
# What lies beside the data. A shell's `*` names these too, so they are passed over even when named.
_COMPANION_NAME = re.compile(
    r"(?:readme|licen[cs]e|copying|terms|changelog|md5sums?|sha\d+sums?|checksums?|robots)\b.*"
    r"|.*(?:\.md5|\.sha\d+|\.dtd|\.md|_stats\.html?)(?:\.txt|\.gz)?|(?:\.|~\$).*",
    re.IGNORECASE,
)
# In PMC's bucket and unpacked packages, an article's folder also has its text, figures and supplements.
_BESIDE_AN_ARTICLE = re.compile(
    r"/(PMC[0-9]+(?:\.[0-9]+)?)/(?!(?:\1\.xml|[^/]*\.nxml)(?:\.gz)?$)[^/]*$|\.filelist\.(?:csv|txt)$"
)


class InputFile(NamedTuple):
    location: str
    size: int
    modified_ns: int | None


def file_name(location: str) -> str:
    return location.rpartition("/")[2]


def nlm_number(location: str) -> tuple[int, int] | None:
    """The year and number of a file that has one of NLM's names, such as pubmed26n0001.xml.gz."""
    match = _NLM_NAME.match(file_name(location))
    return (int(match[1]), int(match[2])) if match else None


def nlm_order(location: str) -> tuple[int, ...]:
    """A key for a stable sort: NLM's files by year and number, then the others as they stand."""
    number = nlm_number(location)
    return (0, *number) if number else (1,)


def warn_of_mixed_years(locations: Iterable[str]) -> None:
    years = sorted({number[0] for number in map(nlm_number, locations) if number})
    if len(years) > 1:
        listed = ", ".join(f"20{year:02}" for year in years)
        warnings.warn(
            f"the files are of different years ({listed}); NLM means each year's to stand alone", stacklevel=2
        )


def find_inputs(arguments: Iterable[str]) -> list[InputFile]:
    """The files that paths, folders and globs stand for, each once, in the order given."""
    found: dict[str, InputFile] = {}
    passed_over: list[str] = []
    for argument in arguments:
        candidates = list(_candidates(argument))
        wanted = [file for file, is_data in candidates if is_data]
        passed_over += [file_name(file.location) for file, is_data in candidates if not is_data]
        if not candidates:
            raise InputError(f"{argument}: no input found (no such file, or an empty folder)")
        for file in wanted:
            check_name(file.location)
        found |= {file.location: file for file in wanted}
    examples = ", ".join(passed_over[:3]) + (", ..." if len(passed_over) > 3 else "")
    if not found:
        raise InputError(f"no input found: nothing looks like a MEDLINE file among {examples}")
    if any(not _COMPANION_NAME.fullmatch(name) for name in passed_over):
        others = [name for name in passed_over if not _COMPANION_NAME.fullmatch(name)]
        note(f"Passed over {len(others)} file(s) of other types, such as {others[0]}; name one to read it.")
    return list(found.values())


def _candidates(argument: str) -> Iterator[tuple[InputFile, bool]]:
    """The files that one argument covers, and whether each is meant as data."""
    file = stat(argument)
    if file:
        yield file, not _COMPANION_NAME.fullmatch(file_name(file.location))
        return
    for match in expand_glob(argument):
        if not has_utf8_name(match) and not _DATA_NAME.fullmatch(file_name(match)):
            continue
        file = stat(match)
        for member in [file] if file else _files_under(match):
            name = file_name(member.location)
            is_data = _DATA_NAME.fullmatch(name) or (file and not argument.endswith("*"))
            if not _BESIDE_AN_ARTICLE.search(member.location):
                yield member, bool(is_data) and not _COMPANION_NAME.fullmatch(name)


def stat(location: str) -> InputFile | None:
    """The file at a location, or None if there is a folder or nothing."""
    location = str(location).removeprefix("file://")
    if is_url(location):
        location = absolute(location)
    else:
        folder, _, name = location.rstrip("/").rpartition("/")
        # The file's own name is kept, even if it is a link: the order of NLM's files depends on it.
        location = f"{absolute(folder or ('/' if location.startswith('/') else '.')).rstrip('/')}/{name}"
    filesystem, path = locate(location)
    info = filesystem.get_file_info(path)
    return _input_file(location, info) if info.type == fs.FileType.File else None


def _input_file(location: str, info: fs.FileInfo) -> InputFile:
    modified_ns = info.mtime_ns
    if modified_ns and is_url(location):  # stores list milliseconds, but give whole seconds for one file
        modified_ns -= modified_ns % 10**9
    return InputFile(location, info.size, modified_ns)


def _files_under(folder: str) -> list[InputFile]:
    """Files at any depth, but none in a hidden folder or in a run folder."""
    filesystem, path = locate(folder)
    entries = listing(filesystem, path, recursive=True)
    runs = tuple(name.removesuffix("run.json") for name in entries if file_name(name) == "run.json")
    files = [
        _input_file(absolute(folder) + name[len(path) :], entry)
        for name, entry in entries.items()
        if entry.type == fs.FileType.File
        and not name.startswith(runs)
        and not re.search(r"/(?:\.[^/]*|__MACOSX)/", name[len(path) :])
    ]
    return sorted(files, key=lambda file: natural_order(file.location))


def md5_of(location: str) -> str:
    digest = hashlib.md5(usedforsecurity=False)
    with open_stored(location) as stream:
        while chunk := stream.read(1 << 20):
            digest.update(chunk)
    return digest.hexdigest()


def parse_md5(content: bytes, source: str) -> str:
    """The digest in NLM's `MD5(name)= digest`, or in what md5sum writes."""
    digests = re.findall(rb"\b[0-9a-fA-F]{32}\b", content)
    if not digests:
        raise InputError(f"{source}: holds no MD5 digest; fetch it again")
    return (digests[-1] if b"=" in content else digests[0]).decode().lower()


def checked_md5(location: str) -> str:
    """A file's MD5, which must equal the one in the .md5 file beside it, if there is one."""
    digest = md5_of(location)
    if stat(f"{location}.md5"):
        with open_stored(f"{location}.md5") as stream:
            expected = parse_md5(stream.read(4096), f"{location}.md5")
        if digest != expected:
            raise InputError(f"{location}: fails its checksum (MD5 {digest}, not {expected}); fetch it again")
    return digest
