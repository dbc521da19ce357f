"""The jobs that read a run's mentions in their texts: linking them to concepts, and relating those."""

import hashlib
from dataclasses import replace

from medline_mm.concepts.vocabulary.reader import Vocabulary
from medline_mm.models.readers import (
    LINKER,
    LINKING_VERSION,
    RELATING_VERSION,
    RELATIONS,
    relates_by_default,
    relation_content,
)
from medline_mm.pipeline.compilation import compile_readers
from medline_mm.pipeline.concept_totals import stage_concepts
from medline_mm.pipeline.part_reader import PartFiles, PartReader
from medline_mm.pipeline.spark.session import Spark
from medline_mm.relations.model import RelationModel
from medline_mm.store.layout import (
    ANNOTATION_LAYER,
    CITATION_LAYER,
    CONCEPTS_BY_PART,
    READING_LAYER,
    RELATION_MODEL,
    part_path,
)
from medline_mm.store.manifest import Manifest
from medline_mm.store.publish import Draft, drafting
from medline_mm.store.run_folder import RunFolder
from medline_mm.store.tables import CITATION_TABLES, CONCEPT_TABLES
from medline_mm.store.vocabulary import is_whole, keep_vocabulary
from medline_mm.support.errors import InputError
from medline_mm.support.files import Location


def link_concepts(
    spark: Spark,
    run: RunFolder,
    vocabulary: Vocabulary | None,
    relate: bool = False,
    own: Location | None = None,
) -> None:
    """Make this the run's vocabulary and, with `relate`, find relations, by the shipped model or one's `own`.

    Nothing is tagged again, and nothing at all is done if the run already has what this would give.
    """
    run.manifest()  # before the lock, which would make a folder of a mistyped name
    with drafting(run) as draft:
        before = manifest = run.finished_manifest(
            [*CITATION_LAYER, *ANNOTATION_LAYER, *READING_LAYER, *CONCEPT_TABLES]
        )
        held, content = manifest.vocabulary, None
        if vocabulary and (not held or held["digest"] != vocabulary.digest or not is_whole(run, held)):
            manifest = replace(manifest, vocabulary=keep_vocabulary(draft, vocabulary))
        if not manifest.vocabulary:
            raise InputError(
                f"{run.location}: has no concepts to relate; `medline-mm link RUN --vocabulary VOCABULARY` "
                f"gives it some"
            )
        if own:
            RelationModel.from_bytes(content := relation_content(own), own)
            draft.stage_file(RELATION_MODEL, content)
            manifest = replace(
                manifest, relations={"name": str(own), "digest": hashlib.sha256(content).hexdigest()}
            )
        elif relate:
            manifest = replace(manifest, relations={"name": RELATIONS.stem})
        if own or manifest != before or manifest.read_with != _stamps(manifest):
            draft.publish(stage_readings(spark, draft, manifest, content))


def _stamps(manifest: Manifest) -> dict[str, str]:
    assert manifest.vocabulary
    made_from = hashlib.sha256(
        f"{LINKING_VERSION} {manifest.vocabulary['digest']}".encode() + LINKER.read_bytes()
    )
    stamps = {"mention_concepts": made_from.hexdigest()[:16]}
    if manifest.relations:
        own = manifest.relations.get("digest")
        made_from.update(str(RELATING_VERSION).encode() + (own.encode() if own else relation_content()))
        stamps["relations"] = made_from.hexdigest()[:16]
    return stamps


def _relation_content(run: RunFolder, manifest: Manifest) -> bytes | None:
    if not manifest.relations or "digest" not in manifest.relations:
        return relation_content() if manifest.relations else None
    content = run.read_bytes(RELATION_MODEL) if run.exists(RELATION_MODEL) else b""
    if hashlib.sha256(content).hexdigest() != manifest.relations["digest"]:
        raise InputError(
            f"{run.location}: its copy of the relation model is lost; put it back with "
            f"`medline-mm relate {run.location} --model {manifest.relations['name']}`"
        )
    return content


def stage_readings(
    spark: Spark, draft: Draft, manifest: Manifest, new_model: bytes | None = None
) -> Manifest:
    """Stage each part that is new, revised, lost or outdated, and then the totals."""
    assert manifest.vocabulary
    run, stamps = draft.run, _stamps(manifest)
    paths = {kind: draft.parts(kind) for kind in ("keys", *CITATION_TABLES)}
    published = {kind: draft.parts(kind).keys() - draft.tagged for kind in READING_LAYER}
    tasks = []
    for part, keys in paths["keys"].items():
        is_reusable = manifest.read_with == stamps and all(part in published[table] for table in stamps)
        if not is_reusable or keys != part_path("keys", part) or part not in published[CONCEPTS_BY_PART]:
            files = {kind: own[part] for kind, own in paths.items() if part in own}
            tasks.append(PartFiles(part, files, is_reusable))
    if tasks:
        relater = new_model or _relation_content(run, manifest)
        spark.prepare(compile_readers)
        reader = spark.context.broadcast(
            PartReader(run, manifest.vocabulary, manifest.sections, LINKER.read_bytes(), relater)
        )
        title = "Linking and relating" if relater else "Linking mentions"
        spark.map(lambda files: reader.value.process(files), tasks, title)
        reader.destroy()
    stage_concepts(spark, draft, manifest)
    return replace(manifest, read_with=stamps)


def read_by_default(spark: Spark, run: RunFolder, vocabulary: Vocabulary | None) -> None:
    """What `run` and `update` do: link, and relate too if the model has the labels for it."""
    manifest = run.manifest()
    if vocabulary or manifest.vocabulary:
        link_concepts(spark, run, vocabulary, relates_by_default(manifest.labels) and not manifest.relations)
