"""The compiled HMM, held to one that counts in dictionaries and lists every path."""

import random
from collections import Counter, defaultdict

import numpy as np
import pytest

from medline_mm.formats.treebanks.treebank import Parsed
from medline_mm.sequence.crf.lattice import MIN_PROBABILITY
from medline_mm.sequence.features.resources import LexicalResources
from medline_mm.sequence.hmm import emissions, transitions
from medline_mm.sequence.hmm.core import restore_hmm, store_hmm, train_hmm
from medline_mm.sequence.hmm.splits import SPLITS
from medline_mm.sequence.training.corpus import Corpus
from medline_mm.sequence.training.syntax import train_syntax

LABELS = ("common", "middling", "rare")
PARTS = {"cell": "N", "cells": "N", "IL": "N", "2": "N", "binds": "V", "bind": "V", "the": "D", "of": "D"}
OUTSIDE = ("O", None)
START = (OUTSIDE, "start")
TAGS = [OUTSIDE, *((mark, label) for label in range(len(LABELS)) for mark in "BIES")]
SPLIT_LABELS = {"none": [], "outside": [None], "common": [None, 0, 1], "all": [None, 0, 1, 2]}
SPLIT_LABELS["words"] = SPLIT_LABELS["all"]


def made_up_sentence(generator):
    """Words and their tags, at random."""
    tags = []
    for label in generator.choices([None, 0, 1, 2], [6, 5, 3, 1], k=generator.randint(1, 4)):
        marks = generator.choice(["S", "BE", "BIE", "BIIE"])
        tags += [OUTSIDE] if label is None else [(mark, label) for mark in marks]
    return generator.choices(list(PARTS), k=len(tags)), tags


def spans_in(tags):
    firsts = [at for at, (mark, _) in enumerate(tags) if mark in "BS"]
    ends = [(at + 1, label) for at, (mark, label) in enumerate(tags) if mark in "ES"]
    return [(first, *end) for first, end in zip(firsts, ends, strict=True)]


def as_document(words, spans):
    def offset(word):
        return sum(map(len, words[:word])) + word

    return " ".join(words), [(offset(first), offset(end) - 1, label) for first, end, label in spans]


def example_of(documents):
    [example] = Corpus.of(documents, LABELS).examples(LexicalResources())
    return example


def tokens_of(channels, classes):
    """For each sentence, each token's value in each table, and its class."""
    columns = {"class": classes.of(channels)}
    for name, (channel, _) in emissions.TABLES.items():
        columns[name] = np.empty(len(channels.types), np.int64)
        channels.write(channel, columns[name])
    tokens = [dict(zip(columns, values, strict=True)) for values in zip(*columns.values(), strict=True)]
    return [tokens[first:end] for first, end in zip(channels.sentences, channels.sentences[1:], strict=False)]


def may_follow(before, tag):
    return tag[0] in "IE" and tag[1] == before[1] if before[0] in "BI" else tag[0] in "OBS"


