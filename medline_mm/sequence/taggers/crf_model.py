"""A whole CRF model, and how it is stored."""

from collections.abc import Mapping
from dataclasses import astuple, dataclass, replace
from typing import Any

import numpy as np

from medline_mm.markov.model import MarkovModel
from medline_mm.sequence.crf.chains import Crf, first_columns
from medline_mm.sequence.crf.states import Chain
from medline_mm.sequence.features.extraction import Features
from medline_mm.sequence.features.resources import LexicalResources, Lookup
from medline_mm.sequence.hashing.table import pack_keys, unpack_keys
from medline_mm.sequence.hmm.core import restore_hmm, store_hmm
from medline_mm.sequence.reranking.phrase_memory import labels_in
from medline_mm.sequence.reranking.proposers import Proposers
from medline_mm.sequence.reranking.reranker import Reranker
from medline_mm.sources.medline.sections import ENGLISH
from medline_mm.support.errors import InputError
from medline_mm.support.model_file import ModelFile

KIND = "crf"
# Goes up whenever the tokens, a channel or a span feature changes. Older models must still work then.
# Version 2 added lists for each label, the step "kinds", and reading a document's passages together.
FEATURES_VERSION = 2
# The name in a model file of each of the resources' lookups.
_LOOKUPS = {"names": "gazetteer", "usage": "usage", "clusters": "clusters"}

Arrays = dict[str, np.ndarray]


@dataclass(frozen=True)
class CrfModel:
    labels: tuple[str, ...]
    resources: LexicalResources
    proposers: Proposers
    steps: tuple[str, ...]  # which of `templates.STEPS` follow the CRFs
    reranker: Reranker
    excluded: np.ndarray  # hashes of names that were mostly wrong
    cutoff: float
    language: str = ENGLISH
    reads_together: bool = False

    def to_file(self) -> ModelFile:
        arrays = {"excluded": self.excluded, **_under("confidence", self.reranker._asdict())}
        for name, attribute in _LOOKUPS.items():
            arrays |= _store_lookup(name, getattr(self.resources, attribute))
        if self.proposers.memory is not None:
            arrays |= _store_lookup("memory", self.proposers.memory)
        if self.proposers.hmm is not None:
            arrays |= _under("hmm", store_hmm(self.proposers.hmm))
        markov = [model.to_file() for model in self.resources.markov]
        for number, file in enumerate(markov):
            arrays |= _under(f"markov{number}", file.arrays)
        crf_settings, crf_arrays = store_crf(self.proposers.crf)
        settings = {
            "features_version": FEATURES_VERSION,
            "labels": self.labels,
            "steps": self.steps,
            "cutoff": self.cutoff,
            "language": self.language,
            "reads_together": self.reads_together,
            "list_bits": [self.resources.name_bits, self.resources.other_bits],
            "kind_bits": list(self.resources.kind_bits.items()),
            "markov": [[file.kind, file.settings] for file in markov],
            "crf": crf_settings,
        }
        return ModelFile(KIND, settings, arrays | _under("crf", crf_arrays))

    @classmethod
    def from_file(cls, file: ModelFile, source: object) -> "CrfModel":
        try:
            if file.settings["features_version"] > FEATURES_VERSION:
                raise InputError(f"{source}: made by a newer medline-mm; upgrade to use it")
            return cls._read(file.settings, file.arrays, source)
        except InputError:
            raise
        except (KeyError, TypeError, ValueError, IndexError) as error:
            raise InputError(f"{source}: a damaged CRF model ({error}); train it again") from error

    @classmethod
    def _read(cls, settings: dict[str, Any], arrays: Arrays, source: object) -> "CrfModel":
        lookups = [_restore_lookup(name, arrays) for name in _LOOKUPS]
        memory = _restore_lookup("memory", arrays) if "memory/keys" in arrays else None
        markov = tuple(
            MarkovModel.from_file(ModelFile(*header, _within(f"markov{number}", arrays)), source)  # type: ignore[call-arg]
            for number, header in enumerate(settings["markov"])
        )
        crf = restore_crf(settings["crf"], _within("crf", arrays))
        reranker = Reranker(**_within("confidence", arrays))
        labels = tuple(map(str, settings["labels"]))
        hmm_arrays = _within("hmm", arrays)
        hmm = restore_hmm(hmm_arrays, len(labels), crf.features.taggers.get("pos")) if hmm_arrays else None
        # Compiled code trusts these shapes.
        if (
            any(chain.label_count != len(labels) for chain in crf.chains)
            or (memory is not None and labels_in(memory.values).max(initial=0) >= len(labels))
            or reranker.inner.shape[1:] != (len(reranker.outer) + 1,)
        ):
            raise ValueError("its arrays do not fit together")
        resources = LexicalResources(lookups[0], lookups[1], lookups[2], markov)
        if settings["features_version"] > 1:
            (names, others), kinds = settings["list_bits"], dict(settings["kind_bits"])
            resources = replace(resources, name_bits=names, other_bits=others, kind_bits=kinds)
        return cls(
            labels,
            resources,
            Proposers(crf, memory, hmm),
            tuple(settings["steps"]),
            reranker,
            arrays["excluded"],
            float(settings["cutoff"]),
            str(settings.get("language", cls.language)),
            bool(settings.get("reads_together")),
        )


