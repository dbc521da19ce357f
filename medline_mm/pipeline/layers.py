"""Bringing a run's layers up to date, each from the one beneath it, and publishing them together.

    files ─ citations ─ mentions, definitions ─ each part's counts ─ names, acronyms ─ variants, links
                                              └ mention_concepts, relations ─ each part's counts ─ concepts

What belongs to a citation is made part by part, and only for the parts that need it.
"""

import warnings
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace

from medline_mm.models import ModelRecipe
from medline_mm.names.variants import VariantOptions
from medline_mm.pipeline import ledger
from medline_mm.pipeline.compilation import compile_model
from medline_mm.pipeline.link import stage_links
from medline_mm.pipeline.readings import stage_readings
from medline_mm.pipeline.revisions import apply_revisions, recount_parts
from medline_mm.pipeline.run_model import stage_model, stamp_of
from medline_mm.pipeline.sources import Source, stored_sources
from medline_mm.pipeline.spark.session import Spark
from medline_mm.pipeline.tag_files import FileTagger, Outcome, records_done, task_groups
from medline_mm.pipeline.totals import sum_counts
from medline_mm.pipeline.variants import stage_variants
from medline_mm.sources.medline.inputs import warn_of_mixed_years
from medline_mm.store.damage import STRAY, Fault
from medline_mm.store.layout import ANNOTATION_LAYER, CITATION_LAYER, DONE
from medline_mm.store.manifest import Input, Manifest
from medline_mm.store.publish import Draft
from medline_mm.store.run_folder import RunFolder
from medline_mm.store.tallies import TALLIES


@dataclass
class Redo:
    """The inputs whose parts are to be made again."""

    from_files: list[Input] = field(default_factory=list)
    from_citations: list[Input] = field(default_factory=list)

    @classmethod
    def needed(cls, manifest: Manifest, faults: Collection[Fault], stamp: str | None = None) -> "Redo":
        """For the faults and, given a stamp, for the parts that have another."""
        lost, unannotated = (
            {fault.part for fault in faults if fault.kind in layer and fault.cause != STRAY}
            for layer in (CITATION_LAYER, ANNOTATION_LAYER)
        )
        unannotated |= {entry.part for entry in manifest.inputs if stamp not in (None, entry.annotated_with)}
        return cls(
            [entry for entry in manifest.inputs if entry.part in lost],
            [entry for entry in manifest.inputs if entry.part in unannotated - lost],
        )

    @property
    def inputs(self) -> list[Input]:
        return self.from_files + self.from_citations


def stage_tagging(
    spark: Spark, draft: Draft, before: Manifest, files: Sequence[Source], recipe: ModelRecipe, redo: Redo
) -> tuple[Manifest, list[Outcome]]:
    """Stage the parts of the new files, and those to redo. A bad new file goes into `failed`."""
    draft.outdated = {entry.part for entry in redo.inputs}
    kept = [entry for entry in before.inputs if entry.part not in draft.outdated]
    known = kept + redo.from_citations
    sources = ledger.unread(files, known) + stored_sources(draft.run, redo.from_citations)
    outcomes = _tag(spark, draft.run, sources, recipe, known)
    stamp = stamp_of(recipe)
    renewed = ledger.renewed(before.inputs, redo.inputs, outcomes, stamp)
    given = {source.file for source in files}
    inputs, failures = ledger.enter(renewed, files, [new for new in outcomes if new.file in given], stamp)
    draft.tagged = {entry.part for entry in inputs} - {entry.part for entry in kept}
    if draft.tagged:
        stage_model(draft, recipe)
        warn_of_mixed_years(entry.location for entry in inputs)
        apply_revisions(spark, draft, inputs, recipe)
    return replace(before, inputs=inputs, failed=failures), outcomes


def _tag(
    spark: Spark, run: RunFolder, sources: list[Source], recipe: ModelRecipe, known: list[Input]
) -> list[Outcome]:
    if not sources:
        return []
    spark.prepare(lambda: compile_model(recipe))
    tagger = spark.context.broadcast(FileTagger(run, recipe, {entry.md5 for entry in known}))
    groups = task_groups(sources)
    tasks = spark.spread(groups).flatMap(lambda group: tagger.value.process(group))
    resumed = min(len(run.entries(DONE)), len(groups))
    outcomes = spark.collect(
        tasks, "Tagging files", lambda: f"{records_done(run):,} citations so far", resumed
    )
    tagger.destroy()
    places = {source.file: place for place, source in enumerate(sources)}
    outcomes.sort(key=lambda outcome: places[outcome.file])
    for outcome in outcomes:
        for warning in outcome.warnings:
            warnings.warn(warning, stacklevel=1)
    return outcomes


def stage_totals(spark: Spark, draft: Draft, manifest: Manifest) -> Manifest:
    """Stage all that lies above the mentions and definitions."""
    recount_parts(spark, draft)
    for tally in TALLIES:
        sum_counts(spark, draft, tally, sum(entry.counts[tally.counted] for entry in manifest.inputs))
    if manifest.variants:
        stage_variants(spark, draft, VariantOptions(**manifest.variants))
    if manifest.lexicons:
        stage_links(spark, draft, manifest)
    return stage_readings(spark, draft, manifest) if manifest.vocabulary else manifest