class PlainHmm:
    def __init__(self, sentences, tag_lists, split, class_count):
        self.split, self.classes, self.counts, seen = split, range(class_count), defaultdict(Counter), set()
        for tokens, tags in zip(sentences, tag_lists, strict=True):
            for token, tag in zip(tokens, tags, strict=True):
                self.counts["class", tag][token["class"]] += 1
                self.counts["word_in_class", tag, token["class"]][token["word"]] += 1
                for name in ["word"] if (token["word"], tag) in seen else ["word", "shape", "suffix", "stem"]:
                    self.counts[name, tag][token[name]] += 1
                seen.add((token["word"], tag))
        for tokens, tags in zip(sentences, tag_lists, strict=True):
            earlier = previous = START
            for token, tag in zip(tokens, tags, strict=True):
                state = self.state(token["class"], tag)
                self.counts["after two", earlier, previous][state] += 1
                self.counts["after one", previous][state] += 1
                self.counts["within tag", previous[0], tag][state] += 1
                self.counts["tag after state", previous][tag] += 1
                self.counts["tag after tag", previous[0]][tag] += 1
                earlier, previous = previous, state

    def state(self, word_class, tag):
        is_common = self.counts["class", tag][word_class] >= transitions.MIN_SPLIT_COUNT
        return tag, word_class if is_common and tag[1] in SPLIT_LABELS[self.split] else None

    def smoothed(self, context, event, coarser):
        novelty = emissions.TABLES.get(context[0], ("", transitions.NOVELTY))[1]
        counts = self.counts[context]
        unseen = novelty * len(counts)
        return (counts[event] + unseen * coarser) / (counts.total() + unseen) if counts else coarser

    def share(self, context, events, among):
        def weight(some):
            return sum(self.counts[context][event] + transitions.PRIOR for event in some)

        return weight(events) / weight(among)

    def transition(self, earlier, previous, state, sharing):
        tag, allowed = state[0], [tag for tag in TAGS if may_follow(previous[0], tag)]
        of_tag = self.smoothed(
            ("tag after state", previous), tag, self.share(("tag after tag", previous[0]), [tag], allowed)
        )
        within = self.smoothed(
            ("within tag", previous[0], tag), state, self.share(("class", tag), sharing, self.classes)
        )
        after_one = self.smoothed(("after one", previous), state, of_tag * within)
        return self.smoothed(("after two", earlier, previous), state, after_one)

    def emission(self, token, tag, sharing):
        shape, suffix = (
            self.smoothed((name, tag), token[name], emissions.FLOOR) for name in ("shape", "suffix")
        )
        unknown = shape * self.smoothed(("stem", tag), token["stem"], suffix)
        word = self.smoothed(("word", tag), token["word"], unknown)
        word = self.smoothed(("word_in_class", tag, token["class"]), token["word"], word)
        return word * self.share(("class", tag), [token["class"]], sharing)

    def probability(self, earlier, previous, token, tag):
        state = self.state(token["class"], tag)
        sharing = [other for other in self.classes if self.state(other, tag) == state]
        return self.transition(earlier, previous, state, sharing) * self.emission(token, tag, sharing)

    def spans(self, tokens):
        paths = {(START, START): 1.0}
        for token in tokens:
            paths = {
                (*path, self.state(token["class"], tag)): mass * self.probability(*path[-2:], token, tag)
                for path, mass in paths.items()
                for tag in TAGS
                if may_follow(path[-1][0], tag)
            }
        paths = {path: mass for path, mass in paths.items() if may_follow(path[-1][0], OUTSIDE)}
        spans, total = Counter(), sum(paths.values())
        for path, mass in paths.items():
            spans.update(dict.fromkeys(spans_in([tag for tag, _ in path[2:]]), mass / total))
        return spans


@pytest.fixture(scope="module")
def sentences():
    generator = random.Random(0)
    return [made_up_sentence(generator) for _ in range(150)]


@pytest.fixture(scope="module")
def pos(sentences):
    documents = (
        as_document(words, [(at, at + 1, PARTS[word]) for at, word in enumerate(words)])
        for words, _ in sentences
    )
    return train_syntax([Parsed("", *document, []) for document in documents], LexicalResources()).taggers[
        "pos"
    ]


@pytest.mark.parametrize("split", SPLITS)
def test_span_probabilities_equal_sums_over_every_path(sentences, pos, split):
    training = example_of(
        [
            as_document(words, [(first, end, LABELS[label]) for first, end, label in spans_in(tags)])
            for words, tags in sentences
        ]
    )
    hmm = train_hmm([training], len(LABELS), pos, split)
    hmm = restore_hmm(store_hmm(hmm), len(LABELS), hmm.classes.pos)
    tag_lists = [tags for _, tags in sentences]
    plain = PlainHmm(tokens_of(training.channels, hmm.classes), tag_lists, split, len(hmm.classes))
    generator = random.Random(1)
    vocabulary = [*PARTS, "shells", "binding", "XY", "7", "+"]
    texts = [" ".join(generator.choices(vocabulary, k=size)) for size in (1, 1, 2, 2, 3, 3, 4, 4, 4, 5, 5)]
    channels = example_of([(text, []) for text in texts]).channels

    expected = {
        (start + first, start + end, label): probability
        for start, tokens in zip(channels.sentences, tokens_of(channels, hmm.classes), strict=False)
        for (first, end, label), probability in plain.spans(tokens).items()
    }
    exact = {tuple(row[:3]): row[3] for row in hmm.likely_spans(channels, beam=0.0)}
    within_beam = {tuple(row[:3]): row[3] for row in hmm.likely_spans(channels)}

    assert exact == pytest.approx(
        {span: share for span, share in expected.items() if share >= MIN_PROBABILITY}
    )
    assert {end - first for first, end, _ in exact} >= {1, 2, 3, 4}
    assert within_beam == pytest.approx({span: expected[span] for span in within_beam}, abs=0.01)
    assert within_beam.keys() >= {span for span, share in expected.items() if share > 0.02}


def test_only_the_commonest_combinations_get_states_of_their_own():
    together = np.arange(171 * 121).reshape(171, 121)

    states = transitions.number_states(np.ones(121, bool), together)

    assert states.max() + 1 == 121 + transitions.MAX_SPLIT_STATES
    assert states[0].tolist() == list(range(121)) and states[-1].min() > 121
