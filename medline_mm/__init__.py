"""Find the chemical names in MEDLINE, or in any text.

>>> import medline_mm
>>> model = medline_mm.load_model("markov")
>>> [mention.text for mention in model.tag("Rats were given chloroquine.")]
['chloroquine']
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from medline_mm.frames.pipeline import load_pipeline
    from medline_mm.frames.runs import open_run
    from medline_mm.models import load_model
    from medline_mm.names.acronyms.finder import find_acronyms
    from medline_mm.sources.medline.read import read_medline
    from medline_mm.sources.medline.records import Citation, Deletion
    from medline_mm.support.errors import InputError
    from medline_mm.text.document import Acronym
    from medline_mm.text.tagger import Mention

__all__ = [
    "Acronym",
    "Citation",
    "Deletion",
    "InputError",
    "Mention",
    "find_acronyms",
    "load_model",
    "load_pipeline",
    "open_run",
    "read_medline",
]

# Imported on first use, so that `--help` does not wait for numba and Arrow.
_HOMES = {
    "Acronym": "text.document",
    "Citation": "sources.medline.records",
    "Deletion": "sources.medline.records",
    "InputError": "support.errors",
    "Mention": "text.tagger",
    "find_acronyms": "names.acronyms.finder",
    "load_model": "models",
    "load_pipeline": "frames.pipeline",
    "open_run": "frames.runs",
    "read_medline": "sources.medline.read",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'medline_mm' has no attribute {name!r}")
    return getattr(import_module(f"medline_mm.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
