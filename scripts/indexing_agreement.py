"""Compares links with NLM's own indexing, which the linker is not shown.

Run it as `python -m scripts.indexing_agreement VOCABULARY FILE...`.
"""

import sys
from collections import Counter, defaultdict

from medline_mm.annotate.documents import annotate_documents
from medline_mm.cli.printing.rows import print_rows
from medline_mm.concepts.vocabulary.reader import Vocabulary
from medline_mm.formats.texts import read_texts
from medline_mm.models import load_model
from medline_mm.models.readers import concept_linker
from medline_mm.text.labels import CHEMICAL, DISEASE


def measure(vocabulary: Vocabulary, files: list[str]) -> None:
    indexed = [one for one in read_texts(files) if one.headings and len(one.passages) > 1]
    hidden = (document._replace(headings=()) for document in indexed)
    linked = annotate_documents(hidden, load_model("biomed"), concept_linker(vocabulary))
    sizes: dict[str, Counter[str]] = defaultdict(Counter)

    def of_label(identifiers: set[str], label: str) -> set[int]:
        concepts = (vocabulary.find(one) for one in identifiers if one.startswith("MESH:"))
        return {one for one in concepts if one is not None and vocabulary.label(one) == label}

    for document, found in zip(indexed, linked, strict=True):
        links = {link.identifier for span in found.spans for link in span.links or ()}
        for label in (CHEMICAL, DISEASE):
            ours, theirs = of_label(links, label), of_label(set(document.headings), label)
            sizes[label].update(ours=len(ours), theirs=len(theirs), both=len(ours & theirs))
    rows = (
        [label, len(indexed), 100 * own["both"] / own["ours"], 100 * own["both"] / own["theirs"]]
        for label, own in sizes.items()
    )
    print_rows(["label", "abstracts", "precision", "recall"], rows)


if __name__ == "__main__":
    measure(Vocabulary.open(sys.argv[1]), sys.argv[2:])
