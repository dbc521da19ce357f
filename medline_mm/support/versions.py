"""The versions of what users store, and the steps that lead from each to the next."""

from collections.abc import Callable
from typing import Generic, TypeVar

from medline_mm.support.errors import InputError

Content = TypeVar("Content")


class Format(Generic[Content]):
    """The first step migrates version 1 to 2, the second 2 to 3, and so on.

    A step writes nothing to disk: it gives new content, or works in its caller's transaction. So a migration
    can be killed at any moment, and what is read-only still opens.
    """

    def __init__(self, *steps: Callable[[Content], Content]) -> None:
        self._steps = steps
        self.version = len(steps) + 1

    def check(self, version: object, source: object) -> int:
        if type(version) is not int or version < 1:
            raise InputError(f"{source}: damaged, since its version is {version!r:.40}")
        if version > self.version:
            raise InputError(f"{source}: written by a newer medline-mm; upgrade to open it")
        return version

    def migrated(self, content: Content, version: object, source: object) -> Content:
        for step in self._steps[self.check(version, source) - 1 :]:
            content = step(content)
        return content
