import json
import random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from medline_mm.search.learning import learnt_terms
from medline_mm.search.strategy import MAX_WILDCARDS, Strategy, within_wildcards
from medline_mm.search.syntax import text_words
from medline_mm.search.terms import Block, Term, fold, words_in
from medline_mm.search.texts import Texts
from tests.search.grammars import parsed


def terms_of(cli, *words, syntax="pubmed"):
    status, out, err = cli("expand", *words, "--syntax", syntax)
    assert status == 0, err
    return {(text.lower(), field) for text, field in parsed(out, syntax)}


@pytest.mark.parametrize("syntax", ["pubmed", "ovid"])
def test_a_class_and_a_disease_give_headings_members_and_brands(cli, concept_run, syntax):
    terms = terms_of(cli, concept_run, "NSAIDs", "--and", "AKI", syntax=syntax)

    assert {("anti-inflammatory agents, non-steroidal", "mh"), ("acute kidney injury", "mh")} <= terms
    assert {(word, "tiab") for word in ["advil", "motrin", "feldene", "acute renal failure"]} <= terms
    assert ("paracetamol", "tiab") not in terms


@pytest.mark.parametrize("syntax", ["pubmed", "ovid"])
def test_numbered_lines_hold_the_same_terms_and_refer_only_to_earlier_lines(cli, concept_run, syntax):
    words = [concept_run, "ibuprofen", "aspirin", "--and", "AKI", "--syntax", syntax]
    lines = [line.split("\t") for line in cli("expand", *words, "--lines").out.splitlines()]
    atoms = [(int(number.lstrip("#")), atom) for number, text in lines for atom in parsed(text, syntax)]

    assert [atom for _, atom in atoms if isinstance(atom, tuple)] == parsed(cli("expand", *words).out, syntax)
    assert all(int(atom.lstrip("#")) < number for number, atom in atoms if isinstance(atom, str))
    assert lines[-1][1] == {"pubmed": "#3 AND #6", "ovid": "3 and 6"}[syntax]


def test_any_name_of_a_concept_gives_one_strategy(cli, concept_run):
    names = ["acetaminophen", "Paracetamol", "MESH:D000082", "d000082"]

    assert len({cli("expand", concept_run, name).out for name in names}) == 1


def test_the_runs_own_spellings_are_added_with_their_source(cli, concept_run):
    rows = json.loads(cli("expand", concept_run, "amoxicillin", "--counts", "json").out)

    assert [(row["source"], row["citations"]) for row in rows if row["spelling"] == "amoxycillin"] == [
        ("seen in the run", 1)
    ]


def test_a_vocabulary_alone_will_do_as_will_a_concept_that_the_run_lacks(cli, concept_run, vocabulary):
    wanted = {("piroxicam", "mh"), ("piroxicam", "tiab"), ("feldene", "tiab")}

    assert terms_of(cli, vocabulary, "piroxicam") == terms_of(cli, concept_run, "Feldene") == wanted


def test_a_short_term_is_left_out_with_its_reason_and_can_be_put_back(cli, concept_run):
    assert ("mda", "tiab") not in terms_of(cli, concept_run, "malondialdehyde")
    assert "it means this in 1 of its 2 uses" in cli("expand", concept_run, "malondialdehyde").err
    assert terms_of(
        cli, concept_run, "malondialdehyde", "--keep", "MDA", "--drop", "Malondialdehyde[mh]"
    ) == {
        ("malondialdehyde", "tiab"),
        ("mda", "tiab"),
    }
    assert "changes nothing" in cli("expand", concept_run, "malondialdehyde", "--keep", "urea").err


def test_the_check_names_the_indexed_citations_that_the_words_miss(cli, concept_run):
    said = cli("expand", concept_run, "acute kidney injury").err

    assert "find 3 of the 4 indexed citations" in said and "Shutdown of the kidneys" in said


def test_a_block_keeps_to_its_size(cli, concept_run):
    terms = terms_of(cli, concept_run, "NSAIDs", "--most", 3)

    assert sum(field == "tiab" for _, field in terms) == 3


@given(st.lists(st.text('ab1é α"[]()*#:&|/.$?-, ANDORT'), min_size=1), st.sampled_from(["pubmed", "ovid"]))
def test_any_text_stays_a_term(names, syntax):
    if query := text_words(map(Term, names, names), syntax):
        assert {field for _, field in parsed(query, syntax)} == {"tiab"}


def test_wildcards_stay_within_pubmeds_limit():
    words = [f"stem{number}x" for number in range(300)]
    terms = [Term(word + ending, "", is_truncated=not ending) for word in words for ending in ("", "s")]

    found = parsed(within_wildcards(Strategy([Block("", terms)], "pubmed")).query)

    assert (len(found), sum(text.endswith("*") for text, _ in found)) == (300, MAX_WILDCARDS)


def plainly_holding(term, passages):
    def fits(words):
        return words[:-1] == term.words[:-1] and (
            words[-1].startswith(term.words[-1]) if term.is_truncated else words[-1] == term.words[-1]
        )

    size, lists = len(term.words), map(words_in, passages)
    return any(fits(words[at : at + size]) for words in lists for at in range(len(words) - size + 1))


def test_the_index_finds_what_a_plain_search_finds_and_folding_loses_nothing():
    chance, words = random.Random(1), ["renal", "renals", "Acute", "β1", "kidney", "of"]

    def phrase(most):
        return chance.choice([" ", "-", ", "]).join(chance.choices(words, k=chance.randint(0, most)))

    rows = [(pmid, phrase(4), phrase(6) or None) for pmid in range(200)]
    texts = Texts(rows, np.empty(0))
    for _ in range(30):
        terms = [Term(text, "") for _ in range(5) if (text := phrase(3))]
        terms.append(Term(chance.choice(["rena", "kidn"]), "", is_truncated=True))
        wanted = [
            any(plainly_holding(term, [title, text or ""]) for term in terms) for _, title, text in rows
        ]
        fold(terms)
        assert texts.found_by(terms).tolist() == wanted
        assert texts.found_by(term for term in terms if term.is_used).tolist() == wanted


def test_words_are_learnt_from_the_indexed_citations_that_the_names_miss():
    titles = ["Renal failure."] * 5 + ["Anuria in a study."] * 6 + ["A study of something else."] * 60
    texts = Texts([(pmid, title, None) for pmid, title in enumerate(titles)], np.arange(len(titles)))

    learnt = learnt_terms(texts, texts.pmids < 11, texts.pmids < 5)

    assert [(term.text, term.is_wanted) for term in learnt] == [("anuria", True)]
