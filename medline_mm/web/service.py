"""All that one server has, and the threads that use it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

import anyio
from fastapi import Request
from starlette.exceptions import HTTPException

from medline_mm.annotate.documents import annotate_documents
from medline_mm.annotate.tables import AnyLinker
from medline_mm.models.readers import relation_model
from medline_mm.text.document import Document
from medline_mm.text.tagger import Tagger
from medline_mm.web.explore.rows import Row, ask, citations_with_passages
from medline_mm.web.explore.served_run import Reading, ServedRun
from medline_mm.web.tagging.annotation import RunLinker
from medline_mm.web.tagging.efetch import Efetch
from medline_mm.web.tagging.taggers import LoadedModel, Models

Result = TypeVar("Result")

SHORT_CHARACTERS = 20_000
# Each kind of work queues apart, so that no kind can keep another waiting.
THREADS = {"loading": 8, "short": 4, "long": 2, "files": 2, "run": 6, "lengthy": 2, "citations": 4, "ncbi": 1}


@dataclass
class Service:
    models: Models
    run: ServedRun | None = None
    linker: AnyLinker | None = None
    efetch: Efetch | None = None
    _queues: dict[str, anyio.CapacityLimiter] = field(default_factory=dict)

    async def work(self, kind: str, job: Callable[..., Result], *arguments: object) -> Result:
        if kind not in self._queues:
            self._queues[kind] = anyio.CapacityLimiter(THREADS[kind])
        return await anyio.to_thread.run_sync(job, *arguments, limiter=self._queues[kind])

    async def work_on_text(self, characters: int, job: Callable[..., Result], *arguments: object) -> Result:
        return await self.work("short" if characters <= SHORT_CHARACTERS else "long", job, *arguments)

    async def model(self, name: str | None) -> LoadedModel:
        return self.models.if_ready(name) or await self.work("loading", self.models.get, name)

    async def tagger(self, name: str | None, cutoff: float | None) -> Tagger:
        model = await self.model(name)
        return model.tagger() if cutoff is None else await self.work("short", model.tagger, cutoff)

    async def read(self, question: Callable[[Reading], Result], kind: str = "run") -> Result:
        if not self.run:
            raise HTTPException(404, "this server has no run; start it as `medline-mm serve RUN`")
        return await self.work(kind, self.run.read, question)

    async def citations(self, pmids: Sequence[int], with_mentions: bool = False) -> dict[int, Row]:
        """From the run or, failing that, from NCBI."""

        def stored(reading: Reading) -> dict[int, Row]:
            rows = citations_with_passages(reading.database, list(pmids)).values()
            for row in rows if with_mentions else ():
                row["mentions"] = ask(reading.database, "mentions", pmid=row["pmid"])
            return {row["pmid"]: row | {"origin": "run"} for row in rows}

        found = await self.read(stored, "citations") if self.run else {}
        if self.efetch and (missing := [pmid for pmid in pmids if pmid not in found]):
            fetched = await self.work("ncbi", self.efetch.citations, missing)
            found |= {pmid: citation._asdict() | {"origin": "ncbi"} for pmid, citation in fetched.items()}
        return found

    def why_missing(self) -> str:
        if self.efetch:
            return "in neither this run nor PubMed" if self.run else "not in PubMed"
        cause = "not in this run" if self.run else "not known, since this server has no run"
        return f"{cause}; started with --fetch, the server would ask NCBI"

    def annotate(self, tagger: Tagger, documents: list[Document], link: bool = True) -> list[Document]:
        """With identifiers, from the server's own vocabulary or lexicons, or else from the run's."""
        linker = self.linker
        if link and not linker and self.run:
            linker = self.run.concept_linker() or RunLinker(self.run)
        linker = linker if link else None
        return list(
            annotate_documents(documents, tagger, linker, relater=relation_model(tagger.labels, linker))
        )


def service_of(request: Request) -> Service:
    return request.app.state.service
