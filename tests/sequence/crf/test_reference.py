"""The compiled tagger against plain Python features, crfsuite and finite differences, on made-up texts."""

import re
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from medline_mm.models import SHIPPED
from medline_mm.sequence.crf.chains import as_rows
from medline_mm.sequence.crf.fit import Fitting, _Objective, train_crf
from medline_mm.sequence.crf.lattice import MIN_PROBABILITY
from medline_mm.sequence.crf.states import Chain, chains_for
from medline_mm.sequence.features import extraction
from medline_mm.sequence.features.extraction import REACH, Channels, Features
from medline_mm.sequence.features.templates import GROUPS, templates_for
from medline_mm.sequence.hashing.table import KeyTable, index_in
from medline_mm.sequence.taggers.crf_model import CrfModel
from medline_mm.sequence.taggers.crf_tagger import CrfTagger
from medline_mm.sequence.training.corpus import Corpus
from medline_mm.support.model_file import ModelFile
from medline_mm.text.batch import TextBatch
from medline_mm.text.tokens import tokenize
from tests.sequence.crf.crfsuite_peer import Peer
from tests.sequence.crf.plain_features import PlainChannels, attribute_key, attributes
from tests.text.plain_tokens import plain_sentences

TEXTS = [
    "Cells took up iron(III) citrate and vitamin K(2). Ammonia was trapped, and NH3 was measured.",
    "Ethyl (S)-2-hydroxy-4-phenylbutanoate (7b) was dried over Na2SO4 for 12 h.",
    "Dimethyl sulfoxide (DMSO) raised insulin in rats.\n"
    "DMSO, α-pinene and caféine did not raise tumor necrosis factor.",
    "Zinc",
    "Polychlorinated biphenyls (PCBs) and urea lowered insulin and albumin; urea, PCB and NO = 3 rose.",
]
NAMES = {
    0: "urea|DMSO|Zinc|iron\\(III\\) citrate|Dimethyl sulfoxide",
    1: "insulin|albumin|tumor necrosis factor",
    2: "rats|Cells",
}
PIECES = [
    *sorted(set(" ".join(TEXTS).split())),
    *[
        "Né",
        "Ne",
        "ÉR",
        "ER",
        "ACÉ",
        "ÁCE",
        "acids",
        "acidś",
        "Fe",
        "Fé",
        "(",
        ")",
        "-",
        "#",
        "\n",
        "𝛼",
        "中",
    ],
    *["e\u0301", "methyl" * 10, "studies", "1,2,3,4,5-x"],
]
WRITTEN = st.lists(st.tuples(st.sampled_from(PIECES), st.sampled_from(["", " ", " "])), max_size=25).map(
    lambda pairs: "".join(map("".join, pairs))
)
TEMPLATES = templates_for([group for group in GROUPS if group not in ("pos", "chunk")])


@pytest.fixture(scope="module")
def model():
    return CrfModel.from_file(ModelFile.from_bytes(SHIPPED["crf"].read_bytes(), "crf"), "crf")


@pytest.fixture(scope="module")
def examples(model):
    documents = [
        (text, [(*at.span(), label) for label, names in NAMES.items() for at in re.finditer(names, text)])
        for text in TEXTS
    ]
    return Corpus.of(documents, list(NAMES)).examples(model.resources)


@pytest.fixture(scope="module", params=["shipped", "several labels, and another model's tags"])
def crf(request, model, examples):
    if request.param == "shipped":
        return model.proposers.crf
    helper = train_crf(Features(TEMPLATES), (Chain("S", 1, len(NAMES)),), examples, Fitting(iterations=10))
    with_tags = Features(templates_for(set(GROUPS) - {"chunk"}), {"pos": helper})
    return train_crf(with_tags, chains_for((1, 2), len(NAMES)), examples, Fitting(iterations=10))


def both_readings(texts, resources):
    batch, plain = TextBatch.of(texts), PlainChannels(resources)
    sentences = [plain(sentence) for text in texts for sentence in plain_sentences(text)]
    return Channels(batch, tokenize(batch), resources), sentences


def keys_by_token(observed):
    for first, end in pairwise(observed.sentences):
        for token in range(first, end):
            others = token + observed.single_places - REACH
            types = [observed.types[other] if first <= other < end else -1 for other in others]
            single = observed.single[np.arange(len(types)), types]
            ngrams = observed.ngrams[slice(*observed.ngram_bounds[observed.types[token] :][:2])]
            yield sorted([*single, *ngrams, *observed.joint[:, token]])


@given(st.lists(WRITTEN | st.text(max_size=12), max_size=3))
@example(TEXTS * 6)
@example(["Fé Fe ÁCE ACE acidś acids"])
def test_features_are_the_plain_ones(model, texts):
    channels, sentences = both_readings(texts, model.resources)
    assert list(keys_by_token(Features(TEMPLATES).observe(channels))) == [
        sorted(map(attribute_key, item)) for tokens in sentences for item in attributes(TEMPLATES, tokens)
    ]


