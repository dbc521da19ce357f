"""Whether an acronym's definition is itself a name."""

from collections.abc import Collection

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from medline_mm.text.labels import CHEMICAL

# "γ-aminobutyric acid" is a chemical though only its first word is found; "dopamine transporter" is not.
MIN_SHARE_NAMED = 0.5


def definition_scores(definitions: pa.Table, mentions: pa.Table, labels: Collection[str]) -> pa.Array:
    """The best score among the mentions in each definition, or null if they cover too little of it.

    Where a model finds chemicals among other things, only they count: "cisplatin toxicity" has no score.
    """
    if CHEMICAL not in labels or len(labels) == 1:
        return _best_scores(definitions, mentions)
    is_chemical = pc.equal(mentions["label"], CHEMICAL)
    other_ends = _on_one_line(mentions.filter(pc.invert(is_chemical)))[1]
    names_another = np.isin(_on_one_line(definitions)[1], other_ends)
    return pc.if_else(names_another, None, _best_scores(definitions, mentions.filter(is_chemical)))


def _best_scores(definitions: pa.Table, mentions: pa.Table) -> pa.Array:
    (starts, ends), (mention_starts, mention_ends) = _on_one_line(definitions), _on_one_line(mentions)
    reach = np.maximum.accumulate(mention_ends)
    firsts = np.searchsorted(reach, starts, "right")
    counts = np.maximum(np.searchsorted(mention_starts, ends) - firsts, 0)
    definition = np.repeat(np.arange(len(starts)), counts)
    mention = np.arange(len(definition)) + np.repeat(firsts - (np.cumsum(counts) - counts), counts)
    low = np.maximum(starts[definition], mention_starts[mention])
    high = np.minimum(ends[definition], mention_ends[mention])
    # Where mentions nest, a character counts only for the first that covers it.
    newly_covered = high - np.maximum(low, np.r_[0, reach][mention])
    covered = np.bincount(definition, np.maximum(newly_covered, 0), len(starts))
    best = np.full(len(starts), -np.inf)
    np.maximum.at(best, definition[high > low], mentions["score"].to_numpy()[mention[high > low]])
    return pa.array(best, mask=covered < MIN_SHARE_NAMED * (ends - starts))


def _on_one_line(spans: pa.Table) -> tuple[np.ndarray, np.ndarray]:
    """Offsets that keep rising from one document to the next."""
    base = spans["document"].to_numpy().astype(np.int64) << 32
    return base + spans["start"].to_numpy(), base + spans["end"].to_numpy()
