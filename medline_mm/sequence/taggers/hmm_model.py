"""A whole HMM model, and how it is stored."""

from dataclasses import dataclass

from medline_mm.sequence.hmm.core import Hmm, restore_hmm, store_hmm
from medline_mm.sequence.taggers.crf_model import restore_crf, store_crf
from medline_mm.sources.medline.sections import ENGLISH
from medline_mm.support.errors import InputError
from medline_mm.support.model_file import ModelFile

KIND = "hmm"
# Goes up whenever the tokens, a channel or the smoothing changes. Older models must still work then.
FEATURES_VERSION = 1
CUTOFF = 0.5


@dataclass(frozen=True)
class HmmModel:
    labels: tuple[str, ...]
    hmm: Hmm
    language: str = ENGLISH

    def to_file(self) -> ModelFile:
        pos = self.hmm.classes.pos
        pos_settings, pos_arrays = store_crf(pos) if pos else (None, {})
        settings = {
            "features_version": FEATURES_VERSION,
            "labels": self.labels,
            "language": self.language,
            "pos": pos_settings,
        }
        return ModelFile(KIND, settings, store_hmm(self.hmm) | pos_arrays)

    @classmethod
    def from_file(cls, file: ModelFile, source: object) -> "HmmModel":
        settings = file.settings
        try:
            if settings["features_version"] <= FEATURES_VERSION:
                labels = tuple(map(str, settings["labels"]))
                pos = restore_crf(settings["pos"], file.arrays) if settings["pos"] else None
                return cls(labels, restore_hmm(file.arrays, len(labels), pos), str(settings["language"]))
        except (KeyError, TypeError, ValueError, IndexError) as error:
            raise InputError(f"{source}: a damaged HMM model ({error}); train it again") from error
        raise InputError(f"{source}: made by a newer medline-mm; upgrade to use it")
