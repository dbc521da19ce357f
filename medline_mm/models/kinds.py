"""What differs between the kinds of model file."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from medline_mm.markov import loading as markov
from medline_mm.sources.medline.sections import ENGLISH
from medline_mm.support.errors import InputError
from medline_mm.support.model_file import ModelFile
from medline_mm.text.tagger import Tagger

CONFIDENCE_BANDS = (0.6, 0.8, 0.95)


class Kind(NamedTuple):
    cutoff: float
    bands: list[float]  # the lower edges of the score bands in which precision is sampled
    is_probability: bool
    uses_false_words: bool
    build: Callable[[float, bool, Sequence[str]], Tagger]  # takes the cutoff, `as_published` and false words
    language: str = ENGLISH  # as MEDLINE's codes: eng, fre, ger


def kind_of(file: ModelFile, source: str) -> Kind:
    """Reads the whole file, so that a damaged one fails here and not later in every worker."""
    if file.kind not in _READERS:
        raise InputError(f"{source}: a model of the unknown kind {file.kind!r}; upgrade medline-mm to use it")
    kind = _READERS[file.kind](file, source)
    return kind._replace(language=str(file.settings.get("language", ENGLISH)))


def _markov(file: ModelFile, source: str) -> Kind:
    def build(cutoff: float, as_published: bool, false_words: Sequence[str]) -> Tagger:
        return markov.build_tagger(file, source, cutoff, as_published, false_words)

    build(0, False, ())
    return Kind(
        markov.default_cutoff(file),
        list(markov.score_bands(file)),
        False,
        markov.uses_false_words(file),
        build,
    )


def _crf(file: ModelFile, source: str) -> Kind:
    from medline_mm.sequence.taggers.crf_model import CrfModel
    from medline_mm.sequence.taggers.crf_tagger import CrfTagger

    model = CrfModel.from_file(file, source)
    return Kind(
        model.cutoff,
        [model.cutoff, *CONFIDENCE_BANDS],
        True,
        False,
        lambda cutoff, *_: CrfTagger(model, cutoff),
    )


def _hmm(file: ModelFile, source: str) -> Kind:
    from medline_mm.sequence.taggers.chain_tagger import ChainTagger
    from medline_mm.sequence.taggers.hmm_model import CUTOFF, HmmModel

    model = HmmModel.from_file(file, source)
    return Kind(
        CUTOFF,
        [CUTOFF, *CONFIDENCE_BANDS],
        True,
        False,
        lambda cutoff, *_: ChainTagger(model.labels, model.hmm.likely_spans, cutoff),
    )


_READERS = {"markov": _markov, "crf": _crf, "hmm": _hmm}
