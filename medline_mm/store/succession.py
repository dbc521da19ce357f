"""A run's successor: built inside it while it goes on serving, and then published in its place."""

from dataclasses import replace

from medline_mm.store.layout import KINDS, STATE, TAGGED
from medline_mm.store.publish import Draft
from medline_mm.store.run_folder import RunFolder

SUCCESSORS = f"{STATE}/successor"


def successor_of(run: RunFolder, year: int) -> RunFolder:
    return RunFolder(f"{run.location}/{SUCCESSORS}/{year}")


class Succession(Draft):
    """A draft of nothing but the successor's parts. Publish it while holding the run's lock."""

    def __init__(self, run: RunFolder, successor: RunFolder) -> None:
        super().__init__(run)
        self.successor = successor
        self.replaced = set(KINDS)
        self.spent += [TAGGED, SUCCESSORS]

    def parts(self, kind: str) -> dict[str, str]:
        inside = self.successor.location.removeprefix(f"{self.run.location}/")
        return {part: f"{inside}/{path}" for part, path in self.successor.parts(kind).items()}

    def take_over(self) -> None:
        # With the same identity, Postgres sees old parts go and new ones come, as in any update.
        self.publish(replace(self.successor.finished_manifest(KINDS), run_id=self.run.manifest().run_id))
