"""Shell patterns, on disk and on object stores alike."""

import glob
import re
from collections.abc import Iterator
from fnmatch import fnmatchcase

from pyarrow import fs

from medline_mm.support.files import absolute, is_url, locate


def expand_glob(pattern: str) -> list[str]:
    filesystem, path = locate(pattern)
    if filesystem.get_file_info(path).type != fs.FileType.NotFound:
        return [pattern]
    if not is_url(pattern):
        return sorted(glob.glob(pattern, recursive=True), key=natural_order)  # noqa: PTH207
    scheme = absolute(pattern).partition("://")[0]
    bucket, *steps = path.split("/")
    return sorted({f"{scheme}://{match}" for match in _matches(filesystem, bucket, steps)}, key=natural_order)


def _matches(filesystem: fs.FileSystem, path: str, steps: list[str]) -> Iterator[str]:
    """What a shell would find: `*` stays within one name, and `**` stands for any depth of folders."""
    if not steps:
        yield path
        return
    step, *rest = steps
    if rest and not glob.has_magic(step):
        yield from _matches(filesystem, f"{path}/{step}", rest)
        return
    if step == "**":
        yield from _matches(filesystem, path, rest)
    for entry in filesystem.get_file_info(fs.FileSelector(path, allow_not_found=True)):
        is_hidden = entry.base_name.startswith(".") and not step.startswith(".")
        if is_hidden or (entry.is_file and (rest or step == "**")):
            continue
        if fnmatchcase(entry.base_name, step):
            yield from _matches(filesystem, entry.path, steps if step == "**" else rest)


def natural_order(location: str) -> list[str | int]:
    """Sorts part2 before part10."""
    return [int(piece) if index % 2 else piece for index, piece in enumerate(re.split(r"(\d+)", location))]
