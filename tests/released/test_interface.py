"""Programs written against the release keep working."""

import json

import pytest

import medline_mm
from tests.released.interface import MODEL_KINDS, SHIPPED_TEXT, TRAINED_TEXT, interface

RETRAINED = {"crf"}  # these find the same names, with scores of their own


def test_no_name_flag_route_or_column_has_gone_and_nothing_old_needs_more(v1):
    released, current = json.loads((v1 / "interface.json").read_text()), interface()
    facts = set(released["facts"])
    newly_required = set(current["required"]) - set(released["required"])

    assert facts - set(current["facts"]) == set()
    owners = {fact: fact.rpartition("." if ": body." in fact else ": ")[0] for fact in newly_required}
    assert [fact for fact, owner in owners.items() if owner.removesuffix(": body") in facts] == []


def same_mentions(mentions, recorded, score_tolerance=1e-4):
    assert [list(mention[:4]) for mention in mentions] == [mention[:4] for mention in recorded]
    assert [mention.score for mention in mentions] == pytest.approx(
        [row[4] for row in recorded], abs=score_tolerance
    )


@pytest.mark.parametrize("kind", MODEL_KINDS)
def test_released_model_files_tag_as_they_did(v1, answers, kind):
    mentions = medline_mm.load_model(v1 / "models" / f"{kind}.model").tag(TRAINED_TEXT)

    assert mentions
    same_mentions(mentions, answers["trained"][kind])


def test_shipped_models_tag_as_they_did(answers):
    for name, recorded in answers["shipped"].items():
        same_mentions(
            medline_mm.load_model(name).tag(SHIPPED_TEXT), recorded, 0.1 if name in RETRAINED else 1e-4
        )
