"""The annotators' side of the server: one static page, and the calls that it makes.

It is not a Streamlit page. So an invite opens nothing else, and a key press costs no rerun.
"""

import logging
from collections.abc import Callable
from typing import Any

from pydantic import Field, ValidationError
from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect, Request
from starlette.responses import FileResponse, JSONResponse, RedirectResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from emodyn_core import demo
from emodyn_core.errors import EmodynError
from emodyn_core.site import SITE
from emodyn_core.studies import example, people
from emodyn_core.studies.database import Database, UnavailableError, database_of
from emodyn_core.studies.design import Model, Name
from emodyn_core.studies.labelling import LinkError, Message, exchange, withdraw
from pages.common.state import workspace

MOST_MESSAGE_BYTES = 2_000_000
_LOG = logging.getLogger(__name__)
_OTHER_BROWSER = "In this demo, a link works only in the browser that made it, and for one visit."
_FILES = SITE / "pages/common/labelling"
_HEADERS = {
    "content-security-policy": "default-src 'self'; form-action 'self'; base-uri 'none'",
    "referrer-policy": "same-origin",
    "cache-control": "no-store",
}


class _Joining(Model):
    id: Name
    claim: str | None = Field(default=None, min_length=16, max_length=200)


def _page(name: str) -> Callable[[Request], Any]:
    async def endpoint(_: Request) -> Response:
        return FileResponse(_FILES / name, headers=_HEADERS)

    return endpoint


def _call(work: Callable[[Database, str, bytes], object]) -> Callable[[Request], Any]:
    """An endpoint that hands a token and a body to `work`, and answers in JSON."""

    def answer(token: str, body: bytes) -> Response:
        try:
            return JSONResponse(work(database_of(workspace()), token, body), headers=_HEADERS)
        except ValidationError:
            return JSONResponse({"error": "That can’t be used.", "isMalformed": True}, 400)
        except LinkError as error:
            why = _OTHER_BROWSER if demo.is_on() else str(error)
            return JSONResponse({"error": why, "isLinkDead": True}, 403)
        except UnavailableError as error:
            _LOG.warning("%s", error)
            return JSONResponse({"error": "The study can’t be reached just now."}, 503)
        except EmodynError as error:
            return JSONResponse({"error": str(error)}, 400)

    async def endpoint(request: Request) -> Response:
        body = b""
        try:
            async for chunk in request.stream():
                if len(body := body + chunk) > MOST_MESSAGE_BYTES:
                    return JSONResponse({"error": "That message is too large."}, 413)
        except ClientDisconnect:
            return JSONResponse({"error": "That message was cut off."}, 503)
        token = request.path_params["token"]
        return await run_in_threadpool(answer, token if token.isprintable() else "", body)

    return endpoint


def _exchange(database: Database, token: str, body: bytes) -> object:
    return exchange(database, token, Message.model_validate_json(body))


def _join(database: Database, token: str, body: bytes) -> object:
    worker = _Joining.model_validate_json(body)
    return {"token": people.join(database, token, worker.id, worker.claim)}


def _withdraw(database: Database, token: str, _: bytes) -> object:
    withdraw(database, token)
    return {"isWithdrawn": True}


def _try_out(request: Request) -> Response:
    """The researcher's own way in, which needs no invite."""
    try:
        database, study = database_of(workspace()), request.path_params["study"]
        if study == example.ID:
            example.example_study(database)
        return RedirectResponse(
            f"/join/{people.own_token(database, study, study != example.ID)}", 303
        )
    except EmodynError as error:
        return Response(str(error), 404, media_type="text/plain")


ROUTES = [
    Route("/join/{token}", _page("label.html")),
    Route("/join/{token}/exchange", _call(_exchange), methods=["POST"]),
    Route("/join/{token}/withdraw", _call(_withdraw), methods=["POST"]),
    Route("/open/{token}", _page("open.html")),
    Route("/open/{token}/join", _call(_join), methods=["POST"]),
    Route("/try/{study}", _try_out),
    Mount("/labelling", StaticFiles(directory=_FILES / "assets")),
]
