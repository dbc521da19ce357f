"""Compiling a model's kernels ahead of its first job, once, so that no worker has to."""

import hashlib
import io
from collections import Counter
from collections.abc import Iterable

from medline_mm.models import SHIPPED, ModelRecipe
from medline_mm.models.readers import RELATIONS, shipped_relations
from medline_mm.pipeline.citation_rows import record_rows
from medline_mm.pipeline.sources import sourced
from medline_mm.relations.finder import find_relations
from medline_mm.sources.medline.read import stream_batches
from medline_mm.support import kernel_cache
from medline_mm.support.compiled import toolchain
from medline_mm.support.progress import note, progress
from medline_mm.text.document import Document, Span
from medline_mm.text.labels import CHEMICAL, DISEASE

# Made up, to reach every kernel: it has markup, an acronym, a note in brackets and French.
_TEXT = (
    "Rats got <i>γ</i>-aminobutyric acid (GABA), 2,4-dinitrophenol or NaCl. IL-2 &amp; GABA rose in T cells."
)
_CITATION = f"""<PubmedArticleSet><PubmedArticle><MedlineCitation><PMID Version="1">1</PMID><Article>
<Journal><JournalIssue><PubDate><Year>2000</Year></PubDate></JournalIssue></Journal>
<ArticleTitle>{_TEXT}</ArticleTitle><Abstract><AbstractText>{_TEXT}</AbstractText></Abstract>
<Language>fre</Language><VernacularTitle>Le traitement du cancer par la morphine.</VernacularTitle>
</Article></MedlineCitation></PubmedArticle></PubmedArticleSet>"""


def compile_shipped_models() -> None:
    waiting = [
        name
        for name, file in SHIPPED.items()
        if kernel_cache.read(_receipt(hashlib.sha256(file.read_bytes()).hexdigest())) is None
    ]
    if waiting:
        note(f"Compiling the models for this machine ({', '.join(waiting)}). It takes a minute or two, once.")
        _compile(map(ModelRecipe.resolve, progress("Compiling", waiting)))
    compile_readers()


def compile_model(recipe: ModelRecipe) -> None:
    if kernel_cache.read(_receipt(recipe.digest)) is None:
        note(f"Compiling {recipe.name} for this machine. It takes up to a minute, once.")
        _compile([recipe])


def compile_readers() -> None:
    """The kernels of relations. Linking needs none that the tagger has not had compiled."""
    if kernel_cache.read(_receipt(RELATIONS.name)) is None:
        from medline_mm.annotate.relations import given_tables  # it brings SciPy, for training

        note("Compiling the relation model for this machine. It takes up to a minute, once.")
        spans = [Span(0, 4, CHEMICAL, "1"), Span(12, 16, DISEASE, "2")]
        document = Document.citation("1", "Urea caused pain.", None).with_spans(spans)
        find_relations(shipped_relations()._replace(cutoff=0), *given_tables([document]))
        kernel_cache.write(_receipt(RELATIONS.name), b"")


def _compile(recipes: Iterable[ModelRecipe]) -> None:
    for recipe in recipes:
        for records in stream_batches(io.BufferedReader(io.BytesIO(_CITATION.encode())), "a sample", note):
            record_rows(sourced(records), recipe.sections, recipe.build(), Counter())
        kernel_cache.write(_receipt(recipe.digest), b"")


def _receipt(model_digest: str) -> str:
    """The name of the file that says that a model's kernels are all in the cache."""
    return (
        kernel_cache.digest(model_digest, kernel_cache.package_digest(), toolchain()) + kernel_cache.RECEIPT
    )
