"""The parameters and answers of the routes that explore a run."""

from typing import Generic, Literal, TypeVar

from pydantic import BaseModel, Field

from medline_mm.web.routes.text_shapes import Identifier

Item = TypeVar("Item")


class Page(BaseModel, Generic[Item]):
    total: int = Field(description="On all pages")
    page: int
    size: int
    items: list[Item]


class LabelCount(BaseModel):
    label: str
    mentions: int


class RunSummary(BaseModel):
    title: str
    citations: int
    names: int
    mentions: int
    has_variants: bool
    has_links: bool
    has_relations: bool
    has_full_texts: bool
    concepts: int = Field(description="Those that are mentioned")
    labels: list[LabelCount]


class _Counted(BaseModel):
    name: str = Field(description="In its commonest case")
    mentions: int
    first_year: int | None
    last_year: int | None


class FoundName(_Counted):
    label: str
    match: Literal["same", "start", "part", "close"]


class Form(BaseModel):
    name: str
    mentions: int


class Concept(BaseModel):
    identifier: str
    name: str
    label: str | None
    documents: int


class Structure(BaseModel):
    name: str = Field(description="That it was read from")
    smiles: str
    inchikey: str
    formula: str
    picture: str | None = Field(description="A data URL, if the server has RDKit")


class NameSummary(_Counted):
    score: float = Field(description="The highest")
    labels: list[LabelCount] = Field(description="All that the name has")
    forms: list[Form] = Field(description="The name in each case that the run has")
    links: list[Identifier]
    structure: Structure | None = Field(description="Once `discover` has run")
    concepts: list[Concept] = Field(description="What its mentions were linked to")


class Year(BaseModel):
    year: int
    documents: int = Field(description="Citations with the name")
    citations: int = Field(description="All of that year")
    per_1000: float


class Trend(BaseModel):
    documents: int
    undated: int
    years: list[Year]


class Sentence(BaseModel):
    pmid: int
    year: int | None
    journal: str | None
    title: str | None
    section: str
    label: str
    before: str
    text: str
    after: str


class Companion(BaseModel):
    name: str
    label: str
    documents: int


class Companions(Page[Companion]):
    citations: int = Field(description="How many were looked at: the name's highest PMIDs, up to a limit")
    is_complete: bool = Field(description="Whether those are all of its citations")


class AcronymUse(BaseModel):
    acronym: str
    definition: str
    definitions: int = Field(description="How often")
    is_meaning: bool = Field(description="Whether the name is the acronym, and not the definition")
    is_name: bool = Field(description="Whether the other of the two is a name of the run")


class Piece(BaseModel):
    change: Literal["equal", "insert", "delete"]
    text: str


class Variant(BaseModel):
    spelling: str
    of: str = Field(description="The name or, for an acronym, the commonest spelling of its meaning")
    uses: int = Field(description="Its mentions or its definitions, whichever are more")
    caution: str | None
    pieces: list[Piece]


class Spelling(BaseModel):
    spelling: str
    citations: int | None
    added: int | None = Field(description="The citations that no spelling before it has")
    source: str
    caution: str | None


class SearchQuery(BaseModel):
    query: str = Field(description="Empty if the name has no letter or digit")
    meanings: list[str] = Field(description="An acronym's, in the order that `meaning` counts")
    spellings: list[Spelling]
