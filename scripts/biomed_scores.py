"""Scores `biomed` on each test set, without the abstracts that it learnt from.

Run it as `python -m scripts.biomed_scores DATA`.
"""

import sys
from pathlib import Path

from medline_mm import load_model
from medline_mm.cli.printing.rows import print_rows
from medline_mm.evaluation.ner import predictions, score
from medline_mm.text.labels import CHEMICAL, DISEASE, GENE, KINDS, MUTATION, SPECIES
from scripts.biomed_corpora import TEST_SETS, corpus
from scripts.biomed_model import training_documents

SCORED = {
    "BioRED": KINDS,
    "BC5CDR": (CHEMICAL, DISEASE),
    "NCBI-Disease": (DISEASE,),
    "NLM-Gene": (GENE,),
    "GNormPlus": (GENE,),
    "tmVar": (MUTATION,),
    "Species-800": (SPECIES,),
    "CHEMDNER": (CHEMICAL,),
}

if __name__ == "__main__":
    data, model, rows = Path(sys.argv[1]), load_model("biomed"), []
    seen = {document.id for documents in training_documents(data).values() for document in documents}
    for name, labels in SCORED.items():
        documents = [document for document in corpus(data, TEST_SETS[name]) if document.id not in seen]
        scores = score(documents, predictions(model, documents), labels)
        overall = {"all ({:.1%} to {:.1%})".format(*scores.interval()): scores["exact"]}
        for label, counts in (overall | scores.by_label).items():
            shares = (100 * share for share in (counts.precision, counts.recall, counts.f))
            rows.append([name, len(documents), label, counts.gold, *shares])
    print_rows(["test set", "unseen texts", "label", "names", "precision", "recall", "F"], rows)
