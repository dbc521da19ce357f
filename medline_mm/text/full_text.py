"""How the passages of a full text are keyed, and how an article with no PMID is."""

import re

from medline_mm.support.errors import InputError

BODY = "body."
ABSTRACT, CAPTION, TABLE, ABBREVIATIONS, OTHER = "abstract", "caption", "table", "abbreviations", "other"
PASSAGE_KINDS = (
    ABSTRACT,
    "introduction",
    "methods",
    "results",
    "discussion",
    CAPTION,
    TABLE,
    ABBREVIATIONS,
    OTHER,
)
# "body" stands for every passage that is not a column of `citations`.
SECTION_KINDS = ("title", "vernacular_title", "body", *PASSAGE_KINDS)


def section_key(number: int, kind: str) -> str:
    """Keys sort in the article's order."""
    return f"{BODY}{number:05}.{kind}"


def is_of_kind(section: str, kind: str) -> bool:
    return kind in (section.partition(".")[0], section.rpartition(".")[2])


def section_kind(typed: str) -> str:
    name = re.sub(r"[ -]", "_", typed.strip().lower())
    for kind in SECTION_KINDS:
        if name.removesuffix("s") == kind.removesuffix("s"):
            return kind
    raise InputError(f"no kind of section is called {typed!r:.60}; give one of {', '.join(SECTION_KINDS)}")


def shown_id(pmid: int) -> str:
    """An article with no PMID is stored under the negative of its PMC number."""
    return str(pmid) if pmid > 0 else f"PMC{-pmid}"


def stored_id(shown: str) -> int:
    return int(shown.replace("PMC", "-"))
