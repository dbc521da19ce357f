"""The model that a run is made with: keeping it in the run, holding later jobs to it, and getting it back."""

import hashlib
import json
from contextlib import suppress
from dataclasses import replace
from typing import Any

from medline_mm.annotate.tables import ANNOTATION_VERSION
from medline_mm.models import SHIPPED, ModelRecipe
from medline_mm.store.layout import DONE, MANIFEST, MODEL, MODEL_LISTS
from medline_mm.store.manifest import Manifest
from medline_mm.store.migrations import manifest_json
from medline_mm.store.publish import Draft
from medline_mm.store.run_folder import RunFolder
from medline_mm.support.errors import InputError

_LISTS = ("false_words", "include", "exclude")


def stamp_of(recipe: ModelRecipe) -> str:
    """The same text gives the same mentions under the same stamp."""
    made_from = json.dumps([ANNOTATION_VERSION, recipe.digest, recipe.options], sort_keys=True)
    return hashlib.sha256(made_from.encode()).hexdigest()[:16]


def with_model(manifest: Manifest, recipe: ModelRecipe) -> Manifest:
    kind = recipe.kind
    model = {"name": recipe.name, "digest": recipe.digest, "bands": kind.bands, "language": kind.language}
    model["labels"] = list(kind.build(recipe.cutoff, recipe.as_published, ()).labels)
    return replace(manifest, model=model, options=recipe.options)


def stage_model(draft: Draft, recipe: ModelRecipe) -> None:
    for name, content in _model_files(recipe).items():
        draft.stage_file(name, content)


def _model_files(recipe: ModelRecipe) -> dict[str, bytes]:
    lists = {name: getattr(recipe, name) for name in _LISTS}
    return {MODEL: recipe.content, MODEL_LISTS: json.dumps(lists).encode()}


def earlier_training(run: RunFolder, recipe: ModelRecipe) -> str | None:
    """The run's own copy of a shipped model, if a later release has trained that anew."""
    if recipe.name not in SHIPPED or not (run.exists(MANIFEST) and run.exists(MODEL)):
        return None
    model = run.manifest().model
    is_earlier = model["name"] == recipe.name and model["digest"] != recipe.digest
    return f"{run.location}/{MODEL}" if is_earlier else None


def claim(run: RunFolder, recipe: ModelRecipe, may_differ: bool = False) -> Manifest:
    """The run's manifest. Work already in the folder must have been done with the same model and options."""
    wanted = with_model(Manifest({}, {}), recipe)
    found = run.manifest() if run.exists(MANIFEST) else None
    if found is None or not (found.inputs or run.entries(DONE)):
        run.write_json(MANIFEST, manifest_json(wanted))
        for name, content in _model_files(recipe).items():
            run.write_bytes(name, content)
        return wanted
    if may_differ:
        return found
    if found.model["digest"] != recipe.digest:
        raise InputError(
            f"{run.location}: made with another model ({found.model['name']}); use a new --output, "
            f"change it with `extract --retag`, or go on with --model {run.location}/{MODEL}"
        )
    if differences := _differences(found, wanted):
        raise InputError(
            f"{run.location}: made with {' and '.join(differences)}; use a new --output or the same options, "
            "or change them with `extract --retag`"
        )
    return found


def _differences(found: Manifest, wanted: Manifest) -> list[str]:
    differences = [
        f"{option.replace('_', '-')} {value}, not {wanted.options.get(option)}"
        for option, value in found.options.items()
        if option != "sections" and value != wanted.options.get(option)
    ]
    if found.sections != wanted.sections:
        differences.append(
            f"sections {' '.join(found.sections.names)}, not {' '.join(wanted.sections.names)}"
        )
    return differences


def stored_recipe(run: RunFolder, manifest: Manifest) -> ModelRecipe | None:
    """None if the model or a list is lost. Version 1 kept no lists, so only the default is known."""
    options = manifest.options
    lists: dict[str, Any] = {}
    with suppress(FileNotFoundError, ValueError):
        lists = {name: tuple(entries) for name, entries in run.read_json(MODEL_LISTS).items()}
    shipped = [name for name in SHIPPED if name == manifest.model["name"]]
    for model in (*shipped, f"{run.location}/{MODEL}"):
        with suppress(InputError, FileNotFoundError):
            recipe = ModelRecipe.resolve(
                model, options["cutoff"], options["as_published"], sections=manifest.sections.names
            )
            recipe = replace(recipe, **lists)
            if recipe.digest == manifest.model["digest"] and not _differences(
                manifest, with_model(manifest, recipe)
            ):
                return recipe
    return None
