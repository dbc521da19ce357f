"""Compiling a model's kernels ahead of its first job, once, so that no worker has to."""

import hashlib
import io
from collections import Counter
from collections.abc import Iterable

from medline_mm.models import SHIPPED, ModelRecipe
from medline_mm.pipeline.citation_rows import annotation_rows
from medline_mm.sources.medline.read import stream_batches
from medline_mm.support import kernel_cache
from medline_mm.support.compiled import toolchain
from medline_mm.support.progress import note, progress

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


def compile_model(recipe: ModelRecipe) -> None:
    if kernel_cache.read(_receipt(recipe.digest)) is None:
        note(f"Compiling {recipe.name} for this machine. It takes up to a minute, once.")
        _compile([recipe])


def _compile(recipes: Iterable[ModelRecipe]) -> None:
    for recipe in recipes:
        for records in stream_batches(io.BufferedReader(io.BytesIO(_CITATION.encode())), "a sample", note):
            annotation_rows(records, recipe.sections, recipe.build(), Counter())
        kernel_cache.write(_receipt(recipe.digest), b"")


def _receipt(model_digest: str) -> str:
    """The name of the file that says that a model's kernels are all in the cache."""
    return (
        kernel_cache.digest(model_digest, kernel_cache.package_digest(), toolchain()) + kernel_cache.RECEIPT
    )
