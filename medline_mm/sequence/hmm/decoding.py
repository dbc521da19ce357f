"""Forward-backward over pairs of tags, within a beam.

`lattice` cannot serve here: its transitions are the same at every token, and ours change with the word
classes. A node is a token's tag with the tag before it. A token's nodes lie together, in order of the latter.

The kernels' arrays:

    emissions        [token, tag]    P(word | tag)
    classes          [token]         the word's class
    edges            [2, step]       the allowed steps, from a tag and to a tag
    followers        [tag, tag + 1]  how many tags may follow a tag, then which
    closes, begins   [tag]           whether it may close a sentence; the label that it begins, or -1
    nodes            [node, 3]       BEFORE, TAG, and the node that its span GOES_ON_TO
    values           [node, 4]       forward ALPHA, backward BETA, scaled emission WEIGHT, P(span GOES_ON)
    masses, firsts                   scratch space, by tag
"""

import numpy as np

from medline_mm.sequence.crf.lattice import MIN_PROBABILITY
from medline_mm.sequence.hmm.transitions import TransitionTables, transition_probability
from medline_mm.support.compiled import kernel, lean_kernel

# A node is dropped if its forward probability is below this share of its token's total.
BEAM = 1e-5
BEFORE, TAG, GOES_ON_TO = range(3)
ALPHA, BETA, WEIGHT, GOES_ON = range(4)


@lean_kernel
def _state(states: np.ndarray, start: int, classes: np.ndarray, at: int, tag: int) -> int:
    return states[classes[at], tag] if at >= 0 else start


@lean_kernel
def _forward(
    emissions: np.ndarray,
    classes: np.ndarray,
    tables: TransitionTables,
    followers: np.ndarray,
    closes: np.ndarray,
    beam: float,
    masses: np.ndarray,
    bounds: np.ndarray,
    nodes: np.ndarray,
    values: np.ndarray,
) -> None:
    """Node 0 stands before the sentence. Token `i` has the nodes `bounds[i + 1]:bounds[i + 2]`."""
    states, emitted, pairs, left_over, slots, triples = tables
    tags, start = len(closes), len(pairs) - 1
    bounds[0], bounds[1], nodes[0, BEFORE], nodes[0, TAG], values[0, ALPHA] = 0, 1, 0, 0, 1.0
    for at in range(len(classes)):
        total = 0.0
        for tag in range(tags):
            emissions[at, tag] *= emitted[classes[at], tag]
        for node in range(bounds[at], bounds[at + 1]):
            before = nodes[node, TAG]
            earlier = _state(states, start, classes, at - 2, nodes[node, BEFORE])
            previous = _state(states, start, classes, at - 1, before)
            masses[before, tags] = 1.0  # marks the row as used
            for place in range(1, followers[before, 0] + 1):
                tag = followers[before, place]
                mass = values[node, ALPHA] * emissions[at, tag]
                # No step has a probability over 1, so one that would fall outside the beam is not looked up.
                if mass >= beam * total and (closes[tag] or at < len(classes) - 1):
                    mass *= transition_probability(
                        pairs, left_over, slots, triples, earlier, previous, states[classes[at], tag]
                    )
                    masses[before, tag] += mass
                    total += mass
        count = bounds[at + 1]
        for before in range(tags):
            for place in range(1, followers[before, 0] + 1 if masses[before, tags] else 0):
                tag = followers[before, place]
                if masses[before, tag] > beam * total:
                    nodes[count, BEFORE], nodes[count, TAG] = before, tag
                    values[count, ALPHA] = masses[before, tag] / total
                    values[count, WEIGHT] = emissions[at, tag] / total
                    count += 1
                masses[before, tag] = 0.0
            masses[before, tags] = 0.0
        bounds[at + 2] = count


