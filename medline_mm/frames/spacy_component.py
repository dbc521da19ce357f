"""The spaCy component `medline_mm`. Only spaCy imports this module, by its entry point."""

from spacy.language import Language
from spacy.tokens import Doc, Span
from spacy.util import filter_spans

from medline_mm.frames.pipeline import load_pipeline

NAME = "medline_mm"


class Component:
    """Mentions become `doc.ents`, in place of any that they overlap. All of them are in `doc.spans[NAME]`."""

    def __init__(self, model: str, vocabulary: str | None) -> None:
        self._pipeline = load_pipeline(model, vocabulary)
        for holder, name in ((Span, "score"), (Span, "identifiers"), (Doc, "relations"), (Doc, "acronyms")):
            if not holder.has_extension(name):
                holder.set_extension(name, default=None)

    def __call__(self, doc: Doc) -> Doc:
        found, spans = self._pipeline(doc.text), []
        for start, end, _, label, score, identifiers in found.mentions:
            span = doc.char_span(start, end, label, "|".join(identifiers), alignment_mode="expand")
            if span is not None:
                span._.score, span._.identifiers = score, identifiers
                spans.append(span)
        taken = {token.i for span in spans for token in span}
        doc.spans[NAME] = spans
        doc.set_ents(
            filter_spans([*spans, *(ent for ent in doc.ents if taken.isdisjoint(range(ent.start, ent.end)))])
        )
        doc._.relations, doc._.acronyms = found.relations, found.acronyms
        return doc


@Language.factory(NAME, default_config={"model": "biomed", "vocabulary": None})
def make_component(nlp: Language, name: str, model: str, vocabulary: str | None) -> Component:
    return Component(model, vocabulary)
