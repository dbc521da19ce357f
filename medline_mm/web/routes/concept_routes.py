"""The routes that explore a run by concept."""

import io
from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, Any, Literal, TypeVar

from fastapi import APIRouter, Depends, Path, Query, Request, Response
from pydantic import StringConstraints
from starlette.exceptions import HTTPException

from medline_mm.formats.references import write_csv, write_ris
from medline_mm.search.strategy import Choices
from medline_mm.store.querying.ready_queries import ANY
from medline_mm.text.full_text import SECTION_KINDS
from medline_mm.text.relation_types import type_or_verb
from medline_mm.web.explore.claims import MOST_RELATIONS, evidence_of, relations_of
from medline_mm.web.explore.rows import Row
from medline_mm.web.explore.search import search
from medline_mm.web.explore.selection import EITHER, Selection, concept_summary
from medline_mm.web.explore.strategies import strategy_of
from medline_mm.web.http import limits
from medline_mm.web.http.problems import documented
from medline_mm.web.routes import concept_shapes as shapes
from medline_mm.web.routes.run_routes import Label, Paged
from medline_mm.web.routes.run_shapes import Page, Trend
from medline_mm.web.service import service_of

router = APIRouter(prefix="/api", tags=["Concepts"], responses=documented(404, 422, 503))
Result = TypeVar("Result")
Name = Annotated[str, StringConstraints(max_length=limits.NAME_CHARACTERS)]
Term = Annotated[str, StringConstraints(max_length=limits.TERM_CHARACTERS)]
Terms = Annotated[list[Term], Query(max_length=limits.CHOICES, default_factory=list)]
Type = Annotated[
    str, Query(max_length=limits.TERM_CHARACTERS, pattern=r"^[^\x00]*$", description="A verb or a type")
]
_DOWNLOADS = {
    "csv": ("citations.csv", "text/csv"),
    "ris": ("citations.ris", "application/x-research-info-systems"),
    "pmids": ("pmids.txt", "text/plain"),
}


@dataclass
class Selected:
    request: Request
    concept: Annotated[
        list[Name],
        Query(
            min_length=1,
            max_length=limits.CONCEPTS,
            description=f"A name or an identifier. Repeat it for AND, and join with `{EITHER}` for OR",
        ),
    ]
    below: Annotated[bool, Query(description="Include what lies below each concept")] = True
    section: Annotated[Literal[*SECTION_KINDS] | None, Query(description="Only in this kind")] = None  # type: ignore[valid-type]

    async def read(self, section: Callable[[Selection], Result], kind: str = "run") -> Result:
        if sum(group.count(EITHER) + 1 for group in self.concept) > limits.CONCEPTS:
            raise HTTPException(422, f"give at most {limits.CONCEPTS} concepts")
        service = service_of(self.request)
        return await service.read(
            lambda reading: section(Selection(reading, self.concept, self.below, self.section)), kind
        )


Chosen = Annotated[Selected, Depends()]


@router.get("/concepts", response_model=Page[shapes.FoundConcept])
async def search_concepts(
    request: Request,
    paging: Paged,
    q: Annotated[str, Query(max_length=limits.NAME_CHARACTERS, examples=["paracetamol"])] = "",
    label: Label = "",
) -> Any:
    """Concepts with a name like `q`, or with that identifier. Without `q`, the commonest."""
    return await service_of(request).read(
        lambda reading: paging.of(*search(reading, q, label, *paging.window, of_concepts=True))
    )


@router.get("/concepts/{concept:path}", response_model=shapes.ConceptSummary)
async def concept(request: Request, concept: Annotated[str, Path(max_length=limits.NAME_CHARACTERS)]) -> Any:
    """A concept's identifiers, and the concepts above and below it."""
    return await service_of(request).read(lambda reading: concept_summary(reading, concept))


@router.get("/selection/trend", response_model=Trend)
async def selection_trend(selected: Chosen) -> Any:
    """The selection's citations in each year of the run."""
    return await selected.read(Selection.trend)


@router.get("/selection/citations", response_model=Page[shapes.FoundCitation])
async def selection_citations(selected: Chosen, paging: Paged) -> Any:
    """Its citations, highest PMID first, with the first sentence that has each concept."""
    return await selected.read(lambda selection: paging.of(*selection.sentences(*paging.window)))


@router.get("/selection/spellings", response_model=Page[shapes.ConceptSpelling])
async def selection_spellings(selected: Chosen, paging: Paged) -> Any:
    """Every name under which the run mentions its concepts."""
    return await selected.read(lambda selection: paging.cut(selection.spellings()))


@router.get("/selection/together", response_model=shapes.ConceptCompanions)
async def selection_companions(selected: Chosen, paging: Paged, label: Label = "") -> Any:
    """The other concepts of its citations."""

    def companions(selection: Selection) -> Row:
        items, sizes = selection.together(label)
        return sizes | paging.cut(items)

    return await selected.read(companions)


@router.get("/selection/relations", response_model=shapes.Claims)
async def selection_relations(selected: Chosen, paging: Paged, type: Type = ANY) -> Any:
    """What is said of its first concept, the best supported first. Any further ones are the other end."""

    def claims(selection: Selection) -> Row:
        name = type_or_verb(type) or type
        items, verbs = relations_of(selection, name, *paging.window)
        total = sum(row["pairs"] for row in verbs if name in (ANY, row["verb"], row["type"]))
        return paging.of(items, min(total, MOST_RELATIONS)) | {"verbs": verbs}

    return await selected.read(claims)


@router.get("/evidence", response_model=Page[shapes.Evidence])
async def evidence(request: Request, paging: Paged, subject: Name, object: Name, type: Type = ANY) -> Any:
    """The sentences that relate two concepts, the surest first."""
    return await service_of(request).read(
        lambda reading: paging.of(
            *evidence_of(reading, subject, object, type_or_verb(type) or type, *paging.window)
        )
    )


@router.get("/selection/strategy", response_model=shapes.Strategy)
async def selection_strategy(
    selected: Chosen, keep: Terms, drop: Terms, syntax: Literal["pubmed", "ovid"] = "pubmed"
) -> Any:
    """A search strategy, as `medline-mm expand` gives it, and what it finds in the run."""
    choices = Choices(syntax, keep=keep, drop=drop, below=selected.below)
    return await selected.read(lambda selection: strategy_of(selection, choices), "lengthy")


@router.get(
    "/selection/download",
    response_class=Response,
    responses=documented(413) | {200: {"content": {media: {} for _, media in _DOWNLOADS.values()}}},
)
async def selection_download(selected: Chosen, format: Literal["csv", "ris", "pmids"] = "csv") -> Response:
    """Its citations as a file."""

    def content(selection: Selection) -> str:
        if format == "pmids":
            return "".join(f"{pmid}\n" for pmid in selection.pmids.tolist() if pmid > 0)
        if len(selection.pmids) > limits.DOWNLOADED_CITATIONS:
            raise HTTPException(
                413,
                f"these are over {limits.DOWNLOADED_CITATIONS:,} citations; add a concept, or take the PMIDs",
            )
        stream = io.StringIO(newline="")
        (write_csv if format == "csv" else write_ris)(selection.citations(selection.pmids), stream)
        return stream.getvalue()

    name, media = _DOWNLOADS[format]
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return Response(await selected.read(content, "lengthy"), headers=headers, media_type=media)
