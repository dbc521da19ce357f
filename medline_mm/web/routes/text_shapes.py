"""The requests and answers of the routes that tag."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from medline_mm.text.document import Document
from medline_mm.text.relation_types import CAVEAT
from medline_mm.web.http import limits

EXAMPLE = "We gave chloroquine sulfate, methotrexate and water."
# Any constraint makes pydantic check that a string is valid Unicode.
Text = Annotated[str, Field(min_length=0, examples=[EXAMPLE])]
Word = Annotated[str, Field(max_length=limits.NAME_CHARACTERS)]


class _Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True, allow_inf_nan=False)


class Choice(_Strict):
    model: Word | None = Field(None, description="One of `/api/models`; by default the first")
    cutoff: float | None = Field(None, description="The score to exceed; by default the model's own")


def _example(**body: object) -> ConfigDict:
    """Without one, /docs would offer a body with a made-up model and cutoff."""
    examples: list[Any] = [body]
    return ConfigDict(json_schema_extra={"examples": examples})


class OneText(Choice):
    model_config = _example(text=EXAMPLE)
    text: Text


class Texts(Choice):
    model_config = _example(texts=[EXAMPLE])
    texts: list[Text]


class Passage(_Strict):
    section: Word = Field("text", examples=["text"])
    text: Text


class Source(_Strict):
    """A document. Offsets count in its passages' texts, with one line break between two."""

    id: Word = Field("text", examples=["text"])
    passages: list[Passage] = Field(min_length=1)

    @classmethod
    def of(cls, document: Document) -> "Source":
        bounds = document.passages or Document.plain(document.id, document.text).passages
        longest = limits.NAME_CHARACTERS
        passages = [
            Passage(section=kind[:longest], text=document.text[start:end]) for start, end, kind in bounds
        ]
        return cls(id=document.id[:longest], passages=passages)

    def document(self) -> Document:
        return Document.of(self.id, [(passage.section, passage.text) for passage in self.passages])


class Sources(Choice):
    model_config = _example(documents=[{"id": "text", "passages": [{"section": "text", "text": EXAMPLE}]}])
    documents: list[Source]


class Export(Sources):
    labels: list[Word] | None = Field(None, description="The labels to keep; by default all")


class Mention(BaseModel):
    start: int = Field(description="In code points, from 0")
    end: int = Field(description="Excluded")
    text: str
    label: str
    score: float


class Mentions(BaseModel):
    mentions: list[Mention]


class Results(BaseModel):
    results: list[Mentions] = Field(description="One for each text, in order")


class Identifier(BaseModel):
    identifier: str
    preferred_name: str | None
    lexicon: str
    method: str
    ambiguous: bool
    score: float | None = Field(
        None, description="For a link to a vocabulary, the probability that it is right"
    )


class DescribedMention(Mention):
    name: str = Field(description="The text with no markup, and with plain white space and hyphens")
    definition: str | None = Field(description="What the document defines this acronym as")
    links: list[Identifier]


class RankedName(BaseModel):
    name: str
    label: str
    score: float = Field(description="The highest")
    mentions: list[int] = Field(description="Their places in the document's `mentions`")


class Relation(BaseModel):
    subject: str
    object: str
    type: str
    verb: str
    score: float
    start: int = Field(description="Of the evidence")
    end: int
    mentions: list[int] = Field(
        description="The places of its subject and its object in the document's `mentions`"
    )


class Described(BaseModel):
    id: str
    mentions: list[DescribedMention]
    names: list[RankedName] = Field(description="By mentions, then by score")
    relations: list[Relation] = Field(description=CAVEAT)


class DescribedDocuments(BaseModel):
    documents: list[Described]
    warning: str | None = Field(description="Why identifiers are missing")


class FoundSources(BaseModel):
    documents: list[Source]
    warning: str | None = Field(default=None, description="What is missing, and why")


class SectionMention(Mention):
    section: str = Field(description="The field that the offsets count in")


class BodyPassage(BaseModel):
    section: str
    kind: str
    heading: str | None
    text: str


class Citation(BaseModel):
    pmid: int
    version: int | None
    year: int | None
    journal: str | None
    language: str | None
    doi: str | None
    publication_types: list[str] | None
    title: str | None
    vernacular_title: str | None
    abstract: str | None
    passages: list[BodyPassage] = Field([], description="Those of its full text, if the run has that")
    origin: Literal["run", "ncbi"]
    model: str | None = Field(None, description="What found the mentions; null if they are the run's own")
    mentions: list[SectionMention]


class Health(BaseModel):
    status: Literal["ok"] = "ok"
    version: str
    models: list[str]
    run: bool
    fetch: bool


class ModelNames(BaseModel):
    models: list[str]
