"""The answers of the routes that explore a run by concept."""

from typing import Literal

from pydantic import BaseModel, Field

from medline_mm.text.relation_types import CAVEAT
from medline_mm.web.routes.run_shapes import Concept, Page, Structure


class FoundConcept(Concept):
    matched: str = Field(description="The name of it that is like what was typed")
    match: Literal["same", "start", "part", "close"]
    first_year: int | None
    last_year: int | None


class Neighbour(Concept):
    step: str = Field(description="As `kind` in `concept_parents`")


class ConceptSummary(Concept):
    """Its counts leave out what lies below it."""

    xrefs: list[str]
    structure: Structure | None
    mentions: int
    first_year: int | None
    last_year: int | None
    broader: list[Neighbour]
    narrower: list[Neighbour]


class TextPiece(BaseModel):
    text: str
    label: str | None = Field(description="If it is a mention")


class MarkedSentence(BaseModel):
    section: str
    heading: str | None
    pieces: list[TextPiece]


class FoundCitation(BaseModel):
    pmid: int
    year: int | None
    journal: str | None
    title: str | None
    sentences: list[MarkedSentence]


class ConceptSpelling(Concept):
    spelling: str
    mentions: int


class ConceptCompanions(Page[Concept]):
    citations: int = Field(description="How many were looked at: the highest PMIDs, up to a limit")
    is_complete: bool = Field(description="Whether those are all")


class Claim(BaseModel):
    subject: str
    subject_name: str
    verb: str
    type: str
    object: str
    object_name: str
    documents: int
    support: float = Field(description="What the claims are ranked by")
    opposite: int = Field(description="The citations that say the opposite")
    retracted: int = Field(description="Those of `documents` that are")
    first_year: int | None
    last_year: int | None


class Verb(BaseModel):
    verb: str
    pairs: int


class Claims(Page[Claim]):
    verbs: list[Verb]
    caveat: str = CAVEAT


class Evidence(FoundCitation):
    verb: str
    score: float
    is_retracted: bool


class StrategyTerm(BaseModel):
    term: str = Field(description="As `keep` and `drop` take it")
    field: str
    source: str
    caution: str | None
    is_wanted: bool
    folded_into: str | None = Field(description="A term that finds all that this one would")
    citations: int | None
    added: int | None = Field(description="The citations that no term before it finds")


class StrategyBlock(BaseModel):
    title: str
    terms: list[StrategyTerm]
    indexed: int = Field(description="The citations with an abstract that NLM indexed under it")
    found: int = Field(description="Those of them that the text words find")
    missed: list[tuple[int, str]] = Field(description="The PMIDs and titles of some of the others")


class StrategyLine(BaseModel):
    number: str
    title: str
    text: str
    hits: int
    only: int | None = Field(description="The hits that the other line of its block lacks")


class Strategy(BaseModel):
    query: str
    lines: list[StrategyLine]
    blocks: list[StrategyBlock]
    citations: int = Field(description="How many of the run's it was tried on")
    is_complete: bool = Field(description="Whether those are all")
