"""The shipped models, and loading a model by name or from a file."""

import hashlib
import math
import os
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import Any

import pyarrow as pa

from medline_mm.formats.lexicons.name_lists import distinct_names, read_name_list
from medline_mm.formats.lexicons.word_lists import read_word_list
from medline_mm.markov.cleanup import word_keys
from medline_mm.models.kinds import Kind, kind_of
from medline_mm.sources.medline.sections import Sections
from medline_mm.support.errors import InputError
from medline_mm.support.files import Location, is_url, open_bytes
from medline_mm.support.model_file import ModelFile
from medline_mm.text.tagger import Tagger

FOLDER = Path(__file__).parent
SHIPPED = {
    name: FOLDER / f"{name}.model"
    for name in ("markov", "markov-plus", "crf", "biomed", "jnlpba-hmm", "jnlpba-crf", "quaero")
}
FALSE_WORDS = FOLDER / "false-words.txt"

Listed = Location | Iterable[str] | None


def load_model(
    name_or_path: Location = "markov",
    *,
    cutoff: float | None = None,
    as_published: bool = False,
    false_words: Listed = None,
    include: Listed = None,
    exclude: Listed = None,
) -> Tagger:
    """A shipped model, or a file from `medline-mm train`.

    Names must score above `cutoff`. Those in `include` are always tagged, and those in `exclude` never; each
    is a file or a collection. For `markov`, `false_words` replaces the shipped list of words never to tag,
    and `as_published` gives the paper's method alone, with nothing dropped.

    >>> model = load_model("crf", include=["water"], exclude=["methotrexate"])
    >>> [mention.text for mention in model.tag("We gave chloroquine, methotrexate and water.")]
    ['chloroquine', 'water']
    """
    return ModelRecipe.resolve(name_or_path, cutoff, as_published, false_words, include, exclude).build()


@dataclass(frozen=True)
class ModelRecipe:
    """All that it takes to build the same tagger in another process, with no file to read."""

    name: str
    content: bytes = field(repr=False)
    cutoff: float
    as_published: bool
    false_words: tuple[str, ...] = field(repr=False)
    include: tuple[str, ...] = field(repr=False)
    exclude: tuple[str, ...] = field(repr=False)
    sections: Sections

    @classmethod
    def resolve(
        cls,
        name_or_path: Location = "markov",
        cutoff: float | None = None,
        as_published: bool = False,
        false_words: Listed = None,
        include: Listed = None,
        exclude: Listed = None,
        sections: Iterable[str] | None = None,
    ) -> "ModelRecipe":
        if cutoff is not None and not math.isfinite(cutoff):
            raise InputError(f"the cutoff must be a finite number, not {cutoff}")
        if as_published and false_words is not None:
            raise InputError("--as-published drops no words, so it cannot be combined with --false-words")
        name = os.fspath(name_or_path)
        with open_bytes(_model_location(name_or_path)) as stream:
            content = stream.read()
        kind = _read(content, name)
        if kind.is_probability and (as_published or false_words is not None):
            raise InputError(f"{name}: --as-published and --false-words are for Markov models; try --exclude")
        if kind.is_probability and cutoff is not None and not 0 <= cutoff < 1:
            raise InputError(f"{name} scores from 0 to 1, so nothing would pass a cutoff of {cutoff:g}")
        if false_words is None and kind.uses_false_words and not as_published:
            false_words = FALSE_WORDS
        cutoff = float(kind.cutoff if cutoff is None else cutoff)
        lists = _words(false_words), _names(include), _names(exclude)
        return cls(name, content, cutoff, bool(as_published), *lists, Sections.of(kind.language, sections))

    @property
    def digest(self) -> str:
        return hashlib.sha256(self.content).hexdigest()

    @property
    def kind(self) -> Kind:
        return _read(self.content, self.name)

    @property
    def options(self) -> dict[str, Any]:
        """Every choice besides the model that changes results. A list stands as its digest."""
        lists = {"false_words": self.false_words, "include": self.include, "exclude": self.exclude}
        digests = {
            name: hashlib.sha256("\n".join(entries).encode()).hexdigest() if entries else None
            for name, entries in lists.items()
        }
        sections = list(self.sections.names)
        return {"cutoff": self.cutoff, "as_published": self.as_published, "sections": sections, **digests}

    def build(self) -> Tagger:
        tagger = self.kind.build(self.cutoff, self.as_published, self.false_words)
        if not self.include and not self.exclude:
            return tagger
        from medline_mm.sequence.taggers.listed_tagger import ListedTagger

        certain = 1.0 if self.kind.is_probability else max(self.kind.bands[-1], self.cutoff + 1)
        return ListedTagger(tagger, self.include, self.exclude, certain)


def _model_location(name_or_path: Location) -> Location:
    if name_or_path in SHIPPED:
        return SHIPPED[str(name_or_path)]
    if not is_url(name_or_path) and not Path(name_or_path).exists():
        raise InputError(
            f"{name_or_path}: no such model file, and not a shipped model ({', '.join(SHIPPED)})"
        )
    return name_or_path


@lru_cache(maxsize=2)
def _read(content: bytes, source: str) -> Kind:
    return kind_of(ModelFile.from_bytes(content, source), source)


def _words(source: Listed) -> tuple[str, ...]:
    words = read_word_list(source) if isinstance(source, str | os.PathLike) else list(source or ())
    return tuple(sorted(set(word_keys(pa.array(words, pa.string())).to_pylist())))


def _names(source: Listed) -> tuple[str, ...]:
    names = distinct_names(read_name_list(source)) if isinstance(source, str | os.PathLike) else source or ()
    return tuple(sorted({" ".join(name.split()) for name in names} - {""}))
