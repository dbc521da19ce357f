"""Running a strategy against a run's own citations."""

from collections.abc import Iterable
from dataclasses import dataclass, field

import numpy as np

from medline_mm.search.catalogue import Catalogue
from medline_mm.search.strategy import Strategy
from medline_mm.search.terms import TEXT, Block
from medline_mm.search.texts import Texts

MISSED_LISTED = 20


@dataclass
class Recall:
    """Of one block's citations that NLM indexed, and that have an abstract."""

    title: str
    indexed: int = 0
    found: int = 0  # by the text words alone
    missed: list[tuple[int, str]] = field(default_factory=list)  # the first few PMIDs and titles


@dataclass
class Check:
    citations: int
    hits: np.ndarray  # for each line
    only: np.ndarray  # those that the other line of its block does not find
    recalls: list[Recall]


def check(strategy: Strategy, catalogue: Catalogue, batches: Iterable[Texts]) -> Check:
    lines = strategy.lines
    indexed = {id(block): catalogue.indexed_under(block.identifiers) for block in strategy.blocks}
    hits, only = np.zeros((2, len(lines)), np.int64)
    result = Check(0, hits, only, [Recall(block.title) for block in strategy.blocks])
    for texts in batches:
        found = {
            id(block): (texts.found_by(block.used(TEXT)), np.isin(texts.pmids, indexed[id(block)]))
            for block in strategy.blocks
        }
        masks: list[np.ndarray] = []
        for number, line in enumerate(lines):
            if line.block:
                pair = found[id(line.block)]
                masks.append(pair[line.is_headings])
                other = pair[not line.is_headings] & bool(line.is_headings or line.block.headings)
                result.only[number] += np.count_nonzero(masks[-1] & ~other)
            else:
                masks.append(
                    (np.any if line.operator == "or" else np.all)([masks[at] for at in line.joins], axis=0)
                )
        result.citations += len(texts)
        result.hits += np.array([np.count_nonzero(mask) for mask in masks], np.int64)
        for block, recall in zip(strategy.blocks, result.recalls, strict=True):
            by_words, wanted = found[id(block)]
            wanted = wanted & texts.has_abstract
            recall.indexed += int(wanted.sum())
            recall.found += int((wanted & by_words).sum())
            missed = np.flatnonzero(wanted & ~by_words)[: MISSED_LISTED - len(recall.missed)]
            recall.missed += [(int(texts.pmids[at]), texts.titles[at] or "") for at in missed]
    return result


def term_counts(block: Block, texts: Texts | None) -> list[tuple[int | None, int | None]]:
    """For each text word, the citations that it finds, and those of them that no used one before it does."""
    counts: list[tuple[int | None, int | None]] = [(None, None)] * len(block.terms)
    seen = np.zeros(len(texts or ()), bool)
    for at in sorted(range(len(counts)), key=lambda at: not block.terms[at].is_used):
        if texts and (term := block.terms[at]).field == TEXT:
            found = texts.holding(term)
            counts[at] = len(found), int(np.count_nonzero(~seen[found]))
            seen[found] |= term.is_used
    return counts