def test_paths_are_crfsuites(model, crf):
    channels, sentences = both_readings([*TEXTS, " ".join(PIECES)], model.resources)
    peer = Peer(crf, sentences)
    theirs = np.concatenate([peer.tag(tokens) for tokens in sentences], axis=1)
    assert theirs.any(axis=1).all()
    assert [crf.best_path(channels, chain).tolist() for chain in range(len(crf.chains))] == theirs.tolist()


def test_span_probabilities_add_up_to_crfsuites_marginals(model, crf):
    channels, sentences = both_readings(TEXTS, model.resources)
    peer = Peer(crf, sentences)
    for index, (chain, rows) in enumerate(zip(crf.chains, crf.likely_spans(channels), strict=True)):
        marginals = []
        for tokens in sentences:
            peer.tag(tokens)
            states = list(map(str, range(len(chain.states))))
            marginals += [
                [peer.taggers[index].marginal(state, at) for state in states] for at in range(len(tokens))
            ]
        assert len(rows)
        for label in range(chain.label_count):
            own = rows[rows[:, 2] == label]
            begun = np.array(marginals)[:, chain.roles[0] == label].sum(axis=1)
            # Unlikely spans are not reported, so ours may fall a little short, and never exceed.
            missing = begun - np.bincount(own[:, 0].astype(int), own[:, 3], len(begun))
            assert -1e-4 < missing.min() <= missing.max() < 4 * MIN_PROBABILITY
        if chain.scheme == "BIOES":
            for first, _, label, probability in rows[rows[:, 1] - rows[:, 0] == 1]:
                alone = chain.states.index((("S", label),))
                assert probability == pytest.approx(marginals[int(first)][alone], abs=1e-4)


def test_the_gradient_is_the_slope_of_the_loss(examples):
    ((channels, spans, _),) = examples
    chains, observed = chains_for((1, 2), len(NAMES)), Features(TEMPLATES).observe(channels)
    keys = np.unique(np.concatenate([observed.single.ravel(), observed.ngrams, observed.joint.ravel()]))
    rows = as_rows(observed, KeyTable.of(keys, np.arange(1, len(keys) + 1)))
    paths = [chain.path(spans, channels.sentences) for chain in chains]
    objective = _Objective([rows], [paths], chains, len(keys), 1.0)
    generator = np.random.default_rng(0)
    point = generator.normal(0, 0.1, len(objective.scales))
    _, gradient = objective(point)
    for at in [*generator.integers(len(objective.free), size=40), *range(len(objective.free), len(point), 5)]:
        step = 0.02 * (np.arange(len(point)) == at)
        slope = (objective(point + step)[0] - objective(point - step)[0]) / 0.04
        assert gradient[at] == pytest.approx(slope, rel=0.01, abs=0.005)


@given(
    st.dictionaries(
        st.integers(0, 40).map(lambda key: key << 26) | st.integers(0, 2**32 - 1), st.integers(1, 9)
    )
)
@example({key << 26: key + 1 for key in range(40)})
def test_a_key_table_is_a_dictionary_even_when_buckets_overflow(entries):
    table = KeyTable.of(np.array(list(entries), np.uint32), np.array(list(entries.values()), np.int64))
    wanted = [*entries, *(key << 26 for key in range(64))]
    assert table.get(np.array(wanted, np.uint32)).tolist() == [entries.get(key, 0) for key in wanted]


@given(st.lists(WRITTEN | st.sampled_from([None, "", *TEXTS]), max_size=6))
@example(["Fé and ÁCE.", "Fe and ACE inhibitors.", "iron(III", ") urea"])
def test_a_texts_spans_do_not_depend_on_its_batch(model, texts):
    tagger = CrfTagger(model, cutoff=0.01)
    for ordered in (texts, texts[::-1]):
        assert tagger.tag_batch(ordered).to_pylist() == [
            {"document": document, **mention._asdict()}
            for document, text in enumerate(ordered)
            for mention in tagger.tag(text)
        ]


def test_spans_do_not_depend_on_where_runs_of_sentences_end(model, monkeypatch):
    whole = CrfTagger(model).tag_batch(TEXTS * 20)
    monkeypatch.setattr(extraction, "RUN_TOKENS", 50)
    assert len(whole) > 100
    assert CrfTagger(model).tag_batch(TEXTS * 20).equals(whole)


def test_spans_do_not_depend_on_the_size_of_a_block(model, crf, monkeypatch):
    channels, _ = both_readings(TEXTS, model.resources)
    whole = [rows.tolist() for rows in crf.likely_spans(channels)]
    monkeypatch.setattr("medline_mm.sequence.crf.chains.BLOCK_TOKENS", 5)
    assert [rows.tolist() for rows in crf.likely_spans(channels)] == whole


@given(*[st.lists(st.integers(-3, 40).map(lambda number: number << 32))] * 2)
def test_index_in_finds_first_occurrences(values, wanted):
    found = index_in(np.array(values, np.int64), np.array(wanted, np.int64))
    assert found.tolist() == [values.index(one) if one in values else -1 for one in wanted]
