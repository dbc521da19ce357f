"""`load_pipeline`: a model and a vocabulary, ready for texts."""

from medline_mm.annotate.documents import annotate_documents
from medline_mm.frames.annotated import AnnotatedText
from medline_mm.models import ModelRecipe
from medline_mm.models.readers import concept_linker, relation_model
from medline_mm.store.vocabulary import open_vocabulary
from medline_mm.support.files import Location
from medline_mm.text.document import Document


class Pipeline:
    """What `load_pipeline` gives. Call it on a text."""

    def __init__(self, recipe: ModelRecipe, vocabulary: Location | None) -> None:
        self._tagger = recipe.build()
        self._linker = None if vocabulary is None else concept_linker(open_vocabulary(vocabulary))
        self._relater = relation_model(self._tagger.labels, self._linker)

    def __call__(self, text: str | None) -> AnnotatedText:
        """The mentions and acronyms in one text, with offsets into it as it is given."""
        if not isinstance(text, str | None):
            raise TypeError(f"expected one text, not a {type(text).__name__}")
        [document] = annotate_documents(
            [Document.plain("", text or "")], self._tagger, self._linker, relater=self._relater
        )
        return AnnotatedText.of(document)


def load_pipeline(
    model: Location = "biomed", vocabulary: Location | None = None, *, cutoff: float | None = None
) -> Pipeline:
    """A model, with a vocabulary from `medline-mm vocabulary build` or that of a run.

    It gives what the jobs and `medline-mm tag` give. With no vocabulary, mentions have no identifiers.

    >>> document = load_pipeline("biomed")("Imatinib inhibits ABL1.")
    >>> [(mention.text, mention.label) for mention in document.mentions]
    [('Imatinib', 'chemical'), ('ABL1', 'gene')]
    """
    return Pipeline(ModelRecipe.resolve(model, cutoff), vocabulary)
