"""The extract job: MEDLINE files in, a published run folder out."""

import warnings
from collections.abc import Sequence
from dataclasses import dataclass, replace

from medline_mm.models import ModelRecipe
from medline_mm.names.variants import VariantOptions
from medline_mm.pipeline import ledger
from medline_mm.pipeline.link import stage_links
from medline_mm.pipeline.revisions import apply_revisions
from medline_mm.pipeline.sources import Source
from medline_mm.pipeline.spark.session import Spark
from medline_mm.pipeline.tag_file import FileTagger, Outcome
from medline_mm.pipeline.totals import sum_counts
from medline_mm.pipeline.variants import stage_variants
from medline_mm.sources.medline.inputs import warn_of_mixed_years
from medline_mm.store.manifest import Manifest
from medline_mm.store.publish import drafting
from medline_mm.store.run_folder import MANIFEST, MODEL, TAGGED, RunFolder
from medline_mm.store.tallies import TALLIES
from medline_mm.support.errors import InputError


@dataclass(frozen=True)
class Extraction:
    manifest: Manifest
    tagged: list[Outcome]  # the files that this job read and added, leaving out those found finished


def extract(spark: Spark, files: Sequence[Source], run: RunFolder, recipe: ModelRecipe) -> Extraction:
    """Add the files that the run lacks. One that is bad goes into `manifest.failed` and stops no other."""
    run.check_writable()
    with drafting(run) as draft:
        before = _claim(run, recipe)
        outcomes = _tag(spark, ledger.unread(files, before.inputs), run, recipe, before)
        inputs, failures = ledger.enter(before.inputs, files, outcomes)
        manifest = replace(before, inputs=inputs, failed=failures)
        draft.tagged = {entry.part for entry in inputs} - {entry.part for entry in before.inputs}
        if draft.tagged:
            warn_of_mixed_years(entry.location for entry in inputs)
            apply_revisions(spark, draft, inputs)
            for tally in TALLIES:
                sum_counts(spark, draft, tally, sum(entry.counts[tally.counted] for entry in inputs))
            if manifest.variants:
                stage_variants(spark, draft, VariantOptions(**manifest.variants))
            if manifest.lexicons:
                stage_links(spark, draft)
        if manifest != before:
            draft.publish(manifest)
    added = {
        outcome.part: outcome for outcome in outcomes if outcome.part in draft.tagged and not outcome.resumed
    }
    return Extraction(manifest, list(added.values()))


def _tag(
    spark: Spark, files: list[Source], run: RunFolder, recipe: ModelRecipe, manifest: Manifest
) -> list[Outcome]:
    if not files:
        return []
    tagger = spark.context.broadcast(FileTagger(run, recipe, {entry.md5 for entry in manifest.inputs}))
    outcomes = spark.map(lambda file: tagger.value.process(file), files, "Tagging files")
    tagger.destroy()
    for outcome in outcomes:
        for warning in outcome.warnings:
            warnings.warn(warning, stacklevel=1)
    return outcomes


def _claim(run: RunFolder, recipe: ModelRecipe) -> Manifest:
    """The run's manifest. Work already in the folder must have been done with the same model and options."""
    model = {"name": recipe.name, "digest": recipe.digest, "bands": recipe.kind.bands}
    wanted = Manifest(model | {"language": recipe.kind.language}, recipe.options)
    found = run.manifest() if run.exists(MANIFEST) else None
    if found is None or not (found.inputs or run.entries(f"{TAGGED}/done")):
        run.write_json(MANIFEST, wanted.to_json())
        run.write_bytes(MODEL, recipe.content)
        return wanted
    if found.model["digest"] != recipe.digest:
        raise InputError(
            f"{run.location}: made with another model ({found.model['name']}); use a new --output, "
            f"or go on with that model: --model {run.location}/{MODEL}"
        )
    differences = [
        f"{option.replace('_', '-')} {value}, not {wanted.options.get(option)}"
        for option, value in found.options.items()
        if option != "sections" and value != wanted.options.get(option)
    ]
    if found.sections != wanted.sections:
        differences.append(
            f"sections {' '.join(found.sections.names)}, not {' '.join(wanted.sections.names)}"
        )
    if differences:
        raise InputError(
            f"{run.location}: made with {' and '.join(differences)}; use a new --output, or the same options"
        )
    return found
