"""The update job: fetch what is new and publish it, in the run or, for a new year, in its successor."""

from bisect import bisect
from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate

from medline_mm.mirror.listing import NlmFile
from medline_mm.mirror.same_year import inputs_of, nlm_files_of, year_of
from medline_mm.mirror.sync import Sync
from medline_mm.mirror.transfer import room
from medline_mm.models import ModelRecipe
from medline_mm.names.variants import VariantOptions
from medline_mm.pipeline.extract import extract
from medline_mm.pipeline.link import stage_links
from medline_mm.pipeline.readings import link_concepts
from medline_mm.pipeline.sources import find_sources
from medline_mm.pipeline.spark.session import Spark
from medline_mm.pipeline.variants import find_variants
from medline_mm.sources.medline.inputs import nlm_number
from medline_mm.store.layout import KINDS, LEXICON, NEXT, RELATION_MODEL, part_path
from medline_mm.store.publish import drafting
from medline_mm.store.run_folder import RunFolder
from medline_mm.store.succession import Succession, successor_of
from medline_mm.store.vocabulary import stored_vocabulary
from medline_mm.support.errors import InputError
from medline_mm.support.progress import note

# About 4 GB. Each batch ends by summing the run's counts, so smaller ones would cost more in all.
FILES_PER_BATCH = 100


class Update:
    def __init__(self, spark: Spark, sync: Sync, run: RunFolder, recipe: ModelRecipe, discard: bool) -> None:
        self.spark, self.sync, self.run, self.recipe, self.discard = spark, sync, run, recipe, discard
        self.target = run
        self.failures: list[str] = []

    def carry_out(self) -> None:
        year, offered = year_of(self.run), self.sync.year
        if year and year > offered:
            raise InputError(f"{self.run.location}: is of {year}, later than the mirror's {offered}")
        if year and year < offered:
            if doubt := self.sync.listing.doubt(offered, self.sync.limit, nlm_files_of(self.run)):
                note(f"The run stays with {year}. The {offered} baseline has appeared, but {doubt}.")
                return
            self.target = successor_of(self.run, offered)
            if inputs_of(self.target):
                extract(self.spark, [], self.target, self.recipe)  # completes a publication that was killed
        self._fetch_and_tag()
        if self.target is self.run:
            return
        if not self.failures:
            self._succeed()
        if self.failures:
            note(f"The run stays with {year} until the files of {offered} are all in.")

    def _fetch_and_tag(self) -> None:
        if self.discard:
            self._tag()  # what is there already may take the room that the rest needs
        missing = self.sync.missing(nlm_files_of(self.target))
        for batch in self._batches(missing):
            self.sync.fetch(batch)
            if self.discard:
                self._tag()
        self.sync.finish()
        self._tag()
        self.failures += self.sync.failures

    def _batches(self, files: list[NlmFile]) -> Iterator[list[NlmFile]]:
        """When discarding, a batch leaves half of the free disk to the run."""
        while files and not self.sync.has_stopped:
            count = len(files)
            if self.discard:
                totals = list(accumulate(map(self.sync.bytes_to_come, files[:FILES_PER_BATCH])))
                count = max(1, bisect(totals, room(self.sync.mirror.root) // 2))
            yield files[:count]
            files = files[count:]

    def _tag(self) -> None:
        mirror = self.sync.mirror
        if new := self._unpublished(mirror.held(self.sync.year)):
            sources = find_sources([str(mirror.location(file)) for file in new])
            self.failures += extract(self.spark, sources, self.target, self.recipe).manifest.failed
        names = {file.name for file in nlm_files_of(self.target)}
        # Damaged here or faulty at the source: either way, the next update should fetch it again.
        mirror.discard(file for file in self._unpublished(new) if file.name not in names)
        if self.discard:
            mirror.discard(file for file in mirror.held(self.sync.year) if file.name in names)

    def _unpublished(self, files: list[NlmFile]) -> list[NlmFile]:
        published = {entry.md5 for entry in inputs_of(self.target)}
        return [file for file in files if self.sync.mirror.md5(file) not in published]

    def _succeed(self) -> None:
        """Give the successor what the user added to the run, and then put it in the run's place."""
        with drafting(self.run):
            old = self.run.finished_manifest(KINDS)
            stored = find_sources([self.run.location])
            own_files = [source for source in stored if not nlm_number(source.file.location)]
            self.failures += extract(self.spark, own_files, self.target, self.recipe).manifest.failed
            if self.failures:
                return
            find_variants(self.spark, self.target, VariantOptions(**old.variants or {}))
            if old.lexicons:
                with drafting(self.target) as draft:
                    for part, path in self.run.parts(LEXICON).items():
                        self.target.write_bytes(part_path(LEXICON, part, NEXT), self.run.read_bytes(path))
                    stage_links(self.spark, draft, self.target.manifest())
                    draft.publish(replace(self.target.manifest(), lexicons=old.lexicons))
            if old.vocabulary:
                own = f"{self.run.location}/{RELATION_MODEL}" if "digest" in (old.relations or ()) else None
                vocabulary = stored_vocabulary(self.run, old.vocabulary)
                link_concepts(self.spark, self.target, vocabulary, bool(old.relations), own)
            Succession(self.run, self.target).take_over()