def _store_lookup(name: str, lookup: Lookup) -> Arrays:
    return _under(name, {"keys": pack_keys(lookup.keys), "values": lookup.values})


def _restore_lookup(name: str, arrays: Arrays) -> Lookup:
    lookup = Lookup(unpack_keys(arrays[f"{name}/keys"]), arrays[f"{name}/values"])
    if lookup.values.shape[1:] != lookup.keys.shape:
        raise ValueError(f"its {name} do not fit their keys")
    return lookup


def store_crf(crf: Crf) -> tuple[dict[str, Any], Arrays]:
    """Weights become whole multiples of one small step, a byte each where they fit."""
    weights = crf.weights * np.float32(crf.step)
    step = float(np.abs(weights).max(initial=1.0)) / 127
    arrays = {
        "keys": pack_keys(crf.keys),
        "weights": np.round(weights.T / step).astype(np.int8, order="C"),
    }
    arrays |= {f"transitions{number}": steps for number, steps in enumerate(crf.transitions)}
    settings: dict[str, Any] = {
        "templates": list(crf.features.templates),
        "chains": [astuple(chain) for chain in crf.chains],
        "step": step,
        "taggers": {},
    }
    for name, tagger in crf.features.taggers.items():
        settings["taggers"][name], its_arrays = store_crf(tagger)
        arrays |= _under(name, its_arrays)
    return settings, arrays


def restore_crf(settings: dict[str, Any], arrays: Arrays) -> Crf:
    taggers = {name: restore_crf(own, _within(name, arrays)) for name, own in settings["taggers"].items()}
    chains = tuple(Chain(*chain) for chain in settings["chains"])
    keys, weights = unpack_keys(arrays["keys"]), arrays["weights"].T.astype(np.int8, copy=False)
    transitions = tuple(arrays[f"transitions{number}"].astype(np.float64) for number in range(len(chains)))
    shapes = [weights.shape, *(steps.shape for steps in transitions)]
    if shapes != [(len(keys), first_columns(chains)[-1]), *(chain.edges.shape[1:] for chain in chains)]:
        raise ValueError("its weights do not fit its states")
    return Crf(
        Features(tuple(settings["templates"]), taggers),
        chains,
        keys,
        weights,
        transitions,
        float(settings["step"]),
    )


def _under(folder: str, arrays: Mapping[str, np.ndarray]) -> Arrays:
    return {f"{folder}/{name}": array for name, array in arrays.items()}


def _within(folder: str, arrays: Arrays) -> Arrays:
    return {
        name.removeprefix(f"{folder}/"): array
        for name, array in arrays.items()
        if name.startswith(f"{folder}/")
    }
