"""The jobs that read a run's mentions in their texts: linking them to a vocabulary's concepts."""

import hashlib
from dataclasses import replace

from medline_mm.concepts.vocabulary.reader import Vocabulary
from medline_mm.models.readers import LINKER, LINKING_VERSION
from medline_mm.pipeline.concept_totals import stage_concepts
from medline_mm.pipeline.part_reader import PartFiles, PartReader
from medline_mm.pipeline.spark.session import Spark
from medline_mm.store.layout import (
    ANNOTATION_LAYER,
    CITATION_LAYER,
    CONCEPTS_BY_PART,
    READING_LAYER,
    part_path,
)
from medline_mm.store.manifest import Manifest
from medline_mm.store.publish import Draft, drafting
from medline_mm.store.run_folder import RunFolder
from medline_mm.store.tables import CITATION_TABLES, CONCEPT_TABLES
from medline_mm.store.vocabulary import is_whole, keep_vocabulary


def link_concepts(spark: Spark, run: RunFolder, vocabulary: Vocabulary) -> None:
    """Make this the run's vocabulary.

    Nothing is tagged again, and nothing at all is done if it already is.
    """
    run.manifest()  # before the lock, which would make a folder of a mistyped name
    with drafting(run) as draft:
        manifest = run.finished_manifest(
            [*CITATION_LAYER, *ANNOTATION_LAYER, *READING_LAYER, *CONCEPT_TABLES]
        )
        held = manifest.vocabulary
        if not held or held["digest"] != vocabulary.digest or not is_whole(run, held):
            manifest = replace(manifest, vocabulary=keep_vocabulary(draft, vocabulary))
        elif manifest.read_with == _stamps(manifest):
            return
        draft.publish(stage_readings(spark, draft, manifest))


def _stamps(manifest: Manifest) -> dict[str, str]:
    assert manifest.vocabulary
    made_from = f"{LINKING_VERSION} {manifest.vocabulary['digest']}".encode() + LINKER.read_bytes()
    return {"mention_concepts": hashlib.sha256(made_from).hexdigest()[:16]}


def stage_readings(spark: Spark, draft: Draft, manifest: Manifest) -> Manifest:
    """Stage each part that is new, revised, lost or outdated, and then the totals."""
    assert manifest.vocabulary
    run, stamps = draft.run, _stamps(manifest)
    paths = {kind: draft.parts(kind) for kind in ("keys", *CITATION_TABLES)}
    published = {kind: draft.parts(kind).keys() - draft.tagged for kind in READING_LAYER}
    current = [table for table, stamp in stamps.items() if manifest.read_with.get(table) == stamp]
    tasks = []
    for part, keys in paths["keys"].items():
        reusable = [table for table in current if part in published[table]]
        if (
            len(reusable) < len(stamps)
            or keys != part_path("keys", part)
            or part not in published[CONCEPTS_BY_PART]
        ):
            tasks.append(
                PartFiles(part, {kind: own[part] for kind, own in paths.items() if part in own}, reusable)
            )
    if tasks:
        reader = spark.context.broadcast(
            PartReader(run, manifest.vocabulary, manifest.sections, LINKER.read_bytes())
        )
        spark.map(lambda files: reader.value.process(files), tasks, "Linking mentions")
        reader.destroy()
    stage_concepts(spark, draft, manifest)
    return replace(manifest, read_with=stamps)
