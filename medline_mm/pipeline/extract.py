"""The extract job: MEDLINE files in, a published run folder out."""

from collections.abc import Sequence
from dataclasses import dataclass

from medline_mm.models import ModelRecipe
from medline_mm.pipeline.layers import Redo, stage_tagging, stage_totals
from medline_mm.pipeline.repair import clear_away
from medline_mm.pipeline.run_model import claim, stamp_of, with_model
from medline_mm.pipeline.sources import Source
from medline_mm.pipeline.spark.session import Spark
from medline_mm.pipeline.tag_files import Outcome
from medline_mm.sources.medline.inputs import file_name
from medline_mm.store.damage import Fault, damaged, find_faults
from medline_mm.store.layout import KINDS
from medline_mm.store.manifest import Manifest
from medline_mm.store.publish import drafting
from medline_mm.store.run_folder import RunFolder
from medline_mm.store.vocabulary import check_vocabulary
from medline_mm.support.progress import note


@dataclass(frozen=True)
class Extraction:
    manifest: Manifest
    tagged: list[Outcome]  # the files that this job read and added, leaving out those found finished


def extract(
    spark: Spark, files: Sequence[Source], run: RunFolder, recipe: ModelRecipe, retag: bool = False
) -> Extraction:
    """Add the files that the run lacks. One that is bad goes into `manifest.failed` and stops no other.

    With `retag`, every part that this model and its options did not annotate is tagged again.
    """
    run.check_writable()
    with drafting(run) as draft:
        before = claim(run, recipe, may_differ=retag)
        faults = list(find_faults(run, before, KINDS))
        redo = Redo.needed(before, faults, stamp_of(recipe) if retag else None)
        if faults:
            _check_that_files_mend(run, faults, Redo.needed(before, faults), files)
            note(f"Mending {len(faults):,} file(s) of the run, since {faults[0]}.")
        check_vocabulary(run, before.vocabulary)
        redo = _with_headings(redo, before, files)
        manifest = clear_away(draft, with_model(before, recipe) if retag else before, faults)
        manifest, outcomes = stage_tagging(spark, draft, manifest, files, recipe, redo)
        if draft.tagged:
            manifest = stage_totals(spark, draft, manifest)
        if draft.tagged or manifest != before:
            manifest = draft.publish(manifest)
    entered = {(entry.md5, entry.part) for entry in manifest.inputs if entry.part in draft.tagged}
    added = {
        outcome.md5: outcome
        for outcome in outcomes
        if (outcome.md5, outcome.part) in entered and not outcome.resumed
    }
    return Extraction(manifest, list(added.values()))


def _with_headings(redo: Redo, manifest: Manifest, files: Sequence[Source]) -> Redo:
    """The first release kept no headings, so its inputs are read again when they are next given."""
    given = {(file_name(source.file.location), source.file.size) for source in files if source.has_headings}
    again = [
        entry
        for entry in manifest.inputs
        if not entry.has_headings
        and (file_name(entry.location), entry.size) in given
        and entry not in redo.from_files
    ]
    if again:
        note(f"Reading {len(again):,} file(s) again, once, for their MeSH headings, which the run lacks.")
    return Redo(redo.from_files + again, [entry for entry in redo.from_citations if entry not in again])


def _check_that_files_mend(run: RunFolder, faults: list[Fault], redo: Redo, files: Sequence[Source]) -> None:
    """A damaged run is mended only by a job that is given the inputs of its damaged parts."""
    sizes = {source.file.size for source in files}  # their digests are known only once they have been read
    if not any(entry.size in sizes for entry in redo.inputs) or any(
        entry.size not in sizes for entry in redo.from_files
    ):
        raise damaged(run, faults)