@lean_kernel
def _backward(
    classes: np.ndarray,
    tables: TransitionTables,
    closes: np.ndarray,
    firsts: np.ndarray,
    bounds: np.ndarray,
    nodes: np.ndarray,
    values: np.ndarray,
) -> None:
    """Also notes, for a node inside a span, how likely the span is to go on past the next token."""
    states, _, pairs, left_over, slots, triples = tables
    start, size = len(pairs) - 1, len(classes)
    for node in range(bounds[size], bounds[size + 1]):
        values[node, BETA] = 1.0
    for at in range(size - 1, -1, -1):
        end = bounds[at + 2]
        for node in range(bounds[at], bounds[at + 1]):
            firsts[nodes[node, TAG]] = end
        for following in range(end - 1, bounds[at + 1] - 1, -1):
            firsts[nodes[following, BEFORE]] = following
        for node in range(bounds[at], bounds[at + 1]):
            earlier = _state(states, start, classes, at - 2, nodes[node, BEFORE])
            previous = _state(states, start, classes, at - 1, nodes[node, TAG])
            beta = goes_on = 0.0
            following = firsts[nodes[node, TAG]]
            while following < end and nodes[following, BEFORE] == nodes[node, TAG]:
                tag = nodes[following, TAG]
                mass = transition_probability(
                    pairs, left_over, slots, triples, earlier, previous, states[classes[at], tag]
                )
                mass *= values[following, WEIGHT] * values[following, BETA]
                beta += mass
                if not closes[tag]:
                    goes_on, nodes[node, GOES_ON_TO] = mass, following
                following += 1
            values[node, BETA], values[node, GOES_ON] = beta, goes_on / beta if beta else 0.0


@kernel
def likely_spans(
    emissions: np.ndarray,
    classes: np.ndarray,
    sentences: np.ndarray,
    tables: TransitionTables,
    edges: np.ndarray,
    closes: np.ndarray,
    begins: np.ndarray,
    beam: float,
) -> np.ndarray:
    """The first token, end, label and probability of each span that is at all likely. Spoils `emissions`."""
    tags, longest = len(closes), np.diff(sentences).max() if len(sentences) > 1 else 0
    followers = np.zeros((tags, tags + 1), np.int64)  # each tag's number of them, then which
    for before, tag in edges.T:
        followers[before, 0] += 1
        followers[before, followers[before, 0]] = tag
    room = 1 + longest * edges.shape[1]  # pages that are never written cost nothing
    bounds, nodes, values = (
        np.empty(longest + 2, np.int64),
        np.empty((room, 3), np.int64),
        np.empty((room, 4)),
    )
    masses, firsts, alone = np.zeros((tags, tags + 1)), np.empty(tags, np.int64), np.zeros(tags)
    spans = [(0, 0, 0, 0.0)][:0]
    for sentence in range(len(sentences) - 1):
        first, end = sentences[sentence], sentences[sentence + 1]
        own = classes[first:end]
        _forward(emissions[first:end], own, tables, followers, closes, beam, masses, bounds, nodes, values)
        _backward(own, tables, closes, firsts, bounds, nodes, values)
        for at in range(first, end):
            here = range(bounds[at - first + 1], bounds[at - first + 2])
            for node in here:
                before, tag = nodes[node, BEFORE], nodes[node, TAG]
                alive = values[node, ALPHA] * values[node, BETA] / values[0, BETA]
                if closes[before]:
                    alone[tag] += alive
                elif begins[before] >= 0 and closes[tag] and alive >= MIN_PROBABILITY:
                    spans.append((at - 1, at + 1, begins[before], alive))
                elif begins[before] >= 0:
                    inside, stop = node, at + 2
                    while alive >= MIN_PROBABILITY:
                        longer = alive * values[inside, GOES_ON]
                        if alive - longer >= MIN_PROBABILITY:
                            spans.append((at - 1, stop, begins[before], alive - longer))
                        alive, inside, stop = longer, nodes[inside, GOES_ON_TO], stop + 1
            for node in here:
                tag = nodes[node, TAG]
                if closes[tag] and begins[tag] >= 0 and alone[tag] >= MIN_PROBABILITY:
                    spans.append((at, at + 1, begins[tag], alone[tag]))
                alone[tag] = 0.0
    rows = np.empty((len(spans), 4))
    for row, span in enumerate(spans):
        rows[row, 0], rows[row, 1], rows[row, 2], rows[row, 3] = span
    return rows
