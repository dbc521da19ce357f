"""The routes that tag texts, files and citations."""

from collections.abc import Callable
from typing import Annotated, Literal

from fastapi import APIRouter, Path, Query, Request, Response
from pydantic import BaseModel, Field
from starlette.exceptions import HTTPException

from medline_mm.sources.medline.refusals import ADVICE
from medline_mm.sources.medline.values import MAX_PMID_DIGITS
from medline_mm.text.document import Document
from medline_mm.text.tagger import Tagger
from medline_mm.web.explore.rows import Row
from medline_mm.web.http import limits
from medline_mm.web.http.problems import documented
from medline_mm.web.routes import text_shapes as shapes
from medline_mm.web.service import service_of
from medline_mm.web.tagging.annotation import (
    DOWNLOADS,
    described,
    documents_of,
    exported,
    mentions_in,
    with_labels,
)
from medline_mm.web.tagging.uploads import check_size, read_upload

# So little is tagged in a few milliseconds, and a thread would add a good part of that.
AT_ONCE_CHARACTERS = 4000

router = APIRouter(prefix="/api", tags=["Annotate"], responses=documented(400, 422))
Pmid = Annotated[int, Field(ge=1, lt=10**MAX_PMID_DIGITS)]
Reader = Annotated[str | None, Query(description="The model, which decides a citation's sections")]
_FILE = {"schema": {"type": "string", "format": "binary"}}


def _json(shape: type[BaseModel], make: Callable[[], Row]) -> Callable[[], Response]:
    """A large answer is encoded in its own thread too."""
    return lambda: Response(shape(**make()).model_dump_json(), media_type="application/json")


def _mentions(tagger: Tagger, texts: list[str]) -> list[Row]:
    return [
        {"mentions": found} for found in mentions_in([Document.plain("", text) for text in texts], tagger)
    ]


@router.post("/annotate", response_model=shapes.Mentions, responses=documented(413))
async def annotate(body: shapes.OneText, request: Request) -> Response:
    """The names in one text."""
    service, size = service_of(request), len(body.text)
    check_size(1, size)
    tagger = await service.tagger(body.model, body.cutoff)
    answer = _json(shapes.Mentions, lambda: _mentions(tagger, [body.text])[0])
    return answer() if size <= AT_ONCE_CHARACTERS else await service.work_on_text(size, answer)


@router.post("/annotate/batch", response_model=shapes.Results, responses=documented(413))
async def annotate_batch(body: shapes.Texts, request: Request) -> Response:
    """The names in each of many texts."""
    service, size = service_of(request), sum(map(len, body.texts))
    check_size(len(body.texts), size)
    tagger = await service.tagger(body.model, body.cutoff)
    results = _json(shapes.Results, lambda: {"results": _mentions(tagger, body.texts)})
    return await service.work_on_text(size, results)


@router.get("/citations/{pmid}", responses=documented(404, 502, 503))
async def citation(
    request: Request,
    pmid: Annotated[Pmid, Path()],
    model: Annotated[str | None, Query(description="Tag it anew, in place of the run's mentions")] = None,
) -> shapes.Citation:
    """A citation with its mentions, from the run or, with `--fetch`, from NCBI."""
    service = service_of(request)
    row = (await service.citations([pmid], with_mentions=model is None)).get(pmid)
    if not row:
        raise HTTPException(404, f"PMID {pmid}: {service.why_missing()}")
    if "mentions" not in row:
        loaded = await service.model(model)
        row |= {"model": loaded.info.name, "mentions": []}
        for document in documents_of([row], loaded.sections):
            [row["mentions"]] = await service.work_on_text(
                len(document.text), mentions_in, [document], loaded.tagger()
            )
    return shapes.Citation(**row)


@router.get("/documents", responses=documented(502, 503))
async def documents_of_pmids(
    request: Request,
    pmid: Annotated[list[Pmid], Query(min_length=1, max_length=limits.PMIDS)],
    model: Reader = None,
) -> shapes.FoundSources:
    """Citations as documents to annotate. Repeat `pmid` for each."""
    service, pmids = service_of(request), list(dict.fromkeys(pmid))
    sections, found = (await service.model(model)).sections, await service.citations(pmids)
    documents = documents_of([found[pmid] for pmid in pmids if pmid in found], sections)
    blank = found.keys() - {int(document.id) for document in documents}
    causes = {service.why_missing(): set(pmids) - found.keys(), f"no text in {sections}": blank}
    notes = [f"PMID {', '.join(map(str, sorted(some)))}: {cause}" for cause, some in causes.items() if some]
    return shapes.FoundSources(
        documents=list(map(shapes.Source.of, documents)), warning=". ".join(notes) or None
    )


@router.post(
    "/documents/read",
    responses=documented(413),
    openapi_extra={"requestBody": {"required": True, "content": {"application/octet-stream": _FILE}}},
)
async def documents_of_file(
    request: Request,
    name: Annotated[str, Query(max_length=255, description="What to call it in ids and messages")] = "file",
    model: Reader = None,
) -> shapes.FoundSources:
    """A file as documents to annotate. The body is its content, in any form that `medline-mm tag` reads."""
    service, content = service_of(request), await request.body()
    sections = (await service.model(model)).sections
    documents, warnings = await service.work("files", read_upload, content, name, sections)
    kinds = {passage.kind for document in documents for passage in document.passages}
    warning = f"{name} has no abstracts; for those, {ADVICE}" if kinds == {"title"} else ". ".join(warnings)
    return shapes.FoundSources(documents=list(map(shapes.Source.of, documents)), warning=warning or None)


def _checked(body: shapes.Sources) -> tuple[list[Document], int]:
    check_size(len(body.documents), 0)
    documents = [source.document() for source in body.documents]
    size = sum(len(document.text) for document in documents)
    check_size(0, size)
    return documents, size


@router.post("/documents/annotate", response_model=shapes.DescribedDocuments, responses=documented(413))
async def annotate_documents(body: shapes.Sources, request: Request) -> Response:
    """Mentions with their identifiers and their acronyms' definitions, and each document's names by rank."""
    service, (documents, size) = service_of(request), _checked(body)
    tagger = await service.tagger(body.model, body.cutoff)

    def describe() -> Row:
        try:
            found, warning = service.annotate(tagger, documents), None
        except HTTPException as error:  # only the run can fail, and the names are of use without it
            found, warning = (
                service.annotate(tagger, documents, link=False),
                f"No identifiers: {error.detail}",
            )
        return {"documents": list(map(described, found)), "warning": warning}

    return await service.work_on_text(size, _json(shapes.DescribedDocuments, describe))


@router.post(
    "/documents/export",
    response_class=Response,
    responses=documented(413, 503) | {200: {"content": {kind: {} for _, kind in DOWNLOADS.values()}}},
)
async def export_documents(
    body: shapes.Export,
    request: Request,
    form: Annotated[Literal[*DOWNLOADS], Query(alias="format")] = "jsonl",  # type: ignore[valid-type]
) -> Response:
    """The annotated documents as a file, as `medline-mm tag` writes it. BRAT's files come zipped."""
    service, (documents, size) = service_of(request), _checked(body)
    tagger = await service.tagger(body.model, body.cutoff)
    content = await service.work_on_text(
        size, lambda: exported(with_labels(service.annotate(tagger, documents), body.labels), form)
    )
    ending, kind = DOWNLOADS[form]
    return Response(content, 200, {"Content-Disposition": f'attachment; filename="names.{ending}"'}, kind)
