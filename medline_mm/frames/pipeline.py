"""`load_pipeline`: a model and a vocabulary, ready for texts."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any, Generic, NamedTuple, TypeVar

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from medline_mm.annotate.documents import annotate_documents
from medline_mm.annotate.passages import column_passages
from medline_mm.annotate.tables import annotate
from medline_mm.concepts.linking.linker import ConceptLinker
from medline_mm.frames import frame as frames
from medline_mm.frames.annotated import AnnotatedText
from medline_mm.frames.spark_frames import lazy_table
from medline_mm.models import ModelRecipe
from medline_mm.models.readers import concept_linker, relation_model
from medline_mm.relations.model import RelationModel
from medline_mm.store.vocabulary import open_vocabulary
from medline_mm.support.collector import collector_paused
from medline_mm.support.errors import InputError
from medline_mm.support.files import Location, absolute
from medline_mm.support.progress import progress
from medline_mm.text.batch import BATCH_BYTES, groups_within
from medline_mm.text.document import BARE, Document
from medline_mm.text.tagger import Tagger

Frame = TypeVar("Frame")

_TEXT, _PLACE = pa.string(), [("section", pa.string()), ("start", pa.int32()), ("end", pa.int32())]
_MENTIONS = pa.schema(
    [
        *_PLACE,
        *((name, _TEXT) for name in ("text", "name", "label")),
        ("score", pa.float64()),
        ("identifiers", pa.list_(_TEXT)),
    ]
)
_RELATIONS = pa.schema(
    [*((name, _TEXT) for name in ("subject", "object", "type", "verb")), ("score", pa.float64()), *_PLACE]
)


class Tables(NamedTuple, Generic[Frame]):
    """Frames of the kind that was given. `section` names the column that a row's offsets count in."""

    mentions: Frame
    relations: Frame


class _Steps(NamedTuple):
    tagger: Tagger
    linker: ConceptLinker | None
    relater: RelationModel | None


