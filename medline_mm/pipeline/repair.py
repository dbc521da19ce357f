"""The repair job: making again whatever a damaged run's sound files can give."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import count
from typing import NamedTuple

from medline_mm.pipeline.layers import Redo, stage_tagging, stage_totals
from medline_mm.pipeline.link import stage_lexicon
from medline_mm.pipeline.run_model import stored_recipe
from medline_mm.pipeline.spark.session import Spark
from medline_mm.sources.medline.inputs import stat
from medline_mm.store.damage import STRAY, Fault
from medline_mm.store.inspection import inspect
from medline_mm.store.layout import LEXICON, PARSED_NAMES, SET_ASIDE
from medline_mm.store.manifest import Input, Manifest
from medline_mm.store.publish import Draft, drafting
from medline_mm.store.run_folder import RunFolder
from medline_mm.support.progress import note


class Repair(NamedTuple):
    faults: list[Fault]
    to_tag_again: list[Input]  # if there are any, the run is mended only when `extract` is given them


def repair(spark: Spark, run: RunFolder) -> Repair:
    run.manifest()  # before the lock, which would make a folder of a mistyped name
    with drafting(run) as draft:
        before = run.finished_manifest(kinds=())
        faults = inspect(run, before)
        redo = Redo.needed(before, faults)
        recipe = stored_recipe(run, before) if redo.from_citations else None
        if to_tag_again := redo.from_files if recipe else redo.inputs:
            _set_aside(run, faults)
            return Repair(faults, to_tag_again)
        manifest = clear_away(draft, before, faults)
        if recipe:
            manifest, _ = stage_tagging(spark, draft, manifest, [], recipe, redo)
        if any(fault.cause != STRAY for fault in faults):
            manifest = stage_totals(spark, draft, manifest)
            draft.publish(replace(manifest, failed=before.failed))
    return Repair(faults, [])


def clear_away(draft: Draft, manifest: Manifest, faults: Sequence[Fault]) -> Manifest:
    """Take the faulty files out of the run, and stage a lost lexicon anew if its files are still there."""
    _set_aside(draft.run, faults)
    if any(fault.kind in ("structures", PARSED_NAMES) and fault.cause != STRAY for fault in faults):
        draft.replaced |= {"structures", PARSED_NAMES}
        note("The run's structures are damaged, so they are removed; `medline-mm discover` makes them anew.")
    if not any(fault.kind == LEXICON and fault.cause != STRAY for fault in faults):
        return manifest
    files = list(dict.fromkeys(entry["location"] for entry in manifest.lexicons))
    if all(map(stat, files)):
        return replace(manifest, lexicons=stage_lexicon(draft.run, files))
    _set_aside(draft.run, [Fault("links", part, "") for part in draft.run.parts("links")])
    note(
        f"warning: the run's lexicon is lost, and {', '.join(files)} cannot be read again, so its links are "
        "set aside; `medline-mm link` makes new ones"
    )
    draft.replaced |= {LEXICON, "links"}
    return replace(manifest, lexicons=[])


def _set_aside(run: RunFolder, faults: Sequence[Fault]) -> None:
    """Nothing is deleted: a stray file may be the user's only copy of something."""
    for fault in faults:
        if run.exists(fault.path):
            names = (f"{SET_ASIDE}/{fault.kind}/{fault.part}.parquet{'~' * older}" for older in count())
            run.move(fault.path, next(name for name in names if not run.exists(name)))
