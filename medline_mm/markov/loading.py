"""From a model file of kind "markov" to its tagger. A damaged file raises `InputError`."""

from collections.abc import Iterable

from medline_mm.markov.model import DEFAULT_CUTOFF, MarkovModel
from medline_mm.markov.plus.model import PLUS_CUTOFF, SMOOTHING, PlusModel
from medline_mm.markov.plus.tagger import PlusTagger
from medline_mm.markov.tagger import MarkovTagger
from medline_mm.support.model_file import ModelFile
from medline_mm.text.tagger import Tagger


def default_cutoff(file: ModelFile) -> float:
    return PLUS_CUTOFF if _is_plus(file) else DEFAULT_CUTOFF


def score_bands(file: ModelFile) -> list[float]:
    """The lower edges of the score bands in which precision is sampled."""
    return [PLUS_CUTOFF, 2, 5, 10] if _is_plus(file) else [1, 2, 5, 10]


def uses_false_words(file: ModelFile) -> bool:
    """Whether the shipped list applies. It comes from annotations, which `markov-plus` does without."""
    return not _is_plus(file)


def build_tagger(
    file: ModelFile, source: object, cutoff: float, as_published: bool, false_words: Iterable[str]
) -> Tagger:
    model = read_model(file, source)
    if isinstance(model, MarkovModel):
        return MarkovTagger(model, cutoff, as_published=as_published, false_words=false_words)
    return PlusTagger(model, cutoff, as_published=as_published, false_words=false_words)


def read_model(file: ModelFile, source: object) -> MarkovModel | PlusModel:
    if isinstance(file.settings, dict) and file.settings.get("smoothing") == SMOOTHING:
        return PlusModel.from_file(file, source)
    return MarkovModel.from_file(file, source)


def _is_plus(file: ModelFile) -> bool:
    return isinstance(read_model(file, "the model file"), PlusModel)
