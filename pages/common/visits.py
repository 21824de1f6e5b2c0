"""What both gates read from a request, and write into a reply."""

from collections.abc import Mapping

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import Response
from starlette.types import Message, Scope, Send

from emodyn_core.sharing import public_url


def is_page(visit: HTTPConnection) -> bool:
    """The request tells a page from a file. The reply may be a bare "not modified"."""
    return "text/html" in visit.headers.get("accept", "")


def is_own_origin(visit: HTTPConnection) -> bool:
    origin, host = visit.headers.get("origin"), visit.headers.get("host")
    return origin in (None, f"http://{host}", f"https://{host}", public_url())


def without_origin(scope: Scope) -> Scope:
    """For an origin that is settled. To judge it again, Streamlit would look up our address."""
    return {**scope, "headers": [pair for pair in scope["headers"] if pair[0] != b"origin"]}


def adding(send: Send, headers: Mapping[str, str]) -> Send:
    """Sends a reply with these headers. A cookie joins any others, and the rest replace theirs."""

    async def send_with_headers(message: Message) -> None:
        if message["type"] == "http.response.start":
            own = MutableHeaders(scope=message)
            for name, value in headers.items():
                (own.append if name == "set-cookie" else own.__setitem__)(name, value)
        await send(message)

    return send_with_headers


async def hang_up(send: Send) -> Message:
    """Close a socket. The message returned tells the app that it is gone."""
    await send({"type": "websocket.close", "code": 1008})
    return {"type": "websocket.disconnect", "code": 1008}


def cookie_header(visit: HTTPConnection, name: str, secret: str, seconds: int | None = None) -> str:
    is_https = "https" in (visit.scope["scheme"], visit.headers.get("x-forwarded-proto"))
    carrier = Response()
    carrier.set_cookie(name, secret, seconds, httponly=True, secure=is_https)
    return carrier.headers["set-cookie"]
