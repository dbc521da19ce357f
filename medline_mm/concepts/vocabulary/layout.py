"""The vocabulary's file: Arrow IPC with one row, each of whose cells is an array. It is mapped, not read.

identifier, name, label, taxon, inchikey, xrefs, trees   [concept], in order of identifier
name_bounds, parent_bounds, child_bounds                 [concept + 1]: where its entries start below
text, owner, kind, weight                                [name]; `weight` sums its words' rarities
parent, step                                             [step up]
child                                                    [step down]
key, row                                                 [key], sorted: a name's row, or a concept's
"""

import hashlib
import json
import math
from array import array
from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

import numpy as np
import pyarrow as pa

from medline_mm.concepts.forms import uninverted
from medline_mm.concepts.vocabulary.keys import (
    IDENTIFIER,
    SPELLING,
    WORD,
    WORDS,
    key_hash,
    words_key,
    words_of,
)
from medline_mm.formats.lexicons.entries import (
    ACTION,
    IS_A,
    MAPPED_TO,
    OTHER,
    ROLE,
    Entry,
    NameKind,
    Publication,
)
from medline_mm.names.spelling import spelling_key
from medline_mm.support.progress import progress
from medline_mm.support.versions import Format
from medline_mm.text.labels import DISEASE, GENE

FORMAT: Format[pa.RecordBatch] = Format()
ABOUT = b"medline-mm vocabulary"
STEPS = (IS_A, ACTION, ROLE, MAPPED_TO)
# The kinds whose names may be matched by some of their words.
WORDY_LABELS = (DISEASE, GENE)


def rarity(names_with_word: int) -> float:
    return math.log(1 + 100_000 / (names_with_word + 1)) ** 2


def matched_as(label: str | None) -> str:
    """A concept of no known kind has its words treated as a disease's are."""
    return DISEASE if label in (None, OTHER) else label


def to_batch(entries: Sequence[Entry], sources: Sequence[Publication]) -> pa.RecordBatch:
    """`entries` are in order of identifier, and each of their parents is among them."""
    labels = [None, *sorted({entry.label for entry in entries if entry.label})]
    codes = {label: code for code, label in enumerate(labels)}
    arrays = {
        "identifier": pa.array((entry.identifier for entry in entries), pa.large_string()),
        "name": pa.array((entry.name for entry in entries), pa.large_string()),
        "label": np.array([codes[entry.label] for entry in entries], np.int32),
        "taxon": np.array([entry.taxon for entry in entries], np.int32),
        "inchikey": pa.array((entry.inchikey for entry in entries), pa.string()),
        "xrefs": pa.array((entry.xrefs for entry in entries), pa.list_(pa.string())),
        "trees": pa.array((entry.trees for entry in entries), pa.list_(pa.string())),
        **_hierarchy(entries),
        **_names(entries),
    }
    cells = {name: pa.LargeListArray.from_arrays([0, len(values)], values) for name, values in arrays.items()}
    about: dict[str, Any] = {
        "labels": labels,
        "sources": list({source.name: asdict(source) for source in sources}.values()),
        "counts": Counter(entry.label or "unknown" for entry in entries),
        "gene_taxa": sorted({entry.taxon for entry in entries if entry.label == GENE}),
    }
    digest = hashlib.sha256(json.dumps(about).encode())
    for buffer in (buffer for cell in cells.values() for buffer in cell.buffers() if buffer):
        digest.update(buffer)
    about |= {"format_version": FORMAT.version, "digest": digest.hexdigest()[:32]}
    return pa.record_batch(cells, metadata={ABOUT: json.dumps(about)})


def _bounds(owners: np.ndarray, count: int) -> np.ndarray:
    return np.r_[0, np.bincount(owners, minlength=count).cumsum()].astype(np.int32)


def _hierarchy(entries: Sequence[Entry]) -> dict[str, np.ndarray]:
    numbers = {entry.identifier: number for number, entry in enumerate(entries)}
    steps = array("i")
    for number, entry in enumerate(entries):
        for parent, step in entry.parents:
            steps.extend((number, numbers[parent], STEPS.index(step)))
    children, parents, kinds = np.array(steps, np.int32).reshape(-1, 3).T.copy()
    return {
        "parent_bounds": _bounds(children, len(entries)),
        "parent": parents,
        "step": kinds,
        "child_bounds": _bounds(parents, len(entries)),
        "child": children[parents.argsort(kind="stable")],
    }


def _names(entries: Sequence[Entry]) -> dict[str, Any]:
    texts: list[str] = []
    owners, kinds, keys, rows, word_keys, word_rows = (array(code) for code in "ibqiqi")
    for number, entry in enumerate(progress("Indexing concepts", entries)):
        for identifier in (entry.identifier, *entry.xrefs, *filter(None, [entry.inchikey])):
            keys.append(key_hash(IDENTIFIER, identifier.lower()))
            rows.append(number)
        label, bags = matched_as(entry.label), set()
        for text, kind in ((entry.name, NameKind.PREFERRED), *entry.synonyms):
            own = [
                key_hash(SPELLING, spelling_key(spelling))
                for spelling in (text, uninverted(text))
                if spelling
            ]
            words = words_of(text, label) if kind != NameKind.FORMULA else []
            if words and (bag := words_key(words, label)) not in bags:
                bags.add(bag)
                own.append(key_hash(WORDS, bag))
                for word in set(words) if label in WORDY_LABELS and entry.label != OTHER else ():
                    word_keys.append(key_hash(WORD, f"{label} {word}"))
                    word_rows.append(len(texts))
            keys.extend(own)
            rows.extend([len(texts)] * len(own))
            texts.append(text)
            owners.append(number)
            kinds.append(kind)
    _, numbers, counts = np.unique(np.array(word_keys, np.int64), return_inverse=True, return_counts=True)
    weights = np.bincount(
        np.array(word_rows, np.int32), np.array(list(map(rarity, counts)))[numbers], len(texts)
    )
    all_keys, all_rows = np.array(keys + word_keys, np.int64), np.array(rows + word_rows, np.int32)
    order = all_keys.argsort(kind="stable")
    return {
        "name_bounds": _bounds(np.array(owners, np.int32), len(entries)),
        "text": pa.array(texts, pa.large_string()),
        "owner": np.array(owners, np.int32),
        "kind": np.array(kinds, np.int8),
        "weight": weights.astype(np.float32),
        "key": all_keys[order],
        "row": all_rows[order],
    }


def write_batch(batch: pa.RecordBatch, stream: pa.NativeFile) -> None:
    with pa.ipc.new_file(stream, batch.schema) as writer:
        writer.write_batch(batch)
