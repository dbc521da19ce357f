"""Every refusal is `{"detail": "one line that names the cause"}`."""

import json
from collections.abc import Mapping
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from pydantic import BaseModel
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from medline_mm.support.errors import InputError

CAUSES_SHOWN = 3
_MEANINGS = {
    400: "The request cannot be carried out",
    404: "No such thing, or the server has no run",
    413: "Past a limit of size",
    422: "A value is missing or wrong",
    502: "NCBI gave no usable answer",
    503: "The run cannot be read just now",
}


class Problem(BaseModel):
    detail: str


def documented(*statuses: int) -> dict[int | str, dict[str, Any]]:
    return {status: {"model": Problem, "description": _MEANINGS[status]} for status in statuses}


def refusal(status: int, cause: str, headers: Mapping[str, str] | None = None) -> Response:
    # As ASCII, since a cause may quote half of a surrogate pair.
    return Response(json.dumps({"detail": cause}), status, headers, "application/json")


def explain_problems(app: FastAPI) -> None:
    @app.exception_handler(HTTPException)
    async def refused(request: Request, error: HTTPException) -> Response:
        cause = error.detail
        if isinstance(error.__cause__, UnicodeDecodeError):
            cause = "the body is not UTF-8"
        elif isinstance(error.__cause__, RecursionError):
            cause = "the body is nested too deeply"
        elif cause == "Not Found":
            cause = "nothing is at this address; /docs lists the routes"
        elif error.status_code == 405:
            cause = f"this address does not take {request.method}; /docs lists the routes"
        return refusal(error.status_code, cause, error.headers)

    @app.exception_handler(InputError)
    async def mistaken(_: Request, error: InputError) -> Response:
        return refusal(400, str(error))

    @app.exception_handler(ClientDisconnect)
    async def abandoned(_: Request, __: ClientDisconnect) -> Response:
        return refusal(400, "the body was cut short")

    @app.exception_handler(RequestValidationError)
    async def invalid(_: Request, error: RequestValidationError) -> Response:
        return refusal(422, "; ".join(map(_cause, error.errors()[:CAUSES_SHOWN])))


def _cause(fault: dict[str, Any]) -> str:
    if fault["type"] == "json_invalid":
        return f"the body is not JSON: {fault['ctx']['error'].lower()}, at character {fault['loc'][1]}"
    if isinstance(fault.get("input"), bytes):
        return "the body must be JSON, sent with the header Content-Type: application/json"
    place = ".".join(str(step)[:80] for step in fault["loc"][1:] or fault["loc"])
    if fault["type"] == "string_unicode":
        return f"{place}: holds half of a surrogate pair, so it is not valid Unicode"
    if fault["type"] == "extra_forbidden":
        return f"{place}: not a field of this request; /docs lists them"
    return f"{place}: {fault['msg'][0].lower()}{fault['msg'][1:]}"
