"""The models that a server offers. Each is loaded when it is first asked for."""

import threading
from collections.abc import Sequence
from functools import lru_cache
from pathlib import PurePosixPath

from pydantic import BaseModel, Field
from starlette.exceptions import HTTPException

from medline_mm.models import SHIPPED, ModelRecipe
from medline_mm.models.descriptions import MEANINGS, PURPOSES
from medline_mm.support.errors import InputError
from medline_mm.text.tagger import Tagger

FIRST = "crf"
CUTOFFS_KEPT = 4
_WARM_UP = "Rats got γ-aminobutyric acid (GABA), 2,4-dinitrophenol or NaCl. GABA rose."


class ModelInfo(BaseModel):
    name: str
    purpose: str = Field(description="What the model is for")
    labels: list[str]
    meanings: dict[str, str] = Field(description="What a label stands for, where its spelling does not say")
    sections: list[str] = Field(description="The texts of a citation that it tags")
    cutoff: float = Field(description="The default")
    is_probability: bool = Field(description="If not, a score is log10 of a likelihood ratio")
    lowest: float = Field(description="With `highest`, the range of useful cutoffs")
    highest: float


class LoadedModel:
    def __init__(self, name: str, location: str) -> None:
        recipe = ModelRecipe.resolve(location)
        kind, self.sections = recipe.kind, recipe.sections
        self._build = lru_cache(CUTOFFS_KEPT)(lambda cutoff: kind.build(cutoff, False, recipe.false_words))
        self._default: Tagger = self._build(recipe.cutoff)
        lowest, highest = (0.01, 0.99) if kind.is_probability else (-1, kind.bands[-1])
        self.info = ModelInfo(
            name=name,
            purpose=PURPOSES.get(location, "This model was given to the server as a file."),
            labels=list(self._default.labels),
            meanings={label: MEANINGS[label] for label in self._default.labels if label in MEANINGS},
            sections=list(recipe.sections.names),
            cutoff=recipe.cutoff,
            is_probability=kind.is_probability,
            lowest=min(lowest, recipe.cutoff),
            highest=max(highest, recipe.cutoff),
        )

    def tagger(self, cutoff: float | None = None) -> Tagger:
        if cutoff is None or cutoff == self.info.cutoff:
            return self._default
        if self.info.is_probability and not 0 <= cutoff < 1:
            cause = f"{self.info.name} scores from 0 to 1, so it takes 0 or more and less than 1"
            raise HTTPException(422, f"cutoff: {cause}")
        return self._build(cutoff)


class Models:
    """A file is offered under its name alone, so no request holds a path."""

    def __init__(self, locations: Sequence[str] = ()) -> None:
        self._locations: dict[str, str] = {}
        for location in dict.fromkeys(locations or [FIRST, *SHIPPED]):
            name = location if location in SHIPPED else PurePosixPath(location).stem
            if name in self._locations:
                raise InputError(f"{location}: another --model is also called {name}; rename one")
            self._locations[name] = location
        self.names = list(self._locations)
        self._loading = {name: threading.Lock() for name in self.names}
        # Users' own files are read now, so that a bad one stops the start.
        self._read = {
            name: LoadedModel(name, location)
            for name, location in self._locations.items()
            if location not in SHIPPED
        }
        self._compiled: dict[str, LoadedModel] = {}

    def if_ready(self, name: str | None) -> LoadedModel | None:
        return self._compiled.get(self.names[0] if name is None else name)

    def get(self, name: str | None = None, status_if_unknown: int = 422) -> LoadedModel:
        """The first call for a model waits for it to be read and compiled."""
        name = self.names[0] if name is None else name
        if name not in self._locations:
            raise HTTPException(
                status_if_unknown, f"model: this server offers {', '.join(self.names)}, not {name[:80]!r}"
            )
        with self._loading[name]:
            if name not in self._compiled:
                model = self._read.pop(name, None) or LoadedModel(name, self._locations[name])
                model.tagger().tag(_WARM_UP)
                self._compiled[name] = model
        return self._compiled[name]
