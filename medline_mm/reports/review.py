"""The offline page on which a sample is judged."""

from collections.abc import Mapping, Sequence

from medline_mm.evaluation.sampling import NAMES, Place, Sentence
from medline_mm.evaluation.sheets import COLUMNS
from medline_mm.models.descriptions import described
from medline_mm.reports import render
from medline_mm.text.labels import CHEMICAL


def review_page(
    rows: Sequence[Mapping[str, str]], shown: Sequence[tuple[Place, Sentence]], subject: str = NAMES
) -> str:
    """`rows` are the sheet's, which the page saves with verdicts; `shown` is what it shows of each."""
    items = [
        {"cells": row, "name": place.name, "label": described(place.label), "sentence": sentence}
        for row, (place, sentence) in zip(rows, shown, strict=True)
    ]
    labels = {place.label for place, _ in shown}
    return render(
        "review.html",
        items=items,
        columns=COLUMNS,
        subject=subject,
        only_chemicals=subject == NAMES and labels == {CHEMICAL},
    )
