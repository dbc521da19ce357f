"""The application: the API, the pages, and the guard around them."""

from collections.abc import Iterable
from importlib.metadata import version
from pathlib import Path
from typing import Any

from fastapi import APIRouter, FastAPI, Request
from fastapi.staticfiles import StaticFiles

from medline_mm.web.http import limits
from medline_mm.web.http.guard import Guard
from medline_mm.web.http.problems import documented, explain_problems
from medline_mm.web.routes import concept_routes, pages, run_routes, text_routes
from medline_mm.web.routes.text_shapes import Export, Health, ModelNames, OneText, Sources, Texts
from medline_mm.web.service import Service, service_of
from medline_mm.web.tagging.taggers import ModelInfo

DESCRIPTION = (
    "Offsets count code points from 0, end excluded. "
    f"A request may hold {limits.BODY_BYTES >> 20} MB, {limits.CHARACTERS:,} characters of text "
    f"and {limits.DOCUMENTS:,} documents. A refusal's `detail` names its cause. Nothing here changes the run."
)

router = APIRouter(prefix="/api", tags=["Server"])


@router.get("/health")
async def health(request: Request) -> Health:
    """Whether the server is up, and what it was started with."""
    service = service_of(request)
    return Health(
        version=request.app.version,
        models=service.models.names,
        run=service.run is not None,
        fetch=service.efetch is not None,
    )


@router.get("/models")
async def model_names(request: Request) -> ModelNames:
    """The models on offer. The first is the default."""
    return ModelNames(models=service_of(request).models.names)


@router.get("/models/{model}", responses=documented(400, 404, 422))
async def model_info(model: str, request: Request) -> ModelInfo:
    """A model's labels and scale. This loads it."""
    service = service_of(request)
    return (await service.work("loading", service.models.get, model, 404)).info


def create_app(service: Service, hosts: Iterable[str] = ()) -> FastAPI:
    """`hosts` are the names, besides loopback's, under which it may be reached."""
    app = FastAPI(
        title="medline-mm",
        version=version("medline-mm"),
        description=DESCRIPTION,
        docs_url=None,  # FastAPI's pages need the network and inline scripts
        redoc_url=None,
        generate_unique_id_function=lambda route: route.name,
    )
    app.state.service = service
    for routes in (text_routes.router, concept_routes.router, run_routes.router, router, pages.router):
        app.include_router(routes)
    app.mount("/static", StaticFiles(directory=Path(__file__).parent / "static"))
    app.mount("/swagger-ui", StaticFiles(packages=[("fastapi_offline", "static")]))
    explain_problems(app)
    app.add_middleware(Guard, hosts=hosts)
    _list_models(app.openapi(), service.models.names)
    return app


def _list_models(openapi: dict[str, Any], names: list[str]) -> None:
    """Only a running server knows its models. FastAPI keeps the description that this changes."""
    requests = (
        openapi["components"]["schemas"][shape.__name__] for shape in (OneText, Texts, Sources, Export)
    )
    operations = (operation for path in openapi["paths"].values() for operation in path.values())
    parameters = (parameter for operation in operations for parameter in operation.get("parameters", ()))
    fields = [request["properties"]["model"] for request in requests]
    for field in fields + [parameter["schema"] for parameter in parameters if parameter["name"] == "model"]:
        field.get("anyOf", [field])[0]["enum"] = names
