"""The pages. Each is a frame that its script in static/ fills from the API."""

from pathlib import Path
from typing import Any

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse
from jinja2 import Environment, FileSystemLoader, StrictUndefined

from medline_mm.text.relation_types import CAVEAT
from medline_mm.web.http import limits
from medline_mm.web.service import service_of
from medline_mm.web.tagging.annotation import DOWNLOADS

router = APIRouter(include_in_schema=False, default_response_class=HTMLResponse)
_TEMPLATES = Environment(
    loader=FileSystemLoader(Path(__file__).parents[1] / "templates"),
    autoescape=True,
    undefined=StrictUndefined,
)


def _page(request: Request, view: str, **values: Any) -> str:
    template = _TEMPLATES.get_template(f"{view}.html")
    return template.render(view=view, service=service_of(request), limits=limits, caveat=CAVEAT, **values)


@router.get("/")
async def annotate_page(request: Request) -> str:
    return _page(request, "annotate", downloads=DOWNLOADS)


@router.get("/concepts")
@router.get("/names")
@router.get("/names/")
async def search_page(request: Request) -> str:
    return _page(request, "search" if service_of(request).run else "no-run")


@router.get("/names/{name:path}")
async def name_page(request: Request, name: str) -> str:
    return _page(request, "name" if service_of(request).run else "no-run", name=name)


@router.get("/concepts/{concept:path}")
async def concept_page(request: Request, concept: str) -> str:
    return _page(request, "concept" if service_of(request).run else "no-run", concept=concept)


@router.get("/docs")
async def docs_page(request: Request) -> str:
    return _page(request, "docs")
