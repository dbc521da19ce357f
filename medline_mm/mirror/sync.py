"""Deciding which year a mirror follows, and fetching the files that it lacks."""

import errno
from collections.abc import Callable, Collection, Sequence

from medline_mm.mirror.client import PoliteClient, Unavailable, shown
from medline_mm.mirror.folder import Mirror
from medline_mm.mirror.listing import NlmFile, read_listing
from medline_mm.mirror.transfer import DiskTooSmall, amount, check_room, fetch_checked, size_of
from medline_mm.support.errors import InputError
from medline_mm.support.progress import note, progress

MAX_FAILURES_IN_A_ROW = 3


class Sync:
    """One visit to the server. `year` is ahead of the mirror's own while a new baseline is fetched aside."""

    def __init__(
        self,
        client: PoliteClient,
        mirror: Mirror,
        url: str,
        limit: int | None,
        in_use: Collection[NlmFile] = (),
    ) -> None:
        """`in_use` are the files of a run that depends on the mirror, which may have discarded them."""
        self.client, self.mirror, self.limit = client, mirror, limit
        self.listing = read_listing(client, url)
        self.year = self._choose_year(in_use)
        self.fetched: list[NlmFile] = []
        self.failures: list[str] = []
        self.has_stopped = False
        self._failures_in_a_row = self._bytes = 0

    def _choose_year(self, in_use: Collection[NlmFile]) -> int:
        offered, own = self.listing.year, self.mirror.year
        if own is None:
            if offered is None:
                raise InputError(
                    f"{shown(self.listing.url)}/baseline/: lists no PubMed files; try again later"
                )
            self.mirror.switch_to(offered)
            return offered
        if offered is None or offered == own:
            return own
        if offered < own:
            raise InputError(
                f"{shown(self.listing.url)}: has the {offered} baseline, and {self.mirror.root} has {own}'s; "
                "check --url, or use a new mirror"
            )
        if doubt := self.listing.doubt(offered, self.limit, max(self.mirror.held(own), in_use, key=len)):
            note(f"The mirror stays with {own}. The {offered} baseline has appeared, but {doubt}.")
            return own
        return offered

    def missing(self, unwanted: Collection[NlmFile] = ()) -> list[NlmFile]:
        had = {file.name for file in (*self.mirror.held(self.year), *unwanted)}
        lacking = [file for file in self.listing.files(self.year, self.limit) if file.name not in had]
        if early := [file.name for file in lacking if file in self.listing.unchecked]:
            note(f"Left for the next time, as no .md5 is listed yet: {len(early)} file(s), from {early[0]}.")
        return [file for file in lacking if file not in self.listing.unchecked]

    def bytes_to_come(self, file: NlmFile) -> int:
        return max(0, self.listing.sizes[file] - size_of(self.mirror.partial(file)))

    def fetch(self, files: Sequence[NlmFile]) -> None:
        """A file that fails goes into `failures`. A server or a disk that fails stops the rest too."""
        if not files or self.has_stopped:
            return

        def received(size: int) -> None:
            self._bytes += size
            bar.set_postfix_str(amount(self._bytes), refresh=False)
            bar.update(0)

        try:
            check_room(self.mirror.root, sum(map(self.bytes_to_come, files)))
            with progress("Fetching files", total=len(files)) as bar:
                for file in files:
                    self._fetch_one(file, received)
                    bar.update()
        except InputError as error:
            self.failures.append(str(error))
            self.has_stopped = True

    def _fetch_one(self, file: NlmFile, received: Callable[[int], None]) -> None:
        url = f"{self.listing.url}/{file.path}"
        try:
            self.mirror.admit(file, fetch_checked(self.client, url, self.mirror.partial(file), received))
        except (Unavailable, DiskTooSmall):
            raise
        except InputError as error:
            self.failures.append(str(error))
            self._failures_in_a_row += 1
            if self._failures_in_a_row >= MAX_FAILURES_IN_A_ROW:
                raise Unavailable(
                    f"stopped after {MAX_FAILURES_IN_A_ROW} failures in a row; the server may be changing "
                    "its files, so try again later"
                ) from error
        except OSError as error:
            if error.errno not in (errno.ENOSPC, errno.EDQUOT):
                raise
            raise DiskTooSmall(f"{self.mirror.root}: the disk is full; make room and run again") from error
        else:
            self.fetched.append(file)
            self._failures_in_a_row = 0

    def finish(self) -> None:
        """Call it once all that was `missing` has been tried. A new year that is whole comes into view."""
        if self.year != self.mirror.year and not self.failures:
            self.mirror.switch_to(self.year)
