"""A trained CRF's own weights, run through crfsuite with features from Python."""

import struct
import tempfile
from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np
import pycrfsuite

from medline_mm.sequence.crf.chains import Crf, first_columns
from medline_mm.sequence.crf.states import Chain
from tests.sequence.crf.plain_features import Values, attribute_key, attributes

# crfsuite allows every state everywhere, so a forbidden one gets this score.
FORBIDDEN = -500.0
OPENS, CLOSES = "opens the sentence", "closes the sentence"
_FEATURE = np.dtype([("is_transition", "<u4"), ("source", "<u4"), ("state", "<u4"), ("weight", "<f8")])


class Peer:
    """A crfsuite tagger for each chain, whose labels are the numbers of its states.

    A model holds hashes and crfsuite needs strings, so a peer knows the attributes of the given sentences.
    """

    def __init__(self, crf: Crf, sentences: Sequence[Sequence[Values]]) -> None:
        self._templates = crf.features.templates
        self._helpers = {name: Peer(tagger, sentences) for name, tagger in crf.features.taggers.items()}
        seen = {name for tokens in sentences for item in self.attributes(tokens) for name in item}
        rows = {key: row for row, key in enumerate(crf.keys.tolist())}
        weights = {
            name: crf.weights[rows[key]] * crf.step
            for name in sorted(seen)
            if (key := attribute_key(name)) in rows
        }
        columns = first_columns(crf.chains)
        self.taggers = [
            _tagger(chain, {name: row[first:end] for name, row in weights.items()}, steps)
            for chain, first, end, steps in zip(
                crf.chains, columns, columns[1:], crf.transitions, strict=False
            )
        ]

    def attributes(self, tokens: Sequence[Values]) -> list[list[str]]:
        for channel, helper in self._helpers.items():
            for token, state in zip(tokens, helper.tag(tokens)[0], strict=True):
                token[channel] = f"#{state}"
        return attributes(self._templates, tokens)

    def tag(self, tokens: Sequence[Values]) -> list[list[int]]:
        """Each chain's likeliest path. The taggers keep the sentence, and can then give its marginals."""
        items = self.attributes(tokens)
        items[0].append(OPENS)
        items[-1].append(CLOSES)
        sequence = pycrfsuite.ItemSequence(items)
        return [list(map(int, tagger.tag(sequence))) for tagger in self.taggers]


def _tagger(chain: Chain, weights: dict[str, np.ndarray], steps: np.ndarray) -> pycrfsuite.Tagger:
    weights = weights | dict(zip((OPENS, CLOSES), FORBIDDEN * (1 - chain.limits), strict=True))
    transitions = np.full((len(chain.states),) * 2, FORBIDDEN)
    transitions[tuple(chain.edges)] = steps
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "chain.crfsuite"
        _train_skeleton(weights, len(chain.states), file)
        file.write_bytes(_with_weights(bytearray(file.read_bytes()), weights, transitions))
        tagger = pycrfsuite.Tagger()
        tagger.open(str(file))
    return tagger


def _train_skeleton(weights: dict[str, np.ndarray], states: int, file: Path) -> None:
    """A model with room for each weight that is not 0. crfsuite offers no other way to write one."""
    trainer = pycrfsuite.Trainer(
        params={"max_iterations": 1, "feature.possible_transitions": True}, verbose=False
    )
    names, matrix = np.array(list(weights), object), np.array(list(weights.values()))
    for state in range(states):
        # Unequal values, because crfsuite leaves out a feature whose gradient comes to 0.
        trainer.append(
            [dict.fromkeys(names[matrix[:, state] != 0], np.log(2 + state) / len(names))], [str(state)]
        )
    trainer.append([[], []], ["0", "0"])
    trainer.train(str(file))


def _with_weights(model: bytearray, weights: dict[str, np.ndarray], transitions: np.ndarray) -> bytearray:
    features_at, labels_at, attributes_at = struct.unpack_from("<3I", model, 28)
    (count,) = struct.unpack_from("<I", model, features_at + 8)
    if count != transitions.size + sum(map(np.count_nonzero, weights.values())):
        raise ValueError("crfsuite's model lacks room for some weights")
    features = np.frombuffer(model, _FEATURE, count, features_at + 12)
    states = np.array(list(map(int, _strings(model, labels_at))))
    matrix = np.array([weights[name] for name in _strings(model, attributes_at)]).reshape(-1, len(states))
    for is_transition, table in enumerate((matrix, transitions[states])):
        chosen = features["is_transition"] == is_transition
        features["weight"][chosen] = table[features["source"][chosen], states[features["state"][chosen]]]
    return model


def _strings(model: bytearray, start: int) -> Iterable[str]:
    """One of the file's dictionaries, in the order of its numbers."""
    count, index_at = struct.unpack_from("<2I", model, start + 16)
    for entry in struct.unpack_from(f"<{count}I", model, start + index_at):
        (size,) = struct.unpack_from("<I", model, start + entry + 4)
        yield model[start + entry + 8 : start + entry + 7 + size].decode()
