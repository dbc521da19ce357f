"""The experiments of Wren (2006): convergence, precision and recall by cutoff, and full names."""

import hashlib
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from medline_mm.formats.lexicons.name_lists import Entry, distinct_names
from medline_mm.markov.tagger import MarkovTagger
from medline_mm.markov.transitions import SYMBOL_BITS, word_transitions
from medline_mm.markov.words import MIN_SCORED_LENGTH, find_words
from medline_mm.support.errors import InputError
from medline_mm.text.batch import TextBatch
from medline_mm.text.characters import Characters

CUTOFFS = range(11)
HELD_OUT_SHARE = 0.2
EXAMPLES_PER_STEP = 10
MAX_EXAMPLES = 194_000  # the size of the paper's training set


class CutoffResult(NamedTuple):
    cutoff: int
    recall: float
    rejection: float
    precision: float | None


class FullNames(NamedTuple):
    whole: int
    partial: int
    missed: int


def hold_out(entries: Sequence[Entry], top_up: Iterable[Entry], seed: int) -> tuple[list[str], list[str]]:
    """Training and test names. Synonyms stay together, and no test name is trained on in any letter case."""
    tested = [entry for entry in entries if _draw(entry.substance, seed) < HELD_OUT_SHARE]
    barred = {entry.name.casefold() for entry in tested}
    training = distinct_names(entry for entry in (*entries, *top_up) if entry.name.casefold() not in barred)
    if not tested or not training:
        raise InputError("the name lists hold too few substances to set some aside for testing")
    return training, distinct_names(tested)


def _draw(substance: str, seed: int) -> float:
    return int.from_bytes(hashlib.sha256(f"{seed} {substance}".encode()).digest()[:4]) / 2**32


def scored_words(
    tagger: MarkovTagger, texts: Sequence[str], source: str, min_length: int = MIN_SCORED_LENGTH
) -> pa.Table:
    tables = [table for table in tagger.score_words(texts, min_length) if len(table)]
    if not tables:
        raise InputError(f"no word in {source} has the {min_length} characters that it takes to be scored")
    return pa.concat_tables(tables)


def by_cutoff(chemical_words: pa.Table, other_words: pa.Table) -> list[CutoffResult]:
    """As in the paper, each distinct chemical word counts once, and other words as often as they occur."""
    chemical = chemical_words.group_by("text").aggregate([("score", "max")])["score_max"].to_numpy()
    other = other_words["score"].to_numpy()
    results = []
    for cutoff in CUTOFFS:
        right, wrong = int((chemical > cutoff).sum()), int((other > cutoff).sum())
        precision = right / (right + wrong) if right + wrong else None
        results.append(CutoffResult(cutoff, right / len(chemical), 1 - wrong / len(other), precision))
    return results


def full_names(words: pa.Table, name_count: int, cutoff: float) -> FullNames:
    """How many names have all, some or none of their words above the cutoff."""
    names = words["document"].to_numpy()
    total = np.bincount(names, minlength=name_count)
    found = np.bincount(names[words["score"].to_numpy() > cutoff], minlength=name_count)
    whole, missed = int(((found == total) & (found > 0)).sum()), int((found == 0).sum())
    return FullNames(whole, name_count - whole - missed, missed)


def convergence(examples: Sequence[str]) -> np.ndarray:
    """The summed absolute change of the first-order probabilities over each ten examples."""
    examples = examples[:MAX_EXAMPLES]
    steps = [
        " ".join(examples[at : at + EXAMPLES_PER_STEP]) for at in range(0, len(examples), EXAMPLES_PER_STEP)
    ]
    batch = TextBatch.of(steps)
    characters = Characters.of(batch)
    words = find_words(characters.codes, min_length=1)
    transitions = word_transitions(characters.codes, words, order=1)
    transitions_before = np.append(0, np.cumsum(words.ends - words.starts + 1))
    step_starts = transitions_before[
        np.searchsorted(characters.byte_offsets[words.starts], batch.bounds[1:-1])
    ]
    counts, probabilities = np.zeros((2, 1 << SYMBOL_BITS, 1 << SYMBOL_BITS))
    deltas = []
    for step in np.split(transitions, step_starts):
        np.add.at(counts.reshape(-1), step, 1)
        rows = np.unique(step >> SYMBOL_BITS)
        updated = counts[rows] / counts[rows].sum(axis=1, keepdims=True)
        deltas.append(np.abs(updated - probabilities[rows]).sum())
        probabilities[rows] = updated
    return np.array(deltas)
