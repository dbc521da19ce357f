"""The routes that explore a run. A name comes last in its address, so it may hold slashes."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Depends, Path, Query, Request

from medline_mm.web.explore import spellings
from medline_mm.web.explore.name_page import NamePage, Wanted
from medline_mm.web.explore.rows import Row
from medline_mm.web.explore.search import search
from medline_mm.web.explore.served_run import Reading
from medline_mm.web.http import limits
from medline_mm.web.http.problems import documented
from medline_mm.web.routes import run_shapes as shapes
from medline_mm.web.service import service_of

router = APIRouter(prefix="/api", tags=["Explore"], responses=documented(404, 422, 503))
Label = Annotated[str, Query(max_length=limits.NAME_CHARACTERS, description="Only with this label")]


@dataclass
class Paging:
    page: Annotated[int, Query(ge=1, le=limits.LAST_PAGE)] = 1
    size: Annotated[int, Query(ge=1, le=limits.PAGE_SIZE)] = 20

    @property
    def window(self) -> tuple[int, int]:
        """The limit and the offset."""
        return self.size, (self.page - 1) * self.size

    def of(self, items: list[Row], total: int) -> Row:
        return {"total": total, "page": self.page, "size": self.size, "items": items}

    def cut(self, items: list[Row]) -> Row:
        limit, offset = self.window
        return self.of(items[offset : offset + limit], len(items))


@dataclass
class Subject:
    request: Request
    name: Annotated[str, Path(max_length=limits.NAME_CHARACTERS, examples=["glucose"])]
    label: Label = ""
    match_case: Annotated[bool, Query(description="Keep `CO` apart from `Co`")] = False

    async def read(self, section: Callable[[NamePage], Row]) -> Row:
        wanted = Wanted(self.name, self.label, self.match_case)
        return await service_of(self.request).read(lambda reading: section(NamePage(reading, wanted)))


Paged = Annotated[Paging, Depends()]
Named = Annotated[Subject, Depends()]


@router.get("/run", response_model=shapes.RunSummary)
async def run_summary(request: Request) -> Any:
    """The run's size and labels."""
    service = service_of(request)
    totals = await service.read(lambda reading: reading.catalog.totals | {"labels": reading.catalog.labels})
    return totals | {"title": service.run and service.run.title}


@router.get("/names", response_model=shapes.Page[shapes.FoundName])
async def search_names(
    request: Request,
    paging: Paged,
    q: Annotated[str, Query(max_length=limits.NAME_CHARACTERS, examples=["glucose"])] = "",
    label: Label = "",
) -> Any:
    """Names like `q`, whatever their case, punctuation or slips of typing. Without `q`, the commonest."""

    def find(reading: Reading) -> Row:
        return paging.of(*search(reading, q, label, *paging.window))

    return await service_of(request).read(find)


@router.get("/names/{name:path}", response_model=shapes.NameSummary)
async def name_summary(subject: Named) -> Any:
    """A name's counts, labels and identifiers."""
    return await subject.read(NamePage.summary)


@router.get("/trend/{name:path}", response_model=shapes.Trend)
async def name_trend(subject: Named) -> Any:
    """Its citations in each year of the run."""
    return await subject.read(NamePage.trend)


@router.get("/sentences/{name:path}", response_model=shapes.Page[shapes.Sentence])
async def name_sentences(subject: Named, paging: Paged) -> Any:
    """Its citations, highest PMID first, each with the first sentence that has it."""
    return await subject.read(lambda page: paging.of(*page.sentences(*paging.window)))


@router.get("/together/{name:path}", response_model=shapes.Companions)
async def name_companions(subject: Named, paging: Paged) -> Any:
    """The names that share the most citations with it."""

    def companions(page: NamePage) -> Row:
        items, sizes = page.together(*paging.window)
        return sizes | paging.of(items, sizes["total"])

    return await subject.read(companions)


@router.get("/acronyms/{name:path}", response_model=shapes.Page[shapes.AcronymUse])
async def name_acronyms(subject: Named, paging: Paged) -> Any:
    """The acronyms that stand for it, and what it stands for."""
    return await subject.read(lambda page: paging.cut(page.acronyms()))


@router.get("/variants/{name:path}", response_model=shapes.Page[shapes.Variant])
async def name_variants(subject: Named, paging: Paged) -> Any:
    """Its other spellings, with their differences."""
    return await subject.read(lambda page: paging.cut(spellings.variants(page.reading, page.name)))


@router.get("/query/{name:path}", response_model=shapes.SearchQuery)
async def name_query(
    subject: Named,
    syntax: Literal["pubmed", "ovid"] = "pubmed",
    cautioned: Annotated[bool, Query(description="Include what may be another chemical")] = False,
    meaning: Annotated[int, Query(ge=1, description="Which of an acronym's meanings")] = 1,
    counts: Annotated[
        bool, Query(description="False is quicker, and may order the spellings otherwise")
    ] = True,
) -> Any:
    """A search for all its spellings, as `medline-mm expand` gives it."""
    return await subject.read(
        lambda page: spellings.search_query(page.reading, page.name, syntax, cautioned, meaning, counts)
    )
