"""What the shipped Markov models are made from."""

from itertools import chain
from pathlib import Path

from medline_mm import models
from medline_mm.formats.annotated.corpus import read_corpus
from medline_mm.formats.background import read_background
from medline_mm.formats.books import read_book
from medline_mm.formats.lexicons.name_lists import distinct_names, read_name_list
from medline_mm.formats.texts import read_texts
from medline_mm.markov.false_words import AnnotatedText, Evidence, derive_false_words
from medline_mm.markov.model import MarkovModel
from medline_mm.markov.plus.training import train_plus
from medline_mm.markov.tagger import MarkovTagger
from medline_mm.support.progress import note
from scripts.mesh import STRUCTURAL_BRANCHES, mesh_small_molecules

DARWIN = ("origin-of-species.txt.gz", "descent-of-man.txt.gz")
BULK_FILES = ("pubmed20n0014.xml.gz", "pubmed21n1298.xml.gz")
FALSE_WORDS_HEADER = """\
# Frequent words that the `markov` model scores as chemicals and that are not. `make models` derives them.
# One word a line; letter case does not count. Edit a copy and pass it with --false-words.
"""


def chemdner(data: Path, split: str) -> list[AnnotatedText]:
    documents = read_corpus(data / "corpora/chemdner" / split)
    return [
        AnnotatedText(
            document.text[start:end], [(span.start - start, span.end - start) for span in document.spans]
        )
        for document in documents
        for start, end, _ in document.passages
    ]


def medline_texts(path: Path) -> list[str]:
    return [document.text for document in read_texts([str(path)])]


def gather_evidence(data: Path, tagger: MarkovTagger, annotated: list[AnnotatedText]) -> Evidence:
    chebi = distinct_names(read_name_list(data / "lexicons/chebi-names.tsv.gz"))
    compounds = distinct_names(mesh_small_molecules(data, within=STRUCTURAL_BRANCHES))
    return Evidence(tagger, annotated, chebi + compounds, protected=compounds)


def build_markov(data: Path, output: Path) -> None:
    note("Training markov")
    chemid = read_name_list(data / "lexicons/chemidplus-names.tsv.gz")
    names = distinct_names(chain(chemid, mesh_small_molecules(data)))
    model = MarkovModel.train(names, chain.from_iterable(read_book(data / "books" / book) for book in DARWIN))

    note("Deriving the false words")
    tagger = MarkovTagger(model)
    annotated = chemdner(data, "training")
    collections = [medline_texts(data / "medline/bulk" / name) for name in BULK_FILES]
    collections.append([text for text, _ in annotated])
    words = derive_false_words(tagger, collections, gather_evidence(data, tagger, annotated))

    (output / models.SHIPPED["markov"].name).write_bytes(model.to_file().to_bytes())
    (output / models.FALSE_WORDS.name).write_text(FALSE_WORDS_HEADER + "\n".join(words) + "\n", "utf-8")
    print(f"Wrote markov ({len(names):,} names) and {len(words)} false words to {output}")


def build_markov_plus(data: Path, output: Path) -> None:
    note("Training markov-plus")
    chebi = read_name_list(data / "lexicons/chebi-names.tsv.gz")
    names = distinct_names(chain(chebi, mesh_small_molecules(data, within=STRUCTURAL_BRANCHES)))
    prose = read_background(data / "books" / book for book in DARWIN)
    abstracts = read_background(data / "medline/bulk" / name for name in BULK_FILES)
    model = train_plus({"chemical": names}, prose, abstracts)
    (output / models.SHIPPED["markov-plus"].name).write_bytes(model.to_file().to_bytes())
    print(f"Wrote markov-plus ({len(names):,} names) to {output}")