class Pipeline:
    """What `load_pipeline` gives. Call it on a text, or give a DataFrame to `annotate`."""

    def __init__(self, recipe: ModelRecipe, vocabulary: Location | None, relations: Location | None) -> None:
        self._recipe = recipe
        self._vocabulary, self._relations = (
            None if own is None else absolute(own) for own in (vocabulary, relations)
        )
        self._broadcasts: dict[object, Any] = {}

    def __getstate__(self) -> dict[str, object]:
        """Only the model's file travels, and each process builds the rest."""
        return {name: value for name, value in vars(self).items() if name != "_steps"} | {"_broadcasts": {}}

    @cached_property
    def _steps(self) -> _Steps:
        tagger = self._recipe.build()
        linker = concept_linker(open_vocabulary(self._vocabulary)) if self._vocabulary else None
        return _Steps(tagger, linker, relation_model(tagger.labels, linker, self._relations))

    def __call__(self, text: str | None) -> AnnotatedText:
        """The mentions, acronyms and relations in one text, with offsets into it as it is given."""
        if not isinstance(text, str | None):
            raise TypeError(f"expected one text, not a {type(text).__name__}; `annotate` takes a DataFrame")
        tagger, linker, relater = self._steps
        [document] = annotate_documents([Document.plain("", text or "")], tagger, linker, relater=relater)
        return AnnotatedText.of(document)

    def annotate(
        self, frame: Frame, text: str | Sequence[str] = "text", id: str | None = None
    ) -> Tables[Frame]:
        """The mentions and relations in a pandas, Polars, Arrow or Spark DataFrame.

        `text` names a column, or several that make one document. Each result has the column `id` or, without
        it, the row's number as `row`. On Spark the results are lazy, and `id` is needed.

        >>> import pyarrow
        >>> frame = pyarrow.table({"key": ["a", "b"], "text": [None, "We gave aspirin."]})
        >>> load_pipeline().annotate(frame, id="key").mentions.select(["key", "text"]).to_pylist()
        [{'key': 'b', 'text': 'aspirin'}]
        """
        texts = [text] if isinstance(text, str) else list(dict.fromkeys(text))
        frames.check_columns(frame, [*texts, *([] if id is None else [id])])
        if not texts or id in (*_MENTIONS.names, *_RELATIONS.names):
            raise InputError(
                f"the results have a column {id!r} of their own; rename yours"
                if texts
                else "name a column of text"
            )
        if frames.library_of(frame) == frames.SPARK:
            return self._on_spark(frame, texts, id)
        columns = {name: frames.texts_of(frame, name) for name in texts}
        found = [
            Tables(
                *(own.insert(0, pa.field("row", pa.int64())).empty_table() for own in (_MENTIONS, _RELATIONS))
            )
        ]
        with progress("Annotating", total=len(columns[texts[0]])) as bar:
            found += self._batches(columns, True, bar)
        return Tables(*(frames.keyed(frame, id, pa.concat_tables(own)) for own in zip(*found, strict=True)))

    def _on_spark(self, frame: Any, texts: Sequence[str], key: str | None) -> Tables[Any]:
        if key is None:
            raise InputError("the rows of a Spark DataFrame have no numbers; name its key column as id")
        context = frame.sparkSession.sparkContext
        if context not in self._broadcasts:
            self._broadcasts = {context: context.broadcast(self)}
        schemas = zip(Tables._fields, (_MENTIONS, _RELATIONS), strict=True)
        return Tables(*(lazy_table(frame, self._broadcasts[context], texts, key, *own) for own in schemas))

    def _batches(
        self, columns: Mapping[str, pa.Array], relate: bool, bar: Any = None
    ) -> Iterator[Tables[pa.Table]]:
        tagger, linker, relater = self._steps
        sizes = sum(pc.binary_length(texts).to_numpy() + 20 for texts in columns.values())
        for first, end in groups_within(np.r_[0, np.cumsum(sizes)], BATCH_BYTES):
            # A lone column is read as `pipeline(text)` reads a text.
            sections = {
                name if len(columns) > 1 else BARE: pa.chunked_array([own[first:end]])
                for name, own in columns.items()
            }
            with collector_paused():
                mentions, _, relations = annotate(
                    column_passages(sections), tagger, linker, relater=relater if relate else None
                )
            mentions = mentions.append_column("identifiers", _identifiers(mentions))
            names = pa.array(list(columns))
            yield Tables(
                _placed(mentions, _MENTIONS, names, first), _placed(relations, _RELATIONS, names, first)
            )
            if bar:
                bar.update(end - first)


def _identifiers(mentions: pa.Table) -> pa.Array:
    if "links" not in mentions.column_names:
        return pa.ListArray.from_arrays(np.zeros(len(mentions) + 1, np.int32), pa.array([], _TEXT))
    links = mentions["links"].combine_chunks()
    return pa.ListArray.from_arrays(links.offsets, links.values.field("identifier"))


def _placed(rows: pa.Table, schema: pa.Schema, sections: pa.Array, first_row: int) -> pa.Table:
    """Every row of the frame has a passage for each column, since a missing text counts as an empty one."""
    own = sections.take(rows["passage"].to_numpy() % len(sections))
    columns = [own if name == "section" else rows[name] for name in schema.names]
    numbers = rows["document"].to_numpy().astype(np.int64) + first_row
    return pa.table(columns, schema.names).cast(schema).add_column(0, "row", pa.array(numbers))


def load_pipeline(
    model: Location = "biomed",
    vocabulary: Location | None = None,
    *,
    cutoff: float | None = None,
    relations: Location | None = None,
) -> Pipeline:
    """A model, with a vocabulary from `medline-mm vocabulary build` or that of a run.

    It gives what the jobs and `medline-mm tag` give. With no vocabulary, mentions have no identifiers and
    there are no relations. `relations` is a model from `medline-mm train relations`, in place of the shipped
    one.

    >>> document = load_pipeline("biomed")("Imatinib inhibits ABL1.")
    >>> [(mention.text, mention.label) for mention in document.mentions]
    [('Imatinib', 'chemical'), ('ABL1', 'gene')]
    """
    pipeline = Pipeline(ModelRecipe.resolve(model, cutoff), vocabulary, relations)
    assert pipeline._steps  # so that a bad file fails now, and not in a task
    return pipeline
